//! Itoh and Tsujii's inversion in GF(q^n).
//!
//! With phi(x) = x^q, let B be the product of the other conjugates phi(x) ... phi^(n-1)(x). The
//! norm x*B lies in GF(q), so 1/x = B / (x*B) takes an inversion in the subfield only.

use super::Field;

/// An extension GF(q^n), as the inversion needs it.
pub(super) trait Conjugates: Field {
    /// n, at least 2.
    fn degree(&self) -> usize;

    /// `a^(q^power)`, for `0 < power < n`.
    fn frobenius(&self, a: &Self::Element, power: usize) -> Self::Element;

    /// `others / (a * others)`, given that the product lies in GF(q); 0 if it is 0.
    fn divide_by_norm(&self, a: &Self::Element, others: &Self::Element) -> Self::Element;
}

/// `1 / a`, or 0 where `a` is 0.
///
/// B_k = phi(a) ... phi^k(a) obeys B_(j+k) = B_j * phi^j(B_k), so B_(n-1) follows the binary
/// digits of n - 1: floor(log2(n-1)) + popcount(n-1) - 1 products.
pub(super) fn invert<F: Conjugates>(field: &F, a: &F::Element) -> F::Element {
    let count = field.degree() - 1;
    enter!(field, {
        let mut others = field.frobenius(a, 1);
        for digit in (0..count.ilog2()).rev() {
            let so_far = count >> (digit + 1);
            others = field.mul(&others, &field.frobenius(&others, so_far));
            if count >> digit & 1 != 0 {
                others = field.frobenius(&field.mul(&others, a), 1);
            }
        }
        field.divide_by_norm(a, &others)
    })
}
