//! Reads text as numbered lines, in bounded blocks, on a thread of its own.

use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use encoding_rs_io::DecodeReaderBytes;

use crate::error::Error;
use crate::notation::{MAX_TEXT, too_long};

/// The most that one read takes, in bytes.
const READ_SIZE: usize = 32 << 10;

/// How many blocks may wait. With the two sizes, this bounds the memory.
pub(super) const BACKLOG: usize = 32;

/// The lines that one read completed.
pub(super) struct Block {
    first_number: u64,
    /// Each line ends in `\n`.
    text: String,
}

impl Block {
    pub(super) fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        (self.first_number..).zip(self.text.split_terminator('\n'))
    }
}

/// The blocks of `input`, as soon as each has arrived. An error is the last item.
///
/// The thread ends at its first read after the receiver is dropped.
pub(super) fn blocks(
    input: impl Read + Send + 'static,
) -> Result<Receiver<Result<Block, Error>>, Error> {
    let (sender, receiver) = mpsc::sync_channel(BACKLOG);
    let reader = move || {
        if let Err(error) = send_blocks(input, &sender) {
            let _ = sender.send(Err(error));
        }
    };
    thread::Builder::new().spawn(reader).map_err(Error::Read)?;
    Ok(receiver)
}

fn send_blocks(
    input: impl Read + 'static,
    sender: &SyncSender<Result<Block, Error>>,
) -> Result<(), Error> {
    let mut input = BufReader::with_capacity(READ_SIZE, as_utf8(input)?);
    let mut splitter = Splitter::default();
    loop {
        let bytes = fill(&mut input)?;
        let length = bytes.len();
        let taken = splitter.take(if length == 0 { b"\n" } else { bytes });
        let has_receiver =
            splitter.complete_lines().is_none_or(|block| sender.send(Ok(block)).is_ok());
        if taken.is_err() || length == 0 || !has_receiver {
            return taken;
        }
        input.consume(length);
    }
}

fn fill(input: &mut impl BufRead) -> Result<&[u8], Error> {
    loop {
        match input.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(Error::Read(error)),
            Ok([]) => return Ok(&[]),
            Ok(_) => return input.fill_buf().map_err(Error::Read),
        }
    }
}

/// Transcodes UTF-16, which Windows tools write, if the input starts with its byte-order mark.
///
/// The first byte decides, so a program that sends one short line and waits is not kept waiting.
fn as_utf8(input: impl Read + 'static) -> Result<Box<dyn Read>, Error> {
    let mut input = BufReader::new(input);
    Ok(match fill(&mut input)? {
        [] => Box::new(std::io::empty()),
        [0xfe | 0xff, ..] => Box::new(DecodeReaderBytes::new(input)),
        _ => Box::new(input),
    })
}

/// Turns LF, CRLF and CR into LF, wherever the reads happen to end.
#[derive(Default)]
struct Splitter {
    pending: Vec<u8>,
    /// Where the unfinished line starts in `pending`.
    line_start: usize,
    lines_sent: u64,
    lines_ended: u64,
    after_return: bool,
}

impl Splitter {
    fn take(&mut self, bytes: &[u8]) -> Result<(), Error> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r') {
            let second_of_pair = self.after_return && piece == b"\n";
            self.after_return = piece.ends_with(b"\r");
            if second_of_pair {
                continue;
            }
            let content = piece.strip_suffix(b"\n").or(piece.strip_suffix(b"\r"));
            self.pending.extend_from_slice(content.unwrap_or(piece));
            if self.pending.len() - self.line_start > MAX_TEXT {
                return Err(Error::Line {
                    number: self.lines_ended + 1,
                    cause: Box::new(too_long()),
                });
            }
            if content.is_some() {
                self.pending.push(b'\n');
                self.line_start = self.pending.len();
                self.lines_ended += 1;
            }
        }
        Ok(())
    }

    fn complete_lines(&mut self) -> Option<Block> {
        (self.line_start > 0).then(|| {
            let text = String::from_utf8_lossy(&self.pending[..self.line_start]).into_owned();
            let first_number = self.lines_sent + 1;
            self.pending.drain(..self.line_start);
            (self.line_start, self.lines_sent) = (0, self.lines_ended);
            Block { first_number, text }
        })
    }
}
