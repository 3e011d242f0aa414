//! Runs a solution as its judge would: a test goes in, and a verdict comes out.
//!
//! A [`source`] is built by a [`toolchain`], following the recipe of its language in [`languages`].
//! The result is an [`executable`], which runs each test in a [`workspace`] of its own, under a
//! [`warden`] that enforces the limits and the [`access`] that it has. The [`runner`] hands it the
//! tests on all cores, and gives back a [`trial`] for each.

pub mod access;
pub mod executable;
pub mod imports;
pub mod languages;
pub mod runner;
pub mod source;
mod tool;
pub mod toolchain;
pub mod trial;
pub mod warden;
pub mod workspace;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A relative path, and the contents of the file there.
pub type NamedFile = (PathBuf, Vec<u8>);

/// The compilers or interpreters of one language.
pub struct Tools {
    /// The first of these that works is used.
    pub names: &'static [&'static str],
    /// Where to get a tool.
    pub home: &'static str,
    /// A tool that does not work is called too old if its version is lower than this.
    pub oldest: &'static [u32],
    pub launcher: Option<Launcher>,
}

/// How to ask a program on `PATH` which tool it stands for.
pub struct Launcher {
    pub question: &'static [&'static str],
    /// Finds in the answer the tool, and then any other whose libraries it needs.
    pub tools_in: fn(&str) -> Vec<PathBuf>,
    /// Otherwise only a script or a link to another name is asked, since asking takes time.
    pub is_always_asked: bool,
    /// Whether the answer should depend on the folder that the user is in, as pyenv's does.
    pub heeds_the_users_folder: bool,
}

/// Why a solution cannot be judged, through no fault of its code.
#[derive(thiserror::Error)]
#[error("the solution cannot be judged")]
pub enum Obstacle {
    NotAFile(PathBuf),
    TooLarge(PathBuf),
    UnknownLanguage(PathBuf),
    /// The tool works, but not when it is confined.
    ToolNeedsRights(PathBuf),
    NoTool(&'static Tools),
    /// The tool cannot build and run even a trivial program.
    BrokenTool {
        tools: &'static Tools,
        tool: PathBuf,
    },
    OldTool {
        tools: &'static Tools,
        tool: PathBuf,
        version: Vec<u32>,
    },
    /// The disk that holds this folder is full, so a program's output may have been lost.
    NoRoom(PathBuf),
    NoScratch(PathBuf, io::ErrorKind),
    /// The temporary folder is on a disk that is mounted `noexec`.
    ScratchRunsNothing(PathBuf),
    ScratchHasColon(PathBuf),
}

impl Obstacle {
    /// Whether it lies in this machine, and not in what the student handed in.
    pub fn is_the_machines(&self) -> bool {
        !matches!(
            self,
            Self::NotAFile(_) | Self::TooLarge(_) | Self::UnknownLanguage(_)
        )
    }
}

impl std::fmt::Debug for Obstacle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

/// How one test is run. Only the [`runner`] decides that.
pub struct Setup<'s> {
    files: &'s Files,
    /// A run is stopped after this long, even if it has not reached the time limit.
    patience: Option<Duration>,
    /// Whether it may have a runtime that has run other tests.
    reuse: bool,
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
    is_reused: bool,
    /// Whether it ran out of patience, and not out of time.
    is_cut_short: bool,
    /// The files that it left in its folder.
    pub written: Vec<PathBuf>,
}

impl Run {
    /// Whether a process of its own, with all its time, might do otherwise.
    fn is_provisional(&self) -> bool {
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
}

/// What a status means.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Crash {
    ExitCode,
    BadAccess,
    StackOverflow,
    DivisionByZero,
    Other,
}
