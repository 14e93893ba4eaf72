//! Which types of field the curve code is compiled for. Each row costs build time.
//!
//! The field has already chosen its kernel. A few headline kernels get curve code of their own, and
//! any other is called through its pointer, from the code for its class of sizes.

use std::sync::Arc;

use fieldcurve_core::curve::{BinaryWeierstrass, GeneralWeierstrass, ShortWeierstrass};
use fieldcurve_core::field::Field;
use fieldcurve_core::{Bit, LaneMask, Mask, ParameterError};

use super::instance::{Compiled, Instance, ThreadSafe};
use super::{Engine, Multiplier};
use crate::curve::model::{Form, Model};
use crate::kernel::{Buffer, Indirect, Inline, Kernel, Port};

/// Returns the first of the `$port`s that the kernel fits, as the instance that `$form` makes.
macro_rules! first_of {
    ($form:ident($model:ident): $($port:expr),* $(,)?) => {$(
        if let Some(port) = $port($model.kernel()) {
            return Some(Arc::new($form($model, port)));
        }
    )*};
}

/// For elements or blocks of up to `N` bytes.
fn class<const N: usize, M: Mask + 'static>(
    kernel: &Kernel,
) -> Option<Port<Indirect<Inline<N>, M>>> {
    Port::indirect(kernel)
}

fn any_size(kernel: &Kernel) -> Option<Port<Indirect<Buffer, Bit>>> {
    Port::indirect(kernel)
}

/// The engine for single points.
pub(in crate::curve) fn single(model: &Model) -> Option<Arc<dyn Engine>> {
    match model.form {
        Form::Short => {
            #[cfg(target_arch = "x86_64")]
            first_of!(short(model): Port::<headline::P192>::plain, Port::<headline::Prime192>::plain, Port::<headline::Sextic>::plain);
            first_of!(short(model): class::<32, Bit>, class::<64, Bit>, class::<96, Bit>, any_size);
        }
        Form::Binary => {
            #[cfg(target_arch = "x86_64")]
            first_of!(binary(model): Port::<headline::Binary192>::binary);
            first_of!(binary(model): class::<32, Bit>, class::<64, Bit>, class::<96, Bit>, any_size);
        }
        Form::General => {
            first_of!(general(model): any_size);
        }
    }
    None
}

/// The engine for points side by side, if the field has lanes that are not too long.
pub(in crate::curve) fn in_lanes(model: &Model) -> Option<Arc<dyn Multiplier>> {
    type Four = LaneMask<4>;
    type Eight = LaneMask<8>;
    match model.form {
        Form::Short => {
            #[cfg(target_arch = "x86_64")]
            first_of!(short(model): Port::<headline::SexticLanes>::plain, Port::<headline::Prime192Lanes>::plain);
            first_of!(short(model): class::<256, Eight>, class::<448, Eight>, class::<768, Eight>, class::<256, Four>);
        }
        Form::Binary => {
            #[cfg(target_arch = "x86_64")]
            first_of!(binary(model): Port::<headline::Binary192Lanes>::plain);
            first_of!(binary(model): class::<128, Four>, class::<288, Four>);
        }
        Form::General => {}
    }
    None
}

#[cfg(target_arch = "x86_64")]
mod headline {
    use fieldcurve_core::arch::{Avx2, Ifma, Mulx, Pclmul, Vpclmul};
    use fieldcurve_core::field::{
        self, BinaryField, Extension, LanePrime, LongLanePrime, Montgomery, PackedExtension,
        PrimeField, Solinas,
    };

    pub(super) type P192 = PrimeField<Mulx, Solinas<field::P192, u64, 3>, 3>;
    pub(super) type Prime192 = PrimeField<Mulx, Montgomery<u64, 3>, 3>;
    pub(super) type Prime192Lanes = LongLanePrime<Ifma, 4>;
    pub(super) type Sextic = PackedExtension<Avx2, 6>;
    pub(super) type SexticLanes = Extension<LanePrime<Avx2>, 6>;
    pub(super) type Binary192 = BinaryField<Pclmul, 3, 3>;
    pub(super) type Binary192Lanes = BinaryField<Vpclmul, 3, 3>;
}

trait Typed: Field<Element: ThreadSafe> + ThreadSafe {}
impl<F: Field<Element: ThreadSafe> + ThreadSafe> Typed for F {}

fn instance<C: Compiled>(
    model: &Model,
    port: Port<C::Field>,
    form: impl FnOnce(C::Field, [<C::Field as Field>::Element; 5]) -> Result<C, ParameterError>,
) -> Instance<C> {
    let coefficients = model.coefficients.each_ref().map(|a| port.splat(&a.value));
    Instance { curve: form(port.field.clone(), coefficients).expect("the model is regular"), port }
}

fn short<F: Typed>(model: &Model, port: Port<F>) -> Instance<ShortWeierstrass<F>> {
    instance(model, port, |field, [.., a4, a6]| ShortWeierstrass::new(field, a4, a6))
}

fn binary<F: Typed>(model: &Model, port: Port<F>) -> Instance<BinaryWeierstrass<F>> {
    instance(model, port, |field, [_, a2, .., a6]| BinaryWeierstrass::new(field, a2, a6))
}

fn general<F: Typed>(model: &Model, port: Port<F>) -> Instance<GeneralWeierstrass<F>> {
    instance(model, port, GeneralWeierstrass::new)
}
