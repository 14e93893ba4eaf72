//! Fields fixed at compile time, with operators. Nothing here needs `std`.

use fieldcurve_core::field::{Extension, WordField, WordPrime};
use fieldcurve_core::{Element, fixed_field};

fixed_field! {
    BabyBear: WordPrime<u32> = WordPrime::<u32>::fixed((1 << 31) - (1 << 27) + 1);
    // z^4 = 11
    BabyBear4: Extension<BabyBear, 4> =
        Extension::fixed_binomial(BabyBear, BabyBear::KERNEL.constant(11));
}

fn main() {
    let element = |residues| Element::new(BabyBear4, BabyBear4.element(residues));
    let (z, a) = (element([0, 1, 0, 0]), element([5, 0, 0, 7]));

    assert_eq!(a * z, element([77, 5, 0, 0]));
    assert_eq!((a * z - z) / z + element([1, 0, 0, 0]), a);
    assert_eq!(size_of_val(&a), 16);
}
