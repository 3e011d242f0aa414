//! Differential testing: any implementation of the puzzle, compared with the
//! [`oracle`](crate::oracle) after every move.
//!
//! Implement [`Subject`], and give [`check`] a [`Scenario`] from a fuzzer (feature `arbitrary`),
//! from quickcheck (feature `quickcheck`) or from text. A [`Mismatch`] comes back shrunk, and
//! prints a test that repeats it.
//!
//! ```
//! use geartrain::differential::{Scenario, Subject, check};
//! use geartrain::{Gear, Mesh, Move};
//!
//! struct Rusted(Vec<Gear>);
//!
//! impl Subject for Rusted {
//!     fn start(gears: &[Gear], _: Mesh) -> Self {
//!         Self(gears.to_vec())
//!     }
//!     fn turn(&mut self, _: Move) {}
//!     fn gears(&self) -> Vec<Gear> {
//!         self.0.clone()
//!     }
//! }
//!
//! let scenario: Scenario = "mesh 2,6; gears 01100100 11010001; moves 2 1, 1 -1".parse()?;
//! let mismatch = check::<Rusted>(&scenario).unwrap_err();
//! assert_eq!(mismatch.scenario().to_string(), "mesh 0,0; gears 10; moves 1 1");
//! # Ok::<(), geartrain::Error>(())
//! ```
//!
//! The crate's own trains go through the same comparison, in [`check_train`] and
//! [`check_dyn_train`].

mod compare;
mod mismatch;
mod notation;
mod panics;
mod reading;
mod scenario;
mod scope;
mod shrink;
mod subject;
mod trains;

#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
mod generate;

pub use compare::check;
#[cfg(feature = "arbitrary")]
pub use generate::{check_any_text, check_any_train};
pub use mismatch::Mismatch;
pub use reading::check_reader;
pub use scenario::Scenario;
pub use scope::Scope;
pub use shrink::shrink;
pub use subject::Subject;
pub use trains::{check_dyn_train, check_train};
