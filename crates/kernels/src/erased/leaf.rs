//! A kernel of the core, behind the pointer.

use bytemuck::{cast_slice, cast_slice_mut, from_bytes, from_bytes_mut};
use fieldcurve_core::Mask;
use fieldcurve_core::arch::Multiplier;
use fieldcurve_core::field::{Encoding, PrimeField, Reduction, WordField};

use super::sliced::Extras;
use super::{Sliced, Stored, ThreadSafe};
use crate::interface::{
    Arithmetic, Representation, dot_by_products, fill_buckets_by_calls, gather_then_mul,
    gather_then_sum, matrix_by_rows, product_part_by_dots, product_part_by_products,
    scale_by_products,
};
use crate::memory::Buffer;

#[derive(Clone)]
pub(crate) struct Leaf<F>(pub(crate) F);

/// The sums and selections of a kernel, which every extension of it shares.
struct Linear<'a, F>(&'a F);

macro_rules! linear {
    ($($name:ident($($operand:ident),*): |$field:ident, $result:ident| $value:expr;)*) => {$(
        #[inline]
        fn $name(self, $($operand: &[u8],)* $result: &mut [u8]) {
            $(let $operand = cast_slice::<_, F::Element>($operand);)*
            let $result = cast_slice_mut::<_, F::Element>($result);
            for_each_element!(self.0 => F, $field, $result $(, $operand)* => $value);
        }
    )*};
}

impl<F: Sliced> Linear<'_, F> {
    linear! {
        add(a, b): |field, sums| field.add(a, b);
        sub(a, b): |field, differences| field.sub(a, b);
        add_to(b): |field, a| field.add(a, b);
        sub_from(b): |field, a| field.sub(a, b);
    }

    #[inline]
    fn assign_lanes(self, lanes: u32, a: &mut [u8], b: &[u8]) {
        let (a, b) = (cast_slice_mut::<_, F::Element>(a), cast_slice::<_, F::Element>(b));
        let mask = F::Mask::from_bits(lanes);
        for_each_element!(self.0 => F, field, a, b => field.select(mask, b, a));
    }

    #[inline]
    fn zero_lanes(self, a: &[u8]) -> u32 {
        enter!(self.0, {
            let mut lanes = u32::MAX;
            for a in cast_slice(a) {
                lanes &= self.0.is_zero(a).to_bits();
            }
            lanes
        })
    }
}

impl<F: Stored> Leaf<F> {
    /// Runs `body`, from within the field if that pays for so little work.
    #[inline(always)]
    pub(super) fn one_operation<R>(&self, body: impl FnOnce() -> R) -> R {
        if const { F::ENTERS_FOR_ONE_OPERATION } { self.0.enter(body) } else { body() }
    }
}

impl<F: Sliced> Arithmetic for Leaf<F> {
    #[inline]
    fn size(&self) -> usize {
        size_of::<F::Element>()
    }

    fn add_assign(&self, a: &mut [u8], b: &[u8]) {
        Linear(self.0.linear()).add_to(b, a);
    }

    fn sub_assign(&self, a: &mut [u8], b: &[u8]) {
        Linear(self.0.linear()).sub_from(b, a);
    }

    fn add(&self, a: &[u8], b: &[u8], sums: &mut [u8]) {
        Linear(self.0.linear()).add(a, b, sums);
    }

    fn sub(&self, a: &[u8], b: &[u8], differences: &mut [u8]) {
        Linear(self.0.linear()).sub(a, b, differences);
    }

    fn assign_lanes(&self, lanes: u32, a: &mut [u8], b: &[u8]) {
        if const { F::Mask::LANES == 1 } {
            unreachable!("an element with one lane is selected as bytes")
        } else {
            Linear(self.0.linear()).assign_lanes(lanes, a, b);
        }
    }

    fn zero_lanes(&self, a: &[u8]) -> u32 {
        Linear(self.0.linear()).zero_lanes(a)
    }

    fn invert(&self, a: &[u8], inverse: &mut [u8]) -> bool {
        if const { F::INVERTS } {
            *from_bytes_mut(inverse) = self.0.invert(from_bytes(a));
        }
        F::INVERTS
    }

    fn invert_all(&self, elements: &[u8], inverses: &mut [u8]) -> bool {
        self.0.invert_all(cast_slice(elements), cast_slice_mut(inverses))
    }

    #[inline(never)]
    fn mul(&self, a: &[u8], b: &[u8], products: &mut [u8]) {
        self.0.mul_slices(cast_slice(a), cast_slice(b), cast_slice_mut(products));
    }

    fn mul_in_place(&self, a: &mut [u8], b: &[u8]) {
        if const { F::Mask::LANES > 1 || size_of::<F::Element>() > MAX_SIZE_IN_PLACE } {
            let old = self.0.load(a);
            self.mul(bytemuck::bytes_of(&old), b, a);
        } else {
            let (a, b): (&mut F::Element, _) = (from_bytes_mut(a), from_bytes(b));
            self.one_operation(
                #[inline(always)]
                || *a = self.0.mul(a, b),
            );
        }
    }

    fn fill_buckets(&self, base: &[u8], indices: &[u8], buckets: &mut [u8]) {
        if const { !F::FILLS_BUCKETS } {
            return fill_buckets_by_calls(self, base, indices, buckets);
        }
        let (field, buckets) = (&self.0, cast_slice_mut::<_, F::Element>(buckets));
        enter!(field, {
            let mut square = *from_bytes(base);
            for &index in indices {
                // Only the squares wait for each other, so each starts first.
                let next = field.square(&square);
                // A product of words costs less than a branch that is mispredicted.
                if const { size_of::<F::Element>() <= 8 } || index != 0 {
                    let bucket = &mut buckets[usize::from(index)];
                    *bucket = field.mul(bucket, &square);
                }
                square = next;
            }
        });
    }

    fn square(&self, a: &[u8], squares: &mut [u8]) {
        if const { !<F as Sliced>::SQUARES } {
            return self.mul(a, a, squares);
        }
        let (a, squares) =
            (cast_slice::<_, F::Element>(a), cast_slice_mut::<_, F::Element>(squares));
        for_each_element!(&self.0 => F, field, squares, a => field.square(a));
    }

    fn scale(&self, factor: &[u8], a: &[u8], products: &mut [u8]) {
        if const { F::EXTRAS.is_all() } {
            let (factor, a) = (from_bytes(factor), cast_slice::<_, F::Element>(a));
            let products = cast_slice_mut::<_, F::Element>(products);
            return for_each_element!(&self.0 => F, field, products, a => field.mul(factor, a));
        }
        scale_by_products(self, factor, a, products);
    }

    fn dot(&self, a: &[u8], b: &[u8], sum: &mut [u8]) {
        if const { matches!(F::EXTRAS, Extras::None) } {
            return dot_by_products(self, a, b, sum);
        } else if a.len() > LONGEST_DOT * self.size() {
            return dot_in_pieces(self, a, b, sum);
        }
        let (field, a) = (&self.0, cast_slice::<_, F::Element>(a));
        let b = &cast_slice::<_, F::Element>(b)[..a.len()];
        *from_bytes_mut(sum) = match a.len() {
            0 => field.zero(),
            terms => {
                enter!(field, field.sum_of_products::<{ usize::MAX }>(terms, |i| (&a[i], &b[i])))
            }
        };
    }

    fn product_part(&self, a: &[u8], b: &[u8], first: usize, part: &mut [u8]) {
        if const { matches!(F::EXTRAS, Extras::None) } {
            return product_part_by_products(self, (a, b), first, part);
        } else if const { matches!(F::EXTRAS, Extras::Dot) } {
            return product_part_by_dots(self, (a, b), first, part);
        }
        let (a, b): (&[F::Element], &[F::Element]) = (cast_slice(a), cast_slice(b));
        let part = cast_slice_mut(part);
        // Every sum takes all of `a`.
        if (1..=first + 1).contains(&a.len()) && first + part.len() <= b.len() {
            let rows = (&b[first + 1 - a.len()..], 1);
            return enter!(self.0, self.0.mul_rows::<true>(a, rows, part));
        }
        enter!(self.0, {
            for (degree, sum) in (first..).zip(part) {
                // The terms of `contributors`, in fewer instructions: its range costs as much as a short sum.
                let (a, b) = match degree.checked_sub(b.len()) {
                    None => (a, &b[..=degree]),
                    Some(beyond) => (a.get(beyond + 1..).unwrap_or_default(), b),
                };
                let terms = a.len().min(b.len());
                let (a, b) = (&a[..terms], &b[b.len() - terms..]);
                *sum =
                    self.0.sum_of_products::<{ usize::MAX }>(terms, |i| (&a[i], &b[terms - 1 - i]));
            }
        });
    }

    fn mul_matrix(&self, matrix: &[u8], a: &[u8], image: &mut [u8]) {
        if const { !F::EXTRAS.is_all() } {
            return matrix_by_rows(self, matrix, a, image);
        }
        let (matrix, a) = (cast_slice(matrix), cast_slice(a));
        enter!(self.0, self.0.mul_rows::<false>(a, (matrix, a.len()), cast_slice_mut(image)));
    }

    fn mul_gathered(&self, factors: &[u8], a: &[u8], sources: &[usize], products: &mut [u8]) {
        if const { !F::EXTRAS.is_all() } {
            return gather_then_mul(self, (factors, a, sources), products);
        }
        let (a, mut sources): (&[F::Element], _) = (cast_slice(a), sources.iter());
        let factors = cast_slice::<_, F::Element>(factors);
        let products = cast_slice_mut::<_, F::Element>(products);
        for_each_element!(&self.0 => F, field, products, factors => {
            field.mul(factors, &a[*sources.next().expect("each factor has one")])
        });
    }

    fn sum_gathered(&self, factors: &[u8], a: &[u8], sources: &[[usize; 2]], sums: &mut [u8]) {
        if const { !F::EXTRAS.is_all() || F::Mask::LANES == 1 } {
            return gather_then_sum(self, (factors, a, sources), sums);
        }
        let (a, mut sources): (&[F::Element], _) = (cast_slice(a), sources.iter());
        let (factors, sums) =
            (cast_slice::<_, [F::Element; 2]>(factors), cast_slice_mut::<_, F::Element>(sums));
        for_each_element!(&self.0 => F, field, sums, factors => {
            let pair = sources.next().expect("each sum has one");
            field.sum_of_products::<2>(2, |i| (&factors[i], &a[pair[i]]))
        });
    }

    fn times_generator_plus(&self, a: &[u8], k: u8, product: &mut [u8]) -> bool {
        let result = self.0.times_generator_plus(from_bytes(a), k);
        result.map(|result| *from_bytes_mut(product) = result).is_some()
    }
}

/// A kernel's sum takes fewer than 2^30 terms.
const LONGEST_DOT: usize = 1 << 20;

#[inline(never)]
fn dot_in_pieces(field: &dyn Arithmetic, a: &[u8], b: &[u8], sum: &mut [u8]) {
    let length = LONGEST_DOT * sum.len();
    field.dot(&a[..length], b, sum);
    for (a, b) in a.chunks(length).zip(b.chunks(length)).skip(1) {
        field.add_assign(sum, &Buffer::filled(field.size(), |part| field.dot(a, b, part)));
    }
}

/// The product of elements of up to this size is compiled once more for a single one, as the loop and
/// the copy would take a good part of its time.
const MAX_SIZE_IN_PLACE: usize = 96;

/// A prime of one word.
pub(crate) struct WordResidues<F>(pub(crate) F);

impl<F: Sliced + WordField<Residues = u64>> Representation for WordResidues<F> {
    fn import(&self, digits: &[u64], element: &mut [u8]) {
        self.0.store(&self.0.element(digits[0]), element);
    }

    fn export(&self, element: &[u8], digits: &mut [u64]) {
        digits[0] = self.0.residues(&self.0.load(element), 0);
    }
}

/// A longer prime, whose one digit is its integer.
impl<C, R, const N: usize> Representation for Leaf<PrimeField<C, R, N>>
where
    C: Multiplier<Limb = u64>,
    R: Reduction<u64, N> + ThreadSafe,
{
    fn import(&self, digits: &[u64], element: &mut [u8]) {
        self.0.store(&self.0.with_limbs(&padded(digits)), element);
    }

    fn export(&self, element: &[u8], digits: &mut [u64]) {
        export_integer(&self.0, element, digits);
    }
}

pub(super) fn padded<const N: usize>(limbs: &[u64]) -> [u64; N] {
    let mut padded = [0; N];
    padded[..limbs.len()].copy_from_slice(limbs);
    padded
}

pub(super) fn export_integer<F: Stored + Encoding>(field: &F, element: &[u8], limbs: &mut [u64]) {
    field.encode(&field.load(element), 0, cast_slice_mut(limbs));
    swap_byte_order(limbs);
}

/// Turns the big-endian bytes of an integer into its limbs.
#[inline(never)]
fn swap_byte_order(limbs: &mut [u64]) {
    limbs.reverse();
    limbs.iter_mut().for_each(|limb| *limb = limb.to_be());
}
