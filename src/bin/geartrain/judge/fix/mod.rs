//! Finds the line of a wrong answer by trial: it tries small edits of a copy of the source, and
//! reports one only if that copy, built as any source is, then passes the whole suite.
//!
//! [`outline`] and [`names`] read the source just well enough for [`edits`] to list some thousands
//! of edits. A [`batch`] of them is made runnable at once, and each is screened by the [`search`]
//! on a [`ladder`] of short tests. Nearly all fail at once, on the counterexample. If no edit passes,
//! the ones that get furthest each become the start of a second search.

mod batch;
mod caution;
mod edits;
mod ladder;
mod names;
mod outline;
mod search;
mod switch;

use std::time::Duration;

use super::explain::findings::{Failure, Fix};
use super::run::program::Program;
use super::run::runner::Runner;
use super::run::trial::Verdict;
use super::run::warden::{can_confine, was_interrupted};
use crate::problem::Test;
use crate::problem::suite::Suite;
use edits::Hints;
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
    /// It is told how much of the time has gone.
    pub progress: &'t (dyn Fn(Duration) + Sync),
}

/// Returns `None` for a failure that no search suits, such as a time-out or one in Rust.
pub fn find(task: &Task<'_>) -> Option<Fix> {
    let explanation = &task.failure.explanation;
    let example = &explanation.example.trial;
    let is_steady = explanation.deterministic
        && matches!(
            example.verdict,
            Verdict::WrongAnswer | Verdict::RuntimeError
        );
    let origin = task
        .program
        .origin
        .as_ref()
        .filter(|_| is_steady && !task.time.is_zero());
    let origin = origin.filter(|it| !it.source.lacks_main())?;
    let rules = origin.source.language.editing.as_ref()?;
    let source = &origin.source;
    if source.bytes.len() > MOST_BYTES || source.tokens().len() > MOST_TOKENS {
        return Some(Fix::TooLong);
    } else if !can_confine()
        && let Some(name) = caution::doubtful_name(source, rules)
    {
        return Some(Fix::NotSafe(name));
    }

    let hints = Hints {
        stage: explanation.stage(),
        crash_line: task.failure.line.as_ref().map(|line| line.number),
        has_debug_lines: explanation.has_debug_lines,
    };
    let search = Search::new(task, origin, rules);
    // An edit may break its own run in any way, and that must not take back the verdict.
    let fixed = match search.one_or_two_edits(&example.test, hints) {
        Ok(fixed) => fixed,
        Err(_) if was_interrupted() => return None,
        Err(error) if error.is::<search::NeedsOtherFiles>() => return Some(Fix::NeedsOtherFiles),
        Err(error) => return Some(Fix::Failed(format!("{error:#}"))),
    };
    Some(match fixed {
        Some(edited) => Fix::Found {
            path: origin.source.path.clone(),
            original: origin.source.bytes.clone(),
            edited,
            tests: task.saved.len() + task.suite.len(),
        },
        None => Fix::NotFound {
            ran_out_of_time: search.is_late(),
        },
    })
}
