//! Multiplication by a scalar that is split along an endomorphism, in constant time: the method of
//! Gallant, Lambert and Vanstone.

use super::affine::Pending;
use super::digit::{self, Digit};
use super::direct_doubling::double_projective_times;
use super::frobenius::Frobenius;
use super::window::{self, MULTIPLES, WIDTH};
use super::{Affine, BinaryWeierstrass, Curve, Projective};
use crate::field::Field;
use crate::mask::Mask;
use crate::scalar::Scalar;

/// Each part has a table on the stack.
const MOST_PARTS: usize = 4;

impl<F: Field> BinaryWeierstrass<F> {
    /// The sum over j of scalar_j * psi^j(`p`), each negated in the lanes of its mask.
    ///
    /// Cost: an inversion, a doubling for each bit of the longest part, and a mixed addition for
    /// every five bits of each.
    ///
    /// # Panics
    ///
    /// If there are more than four parts.
    #[doc(hidden)]
    pub fn mul_split(
        &self,
        p: &Affine<F>,
        psi: &Frobenius<'_, F>,
        parts: &[(F::Mask, Scalar<'_>)],
    ) -> Projective<F> {
        assert!(parts.len() <= MOST_PARTS, "a scalar has at most four parts");
        let f = self.field();
        let mut tables: [_; MOST_PARTS] = core::array::repeat(self.affine_multiples(p));
        for j in 1..parts.len() {
            tables[j] = tables[j - 1].each_ref().map(|multiple| psi.of_affine(f, multiple));
        }

        let digits = |scalar| digit::count(Scalar::longest(&[scalar]), WIDTH);
        let most_digits = parts.iter().map(|&(_, scalar)| digits(scalar)).max().unwrap_or(0);
        enter!(f, {
            let mut sum = Projective::infinity(f);
            for position in (0..most_digits).rev() {
                for (&(negative, scalar), table) in parts.iter().zip(&tables) {
                    let scalars = &[scalar; crate::mask::MOST_LANES][..F::Mask::LANES];
                    let term = Digit::<_, WIDTH>::of(scalars, position).times(self, table);
                    let term = Affine::select(f, negative, &self.negate_affine(&term), &term);
                    sum = self.add_mixed(&sum, &term);
                }
                if position > 0 {
                    sum = double_projective_times(self, &sum, WIDTH);
                }
            }
            sum
        })
    }

    /// P, 2P, ..., 16P, for one inversion.
    fn affine_multiples(&self, p: &Affine<F>) -> [Affine<F>; MULTIPLES] {
        let multiples = window::multiples(self, self.to_projective(p), |q| self.add_mixed(q, p));
        let mut pending = multiples.each_ref().map(|q| Pending::of(self.field(), q));
        let mut points = Pending::finish_all(self, &mut pending);
        core::array::from_fn(|_| points.next().expect("there is one for each"))
    }
}
