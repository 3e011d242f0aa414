//! The magnetic gear puzzle (Baekjoon 14891 and its relatives) for N gears of T teeth.
//!
//! Gears stand in a row, and each tooth is a north (`0`) or south (`1`) pole. A *move* turns one
//! gear, the *driver*, by one tooth. Where two touching teeth differ the contact is *engaged*, and
//! the neighbour turns the other way, and so on outward: the *cascade*. Every contact is read
//! before anything moves.
//!
//! ```
//! use geartrain::{Direction, Move, Score, Train};
//!
//! let mut train: Train<4, 8> = "01100100 11010001 00111010 10010111".parse()?;
//!
//! let cascade = train.turn(Move::new(1, Direction::Clockwise))?;
//! assert_eq!(cascade.gears(), 0..=2);
//! assert_eq!(cascade.direction_of(0), Some(Direction::CounterClockwise));
//!
//! assert_eq!(train.to_string(), "11001000 11101000 01110100 10010111");
//! assert_eq!(train.score(Score::Weighted)?, 1 + 2 + 8);
//! # Ok::<(), geartrain::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | turn a train whose shape is known at compile time | [`Train`] |
//! | turn a train sized at run time, or a long one | [`DynTrain`] |
//! | write code that takes either | [`GearTrain`] |
//! | fuzz an implementation of your own | [`differential`] |
//! | read and write the judges' inputs | [`format`](mod@format) |
//! | see the rules at their plainest | [`oracle`] |
//!
//! The library indexes gears and teeth from 0. Only the judges' text numbers gears from 1.
//!
//! # Features
//!
//! - `cli` (default) builds the `geartrain` command. A library user should turn it off.
//! - `arbitrary` implements that crate's `Arbitrary` for gears, trains and scenarios, for cargo-fuzz.
//! - `quickcheck` implements that crate's `Arbitrary` for them, with shrinking.
//! - `fuzzing` is for this crate's own fuzz targets. Nothing behind it is promised to stay.

#![warn(missing_docs, missing_debug_implementations)]

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

mod bad_piece;
mod cascade;
mod dyn_train;
mod engine;
mod error;
mod gear;
mod gear_train;
mod mesh;
mod score;
mod train;

pub mod differential;
pub mod format;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
pub mod oracle;

pub use bad_piece::BadPiece;
pub use cascade::{Cascade, Direction, Move};
pub use dyn_train::DynTrain;
pub use error::Error;
pub use gear::{Gear, Pole};
pub use gear_train::GearTrain;
pub use mesh::Mesh;
pub use score::Score;
pub use train::Train;
