//! What a program is given for one run, besides its test.

use std::path::PathBuf;
use std::time::Duration;

/// A relative path, and the contents of the file there.
pub type NamedFile = (PathBuf, Vec<u8>);

/// How one test is run. Only the [`runner`](super::runner) decides that.
pub struct Setup<'s> {
    pub(super) files: &'s Files,
    /// A run is stopped after this long, even if it has not reached the time limit.
    pub(super) patience: Option<Duration>,
    /// Whether it may have a runtime that has run other tests.
    pub(super) reuse: bool,
}

/// Names within the folder of a test.
#[derive(Clone, Default, PartialEq)]
pub struct Files {
    /// Each holds the input, which is on standard input too.
    pub inputs: Vec<PathBuf>,
    /// Empty folders, for the program to write in.
    pub folders: Vec<PathBuf>,
    /// Stands in for standard output.
    pub output: Option<PathBuf>,
}
