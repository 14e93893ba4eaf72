//! What the images in `bin` share. Each names one curve, and links nothing of the others.

#![no_std]

#[allow(missing_docs)]
pub mod answers;
pub mod case;
pub mod curves;
pub mod keys;
pub mod measure;
pub mod report;
