//! `geartrain check`: one application of the library, which judges a student's program.
//!
//! Start at [`mod@check`], which shows a whole check from start to end. Each module here imports
//! only those listed below it. They share these nouns:
//!
//! - A *case* is one train and its moves, which is the library's `Scenario`.
//! - A [`Test`](crate::problem::Test) is all that a program is given at once: one case or several.
//! - A [`Run`](run::Run) is what the program did with a test: its output, its time and its ending.
//! - A [`Trial`](run::runner::Trial) is a test, its run, and the verdict on that run.
//! - A [`Counterexample`](explain::findings::Counterexample) is the trial that a report shows.

// Puts what was found into words, JSON and tables.
pub mod report;
// Finds the solutions of a class, and checks them side by side.
pub mod class;
// Checks one solution.
pub mod check;
// Looks for a small edit that makes a failing source pass.
mod fix;
// Learns from runs what a program reads, and where it goes wrong.
pub mod explain;
// Builds a program, and turns a test into a verdict.
pub mod run;
// Splits a source into tokens.
mod scan;
// Shares work between the cores.
mod pool;
