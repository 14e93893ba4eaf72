//! One copy of each operation, where flash and stack count for more than a call.

use super::{Encoding, Field, WordField};

/// The field `F`, with its operations as calls.
///
/// Kernels are inlined into every formula that uses them. Around a [`fixed_field`](crate::fixed_field)
/// this has size zero, and each operation is compiled once, for that field's constants alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlined<F>(pub F);

macro_rules! forward {
    ($inline:ident: $($name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline($inline)]
        fn $name(&self, $($argument: $type),*) $(-> $result)? {
            self.0.$name($($argument),*)
        }
    )*};
}

impl<F: Field> Field for Outlined<F> {
    type Element = F::Element;
    type Mask = F::Mask;

    forward! { never:
        add(a: &F::Element, b: &F::Element) -> F::Element;
        sub(a: &F::Element, b: &F::Element) -> F::Element;
        mul(a: &F::Element, b: &F::Element) -> F::Element;
        square(a: &F::Element) -> F::Element;
        invert(a: &F::Element) -> F::Element;
        is_zero(a: &F::Element) -> F::Mask;
        select(mask: F::Mask, if_set: &F::Element, if_clear: &F::Element) -> F::Element;
    }

    forward! { always:
        zero() -> F::Element;
        one() -> F::Element;
        times_generator_plus(a: &F::Element, k: u8) -> Option<F::Element>;
    }

    #[inline(always)]
    fn enter<R>(&self, body: impl FnOnce() -> R) -> R {
        self.0.enter(body)
    }
}

impl<F: Encoding> Encoding for Outlined<F> {
    forward! { never:
        byte_length() -> usize;
        decode_vartime(bytes: &[u8]) -> Option<F::Element>;
        encode(a: &F::Element, lane: usize, bytes: &mut [u8]);
    }
}

impl<F: WordField> WordField for Outlined<F> {
    type Residues = F::Residues;

    forward! { always:
        characteristic() -> u64;
        element(residues: F::Residues) -> F::Element;
        residues(a: &F::Element, lane: usize) -> F::Residues;
    }
}
