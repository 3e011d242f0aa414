//! Finds the line of a wrong answer by trial: it tries small edits of a copy of the source, and
//! reports one only if that copy, built as any source is, then passes the whole suite.
//!
//! [`outline`] and [`names`] read the source just well enough for [`edits`] to list some thousands
//! of edits, in the order that the [`hints`] suggest. A [`batch`] of them is made runnable at once,
//! and each is screened by the [`search`] on a [`ladder`] of short tests. Nearly all fail at once, on
//! the counterexample. If no edit passes, the ones that get furthest each start a second search.
//!
//! No edit may change a file of the user's. The kernel sees to that where it can, and [`caution`]
//! elsewhere.

mod batch;
mod caution;
mod edits;
mod hints;
mod ladder;
mod names;
mod outline;
mod search;
mod switch;

use std::time::Duration;

use super::explain::findings::{Failure, Fix};
use super::run::languages::crash_message;
use super::run::program::Program;
use super::run::runner::{Pace, Runner};
use super::run::solution::Solution;
use super::run::warden::was_interrupted;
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
    pub program: &'t Program,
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
    let origin = task.program.origin.as_ref()?;
    let (source, rules) = (&origin.source, origin.source.language.editing.as_ref()?);
    // A limit that is met on a short train shows an endless loop. On a long one it may only show a
    // slow method, which no small edit mends.
    let Test { problem, cases } = &example.test;
    let may_be_slow = example.was_stopped() && cases.iter().any(|case| problem.is_long(case));
    if !explanation.has_steady_answers || may_be_slow || task.time.is_zero() || source.lacks_main()
    {
        return None;
    } else if source.bytes.len() > MOST_BYTES || source.tokens().len() > MOST_TOKENS {
        return Some(Fix::TooLong);
    }

    let confined = task.program.solution.for_edits();
    if !confined.is_confined
        && let Some(name) = caution::doubtful_name(source, rules)
    {
        return Some(Fix::NotSafe(name));
    }
    let mut search = Search::new(task, origin, rules, &confined);
    let mut outcome = || {
        if let Some(fixed) = search.run()? {
            return Ok(Fix::Found(fixed));
        }
        anyhow::Ok(match needs_other_files(task, &confined)? {
            true => Fix::NeedsOtherFiles,
            false => Fix::NotFound {
                ran_out_of_time: search.is_late(),
            },
        })
    };
    // An error in the search must not take back the verdict.
    match outcome() {
        Err(_) if was_interrupted() => None,
        outcome => Some(outcome.unwrap_or_else(|error| Fix::Failed(format!("{error:#}")))),
    }
}

/// Whether the program itself crashes in another way when it is confined, as all its edits then do.
fn needs_other_files(task: &Task<'_>, confined: &Solution) -> anyhow::Result<bool> {
    let example = &task.failure.explanation.example.trial;
    if !confined.is_confined || example.was_stopped() {
        return Ok(false);
    }
    let runner = task.runner.for_build(confined);
    let again = runner.run(example.test.clone(), Pace::AsJudged)?;
    let [usual, in_confinement] =
        [&example.run, &again.run].map(|run| (&run.ending, crash_message(&run.stderr)));
    Ok(!again.was_stopped() && usual != in_confinement)
}
