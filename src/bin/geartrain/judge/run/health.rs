//! Tells a fault of the tools from a fault of the program. An empty program can fail only through its
//! tools, so a failure is held against a source only where an empty one works.

use std::time::Duration;

use super::executable::Executable;
use super::limits::Limits;
use super::runner::{Pace, Runner};
use super::warden::CannotStart;
use super::{Ending, languages};
use crate::problem::Test;

/// The user's own limits may be too tight for any program, and that is no fault of a tool's.
const LEAST_TIME: Duration = Duration::from_secs(8);
const LEAST_MEGABYTES: u64 = 256;

/// How a tool fails on an empty program.
pub enum Symptom {
    NeverEnds,
    /// This is the line of its output that says the most, or else how it ended.
    Says(String),
}

impl Symptom {
    /// A compiler that did not finish leaves no message.
    pub(super) fn of_message(message: Option<&str>) -> Self {
        message.map_or(Self::NeverEnds, |message| {
            let mut lines = message.lines().map(str::trim).filter(|it| !it.is_empty());
            let first = lines.next().unwrap_or_default();
            // A JVM gives its reason on the line after this heading.
            let reason = lines
                .next()
                .filter(|_| first.ends_with("initialization of VM"));
            Self::Says(reason.unwrap_or(first).into())
        })
    }

    pub(super) fn of_no_start(error: &CannotStart) -> Self {
        Self::Says(error.why.to_string())
    }
}

/// Returns `None` if the empty program ends cleanly and prints nothing.
pub(super) fn of_running(empty: &Executable, test: &Test) -> anyhow::Result<Option<Symptom>> {
    let Limits {
        time,
        megabytes,
        stack,
    } = empty.limits;
    let empty = empty.with_limits(Limits {
        time: time.map(|it| it.max(LEAST_TIME)),
        megabytes: megabytes.map(|it| it.max(LEAST_MEGABYTES)),
        stack,
    });
    let run = Runner::new(&empty, 1, true)
        .run(test.clone(), Pace::AsJudged)?
        .run;
    let said = languages::crash_message(&run.stderr).unwrap_or(run.stdout.clone() + &run.stderr);
    Ok(match run.ending {
        Ending::Clean if run.stdout.trim().is_empty() => None,
        Ending::OutOfTime => Some(Symptom::NeverEnds),
        Ending::Failed { status, .. } if said.trim().is_empty() => Some(Symptom::Says(status)),
        _ => Some(Symptom::of_message(Some(&said))),
    })
}

/// The megabytes of address space that `ulimit -v` allows each process, if it is set.
#[cfg(target_os = "linux")]
pub(super) fn address_space_limit() -> Option<u64> {
    use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit};

    let (bytes, _) = getrlimit(Resource::RLIMIT_AS).ok()?;
    (bytes != RLIM_INFINITY).then_some((bytes >> 20) as _)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn address_space_limit() -> Option<u64> {
    None
}
