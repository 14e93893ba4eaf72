//! Lenstra's elliptic curve method, on Montgomery's curves with Suyama's parameters.
//!
//! A prime factor p shows when the order of a curve modulo p has only primes up to a first bound, and one more up
//! to a second. A batch of curves goes side by side, on lanes where the modulus has them.

use fieldcurve_kernels::{Blocks, Buffer, Builder, Kernel};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use super::{WORK, shared_factor};
use crate::support::error::Error;
use crate::support::patience::Patience;
use crate::support::primes::primes;

/// The curves of a batch. They fill whole blocks of any lanes for a modulus of several words.
const CURVES: usize = 16;

const LEAST_BOUND: u64 = 256;

/// This suits factors of 130 bits, which take hours, and keeps the list of primes to a few megabytes.
const GREATEST_BOUND: u64 = 1 << 22;

/// The second bound over the first. The second stage then takes about two thirds of the time of the first.
const SECOND_BOUND: u64 = 90;

/// So many primes of the first stage, or giant steps of the second, share an inversion and a gcd.
const PRIMES_AT_ONCE: usize = 1024;
const GIANTS_AT_ONCE: u64 = 256;

/// Why a batch ends early.
enum End {
    Factor(BigUint),
    /// A curve found every factor at once, and no other found any.
    Spoiled,
    Failed(Error),
}

impl From<Error> for End {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// X + Z and X - Z, on each curve. Both formulas start from those.
#[derive(Clone)]
struct Points {
    sum: Buffer,
    difference: Buffer,
}

struct Batch<'a> {
    n: &'a BigUint,
    ring: &'a Kernel,
    blocks: Blocks<'a>,
    /// (A + 2)/4, for each curve.
    constant: Buffer,
    scratch: [Buffer; 4],
    patience: Patience<'a>,
}

/// A proper factor of `n`, unless the first bound passes `max_bound` before one is found. `n` is odd, has 65 to 4,096
/// bits, and is no prime or power of one.
///
/// # Errors
///
/// If patience runs out.
pub fn by_elliptic_curves(
    n: &BigUint,
    max_bound: u64,
    builder: Builder,
    patience: Patience<'_>,
) -> Result<Option<BigUint>, Error> {
    let ring = builder.prime(n);
    // The curves that failed on a multiple of n would fail on n too, so each number has its own.
    let mut seeds = 6 + (n.iter_u64_digits().fold(0, |mixed, word| mixed ^ word) >> 35)..;
    let mut bound = LEAST_BOUND;
    while bound <= max_bound {
        let primes = primes(bound);
        // A factor that suits a bound takes about twice its square root in curves, and the bounds near it help.
        for _ in 0..(bound.isqrt() as usize / 2).div_ceil(CURVES) {
            let mut batch = Batch::new(n, &ring, patience);
            match batch.run(seeds.by_ref().take(CURVES).collect(), bound, &primes) {
                Err(End::Factor(factor)) => return Ok(Some(factor)),
                Err(End::Failed(error)) => return Err(error),
                Ok(()) | Err(End::Spoiled) => {}
            }
        }
        bound = GREATEST_BOUND.min(2 * bound);
    }
    Ok(None)
}

impl<'a> Batch<'a> {
    fn new(n: &'a BigUint, ring: &'a Kernel, patience: Patience<'a>) -> Self {
        let blocks = ring.blocks();
        let zeros = Buffer::zeroed(blocks.bytes_for(CURVES));
        Self {
            n,
            ring,
            blocks,
            scratch: std::array::repeat(zeros.clone()),
            constant: zeros,
            patience,
        }
    }

    fn run(&mut self, seeds: Vec<u64>, bound: u64, primes: &[u64]) -> Result<(), End> {
        let mut x = self.choose_curves(&seeds)?;
        for primes in primes.chunks(PRIMES_AT_ONCE) {
            let k = primes.iter().map(|&prime| prime.pow(bound.ilog(prime))).product();
            let product = self.ladder(&x, &k)?;
            x = self.abscissas(&[product])?;
        }
        self.second_stage(&x, bound)
    }

    /// Sets the constants, and gives the x of a point on each curve. With u = s^2 - 5 and v = 4s, that is u^3/v^3, and
    /// (A + 2)/4 is (v - u)^3 (3u + v) / (16 u^3 v).
    fn choose_curves(&mut self, seeds: &[u64]) -> Result<Buffer, End> {
        let each = |value: fn(u64) -> u64| self.each(|curve| value(seeds[curve]).into());
        let cube = |a: &Buffer| self.mul(&self.mul(a, a), a);
        let (u_cubed, v_cubed) = (cube(&each(|s| s * s - 5)), cube(&each(|s| 4 * s)));
        let v_less_u = self.sub(&each(|s| 4 * s), &each(|s| s * s - 5));
        let numerator = self.mul(&cube(&v_less_u), &each(|s| 3 * s * s + 4 * s - 15));
        self.constant = self.quotients(&numerator, &self.mul(&u_cubed, &each(|s| 64 * s)))?;
        self.quotients(&u_cubed, &v_cubed)
    }

    /// Montgomery's ladder, for a `k` above 0. Cost: 6 products and 4 squares for each bit.
    fn ladder(&mut self, x: &Buffer, k: &BigUint) -> Result<Points, End> {
        let (mut low, mut high) = (self.with_abscissa(x), self.with_abscissa(x));
        self.double(&mut high);
        for bit in (0..k.bits() - 1).rev() {
            if bit.is_multiple_of(64) {
                self.patience.check(WORK)?;
            }
            let (added, doubled) =
                if k.bit(bit) { (&mut low, &mut high) } else { (&mut high, &mut low) };
            self.add(added, doubled, x, None);
            self.double(doubled);
        }
        Ok(low)
    }

    /// A prime g + b or g - b kills a point just if its multiples by g and b have one x. This takes the product of
    /// those differences, for the multiples g of a stride and the b that are prime to it.
    fn second_stage(&mut self, x: &Buffer, bound: u64) -> Result<(), End> {
        let stride: u64 = if bound < 2048 { 2 * 3 * 5 * 7 } else { 2 * 3 * 5 * 7 * 11 };
        let (double, mut babies) = (self.ladder(x, &2_u8.into())?, Vec::new());
        let mut last_two = [self.with_abscissa(x), self.ladder(x, &3_u8.into())?];
        for offset in (1..stride / 2).step_by(2) {
            let multiple = self.advance(&mut last_two, &double);
            babies.extend((offset.gcd(&stride) == 1).then_some(multiple));
        }
        let babies = self.abscissas(&babies)?;

        let step = self.ladder(x, &stride.into())?;
        let mut last_two = [step.clone(), self.ladder(x, &(2 * stride).into())?];
        let (mut product, count) = (self.each(|_| BigUint::one()), SECOND_BOUND * bound / stride);
        for first in (0..count).step_by(GIANTS_AT_ONCE as usize) {
            let steps = first..count.min(first + GIANTS_AT_ONCE);
            let giants: Vec<_> = steps.map(|_| self.advance(&mut last_two, &step)).collect();
            for giant in self.abscissas(&giants)?.chunks(x.len()) {
                self.patience.check(WORK)?;
                self.multiply_by_differences(&mut product, giant, &babies);
            }
            self.check_units(&product)?;
        }
        Ok(())
    }

    /// For an even number of `babies`.
    fn multiply_by_differences(&mut self, product: &mut [u8], giant: &[u8], babies: &[u8]) {
        let (f, [difference, partial, ..]) = (self.blocks.arithmetic, &mut self.scratch);
        for pair in babies.chunks(2 * giant.len()) {
            let (first, second) = pair.split_at(giant.len());
            f.sub(giant, first, difference);
            f.mul(product, difference, partial);
            f.sub(giant, second, difference);
            f.mul(partial, difference, product);
        }
    }

    /// Gives the earlier of two points that are a `step` apart, and moves both on by that step.
    fn advance(&mut self, [before, last]: &mut [Points; 2], step: &Points) -> Points {
        let ([x, z], mut next) = (self.coordinates(before), last.clone());
        self.add(&mut next, step, &x, Some(&z));
        std::mem::replace(before, std::mem::replace(last, next))
    }

    /// Adds `q` to `p`, given the `x` and `z` of their difference. Without a `z`, that is 1.
    fn add(&mut self, p: &mut Points, q: &Points, x: &[u8], z: Option<&[u8]>) {
        let (f, [a, b, c, d]) = (self.blocks.arithmetic, &mut self.scratch);
        f.mul(&p.difference, &q.sum, a);
        f.mul(&p.sum, &q.difference, b);
        f.add(a, b, c);
        f.sub(a, b, d);
        f.square(c, a);
        f.square(d, b);
        f.mul(b, x, d);
        let new_x = match z {
            Some(z) => {
                f.mul(a, z, c);
                c
            }
            None => a,
        };
        f.add(new_x, d, &mut p.sum);
        f.sub(new_x, d, &mut p.difference);
    }

    fn double(&mut self, p: &mut Points) {
        let (f, [a, b, c, d]) = (self.blocks.arithmetic, &mut self.scratch);
        f.square(&p.sum, a);
        f.square(&p.difference, b);
        f.mul(a, b, c);
        f.sub_assign(a, b);
        f.mul(a, &self.constant, d);
        f.add_assign(d, b);
        f.mul(a, d, b);
        f.add(c, b, &mut p.sum);
        f.sub(c, b, &mut p.difference);
    }

    fn with_abscissa(&self, x: &[u8]) -> Points {
        let one = self.each(|_| BigUint::one());
        Points { sum: self.sum(x, &one), difference: self.sub(x, &one) }
    }

    /// 2X and 2Z.
    fn coordinates(&self, Points { sum, difference }: &Points) -> [Buffer; 2] {
        [self.sum(sum, difference), self.sub(sum, difference)]
    }

    /// X/Z for each of `points`, end to end.
    fn abscissas(&self, points: &[Points]) -> Result<Buffer, End> {
        let coordinates: Vec<_> = points.iter().map(|point| self.coordinates(point)).collect();
        let [x, z] = [0, 1].map(|axis| Buffer::joined(coordinates.iter().map(|both| &*both[axis])));
        self.quotients(&x, &z)
    }

    /// The kernel of a long modulus inverts by division steps, which serve any unit.
    fn quotients(&self, numerators: &[u8], denominators: &[u8]) -> Result<Buffer, End> {
        let rows = denominators.chunks(self.constant.len()).map(Buffer::copy_of);
        self.check_units(&rows.reduce(|a, b| self.mul(&a, &b)).expect("there is one"))?;
        let (mut inverses, length) =
            (Buffer::zeroed(denominators.len()), denominators.len() / self.constant.len() * CURVES);
        self.blocks
            .write_inverses(denominators, length, &mut inverses)
            .map_err(|_| End::Spoiled)?;
        Ok(self.mul(numerators, &inverses))
    }

    /// Ends the batch unless the value of each curve is prime to n.
    fn check_units(&self, values: &[u8]) -> Result<(), End> {
        let values: Vec<_> =
            (0..CURVES).map(|curve| self.ring.integer(&self.blocks.get(values, curve))).collect();
        let product = values.iter().fold(BigUint::one(), |product, value| product * value % self.n);
        if product.gcd(self.n).is_one() {
            return Ok(());
        }
        Err(values
            .iter()
            .find_map(|value| shared_factor(value, self.n))
            .map_or(End::Spoiled, End::Factor))
    }

    /// The `value` for each curve.
    fn each(&self, value: impl Fn(usize) -> BigUint) -> Buffer {
        Buffer::filled(self.constant.len(), |blocks| {
            for curve in 0..CURVES {
                self.blocks.set(blocks, curve, &self.ring.element(&value(curve)));
            }
        })
    }

    fn sum(&self, a: &[u8], b: &[u8]) -> Buffer {
        Buffer::filled(a.len(), |sums| self.blocks.arithmetic.add(a, b, sums))
    }

    fn sub(&self, a: &[u8], b: &[u8]) -> Buffer {
        Buffer::filled(a.len(), |differences| self.blocks.arithmetic.sub(a, b, differences))
    }

    fn mul(&self, a: &[u8], b: &[u8]) -> Buffer {
        Buffer::filled(a.len(), |products| self.blocks.arithmetic.mul(a, b, products))
    }
}
