//! Compares the fast code with the obvious code. The fuzz targets, the properties and the
//! regression tests all call these checks.
//!
//! A [`Scenario`] is valid by construction, so it can fuzz a solution of your own too:
//!
//! ```
//! use arbitrary::Unstructured;
//! use geartrain::differential::{Scenario, check_train};
//!
//! let mut bytes = Unstructured::new(b"any bytes at all, as a fuzzer would give them");
//! let scenario = Scenario::arbitrary_with_shape(&mut bytes, 4, 8)?;
//! assert!(scenario.moves().iter().all(|play| play.driver < 4));
//! check_train::<4, 8>(&scenario)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compare;
mod generate;
mod reading;
mod scenario;
mod shapes;
mod subject;

use std::fmt;

pub use compare::{check_dyn_train, check_train};
pub use reading::check_reader;
pub use scenario::Scenario;
pub use shapes::check_any_train;

/// Two implementations disagreed. It displays what differed, and how to replay it.
#[derive(Clone, thiserror::Error)]
#[error("{0}")]
pub struct Mismatch(String);

// `unwrap` prints this, and the puzzle must come out fit to paste.
impl fmt::Debug for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
