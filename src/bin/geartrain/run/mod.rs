//! Runs a solution as its judge would: a test in, a verdict out.

mod java;
pub mod judge;
pub mod language;
pub mod program;
pub mod solution;
pub mod warden;

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// How a solution is run.
#[derive(Clone, Default)]
pub struct Setup {
    pub files: Files,
    /// Stops a run that has not yet reached the time limit.
    pub patience: Option<Duration>,
    /// Allows a runtime that has run other tests.
    pub reuse: bool,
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

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub stdout: String,
    /// Its end, if it was long. Of a compiler's, its start.
    pub stderr: String,
    /// What it would have taken on an idle machine, where the platform tells.
    pub time: Duration,
    /// The most bytes that it held, where the platform tells.
    pub memory: Option<u64>,
    /// Whether it ran in a reused runtime.
    pub reused: bool,
    /// Whether it ran out of patience, and not out of time.
    pub cut_short: bool,
    /// The files that it left in its folder.
    pub written: Vec<PathBuf>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    #[default]
    Clean,
    Failed {
        /// The exit code or signal, as the platform words it.
        status: String,
        cause: Cause,
    },
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

/// What a status means.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    ExitCode,
    BadAccess,
    StackOverflow,
    DivisionByZero,
    OtherCrash,
}
