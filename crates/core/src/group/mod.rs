//! Scalar multiplication in the group of any model of a curve.
//!
//! A model implements [`CurveGroup`] with its own types of point. Windows, tables, sums of products
//! and the [protocols](crate::protocol) are written once over that trait.

pub(crate) mod chain;
pub(crate) mod digit;
mod fixed_base;
pub(crate) mod interleaved;
pub(crate) mod joint;
pub(crate) mod recoding;
pub(crate) mod split;
pub(crate) mod window;

pub use fixed_base::{FixedBase, Row};

use crate::field::Field;
use crate::mask::Mask;
use crate::scalar::Scalar;

pub(crate) type Coordinate<G> = <<G as CurveGroup>::Field as Field>::Element;
pub(crate) type MaskOf<G> = <<G as CurveGroup>::Field as Field>::Mask;

/// A value that is chosen lane by lane, in constant time.
pub trait Select<F: Field>: Clone {
    /// `if_set` in the lanes of `mask`, and `if_clear` in the others.
    fn select(field: &F, mask: F::Mask, if_set: &Self, if_clear: &Self) -> Self;
}

/// The points of a curve, with as many lanes as its field. Every Weierstrass
/// [`Curve`](crate::curve::Curve) is one.
///
/// Each operation must be right for all points, the identity included, and take the same time for
/// them unless its name ends in `_vartime`.
pub trait CurveGroup: Sized {
    /// The field of the coordinates.
    type Field: Field;

    /// A point with no denominator, in the form that is cheapest to add. Tables hold these.
    type Affine: Select<Self::Field>;

    /// A point in coordinates that need no inversion. Running sums are these.
    type Projective: Select<Self::Field>;

    /// The field of the coordinates.
    fn field(&self) -> &Self::Field;

    /// The neutral point.
    fn identity(&self) -> Self::Projective;

    /// The neutral point.
    fn affine_identity(&self) -> Self::Affine;

    /// The point (x, y), and the lanes where it lies on the curve. The others hold the identity.
    fn point(&self, x: Coordinate<Self>, y: Coordinate<Self>) -> (Self::Affine, MaskOf<Self>);

    /// The x and y of `p`, and the lanes where it is the identity. There x and y may be anything.
    fn coordinates(&self, p: &Self::Affine) -> ([Coordinate<Self>; 2], MaskOf<Self>);

    /// The inverse of [`coordinates`](Self::coordinates). It checks nothing.
    fn with_coordinates(&self, xy: [Coordinate<Self>; 2], identity: MaskOf<Self>) -> Self::Affine;

    /// `p` in projective coordinates.
    fn to_projective(&self, p: &Self::Affine) -> Self::Projective;

    /// What must be inverted to make `p` affine. It may be zero for the identity only.
    fn denominator<'a>(&self, p: &'a Self::Projective) -> &'a Coordinate<Self>;

    /// `p` in affine coordinates, given the inverse of its denominator, or anything if there is none.
    fn divided(&self, p: &Self::Projective, inverse: &Coordinate<Self>) -> Self::Affine;

    /// `-p`.
    fn negate(&self, p: &Self::Projective) -> Self::Projective;

    /// `-p`.
    fn negate_affine(&self, p: &Self::Affine) -> Self::Affine;

    /// `2^count * p`.
    fn double_times(&self, p: &Self::Projective, count: usize) -> Self::Projective;

    /// `p + q`.
    fn add(&self, p: &Self::Projective, q: &Self::Projective) -> Self::Projective;

    /// `p + q`.
    fn add_mixed(&self, p: &Self::Projective, q: &Self::Affine) -> Self::Projective;

    /// `p + q`, for less if they `are_distinct`: known not to be one and the same finite point. That knowledge is public.
    #[inline(always)]
    fn add_entry(
        &self,
        p: &Self::Projective,
        q: &Self::Affine,
        _are_distinct: bool,
    ) -> Self::Projective {
        self.add_mixed(p, q)
    }

    /// `p + q`, where a model may branch on its exceptional cases.
    #[inline(always)]
    fn add_vartime(&self, p: &Self::Projective, q: &Self::Projective) -> Self::Projective {
        self.add(p, q)
    }

    /// `p + q`, likewise.
    #[inline(always)]
    fn add_mixed_vartime(&self, p: &Self::Projective, q: &Self::Affine) -> Self::Projective {
        self.add_mixed(p, q)
    }

    /// `2^count * (p + q)`, likewise. A model may leave out what only another addition would need of the sum.
    #[doc(hidden)]
    #[inline(always)]
    fn add_and_double_vartime(
        &self,
        p: &Self::Projective,
        q: Addend<Self>,
        count: usize,
    ) -> Self::Projective {
        let sum = match q {
            Addend::Affine(q) => self.add_mixed_vartime(p, &q),
            Addend::Projective(q) => self.add_vartime(p, &q),
        };
        if count == 0 { sum } else { self.double_times(&sum, count) }
    }

    /// `p` in affine coordinates, for one inversion.
    fn to_affine(&self, p: &Self::Projective) -> Self::Affine {
        self.divided(p, &self.field().invert(self.denominator(p)))
    }

    /// Each lane of `p` times the scalar of the same index. A lane with no scalar takes zero.
    ///
    /// # Panics
    ///
    /// If there are more scalars than lanes.
    fn mul(&self, p: &Self::Affine, scalars: &[Scalar<'_>]) -> Self::Projective {
        window::mul(self, p, scalars)
    }

    /// The sum of `term(0)`, `term(1)` and so on.
    #[inline(always)]
    fn sum_of(&self, terms: Terms, term: impl Fn(usize) -> Self::Affine) -> Self::Projective {
        sum_in_order(self, terms, term)
    }
}

/// A point in either form.
#[doc(hidden)]
pub enum Addend<G: CurveGroup> {
    /// With no denominator.
    Affine(G::Affine),
    /// With one.
    Projective(G::Projective),
}

/// What is known of the terms of a sum.
#[derive(Clone, Copy)]
pub struct Terms {
    /// How many there are: at least 1.
    pub count: usize,
    /// Among so many of the first, none that is finite equals a sum of some before it.
    pub distinct: usize,
}

/// A map from a group to itself that respects sums, and costs far less than a multiplication.
pub trait Endomorphism<G: CurveGroup> {
    /// The image of `p`.
    fn of_affine(&self, group: &G, p: &G::Affine) -> G::Affine;

    /// The image of `p`.
    fn of_projective(&self, group: &G, p: &G::Projective) -> G::Projective;
}

#[inline(always)]
pub(crate) fn sum_in_order<G: CurveGroup>(
    group: &G,
    Terms { count, distinct }: Terms,
    term: impl Fn(usize) -> G::Affine,
) -> G::Projective {
    enter!(group.field(), {
        let mut sum = group.to_projective(&term(0));
        for index in 1..count {
            sum = group.add_entry(&sum, &term(index), index < distinct);
        }
        sum
    })
}

pub(crate) fn assert_one_for_each_lane<F: Field>(scalars: &[Scalar<'_>]) {
    assert!(scalars.len() <= F::Mask::LANES, "more scalars than lanes");
}

/// The scalars of the vector at `index`, when scalars fill the lanes of one vector after another.
#[inline(always)]
pub fn scalars_of<'s, 'a, M: Mask>(scalars: &'s [Scalar<'a>], index: usize) -> &'s [Scalar<'a>] {
    scalars.chunks(M::LANES).nth(index).unwrap_or_default()
}
