//! The crate's checks of itself, which its fuzz targets and its tests share.
//!
//! [`Train`](crate::Train) and [`DynTrain`](crate::DynTrain) are subjects like any other. But the
//! engine takes some paths only for inputs that are too large to fuzz, so those paths are also
//! checked directly: the tree of blocks as [`NarrowBlocks`], and the table of states by
//! [`check_table`]. [`check_train`] and [`check_dyn_train`] do all of that for one scenario.
//!
//! The reader has no oracle. [`check_reader`] compares its fast path with its general one.

mod reading;
mod table;
mod trains;

#[cfg(feature = "arbitrary")]
mod shapes;
#[cfg(feature = "arbitrary")]
mod texts;

pub use reading::check_reader;
pub use table::{check_table, is_due_a_table_check};
pub use trains::{NarrowBlocks, check_dyn_train, check_train};
#[cfg(feature = "arbitrary")]
pub use {shapes::check_any_train, texts::check_any_text};
