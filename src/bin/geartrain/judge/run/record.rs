//! The record of one run: what the program printed, what it used, and how it ended.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What a program did with one test.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub stdout: String,
    /// A long one is cut to its end, or for a compiler to its start.
    pub stderr: String,
    /// What it would have taken on an idle machine, where the platform tells.
    pub time: Duration,
    /// The most bytes that it held, where the platform tells.
    pub memory: Option<u64>,
    /// Whether it ran in a reused runtime.
    pub(super) is_reused: bool,
    /// Whether it ran out of patience, and not out of time.
    pub(super) is_cut_short: bool,
    /// What the machine ran out of during the run, though the program had not taken much of it.
    pub(super) lacking: Option<Resource>,
    /// The files that it left in its folder.
    pub written: Vec<PathBuf>,
}

impl Run {
    /// Whether a process of its own, with all its time, might do otherwise.
    pub(super) fn is_provisional(&self) -> bool {
        self.is_reused || self.is_cut_short
    }

    #[cfg(test)]
    pub fn printing(stdout: String) -> Self {
        Self {
            stdout,
            ..Self::default()
        }
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    #[default]
    Clean,
    Failed {
        /// The exit code or signal, as the platform words it.
        status: String,
        kind: Crash,
    },
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
    /// The program took all that the machine had left of this.
    UsedUp(Resource),
}

/// Something that all the programs on a machine share.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Resource {
    /// Threads count too.
    Processes,
    Disk,
    Memory,
}

/// What a status means.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Crash {
    ExitCode,
    BadAccess,
    StackOverflow,
    DivisionByZero,
    /// The signal that the system sends when memory runs out.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has signals"))]
    Killed,
    Other,
}
