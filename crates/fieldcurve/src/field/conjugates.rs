//! What an element's conjugates over GF(p) give.

use fieldcurve_core::field::Field;
use fieldcurve_core::internals::conjugate_product;

use super::Element;
use fieldcurve_kernels::{Buffer, Kernel};

impl Element {
    /// `self^(p^power)`. A negative power gives the inverse map.
    #[must_use]
    pub fn frobenius(&self, power: i64) -> Self {
        let power = power.rem_euclid(self.field.degree() as i64) as usize;
        self.sibling(self.kernel().frobenius(&self.value, power))
    }

    /// The product of its conjugates, as an element of GF(p).
    #[must_use]
    pub fn norm(&self) -> Self {
        self.over_conjugates(Kernel::mul)
    }

    /// The sum of its conjugates, as an element of GF(p).
    #[must_use]
    pub fn trace(&self) -> Self {
        self.over_conjugates(Kernel::add)
    }

    /// The degree over GF(p) of the least subfield that holds it.
    pub(crate) fn degree_vartime(&self) -> usize {
        let mut degree = self.field.degree();
        for prime in crate::support::primes::prime_divisors(degree) {
            while degree.is_multiple_of(prime) && self.frobenius((degree / prime) as i64) == *self {
                degree /= prime;
            }
        }
        degree
    }

    fn over_conjugates(&self, join: fn(&Kernel, &Buffer, &Buffer) -> Buffer) -> Self {
        let (kernel, prime_field) = (self.kernel(), self.field.prime_field());
        let frobenius = |a: &Buffer, power| kernel.frobenius(a, power);
        let result = conjugate_product(
            self.value.clone(),
            kernel.degree(),
            &|a, b| join(kernel, a, b),
            &frobenius,
        );
        let constant = &kernel.export(&result)[..kernel.layout().width.div_ceil(64)];
        prime_field.wrap(prime_field.kernel().import(constant))
    }
}
