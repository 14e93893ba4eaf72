//! Operations that take each place of an array by itself.

use num_bigint::BigUint;

use super::effort::WORK;
use super::{Effort, Store, View};
use crate::error::Error;
use crate::field::FiniteField;
use crate::kernel::{Arithmetic, Buffer};

/// Above this degree the Frobenius map shortens a long power by more than lanes speed it up.
const MOST_DEGREE_FOR_POWERS_IN_LANES: usize = 8;

/// An operation on two elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    /// `a + b`.
    Add,
    /// `a - b`.
    Sub,
    /// `a * b`.
    Mul,
}

impl Binary {
    #[inline]
    pub(crate) fn apply(self, arithmetic: &dyn Arithmetic, a: &[u8], b: &[u8], to: &mut [u8]) {
        match self {
            Self::Add => arithmetic.add(a, b, to),
            Self::Sub => arithmetic.sub(a, b, to),
            Self::Mul => arithmetic.mul(a, b, to),
        }
    }
}

impl View<'_> {
    /// The results in `field`, to which both operands lift.
    pub fn combine(
        &self,
        operation: Binary,
        other: &Self,
        field: &FiniteField,
        effort: Effort<'_>,
    ) -> Result<Store, Error> {
        let length = self.length();
        [self, other].iter().try_for_each(|view| view.check_operand(field, length))?;
        let (a, b) = if self.field().degree() < other.field().degree() {
            (other, self)
        } else {
            (self, other)
        };
        let is_scaling = operation == Binary::Mul
            && field.degree() > 1
            && b.field().degree() == 1
            && b.field().planes().is_some();
        let planes = is_scaling.then(|| field.planes()).flatten();
        Store::filled(field, (length, field.tile_length()), effort, &|range, to, _| {
            let tile = |view| View::tile(view, field, range.clone());
            match planes {
                Some(planes) => planes.scale(&tile(a), b.field(), &b.own_tile(range.clone()), to),
                None => operation.apply(field.blocks().arithmetic, &tile(self), &tile(other), to),
            }
            Ok(())
        })
    }

    /// Writes whether the elements are equal in `field`, to which both operands lift.
    pub fn compare(
        &self,
        other: &Self,
        field: &FiniteField,
        effort: Effort<'_>,
        are_equal: &mut [bool],
    ) -> Result<(), Error> {
        [self, other].iter().try_for_each(|view| view.check_operand(field, are_equal.len()))?;
        let (layout, tile) = (field.blocks(), field.tile_length());
        effort.run(are_equal.chunks_mut(tile).enumerate(), &|(index, are_equal), _| {
            let range = index * tile..index * tile + are_equal.len();
            let mut differences = self.tile(field, range.clone()).into_buffer();
            layout.arithmetic.sub_assign(&mut differences, &other.tile(field, range));
            for (block, are_equal) in
                differences.chunks(layout.size).zip(are_equal.chunks_mut(layout.lanes))
            {
                let lanes = layout.arithmetic.zero_lanes(block);
                are_equal
                    .iter_mut()
                    .enumerate()
                    .for_each(|(lane, is)| *is = lanes >> lane & 1 != 0);
            }
            Ok(())
        })
    }

    /// The inverses, for at most three products each and one inversion for each tile.
    pub fn inverses(&self, effort: Effort<'_>) -> Result<Store, Error> {
        let field = self.field();
        Store::filled(field, (self.length(), field.tile_length()), effort, &|range, to, _| {
            let inverses = field.blocks().inverses(&self.own_tile(range.clone()), range.len());
            to.copy_from_slice(
                &inverses.map_err(|zero| Error::DivisionByZero { index: range.start + zero })?,
            );
            Ok(())
        })
    }

    /// Each element to one power, where 0^0 is 1.
    pub fn powers_vartime(&self, exponent: &BigUint, effort: Effort<'_>) -> Result<Store, Error> {
        let (field, exponent) = (self.field(), self.field().reduced_exponent(exponent));
        let is_long =
            exponent.bits() > 2 * field.characteristic().bits() && !field.definition().is_binary();
        if exponent.bits() == 0
            || field.kernel().is_chosen()
            || (is_long && field.degree() > MOST_DEGREE_FOR_POWERS_IN_LANES)
        {
            let exponent = exponent.into_owned().into();
            let power = |index| self.get(index).pow_vartime(&exponent).expect("it is not negative");
            return Store::from_fn(field, self.length(), effort, &|index| Ok(power(index)));
        }
        let (arithmetic, tile) =
            (field.blocks().arithmetic, field.short_tile_length(self.length(), effort));
        Store::filled(field, (self.length(), tile), effort, &|range, power, patience| {
            let (base, mut square) = (self.own_tile(range), Buffer::zeroed(power.len()));
            power.copy_from_slice(&base);
            for bit in (0..exponent.bits() - 1).rev() {
                patience.check(WORK)?;
                arithmetic.square(power, &mut square);
                match exponent.bit(bit) {
                    true => arithmetic.mul(&square, &base, power),
                    false => power.copy_from_slice(&square),
                }
            }
            Ok(())
        })
    }
}
