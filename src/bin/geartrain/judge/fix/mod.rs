//! Finds the line of a wrong answer by trial: it tries small edits of a copy of the source, and
//! reports one only if that copy, built as any source is, then passes the whole suite.
//!
//! [`outline`] and [`names`] read the source just well enough for [`edits`] to list some thousands
//! of edits, in the order that the [`hints`] suggest. A [`batch`] of them is made runnable at once,
//! and the [`search`] tries each on the short tests of [`screening`]. Nearly all fail at once, on the
//! counterexample.

mod batch;
mod change;
mod edits;
mod hints;
mod names;
mod outline;
mod screening;
mod search;
mod switch;

use std::time::Duration;

use super::explain::findings::{Failure, Fix};
use super::run::executable::Executable;
use super::run::runner::Runner;
use super::run::toolchain::Toolchain;
use super::run::warden::CannotConfine;
use crate::output::interrupt::was_interrupted;
use crate::problem::Test;
use crate::problem::suite::Suite;

#[cfg(test)]
pub use edits::tests::every_fix;
use search::Search;

/// This is ten times a usual solution. Merely listing the edits of a longer source would take long.
const MOST_TOKENS: usize = 5_000;
const MOST_BYTES: usize = 64 << 10;

/// What a search is given.
pub struct Task<'t> {
    pub program: &'t Executable,
    pub toolchain: &'t Toolchain,
    /// An edit can turn on code that the program never runs, so it needs confinement or leave.
    pub cannot_confine: Option<CannotConfine>,
    pub runner: &'t Runner<'t>,
    pub failure: &'t Failure,
    /// A fix must pass these and the suite.
    pub saved: &'t [Test],
    pub suite: &'t Suite,
    pub time: Duration,
    /// The callback is told how much of the time has gone.
    pub progress: &'t (dyn Fn(Duration) + Sync),
}

/// Returns `None` for a failure that no search suits, such as a slow program or one in Rust.
pub fn find(task: &Task<'_>) -> Option<Fix> {
    let explanation = &task.failure.explanation;
    let example = &explanation.example.trial;
    let source = &task.program.source;
    let editing = source.language.editing.as_ref()?;
    // A limit that is met on a short train shows an endless loop. On a long one it may only show a
    // slow method, which no small edit fixes.
    let Test { problem, cases } = &example.test;
    let may_be_slow = example.was_stopped() && cases.iter().any(|case| problem.is_long(case));
    if !explanation.has_steady_answers || may_be_slow || task.time.is_zero() || source.lacks_main()
    {
        return None;
    } else if source.bytes.len() > MOST_BYTES || source.tokens().len() > MOST_TOKENS {
        return Some(Fix::TooLong);
    } else if let Some(why) = task.cannot_confine {
        return Some(Fix::CannotConfine(why));
    }

    let search = Search::new(task, editing);
    // An error in the search must not take back the verdict.
    Some(match search.run() {
        Ok(Some(fixed)) => Fix::Found(fixed),
        Ok(None) => Fix::NotFound {
            ran_out_of_time: search.is_late(),
        },
        Err(_) if was_interrupted() => return None,
        Err(error) => Fix::Failed(error),
    })
}
