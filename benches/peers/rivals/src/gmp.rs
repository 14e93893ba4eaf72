//! Modular powers with GMP. The inputs are the odd modulus, the bases and the exponents.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::MaybeUninit;

use crate::protocol::{Bytes, answer, parsed};
use crate::{Result, unknown};

/// An initialised `mpz_t`. Its limbs last as long as the process.
#[repr(C)]
struct Integer {
    allocated: c_int,
    size: c_int,
    limbs: *mut c_void,
}

#[link(name = "gmp")]
unsafe extern "C" {
    static __gmp_version: *const c_char;
    fn __gmpz_init(z: *mut Integer);
    fn __gmpz_import(
        z: &mut Integer,
        count: usize,
        order: c_int,
        size: usize,
        endian: c_int,
        nails: usize,
        from: *const u8,
    );
    fn __gmpz_export(
        to: *mut u8,
        count: &mut usize,
        order: c_int,
        size: usize,
        endian: c_int,
        nails: usize,
        z: &Integer,
    ) -> *mut u8;
    fn __gmpz_powm(power: &mut Integer, base: &Integer, exponent: &Integer, modulus: &Integer);
    fn __gmpz_powm_sec(power: &mut Integer, base: &Integer, exponent: &Integer, modulus: &Integer);
}

impl Integer {
    fn new(big_endian: &[u8]) -> Self {
        let mut integer = MaybeUninit::uninit();
        // SAFETY: `mpz_init` sets every field, and `mpz_import` reads just the slice's bytes.
        unsafe {
            __gmpz_init(integer.as_mut_ptr());
            let mut integer = integer.assume_init();
            __gmpz_import(&mut integer, big_endian.len(), 1, 1, 0, 0, big_endian.as_ptr());
            integer
        }
    }

    fn to_bytes(&self) -> Bytes {
        let (mut bytes, mut length) = (vec![0; 8 * self.size.unsigned_abs() as usize], 0);
        // SAFETY: There is room for every limb, as none is over 8 bytes.
        unsafe { __gmpz_export(bytes.as_mut_ptr(), &mut length, 1, 1, 0, 0, self) };
        bytes.truncate(length);
        bytes
    }
}

pub fn version() -> String {
    // SAFETY: It points to a constant C string.
    format!("GMP {}", unsafe { CStr::from_ptr(__gmp_version) }.to_string_lossy())
}

pub fn serve(work: &str) -> Result {
    let power = match work {
        "power" => __gmpz_powm,
        "secret-power" => __gmpz_powm_sec,
        _ => return unknown("work", work),
    };
    let integers = || parsed(|bytes| Ok(Integer::new(bytes)));
    let (modulus, bases, exponents) = (integers()?.swap_remove(0), integers()?, integers()?);
    let run = |powers: &mut Vec<Integer>| {
        for ((result, base), exponent) in powers.iter_mut().zip(&bases).zip(&exponents) {
            // SAFETY: All four are initialised. On a modulus that it cannot take, GMP aborts.
            unsafe { power(result, base, exponent, &modulus) };
        }
    };
    let powers = bases.iter().map(|_| Integer::new(&[])).collect();
    answer(powers, run, |powers| powers.iter().map(Integer::to_bytes).collect())
}
