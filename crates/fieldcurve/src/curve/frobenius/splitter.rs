//! A secret scalar as n short parts, the coefficients of the powers of psi.
//!
//! Every multiple of some polynomial v in psi sends the points to infinity. So k may be replaced by k - c*v, and with c the
//! polynomial k/v rounded, each coefficient of that is at most half the sum of those of the psi^i * v. This is Babai's
//! rounding, with no division: 1/v is kept in fixed point.

use std::sync::Arc;

use fieldcurve_core::Scalar;
use fieldcurve_core::internals::{Mapping, Split, to_be_bytes};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};
use zeroize::Zeroizing;

use super::Ring;
use super::expansion::rounded_quotient;
use super::tau_adic::TauAdic;
use crate::support::with_known;
use fieldcurve_kernels::FrobeniusMap;

/// With a smaller q, there are more additions than doublings saved.
const MIN_BITS_OF_Q: u64 = 8;

/// All integers here are limbs, lowest first, in two's complement.
pub(in crate::curve) struct Splitter {
    pub(in crate::curve) map: Arc<FrobeniusMap>,
    /// The limbs of the longest scalar.
    scalar_limbs: usize,
    /// The bits of a part, with its sign.
    pub(in crate::curve) part_bits: usize,
    part_limbs: usize,
    /// The coefficients of 1/v, each with one limb more than a scalar behind the point.
    inverse: Vec<Vec<u64>>,
    /// For each power j, the i for which -psi^i * v has that power, with its coefficient there.
    relation: Vec<Vec<(usize, Vec<u64>)>>,
    /// As in a [`Split`].
    mapping: Mapping,
    /// Whether a [`Split`] may know the points' order: psi is tau^5, or a root of unity whose minimal polynomial has the degree n.
    has_short_norms: bool,
    /// What turns the two parts into digits, on a Koblitz curve.
    tau_adic: Option<TauAdic>,
}

fn limbs(integer: &BigInt, count: usize) -> Vec<u64> {
    let residue = integer.mod_floor(&(BigInt::one() << (64 * count)));
    residue.iter_u64_digits().chain(std::iter::repeat(0)).take(count).collect()
}

/// Adds `a * b` to `sum`, as far as that reaches, for a `b` as long as `sum`.
#[inline(always)]
fn add_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
    let b = &b[..sum.len()];
    for (i, &a) in a.iter().enumerate().take(sum.len()) {
        let mut carry = 0;
        for (limb, &b) in sum[i..].iter_mut().zip(b) {
            (*limb, carry) = a.carrying_mul_add(b, *limb, carry);
        }
    }
}

impl Splitter {
    /// For all points, by v = psi^2 - t*psi + q; if the map is fit for secrets, and splitting pays.
    pub(super) fn of_subfield(map: &Arc<FrobeniusMap>, ring: &Ring) -> Option<Self> {
        if !map.serves_secrets() || ring.q.bits() < MIN_BITS_OF_Q {
            return None;
        }
        let ((numerators, order), n, sign) =
            (ring.inverse_of_relation(), ring.degree, if ring.is_twist() { -1 } else { 1 });
        let mut rows = vec![vec![BigInt::ZERO; n]; n];
        for (i, row) in rows.iter_mut().enumerate() {
            for (power, term) in (i..).zip([ring.q.clone(), -&ring.trace, BigInt::one()]) {
                row[power % n] += if power < n { term } else { term * sign };
            }
        }
        let mapping = if n == 2 { Mapping::Terms } else { Mapping::Sum(sign) };
        let has_short_norms = ring.is_twist() && n.is_power_of_two();
        Some(Self { mapping, has_short_norms, ..Self::new(map, &rows, (&numerators, order)) })
    }

    /// For all points of a Koblitz curve, by v = tau^m - 1. The `map` is psi = tau^5.
    pub(super) fn of_koblitz(map: &Arc<FrobeniusMap>, ring: &Ring) -> Self {
        let (multiples, numerators, order) = ring.period_lattice();
        // As tau^5 = 6t - tau, any number is one in psi too.
        let rows = multiples.map(|[k0, k1]| vec![k0 + &k1 * &ring.trace * 6_u8, -k1]);
        Self { tau_adic: Some(TauAdic::new(ring)), ..Self::new(map, &rows, (&numerators, order)) }
    }

    /// For a root of unity psi that maps each term, given the `rows` psi^i * v, and 1/v as `numerators` over the points' `order`.
    pub(in crate::curve) fn new(
        map: &Arc<FrobeniusMap>,
        rows: &[Vec<BigInt>],
        (numerators, order): (&[BigInt], &BigInt),
    ) -> Self {
        let (scalar_limbs, column) =
            (order.bits().div_ceil(64) as usize, |j: usize| rows.iter().map(move |row| &row[j]));
        // A coefficient of c is off by at most 1/2 + 2^-65.
        let size = (0..rows.len())
            .map(|j| column(j).map(BigInt::abs).sum::<BigInt>())
            .max()
            .unwrap_or_default();
        let part_bits = ((&size >> 1_u8) + (&size >> 64_u8) + 1_u8).bits() as usize + 1;
        let part_limbs = (part_bits + 8).div_ceil(64);

        let fixed_point = |numerator: &BigInt| {
            let scaled = rounded_quotient(&(numerator << (64 * (scalar_limbs + 1))), order);
            limbs(&scaled, scalar_limbs + 1 + part_limbs)
        };
        let terms = |j| {
            column(j)
                .enumerate()
                .filter(|(_, term)| term.bits() > 0)
                .map(|(i, term)| (i, limbs(&-term, part_limbs)))
                .collect()
        };
        let (inverse, relation) =
            (numerators.iter().map(fixed_point).collect(), (0..rows.len()).map(terms).collect());
        Self {
            map: map.clone(),
            scalar_limbs,
            part_bits,
            part_limbs,
            inverse,
            relation,
            mapping: Mapping::Terms,
            has_short_norms: true,
            tau_adic: None,
        }
    }

    /// How many parts a scalar has.
    pub(in crate::curve) fn degree(&self) -> usize {
        self.inverse.len()
    }

    /// Whether scalars of so many `bits` can be split, and are too long to be quicker whole.
    pub(in crate::curve) fn takes(&self, bits: usize) -> bool {
        bits <= 64 * self.scalar_limbs && 3 * bits > 2 * self.degree() * self.part_bits
    }

    /// What a [`Split`] may be told of points that a prime of `order_bits` bits kills.
    pub(in crate::curve) fn usable(&self, order_bits: usize) -> usize {
        if self.has_short_norms { order_bits } else { 0 }
    }

    /// Whether its scalars take one point at a time, and digits of five bits.
    pub(in crate::curve) fn is_tau_adic(&self) -> bool {
        self.tau_adic.is_some()
    }

    /// Lends `body` the parts of `scalars`, in constant time. A prime of `order_bits` bits kills their points, unless that is 0.
    pub(in crate::curve) fn with_parts<R>(
        &self,
        scalars: &[Scalar<'_>],
        order_bits: usize,
        body: impl FnOnce(Split<'_>) -> R,
    ) -> R {
        let (bytes, count) = (self.parts(scalars), scalars.len());
        let (degree, length) = (self.degree(), 8 * self.part_limbs);
        let part = |index: usize| Scalar::from_be_bytes(&bytes[index * length..][..length]);
        let parts: Vec<_> = (0..degree * count).map(part).collect();
        let order_bits = self.usable(order_bits);
        let split = Split {
            parts: &parts,
            count,
            degree,
            bits: self.part_bits,
            mapping: self.mapping,
            order_bits,
        };
        match &self.tau_adic {
            Some(tau_adic) => tau_adic.with_digits(split, self.part_limbs, body),
            None => body(split),
        }
    }

    /// Big-endian, in the order of a [`Split`].
    fn parts(&self, scalars: &[Scalar<'_>]) -> Zeroizing<Vec<u8>> {
        // The lengths for a group of about 256 bits, in many parts or in two.
        with_known!((self.scalar_limbs, self.part_limbs), [(4, 1), (4, 3)], lengths => self.parts_in(lengths, scalars))
    }

    #[inline(always)]
    fn parts_in(
        &self,
        (scalar_limbs, width): (usize, usize),
        scalars: &[Scalar<'_>],
    ) -> Zeroizing<Vec<u8>> {
        let (n, point) = (self.degree(), scalar_limbs + 1);
        let mut bytes = Zeroizing::new(vec![0; 8 * width * n * scalars.len()]);
        let mut scratch = Zeroizing::new(vec![0; (n + 2) * (point + width)]);
        let (k, rest) = scratch.split_at_mut(point + width);
        let (part, quotients) = rest.split_at_mut(point + width);
        let part = &mut part[..width];

        for (index, scalar) in scalars.iter().enumerate() {
            scalar.write_limbs(&mut k[..scalar_limbs]);
            for (j, inverse) in self.inverse.iter().enumerate() {
                let quotient = &mut quotients[j * (point + width)..][..point + width];
                quotient.fill(0);
                quotient[point - 1] = 1 << 63;
                add_product(quotient, &k[..scalar_limbs], inverse);
            }
            for j in 0..n {
                if j == 0 {
                    part.copy_from_slice(&k[..width])
                } else {
                    part.fill(0)
                }
                for (source, term) in &self.relation[j] {
                    add_product(
                        part,
                        &quotients[source * (point + width) + point..][..width],
                        term,
                    );
                }
                to_be_bytes(
                    part,
                    &mut bytes[8 * width * (j * scalars.len() + index)..][..8 * width],
                );
            }
        }
        bytes
    }
}
