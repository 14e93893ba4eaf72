//! What every layer needs: errors, limits, text, integers, their factors, and threads.

/// Compiles `$body` once more for each common value of a length, which then needs no call or loop.
macro_rules! with_known {
    ($length:expr, [$($common:tt),*], $name:ident => $body:expr) => {
        match $length {
            $($common => {
                let $name = $common;
                $body
            })*
            $name => $body,
        }
    };
}

pub(crate) use with_known;

pub(crate) mod bits;
pub(crate) mod error;
pub(crate) mod factoring;
pub(crate) mod integers;
pub(crate) mod limits;
pub(crate) mod names;
pub(crate) mod patience;
pub(crate) mod primes;
pub(crate) mod redact;
#[cfg(feature = "curves")]
pub(crate) mod text;
pub(crate) mod threads;
pub(crate) mod weights;
