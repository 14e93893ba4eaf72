//! The constants of a quadratic step, whose signs cost nothing.

use crate::field::{Constant, Field};
use crate::mask::Mask;

/// Plus or minus a magnitude that is, if possible, multiplied by with additions only.
#[derive(Clone)]
pub(super) struct Factor<E> {
    pub(super) negative: bool,
    magnitude: Magnitude<E>,
}

#[derive(Clone)]
enum Magnitude<E> {
    Constant(Constant<E>),
    /// t + k, where t is the variable of the quadratic step below.
    GeneratorPlus(u8),
}

impl<E: Clone> Factor<E> {
    pub(super) const MINUS_ONE: Self =
        Self { negative: true, magnitude: Magnitude::Constant(Constant::One) };

    /// For a base field that is a quadratic step.
    pub(super) const fn generator_plus(k: u8) -> Self {
        assert!(k <= 2, "k is 0, 1 or 2");
        Self { negative: false, magnitude: Magnitude::GeneratorPlus(k) }
    }

    pub(super) fn new<B: Field<Element = E>>(base: &B, value: &E) -> Self {
        let small = [Constant::One, Constant::Two].map(Magnitude::Constant);
        let cheap = small.into_iter().chain([0, 1, 2].map(Magnitude::GeneratorPlus));
        for magnitude in cheap {
            let Some(unit) = magnitude.times(base, &base.one()) else { break };
            for (negative, signed) in [(false, unit.clone()), (true, base.neg(&unit))] {
                if base.equals(&signed, value).all_vartime() {
                    return Self { negative, magnitude };
                }
            }
        }
        Self { negative: false, magnitude: Magnitude::Constant(Constant::Other(value.clone())) }
    }

    /// The factor, if it is 1, 2, -1 or -2.
    #[inline(always)]
    pub(super) fn small(&self) -> Option<i8> {
        let size = match self.magnitude {
            Magnitude::Constant(Constant::One) => 1,
            Magnitude::Constant(Constant::Two) => 2,
            _ => return None,
        };
        Some(if self.negative { -size } else { size })
    }

    /// `a` times the factor without its sign.
    #[inline]
    pub(super) fn magnitude_times<B: Field<Element = E>>(&self, base: &B, a: &E) -> E {
        self.magnitude.times(base, a).expect("the base field is a quadratic step")
    }

    /// `a + b`, or `a - b` if the factor is negative.
    #[inline]
    pub(super) fn add_signed<B: Field<Element = E>>(&self, base: &B, a: &E, b: &E) -> E {
        if self.negative { base.sub(a, b) } else { base.add(a, b) }
    }

    /// `a + factor * b`.
    #[inline]
    pub(super) fn add_multiple<B: Field<Element = E>>(&self, base: &B, a: &E, b: &E) -> E {
        self.add_signed(base, a, &self.magnitude_times(base, b))
    }

    /// `a - factor * b`.
    #[inline]
    pub(super) fn sub_multiple<B: Field<Element = E>>(&self, base: &B, a: &E, b: &E) -> E {
        let multiple = self.magnitude_times(base, b);
        if self.negative { base.add(a, &multiple) } else { base.sub(a, &multiple) }
    }

    /// `a - b`, or `b - a` if the factor is negative.
    #[inline]
    pub(super) fn signed_difference<B: Field<Element = E>>(&self, base: &B, a: &E, b: &E) -> E {
        if self.negative { base.sub(b, a) } else { base.sub(a, b) }
    }

    /// `factor * a`, where a negation is paid for.
    #[inline]
    pub(super) fn times<B: Field<Element = E>>(&self, base: &B, a: &E) -> E {
        let multiple = self.magnitude_times(base, a);
        if self.negative { base.neg(&multiple) } else { multiple }
    }
}

impl<E: Clone> Magnitude<E> {
    #[inline]
    fn times<B: Field<Element = E>>(&self, base: &B, a: &E) -> Option<E> {
        match self {
            Self::Constant(constant) => Some(constant.times(base, a)),
            Self::GeneratorPlus(k) => base.times_generator_plus(a, *k),
        }
    }
}
