//! What this crate's own fuzz targets and tests need of its private parts. It is behind the `fuzzing`
//! feature, and is not part of the public API.
//!
//! [`Train`](crate::Train) and [`DynTrain`](crate::DynTrain) are subjects like any other. But the
//! engine takes some paths only for inputs that are too large to fuzz, so those paths are also
//! checked directly: the tree of blocks as [`NarrowBlocks`], and the table of states by
//! [`check_table`].
//!
//! The reader has no oracle. [`check_reader`] compares its fast path with its general one.

mod blocks;
mod reading;
mod shapes;
mod table;
mod texts;

pub use blocks::NarrowBlocks;
pub use reading::check_reader;
pub use shapes::pick_shape;
pub use table::{check_table, sample_table};
pub use texts::check_any_text;

use crate::engine::Gearing;
use crate::{Gear, Mesh};

fn gearing_of(gears: &[Gear], mesh: Mesh) -> Gearing {
    let teeth = gears[0].teeth;
    Gearing { teeth, mesh }
}
