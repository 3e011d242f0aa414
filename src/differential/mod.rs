//! Differential testing: any implementation of the puzzle, compared with the
//! [`oracle`](crate::oracle) on the same calls.
//!
//! Implement [`Subject`], and give [`check()`] a [`Scenario`] from a fuzzer (feature `arbitrary`),
//! from quickcheck (feature `quickcheck`) or from text. A [`Scope`] says which scenarios the subject
//! handles. A [`Mismatch`] comes back shrunk, and prints a test that repeats it. To shrink a
//! failure of some other kind, call [`shrink()`] yourself.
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

mod calls;
pub(crate) mod check;
mod compare;
mod cost;
pub(crate) mod draws;
mod failure;
pub(crate) mod generate;
pub(crate) mod mismatch;
mod narrow;
mod notation;
mod order;
mod panics;
mod parse;
pub(crate) mod reference;
mod scenario;
mod scope;
mod shrink;
mod stack;
mod subject;
mod trains;

pub use check::check;
pub use mismatch::Mismatch;
pub use scenario::Scenario;
pub use scope::Scope;
pub use shrink::shrink;
pub use subject::Subject;
