//! Short names for the fields that get curve code of their own.

#[cfg(target_arch = "x86_64")]
pub(super) use fieldcurve_core::arch::{
    Avx2 as Vectors, Avx512, Ifma, Mulx as Integers, Pclmul as Clmul, Vpclmul as Pairs,
};
#[cfg(target_arch = "aarch64")]
pub(super) use fieldcurve_core::arch::{
    Neon as Vectors, Pmull as Clmul, Pmull as Pairs, Portable as Integers,
};
#[cfg(target_arch = "x86_64")]
pub(super) use fieldcurve_core::field::LongLanePrime;
use fieldcurve_core::field::{
    self, Extension, LanePrime, Montgomery, MontgomeryP256, PackedExtension, PrimeField,
    PseudoMersenne, Solinas,
};
pub(super) use fieldcurve_core::field::{BinaryField, BinaryQuadratic};

pub(super) type P192 = PrimeField<Integers, Solinas<field::P192, u64, 3>, 3>;
pub(super) type P256 = PrimeField<Integers, MontgomeryP256, 4>;
pub(super) type General<const N: usize> = PrimeField<Integers, Montgomery<u64, N>, N>;
pub(super) type Folding<const N: usize> = PrimeField<Integers, PseudoMersenne<u64, N>, N>;
pub(super) type Packed<const N: usize> = PackedExtension<Vectors, N>;
pub(super) type SexticLanes<S> = Extension<LanePrime<S>, 6>;
pub(super) type Binary<const N: usize> = BinaryField<Clmul, N, N>;
