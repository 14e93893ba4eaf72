//! A full power in a long extension, against one modulo an integer of the same size.
//!
//! The groups differ, so FLINT checks our powers and `num-bigint` checks the peers'.

use std::time::Duration;

use fieldcurve::FiniteField;

use super::elements::{OPERANDS, Powers};
use super::{Times, computing, race_and_check};
use crate::Result;
use crate::inputs::Random;
use crate::rival::{Rival, coefficients, integers};

#[derive(Clone, Copy)]
pub enum Exponent {
    Public,
    Secret,
}

pub fn measure(name: &str, bits: usize, exponent: Exponent, budget: Duration) -> Result<Times> {
    let powers = Powers::new(&FiniteField::new(name)?);
    let ours = || match exponent {
        Exponent::Public => powers.vartime(),
        Exponent::Secret => {
            powers.bases.iter().zip(&powers.exponents).map(|(a, e)| a.pow(e)).collect()
        }
    };
    powers.flint()?.run_and_check(&coefficients(ours()))?;

    let mut random = Random::new(1);
    let modulus = random.odd(bits);
    let mut residues = || (0..OPERANDS).map(|_| random.below(&modulus)).collect::<Vec<_>>();
    let (bases, exponents) = (residues(), residues());
    let expected = integers(bases.iter().zip(&exponents).map(|(a, e)| a.modpow(e, &modulus)));
    let inputs = [vec![modulus], bases, exponents].map(integers);

    let peers: &[_] = match exponent {
        // OpenSSL's best assembly is in its constant-time power.
        Exponent::Public => &[["gmp", "power"], ["openssl", "power"], ["openssl", "secret-power"]],
        Exponent::Secret => &[["gmp", "secret-power"], ["openssl", "secret-power"]],
    };
    let peers = peers.iter().map(|peer| Rival::new(peer, &inputs)).collect::<Result<_>>()?;
    race_and_check(computing(OPERANDS, ours), peers, OPERANDS, &expected, budget)
}
