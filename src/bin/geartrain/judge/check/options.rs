//! What a check is asked to do, and what it tells while it runs.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::judge::explain::findings::{Note, Report};
use crate::judge::run::access::Access;
use crate::judge::run::imports::Reach;
use crate::judge::run::limits::Limits;
use crate::judge::run::warden::CannotConfine;
use crate::problem::Problem;

pub enum Entry {
    Source(PathBuf, Reach),
    Command(Vec<OsString>),
}

#[derive(Clone)]
pub struct Options {
    /// The problems that the solution may be for. The first is the default.
    pub problems: Vec<Problem>,
    pub given: Option<Problem>,
    pub input_file: Option<PathBuf>,
    pub limits: Limits,
    pub shrink_time: Duration,
    pub fix_time: Duration,
    pub seed: u64,
    pub random_tests: usize,
    pub jobs: usize,
    /// The inputs of saved tests, which run first.
    pub saved: Vec<PathBuf>,
    pub fresh: bool,
    pub access: Access,
    /// This is set if programs should be confined and cannot be. None that the user has not read may then
    /// run: no edit, and none of a class.
    pub cannot_confine: Option<CannotConfine>,
}

pub enum Progress<'p> {
    Compiling,
    Testing {
        done: usize,
        of: usize,
    },
    Explaining,
    /// The report is complete but for its fix, which may take long.
    Judged(&'p Report),
    Fixing {
        done: Duration,
        of: Duration,
    },
    Warning(Note),
}

pub type OnProgress<'p> = &'p (dyn Fn(Progress<'_>) + Sync);
