//! Binary fields and modular powers, with OpenSSL's `BN_GF2m` and `BN_mod_exp_mont`.
//!
//! The inputs are the modulus, the first operands and any second ones. A polynomial is its bits.

use std::ffi::{c_int, c_void};

use foreign_types::ForeignType;
use openssl::bn::{BigNum, BigNumContext};

use crate::protocol::{answer, parsed};
use crate::{Result, unknown};

type Number = *mut <BigNum as ForeignType>::CType;
type Scratch = *mut <BigNumContext as ForeignType>::CType;
type Montgomery = *mut c_void;
type Power = unsafe extern "C" fn(Number, Number, Number, Number, Scratch, Montgomery) -> c_int;

// The `openssl` crate links the library, and wraps none of these. Each `c_int` is 1 on success.
unsafe extern "C" {
    fn BN_GF2m_mod_mul_arr(r: Number, a: Number, b: Number, f: *const c_int, s: Scratch) -> c_int;
    fn BN_GF2m_mod_inv(r: Number, a: Number, f: Number, s: Scratch) -> c_int;
    safe fn BN_MONT_CTX_new() -> Montgomery;
    fn BN_MONT_CTX_set(montgomery: Montgomery, m: Number, s: Scratch) -> c_int;
    fn BN_mod_exp_mont(
        r: Number,
        a: Number,
        e: Number,
        m: Number,
        s: Scratch,
        montgomery: Montgomery,
    ) -> c_int;
    fn BN_mod_exp_mont_consttime(
        r: Number,
        a: Number,
        e: Number,
        m: Number,
        s: Scratch,
        montgomery: Montgomery,
    ) -> c_int;
}

pub fn version() -> String {
    openssl::version::version().split(' ').take(2).collect::<Vec<_>>().join(" ")
}

pub fn serve(work: &str) -> Result {
    let (modulus, context) = (numbers()?.swap_remove(0), BigNumContext::new()?);
    let (m, scratch) = (modulus.as_ptr(), context.as_ptr());
    match work {
        "product" => {
            let exponents = (0..modulus.num_bits()).rev().filter(|&bit| modulus.is_bit_set(bit));
            let terms: Vec<_> = exponents.chain([-1]).collect();
            // SAFETY: The numbers and the scratch are live, and the terms descend and end in -1.
            answer_with(|r, [a, b]| unsafe {
                BN_GF2m_mod_mul_arr(r, a, b, terms.as_ptr(), scratch)
            })
        }
        // SAFETY: The numbers and the scratch are live.
        "inverse" => answer_with(|r, [a]| unsafe { BN_GF2m_mod_inv(r, a, m, scratch) }),
        "power" => powers(BN_mod_exp_mont, &modulus, &context),
        "secret-power" => powers(BN_mod_exp_mont_consttime, &modulus, &context),
        _ => unknown("work", work),
    }
}

fn powers(power: Power, modulus: &BigNum, context: &BigNumContext) -> Result {
    let (m, scratch, montgomery) = (modulus.as_ptr(), context.as_ptr(), BN_MONT_CTX_new());
    // SAFETY: The modulus and the scratch are live, and so is `montgomery` if it is not null.
    if montgomery.is_null() || unsafe { BN_MONT_CTX_set(montgomery, m, scratch) } != 1 {
        return Err("the modulus has no Montgomery form".into());
    }
    // SAFETY: All are live, and `montgomery`, which lasts as long as the process, is set for `m`.
    answer_with(|r, [a, e]| unsafe { power(r, a, e, m, scratch, montgomery) })
}

fn numbers() -> Result<Vec<BigNum>> {
    parsed(|bytes| Ok(BigNum::from_slice(bytes)?))
}

/// `operation` gets live numbers: its result, which is its own to write, and one of each of N lists.
fn answer_with<const N: usize>(operation: impl Fn(Number, [Number; N]) -> c_int) -> Result {
    let lists = (0..N).map(|_| numbers()).collect::<Result<Vec<_>>>()?;
    let operands: Vec<_> =
        (0..lists[0].len()).map(|i| std::array::from_fn(|list| lists[list][i].as_ptr())).collect();
    let results = operands.iter().map(|_| Ok(BigNum::new()?)).collect::<Result<Vec<_>>>()?;
    let run = |results: &mut Vec<BigNum>| {
        for (result, &operands) in results.iter_mut().zip(&operands) {
            assert_eq!(operation(result.as_ptr(), operands), 1, "OpenSSL failed");
        }
    };
    answer(results, run, |results| results.iter().map(|result| result.to_vec()).collect())
}
