//! Arrays of any size and any strides, on all cores: what the Python package's arrays are made of.
//!
//! A [`Store`] holds elements in the kernel's blocks, and a [`View`] picks some of them in an order.
//! Each operation reads views and writes a new store, a *tile* at a time: a range of elements that
//! fits the cache. So no operand is ever broadcast, gathered or lifted as a whole.

mod bit_map;
mod conversion;
mod effort;
mod elementwise;
mod fold;
mod moves;
mod places;
mod planes;
mod store;
mod view;
mod words;

pub(crate) use self::conversion::Conversion;
pub use self::effort::Effort;
pub use self::elementwise::Binary;
pub use self::fold::Fold;
pub use self::places::{Axis, Places};
pub use self::store::Store;
pub use self::view::View;
pub use self::words::Form;
