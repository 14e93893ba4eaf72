//! `fieldcurve pubkey`.

use std::path::PathBuf;

use crate::failure::Failure;
use crate::keys::Keys;
use crate::mul::Encoding;
use crate::output_file::{OutputFile, Replace, check_apart};

/// Print the public key of a key or a certificate, as SPKI in PEM
#[derive(clap::Args)]
pub struct Arguments {
    /// The file; - is standard input
    key: PathBuf,

    /// Print the point's encoding of SEC 1 instead, in hex
    #[arg(long, value_name = "FORM")]
    encode: Option<Encoding>,

    /// Write to this file
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,

    /// Overwrite that file
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    keys: Keys,
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        check_apart(&self.output, &[&[Some(&*self.key)][..], &self.keys.files()].concat())?;
        let file = OutputFile::new(&self.output, Replace::Nothing.unless_forced(self.force))?;
        let key = self.keys.opener(&[Some(&self.key)])?.public_of_either(&self.key)?;
        let in_hex = |form| {
            base16ct::lower::encode_string(&key.point().to_bytes(form == Encoding::Compressed))
                + "\n"
        };
        file.write(self.encode.map_or_else(|| key.to_pem(), in_hex).as_bytes())
    }
}
