//! Hashing to curves, by RFC 9380.
//!
//! A message is expanded to elements. A *map* takes each to a point of a curve that suits it, and a *route* leads from
//! there to the model. All works on planes, so many messages share inversions and fill lanes.

mod expand;
mod maps;
mod route;
mod suite;

use std::fmt;

use bytemuck::cast_slice_mut;
use fieldcurve_core::Scalar;
use fieldcurve_kernels::{Buffer, scrubbed, scrubbed_batch, wipe};
use num_traits::One;
use zeroize::Zeroizing;

pub use self::expand::Expander;
use self::expand::Expansion;
use self::suite::Clearing;
pub(super) use self::suite::Suite;
use super::engine::{Law, ScalarBytes};
use super::{Curve, Point};
use crate::array::{Run, or_panic};
use crate::field::Element;
use crate::support::error::Error;
use crate::support::patience::Patience;
use crate::support::threads::{Context, Tasks};
use crate::support::with_known;

/// The planes of so many messages stay in the cache.
const MESSAGES_AT_A_TIME: usize = 256;

/// Hashes messages to one curve, under one domain separation tag. The time depends only on a message's length, and on
/// whether its point is the identity.
///
/// The points lie in the curve's subgroup, if it has one. On a curve that RFC 9380 names, this is its suite.
///
/// ```
/// let curve = fieldcurve::Curve::named("septic-koalabear")?;
/// let hasher = curve.hasher(b"my-protocol-v1")?;
/// let points = hasher.hash_each(&[b"a", b"b", b"a"], Default::default())?;
/// assert_eq!(curve.sum_vartime(&points)?, hasher.hash(b"a") * 2 + hasher.hash(b"b"));
/// # Ok::<(), fieldcurve::Error>(())
/// ```
pub struct CurveHasher {
    curve: Curve,
    expansion: Expansion,
    /// How many elements a message gives.
    elements: usize,
}

impl Curve {
    /// For the domain separation tag `dst`, which should name the protocol and its use of the hash.
    ///
    /// # Errors
    ///
    /// If that is empty, the characteristic is 2 or 3, the field is too small for any map, or the curve has a subgroup
    /// that its cofactor does not lead to or whose cofactor is not known.
    pub fn hasher(&self, dst: &[u8]) -> Result<CurveHasher, Error> {
        if dst.is_empty() {
            return Err(Error::Mismatch("the domain separation tag is empty".into()));
        }
        let suite = match self.0.suite.get() {
            Some(suite) => suite,
            None => Suite::of(self).map(|suite| self.0.suite.get_or_init(|| suite.into()))?,
        };
        Ok(CurveHasher {
            curve: self.clone(),
            expansion: suite.expander.with_tag(dst),
            elements: 2,
        })
    }

    /// The point for one `message`, as [`CurveHasher::hash`] gives it.
    ///
    /// # Errors
    ///
    /// As [`hasher`](Self::hasher).
    pub fn hash_to_curve(&self, message: &[u8], dst: &[u8]) -> Result<Point, Error> {
        Ok(self.hasher(dst)?.hash(message))
    }

    /// The same by the [nonuniform](CurveHasher::nonuniform) variant.
    ///
    /// # Errors
    ///
    /// As [`hasher`](Self::hasher).
    pub fn encode_to_curve(&self, message: &[u8], dst: &[u8]) -> Result<Point, Error> {
        Ok(self.hasher(dst)?.nonuniform().hash(message))
    }
}

impl CurveHasher {
    /// The RFC's `encode_to_curve`, which takes half the time, and is no random oracle: it misses many of the points.
    #[must_use]
    pub fn nonuniform(self) -> Self {
        Self { elements: 1, ..self }
    }

    /// The point for a `message`.
    pub fn hash(&self, message: &[u8]) -> Point {
        or_panic(self.hash_each(&[message], Context::default())).swap_remove(0)
    }

    /// The point for each of the `messages`, on lanes and on the threads of a `context`. Their sum is a multiset hash.
    ///
    /// # Errors
    ///
    /// If patience runs out.
    pub fn hash_each(
        &self,
        messages: &[impl AsRef<[u8]> + Sync],
        context: Context<'_>,
    ) -> Result<Vec<Point>, Error> {
        let mut points = vec![self.curve.infinity(); messages.len()];
        let tasks = points.chunks_mut(MESSAGES_AT_A_TIME).zip(messages.chunks(MESSAGES_AT_A_TIME));
        context.run(
            Tasks { work: "hashing to the curve", in_hand: 1, all: tasks },
            &|(points, messages), patience| {
                let messages: Vec<_> = messages.iter().map(AsRef::as_ref).collect();
                let work = || {
                    self.write_points(&self.elements_of(&messages), self.elements, points, patience)
                };
                if messages.len() == 1 { scrubbed(work) } else { scrubbed_batch(work) }
            },
        )?;
        Ok(points)
    }

    /// The point for one element `u`, with the cofactor cleared, as EIP 2537 has it.
    ///
    /// # Errors
    ///
    /// If that is of an unrelated field.
    pub fn map(&self, u: &Element) -> Result<Point, Error> {
        let (field, mut point) = (self.curve.field(), [self.curve.infinity()]);
        self.write_points(
            &field.format().broadcast(&field.lift(u)?.value),
            1,
            &mut point,
            Patience::default(),
        )?;
        let [point] = point;
        Ok(point)
    }

    fn suite(&self) -> &Suite {
        self.curve.0.suite.get().expect("the hasher was made with it")
    }

    /// The RFC's `hash_to_field`, as blocks with the elements of one message after another.
    fn elements_of(&self, messages: &[&[u8]]) -> Buffer {
        let (Suite { length, weights, .. }, field) = (self.suite(), self.curve.field());
        let (coefficients, limbs) = (self.elements * field.degree(), length.div_ceil(8));
        let mut bytes = Zeroizing::new(vec![0; coefficients * length]);
        let (mut terms, words) =
            (Zeroizing::new(vec![0; coefficients * limbs]), coefficients * weights.limbs());
        let mut digits = vec![0; messages.len() * words];
        for (message, digits) in messages.iter().zip(digits.chunks_mut(words)) {
            (self.expansion)(message, &mut bytes);
            // The lengths for primes of one word, whose extensions have many coefficients.
            with_known!(*length, [20, 24], length => {
                for (integer, limbs) in bytes.chunks_exact(length).zip(terms.chunks_exact_mut(length.div_ceil(8))) {
                    Scalar::from_be_bytes(integer).write_limbs(limbs);
                }
            });
            weights.write_sums(&terms, digits);
        }
        let format = field.format();
        let blocks = Buffer::filled(format.bytes_for(messages.len() * self.elements), |blocks| {
            format.import(&digits, blocks, false)
        });
        wipe(cast_slice_mut(&mut digits));
        blocks
    }

    /// From so many `elements` for `each` of the `points`.
    fn write_points(
        &self,
        elements: &[u8],
        each: usize,
        points: &mut [Point],
        patience: Patience<'_>,
    ) -> Result<(), Error> {
        let (suite, equation, count) = (self.suite(), self.curve.equation(), points.len());
        let law = Law::new(equation, self.curve.field().format());
        let mut planes =
            suite.route.apply(suite.map.apply((elements, each * count), patience)?, each * count);
        if each == 2 {
            let [first, second] =
                [0, 1].map(|start| law.picked(&planes, Run::new(start, 2, count)));
            planes = law.add(&first, &second, false);
        }
        let (curve, mapped) =
            (suite.twin.as_ref().unwrap_or(&self.curve), Vec::from_iter(law.unpacked(&planes)));
        let cleared = match &suite.clearing {
            Clearing::Integer(cofactor) if cofactor.is_one() => mapped,
            Clearing::Integer(cofactor) => {
                let cofactor = ScalarBytes::new([cofactor]);
                equation
                    .engine(count)
                    .mul(&Vec::from_iter(&mapped), &cofactor.scalars().repeat(count))
            }
            Clearing::ByEndomorphism(formula) => {
                let psi = curve.endomorphism().expect("the formula is in it");
                mapped.iter().map(|point| psi.apply(formula, curve, point, true)).collect()
            }
        };
        let are_members = self.curve.subgroup_order().is_some();
        points
            .iter_mut()
            .zip(cleared)
            .for_each(|(point, raw)| *point = self.curve.wrap(raw).member_if(are_members));
        Ok(())
    }
}

/// What another implementation needs: the end of a suite's identifier, and its L and Z.
impl fmt::Display for CurveHasher {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Suite { expander, length, map, .. }, variant) =
            (self.suite(), if self.elements == 2 { "RO" } else { "NU" });
        write!(
            formatter,
            "{}_{}_{variant}_, L = {length}, Z = {:#x}",
            expander.name(),
            map.name(),
            map.z.to_integer()
        )
    }
}

impl fmt::Debug for CurveHasher {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "CurveHasher({}: {self})", self.curve.title())
    }
}
