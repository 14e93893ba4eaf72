//! Reads text as numbered lines, in bounded blocks, on a thread of its own.

use std::io::{ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use zeroize::Zeroizing;

use fieldcurve::Error;
use fieldcurve::text::Decoder;
use fieldcurve::text::{MAX_TEXT, check_length};

/// The most that one read takes, in bytes.
const READ_SIZE: usize = 32 << 10;

/// How many blocks may wait. With the two sizes, this bounds the memory.
pub(super) const BACKLOG: usize = 32;

/// The lines that one read completed. They may hold secrets, so each copy here is wiped.
pub(super) struct Block {
    first_number: u64,
    /// Each line ends in `\n`.
    text: Zeroizing<String>,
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
    mut input: impl Read,
    sender: &SyncSender<Result<Block, Error>>,
) -> Result<(), Error> {
    let (mut decoder, mut splitter) = (Decoder::default(), Splitter::new());
    let mut bytes = Zeroizing::new(vec![0; READ_SIZE]);
    loop {
        let length = match input.read(&mut bytes) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            length => length.map_err(Error::Read)?,
        };
        let is_last = length == 0;
        let taken = (splitter.take(&decoder.decode(&bytes[..length], is_last)))
            .and_then(|()| splitter.take(if is_last { "\n" } else { "" }));
        let has_receiver =
            splitter.complete_lines().is_none_or(|block| sender.send(Ok(block)).is_ok());
        if taken.is_err() || is_last || !has_receiver {
            return taken;
        }
    }
}

/// Turns LF, CRLF and CR into LF, wherever the reads happen to end.
#[derive(Default)]
struct Splitter {
    pending: Zeroizing<String>,
    /// Where the unfinished line starts in `pending`.
    line_start: usize,
    lines_sent: u64,
    lines_ended: u64,
    after_return: bool,
}

impl Splitter {
    /// It has room for an unfinished line and one read, whose bytes give at most three each.
    fn new() -> Self {
        Self { pending: String::with_capacity(MAX_TEXT + 4 * READ_SIZE).into(), ..Self::default() }
    }

    fn take(&mut self, mut text: &str) -> Result<(), Error> {
        while !text.is_empty() {
            let end = memchr::memchr2(b'\n', b'\r', text.as_bytes());
            let piece;
            (piece, text) = text.split_at(end.map_or(text.len(), |end| end + 1));
            let second_of_pair = self.after_return && piece == "\n";
            self.after_return = piece.ends_with('\r');
            if second_of_pair {
                continue;
            }
            let content = piece.strip_suffix(['\n', '\r']);
            self.pending.push_str(content.unwrap_or(piece));
            check_length(&self.pending[self.line_start..])
                .map_err(|error| error.in_line(self.lines_ended + 1))?;
            if content.is_some() {
                self.pending.push('\n');
                self.line_start = self.pending.len();
                self.lines_ended += 1;
            }
        }
        Ok(())
    }

    fn complete_lines(&mut self) -> Option<Block> {
        (self.line_start > 0).then(|| {
            let text = self.pending[..self.line_start].to_owned().into();
            let first_number = self.lines_sent + 1;
            self.pending.drain(..self.line_start);
            (self.line_start, self.lines_sent) = (0, self.lines_ended);
            Block { first_number, text }
        })
    }
}
