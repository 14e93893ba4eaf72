//! Extension fields with FLINT's `fq_nmod`.
//!
//! The inputs are p, the modulus, the first operands, and the second ones or the exponents. A
//! polynomial is its coefficients, lowest first. What FLINT allocates lasts as long as the process.

use std::ffi::{CStr, CString, c_char, c_int};
use std::mem::MaybeUninit;

use crate::protocol::{answer, parsed, words};
use crate::{Result, unknown};

/// An initialised `nmod_poly_t`, which is also an `fq_nmod_t`.
#[repr(C)]
struct Polynomial {
    coefficients: *mut u64,
    allocated: i64,
    length: i64,
    modulus: [u64; 3],
}

/// Room for an `fq_nmod_ctx_t`, which takes 20 words in FLINT 3.5.
#[repr(C)]
struct Context([MaybeUninit<u64>; 64]);

/// An `fmpz_t`. All zero bits are the integer 0.
#[repr(transparent)]
struct Integer(i64);

#[link(name = "flint")]
unsafe extern "C" {
    static flint_version: c_char;
    fn fmpz_set_str(integer: &mut Integer, text: *const c_char, base: c_int) -> c_int;
    fn nmod_poly_init2(polynomial: *mut Polynomial, p: u64, capacity: i64);
    fn nmod_poly_set_coeff_ui(polynomial: &mut Polynomial, index: i64, coefficient: u64);
    fn nmod_poly_get_coeff_ui(polynomial: &Polynomial, index: i64) -> u64;
    fn fq_nmod_ctx_init_modulus(field: &mut Context, modulus: &Polynomial, name: *const c_char);
    fn fq_nmod_mul(product: &mut Polynomial, a: &Polynomial, b: &Polynomial, field: &Context);
    fn fq_nmod_inv(inverse: &mut Polynomial, a: &Polynomial, field: &Context);
    fn fq_nmod_pow(power: &mut Polynomial, a: &Polynomial, exponent: &Integer, field: &Context);
}

impl Polynomial {
    /// With room for a product before its reduction, so that no operation need grow it.
    fn new(p: u64, coefficients: &[u64]) -> Self {
        let mut polynomial = MaybeUninit::uninit();
        // SAFETY: `nmod_poly_init2` sets every field, and no index is negative.
        unsafe {
            nmod_poly_init2(polynomial.as_mut_ptr(), p, 2 * coefficients.len() as i64);
            let mut polynomial = polynomial.assume_init();
            for (index, &coefficient) in (0..).zip(coefficients) {
                nmod_poly_set_coeff_ui(&mut polynomial, index, coefficient);
            }
            polynomial
        }
    }

    fn coefficients(&self, count: usize) -> impl Iterator<Item = u64> {
        // SAFETY: It is initialised, and FLINT gives 0 past its length.
        (0..).take(count).map(|index| unsafe { nmod_poly_get_coeff_ui(self, index) })
    }
}

impl Integer {
    fn new(big_endian: &[u8]) -> Result<Self> {
        let (mut integer, hex) =
            (Self(0), CString::new(base16ct::lower::encode_string(big_endian))?);
        // SAFETY: The integer is initialised, and the text is a C string.
        match unsafe { fmpz_set_str(&mut integer, hex.as_ptr(), 16) } {
            0 => Ok(integer),
            _ => Err("an exponent is empty".into()),
        }
    }
}

pub fn version() -> String {
    // SAFETY: It is the start of a constant C string.
    format!("FLINT {}", unsafe { CStr::from_ptr(&raw const flint_version) }.to_string_lossy())
}

pub fn serve(work: &str) -> Result {
    let (p, modulus) = (words()?[0], words()?);
    let degree = modulus.len() - 1;
    let mut field = Context([MaybeUninit::uninit(); _]);
    // SAFETY: The context has room, the modulus is initialised, and the name is a C string.
    unsafe { fq_nmod_ctx_init_modulus(&mut field, &Polynomial::new(p, &modulus), c"z".as_ptr()) };

    let elements = || -> Result<Vec<_>> {
        Ok(words()?.chunks(degree).map(|element| Polynomial::new(p, element)).collect())
    };
    let a = elements()?;
    let results = a.iter().map(|_| Polynomial::new(p, &vec![0; degree])).collect();
    match work {
        "product" => {
            let b = elements()?;
            // SAFETY: The context is initialised, and the three are elements of its field.
            answer_with(results, degree, |r, i| unsafe { fq_nmod_mul(r, &a[i], &b[i], &field) })
        }
        // SAFETY: As for a product. On zero, FLINT aborts.
        "inverse" => answer_with(results, degree, |r, i| unsafe { fq_nmod_inv(r, &a[i], &field) }),
        "power" => {
            let e = parsed(Integer::new)?;
            // SAFETY: As for a product, and the exponent is initialised.
            answer_with(results, degree, |r, i| unsafe { fq_nmod_pow(r, &a[i], &e[i], &field) })
        }
        _ => unknown("work", work),
    }
}

/// `operation` writes the result of an index.
fn answer_with(
    results: Vec<Polynomial>,
    degree: usize,
    operation: impl Fn(&mut Polynomial, usize),
) -> Result {
    answer(
        results,
        |results| results.iter_mut().enumerate().for_each(|(i, result)| operation(result, i)),
        |results| {
            let coefficients = results.iter().flat_map(|result| result.coefficients(degree));
            coefficients.map(|coefficient| coefficient.to_be_bytes().to_vec()).collect()
        },
    )
}
