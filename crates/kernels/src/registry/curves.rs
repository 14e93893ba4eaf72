//! The curve code that a row can ask for, and the code that serves every other kernel.

use std::sync::Arc;

use fieldcurve_core::Bit;
use fieldcurve_core::arch::{Multiplier, Portable};
use fieldcurve_core::field::{Montgomery, PrimeField, PseudoMersenne};
use fieldcurve_core::internals::{
    LongQuadratic, LoosePrime, MersenneQuadratic, Order, ShortMontgomery,
};
use num_bigint::BigUint;

use super::Row;
use crate::erased::{Indirect, Stored};
use crate::groups::{Instance, binary, edwards, general, short};
use crate::interface::{
    ByValue, CurveCode, Equation, Form, GroupKernel, Inlining, Kernel, PointKernel,
};
use crate::memory::{Buffer, Medium, Small, Storage};

/// The instance of the `$model` of an `$equation` over `$field`.
macro_rules! instance {
    ($model:ident($field:expr, $equation:ident) $(.$option:ident())?, $inlining:ident) => {
        Arc::new(Instance::new($model($field, $equation)$(.$option())?, $equation.kernel, Inlining::$inlining))
    };
}

impl<F: Stored> Row<F> {
    fn with_curves(mut self, form: Form, code: fn(F, &Equation<'_>) -> CurveCode) -> Self {
        let (leaf, others) = (self.leaf.clone(), self.code.curves.take());
        self.code.curves = Some(Arc::new(move |equation| match equation.form == form {
            true => Some(code(leaf.0.clone(), equation)),
            false => others.as_ref()?(equation),
        }));
        self
    }

    /// Multiplications on y^2 = x^3 + a*x + b.
    pub(super) fn short_curves(self) -> Self {
        self.with_curves(Form::Short, |field, equation| {
            CurveCode::Multiplications(instance!(short(field, equation), Whole))
        })
    }

    /// Those, and the operations on single points that Smart's experiment times.
    pub(super) fn short_curves_and_points(self) -> Self {
        self.with_curves(Form::Short, everything_on_short)
    }

    /// Multiplications on Edwards curves.
    pub(super) fn edwards_curves(self) -> Self {
        self.with_curves(Form::Edwards, |field, equation| {
            CurveCode::Multiplications(instance!(edwards(field, equation), Whole))
        })
    }

    /// Multiplications on ordinary binary curves.
    pub(super) fn binary_curves(self) -> Self {
        self.with_curves(Form::Binary, |field, equation| {
            CurveCode::Multiplications(instance!(binary(field, equation), Whole))
        })
    }
}

fn everything_on_short<F: Stored>(field: F, equation: &Equation<'_>) -> CurveCode {
    CurveCode::Everything(instance!(short(field, equation), Whole))
}

impl<C: Multiplier<Limb = u64>, const N: usize> Row<PrimeField<C, ShortMontgomery<u64, N>, N>> {
    /// Both of Montgomery's reductions keep elements in one form, so one copy of the code serves both.
    pub(super) fn curves_as_for_plain_montgomery(self) -> Self {
        self.with_curves(Form::Short, |field, equation| {
            everything_on_short(field.plain(), equation)
        })
    }
}

impl<C: Multiplier<Limb = u64>, const N: usize> Row<PrimeField<C, PseudoMersenne<u64, N>, N>> {
    /// Multiplications on short and Edwards curves, in elements that are reduced only at the end.
    pub(super) fn loose_curves(self) -> Self {
        const FITS: &str = "the row is for a prime whose carries are short";
        self.with_curves(Form::Short, |field, equation| {
            CurveCode::Multiplications(instance!(
                short(LoosePrime::new(field).expect(FITS), equation),
                Whole
            ))
        })
        .with_curves(Form::Edwards, |field, equation| {
            CurveCode::Multiplications(instance!(
                edwards(LoosePrime::new(field).expect(FITS), equation),
                Whole
            ))
        })
    }
}

impl<C: Multiplier<Limb = u64>> Row<LongQuadratic<C, 2>> {
    /// Multiplications on Edwards curves, with no products to reduce by if the prime is Mersenne's.
    pub(super) fn quadratic_edwards_curves(self) -> Self {
        self.with_curves(Form::Edwards, |field, equation| {
            CurveCode::Multiplications(match MersenneQuadratic::new(field) {
                Some(field) => instance!(edwards(field, equation), Whole),
                None => instance!(edwards(field, equation), Whole),
            })
        })
    }
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod tuned {
    use bytemuck::cast;
    use fieldcurve_core::LaneMask;
    use fieldcurve_core::field::{BinaryField, Extension, Field, LanePrime, PackedExtension};
    use fieldcurve_core::internals::VectorProduct;

    use super::*;
    use crate::erased::{Clmul, Sliced, Vectors};
    use crate::groups::{InMemory, InRegisters, Padded};
    use crate::interface::Compiled;
    use crate::memory::{CacheLine, Inline};

    impl<const N: usize> Row<BinaryField<Clmul, N, N>> {
        /// Multiplications on ordinary binary curves, where one point may fill two lanes.
        pub(in crate::registry) fn paired_curves(self) -> Self {
            self.with_curves(Form::Binary, |field, equation| {
                CurveCode::Multiplications(instance!(binary(field, equation).in_two_lanes(), Whole))
            })
        }

        /// Those, and the operations on single points that Smart's experiment times.
        pub(in crate::registry) fn paired_curves_and_points(self) -> Self {
            self.with_curves(Form::Binary, |field, equation| {
                CurveCode::Everything(instance!(binary(field, equation).in_two_lanes(), Whole))
            })
        }
    }

    impl<F: Sliced> Row<F> {
        /// The multiplications that all fields in one vector of eight words share.
        pub(in crate::registry) fn padded_curves(mut self) -> Self {
            let field = self.leaf.0.clone();
            padded(
                &mut self.code,
                Arc::new(
                    #[inline(always)]
                    move |a, b| cast(field.mul(&cast(a), &cast(b))),
                ),
            );
            self
        }

        /// The multiplications that all fields of up to four words share, in eight lanes.
        pub(in crate::registry) fn padded_lane_curves(mut self) -> Self {
            self.code.curves = Some(Arc::new(padded_lanes));
            self
        }
    }

    /// The vectors over the prime of an equation in the short form or Edwards's.
    fn ring_base(equation: &Equation<'_>) -> Option<LanePrime<Vectors>> {
        let p = u32::try_from(&equation.kernel.layout().characteristic).ok()?;
        LanePrime::new(Vectors::detect()?, p).ok().filter(|_| equation.form != Form::General)
    }

    fn padded(code: &mut Compiled, product: Arc<dyn VectorProduct>) {
        code.curves = Some(Arc::new(move |equation| {
            let ring = PackedExtension::<_, 8>::new(ring_base(equation)?, 1);
            let products = InRegisters(Vectors::detect()?, product.clone());
            let field = Padded::new(equation.kernel, ring, products);
            Some(CurveCode::Multiplications(match equation.form {
                Form::Edwards => instance!(edwards(field, equation), Sums),
                _ => instance!(short(field, equation), Sums),
            }))
        }));
    }

    fn padded_lanes(equation: &Equation<'_>) -> Option<CurveCode> {
        let base = ring_base(equation).filter(|_| equation.form == Form::Short)?;
        let ring = Extension::<_, 4>::fixed_binomial(base, base.one());
        let field = Padded::new(equation.kernel, ring, InMemory::new(equation.kernel));
        Some(CurveCode::Multiplications(instance!(short(field, equation), Sums)))
    }

    /// The code for blocks of `$lanes` lanes and up to so many `$bytes`, if the kernel has such.
    macro_rules! first_class {
        ($model:ident($equation:ident): $($lanes:literal lanes in $bytes:literal),*) => {$(
            if let Some(field) = Indirect::<Inline<$bytes, CacheLine>, LaneMask<$lanes>>::new($equation.kernel) {
                return Some(instance!($model(field, $equation), None));
            }
        )*};
    }

    pub(super) fn lanes_by_calls(equation: &Equation<'_>) -> Option<Arc<dyn GroupKernel>> {
        if equation.form == Form::Short {
            first_class!(short(equation): 8 lanes in 448, 8 lanes in 768);
        } else if equation.form == Form::Edwards {
            first_class!(edwards(equation): 8 lanes in 448);
        }
        #[cfg(target_arch = "x86_64")]
        match equation.form {
            // In a prime field, four lanes do not repay the calls.
            Form::Short if equation.kernel.degree() > 1 => {
                first_class!(short(equation): 16 lanes in 832, 4 lanes in 256);
            }
            Form::Short => {
                first_class!(short(equation): 16 lanes in 832);
            }
            Form::Binary => {
                first_class!(binary(equation): 4 lanes in 128, 4 lanes in 320);
            }
            Form::Edwards => {
                first_class!(edwards(equation): 16 lanes in 832);
            }
            Form::General => {}
        }
        None
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tuned {
    use super::{Arc, Equation, GroupKernel};

    pub(super) fn lanes_by_calls(_: &Equation<'_>) -> Option<Arc<dyn GroupKernel>> {
        None
    }
}

impl Equation<'_> {
    /// The code for single points, and the fastest for their multiplications.
    pub fn on_single_points(&self) -> (Arc<dyn PointKernel>, Arc<dyn GroupKernel>) {
        match self.kernel.0.code.curves.as_ref().and_then(|curves| curves(self)) {
            Some(CurveCode::Everything(points)) => (points.clone(), points),
            Some(CurveCode::Multiplications(group)) => (self.points_by_calls(), group),
            None => {
                let points = self.points_by_calls();
                (points.clone(), points)
            }
        }
    }

    /// The code for points side by side, if the field has lanes that are not too long.
    pub fn on_lanes(&self) -> Option<Arc<dyn GroupKernel>> {
        let blocks = self.kernel.blocks();
        match blocks
            .code
            .curves
            .as_ref()
            .filter(|_| blocks.lanes > 1)
            .and_then(|curves| curves(self))
        {
            Some(CurveCode::Multiplications(group)) => Some(group),
            _ => tuned::lanes_by_calls(self),
        }
    }

    /// The code for the least class of storage that holds an element.
    fn points_by_calls(&self) -> Arc<dyn PointKernel> {
        fn on<S: Storage>(
            field: Indirect<S, Bit>,
            equation: &Equation<'_>,
        ) -> Arc<dyn PointKernel> {
            match equation.form {
                Form::Binary => instance!(binary(field, equation), None),
                Form::Edwards => instance!(edwards(field, equation), None),
                _ => instance!(short(field, equation), None),
            }
        }
        let (equation, kernel) = (self, self.kernel);
        let any_size = || Indirect::<Buffer, Bit>::new(kernel).expect("a buffer takes any size");
        match kernel.0.code.by_value.clone() {
            _ if self.form == Form::General => instance!(general(any_size(), equation), None),
            Some(ByValue::Small(small)) => on(Indirect::with_operations(kernel, small), self),
            Some(ByValue::Medium(medium)) => on(Indirect::with_operations(kernel, medium), self),
            None => (Indirect::<Small, _>::new(kernel).map(|field| on(field, self)))
                .or_else(|| Indirect::<Medium, _>::new(kernel).map(|field| on(field, self)))
                .unwrap_or_else(|| on(any_size(), self)),
        }
    }
}

impl Kernel {
    /// The integers modulo the odd order `n` of a subgroup of a curve over this field, which has at
    /// most 17 limbs.
    pub fn scalars_modulo(&self, n: &BigUint) -> Box<dyn Order> {
        fn on<C: Multiplier<Limb = u64>>(cpu: C, n: &BigUint) -> Option<Box<dyn Order>> {
            let limbs = [4, 6, 9].into_iter().find(|&limbs| n.bits() <= 64 * limbs)?;
            for_size!(limbs, N in [4, 6, 9] => in_limbs::<C, N>(cpu, n))
        }
        fn in_limbs<C: Multiplier<Limb = u64>, const N: usize>(
            cpu: C,
            n: &BigUint,
        ) -> Box<dyn Order> {
            let reduction =
                Montgomery::<u64, N>::new(&n.to_bytes_be()).expect("it is odd, and fits");
            Box::new(PrimeField::new(cpu, reduction))
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = fieldcurve_core::arch::Mulx::detect().filter(|_| self.is_tuned())
            && let Some(order) = on(cpu, n)
        {
            return order;
        }
        on(Portable::new(), n).unwrap_or_else(|| in_limbs::<_, 17>(Portable::new(), n))
    }
}
