//! The scalar multiplication of Nogami and Morikawa's paper: affine, with no table, in variable time.

#![no_std]
#![no_main]

use core::hint::black_box;

use fieldcurve_core::curve::{Affine, Curve, mul_affine_vartime};
use fieldcurve_core::field::{Outlined, WordField};
use fieldcurve_core::{Mask, Scalar};
use firmware::answers::{BASE_POINT, PRODUCTS};
use firmware::case::Product;
use firmware::curves::nogami_morikawa::{CURVE, Element, Fp, Fp8};
use firmware::measure::Meter;
use firmware::report::{check, pass};

type Field = Outlined<Fp8>;

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut meter = Meter::take();
    for product in black_box(&PRODUCTS) {
        check("multiply", meter.measure("multiply", &|| is_reproduced(product)));
    }
    pass()
}

/// All of this is measured, so the figures cover the input and the output too.
fn is_reproduced(known: &Product) -> bool {
    let mut product = point(black_box(&BASE_POINT));
    mul_affine_vartime(&CURVE, &mut product, Scalar::from_be_bytes(known.scalar));
    match (&known.point, product.is_infinity().all_vartime()) {
        (Some([x, y]), false) => {
            has_coefficients(product.x(), x) && has_coefficients(product.y(), y)
        }
        (known, is_infinity) => known.is_none() && is_infinity,
    }
}

#[inline(never)]
fn point([x, y]: &[[u32; 8]; 2]) -> Affine<Field> {
    let (point, on_curve) = CURVE.point(element(x), element(y));
    check("base point", on_curve.all_vartime());
    point
}

#[inline(never)]
fn element(coefficients: &[u32; 8]) -> Element {
    let mut element = Element::default();
    for (place, &residue) in
        element.as_flattened_mut().as_flattened_mut().iter_mut().zip(coefficients)
    {
        *place = Fp.element(residue.into());
    }
    element
}

#[inline(never)]
fn has_coefficients(a: &Element, coefficients: &[u32; 8]) -> bool {
    let residues = a.as_flattened().as_flattened().iter().map(|a| Fp.residues(a, 0));
    residues.eq(coefficients.map(u64::from))
}
