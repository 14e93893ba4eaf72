//! Whether a polynomial over GF(q) is irreducible, or primitive.
//!
//! x^(q^i) - x is the product of the irreducible polynomials whose degrees divide i.

use fieldcurve_core::field::Field;
use num_bigint::BigUint;
use num_traits::One;

use super::division::Divisor;
use super::{Dense, Ring};
use crate::support::error::Error;
use crate::support::factoring::{cyclotomic_pieces, primes_of_order};
use crate::support::limits::FIELD_BITS;
use crate::support::primes::prime_divisors;

impl Ring<'_> {
    /// Most polynomials have a factor of low degree, which is far cheaper to find than to rule out. So Ben-Or's
    /// search comes first, and then Rabin's test.
    pub(crate) fn is_irreducible(&self, f: &Dense) -> Result<bool, Error> {
        let degree = f.degree();
        if degree < 2 {
            return Ok(degree == 1);
        }
        // While x^(q^i) is far shorter than f, it needs no prepared modulus.
        let (q, mut done, mut exponent) =
            (usize::try_from(self.field().order()).unwrap_or(usize::MAX), 0, 1_usize);
        while exponent.saturating_mul(q) <= degree / 2 {
            (done, exponent) = (done + 1, exponent * q);
            if self
                .gcd(f, &self.sub(self.monomial(&self.kernel().one(), exponent), &self.x()))?
                .length
                > 1
            {
                return Ok(false);
            }
        }
        let modulus = self.divisor(f)?;
        let image = self.image_of_x(&modulus)?;
        let sieve = (degree.isqrt() * if q <= 16 { 3 } else { 1 }).min(degree / 2);
        let power = self.monomial(&self.kernel().one(), exponent);
        if self.has_factor(&modulus, &image, (power, done), sieve)? {
            return Ok(false);
        }
        Ok(sieve == degree / 2 || self.passes_rabin(&modulus, &image)?)
    }

    /// Whether there is one of a degree above `done` and up to `most`, given the `power` x^(q^done) and the `image`
    /// x^q. Runs of doubling length share a gcd.
    fn has_factor(
        &self,
        modulus: &Divisor,
        image: &Dense,
        (mut power, mut done): (Dense, usize),
        most: usize,
    ) -> Result<bool, Error> {
        let shares_factor =
            |product: &Dense| Ok::<_, Error>(self.gcd(&modulus.polynomial, product)?.length > 1);
        if done == 0 {
            (power, done) = (image.clone(), 1);
            if shares_factor(&self.sub(power.clone(), &self.x()))? {
                return Ok(true);
            }
        }
        if done >= most {
            return Ok(false);
        }
        let map = self.frobenius((image, 1), modulus, most - done)?;
        while done < most {
            let (end, mut product) = (most.min(2 * done), self.one());
            for _ in done..end {
                power = self.conjugate(&power, &map)?;
                product = self.mul_mod(&product, &self.sub(power.clone(), &self.x()), modulus)?;
            }
            if shares_factor(&product)? {
                return Ok(true);
            }
            done = end;
        }
        Ok(false)
    }

    /// x^(q^n) is x, and x^(q^(n/l)) - x is a unit for each prime l that divides n.
    fn passes_rabin(&self, modulus: &Divisor, image: &Dense) -> Result<bool, Error> {
        let difference = |count: usize| {
            self.conjugates(&Dense::zero(), (image, count), modulus)
                .map(|[power, _]| self.sub(power, &self.x()))
        };
        if !difference(modulus.degree())?.is_zero() {
            return Ok(false);
        }
        for prime in prime_divisors(modulus.degree()) {
            if self.gcd(&modulus.polynomial, &difference(modulus.degree() / prime)?)?.length > 1 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether it is irreducible, and x has the order q^n - 1 modulo it.
    pub(super) fn is_primitive(&self, f: &Dense) -> Result<bool, Error> {
        let field = self.field();
        if self.kernel().is_zero_vartime(&self.coefficient(f, 0)) || !self.is_irreducible(f)? {
            return Ok(false);
        }
        if (field.order().bits() - 1) * f.degree() as u64 > FIELD_BITS {
            return Err(Error::Limit(
                "the field that the polynomial makes is over the limit of 16,384 bits",
            ));
        }
        let mut pieces = cyclotomic_pieces(field.characteristic(), field.degree() * f.degree());
        pieces.retain(|piece| !piece.is_one());
        let (modulus, group) = (self.divisor(f)?, pieces.iter().product::<BigUint>());
        let kills = |exponent: &BigUint| {
            Ok(self.equals(&self.pow_mod(&self.x(), exponent, &modulus)?, &self.one()))
        };
        let primes =
            primes_of_order(&mut pieces, &kills, field.builder(), self.context.patience())?;
        Ok(primes.iter().product::<BigUint>() == group)
    }

    /// The first irreducible x^`degree` + tail, where the tails are the runs of `random_elements(seed)`.
    pub(crate) fn random_irreducible(&self, degree: usize, seed: u64) -> Result<Dense, Error> {
        let (mut elements, mut f) =
            (self.field().random_elements(seed), self.try_zeros(degree + 1)?);
        self.format.set(&mut f.blocks, degree, &self.kernel().one());
        loop {
            for (exponent, element) in (0..degree).zip(&mut elements) {
                self.check_patience()?;
                self.format.set(&mut f.blocks, exponent, &element.value);
            }
            if self.is_irreducible(&f)? {
                return Ok(f);
            }
        }
    }
}
