//! Narrows a subject's first failure down to the one that is printed, and sees whether that repeats.
//!
//! A failure can be told in two forms. Plain moves are the easier to read, so they are printed if the
//! order of calls does not matter. Otherwise the calls are printed, so that nobody has to guess them.

use std::env;
use std::ops::ControlFlow;

use super::compare::lasting_failure;
use super::failure::Failure;
use super::{Scenario, Scope, Subject, shrink};

/// The bound on shrinking one form, in the units of [`cost`](super::cost): under a second for a fast
/// subject.
const SHRINKING_WORK: usize = 200_000_000;
/// A try counts for at least and at most this much of that bound. So a form gets from 100 tries, however
/// expensive they are, to 20,000.
const LEAST_COUNTED: usize = SHRINKING_WORK / 20_000;
const MOST_COUNTED: usize = SHRINKING_WORK / 100;
/// Plain moves have every tooth compared at every move. Past this cost, they are not even tried.
const MOST_COST_OF_PLAIN_MOVES: usize = SHRINKING_WORK / 10;
/// The bound on trying one scenario over and over.
const TRYING_WORK: usize = SHRINKING_WORK / 50;

/// A subject without its type, so that this file is compiled once and not again for each subject.
#[derive(Clone, Copy)]
pub(super) struct Erased {
    scope: Scope,
    lasting_failure: fn(&Scenario) -> Option<Failure>,
}

impl Erased {
    pub(super) fn of<S: Subject>() -> Self {
        Self {
            scope: S::SCOPE,
            lasting_failure: lasting_failure::<S>,
        }
    }
}

struct Shrunk {
    failure: Failure,
    is_cut_short: bool,
}

/// How often a failure happened again from a new start.
struct Repeats {
    failures: usize,
    tries: usize,
}

impl Repeats {
    fn of(subject: Erased, scenario: &Scenario) -> Self {
        let tries = tries_for(scenario);
        let failures = (0..tries).filter_map(|_| (subject.lasting_failure)(scenario));
        Self {
            failures: failures.count(),
            tries,
        }
    }

    fn warning(&self) -> Option<String> {
        let what_happened = match self.failures {
            0 => "This did not happen again from a new start".into(),
            all if all == self.tries => return None,
            some => format!("This happened again in only {some} of {} tries", self.tries),
        };
        Some(format!(
            "{what_happened}, so the test above may pass. Look for state that\n\
             outlives the subject, such as a static or a thread-local, or for randomness."
        ))
    }
}

/// Gives the failure to print, and the warnings that go below its test.
pub(super) fn narrowed(subject: Erased, first: Failure) -> (Failure, Vec<String>) {
    const CUT_SHORT: &str =
        "Shrinking was cut short to save time, so a smaller scenario may fail too.";

    let may_shrink = env::var_os("GEARTRAIN_NO_SHRINK").is_none();
    if may_shrink && let Some(smallest) = smallest(subject, &first) {
        let repeats = Repeats::of(subject, &smallest.failure.replay);
        if repeats.failures > 0 {
            let mut warnings = Vec::from_iter(repeats.warning());
            warnings.extend(smallest.is_cut_short.then(|| CUT_SHORT.into()));
            return (smallest.failure, warnings);
        }
    }
    let repeats = Repeats::of(subject, &first.replay);
    (first, Vec::from_iter(repeats.warning()))
}

/// Returns `None` if the failure does not happen again.
fn smallest(subject: Erased, first: &Failure) -> Option<Shrunk> {
    // A wrong score mostly comes of wrong teeth. Those show on any train, where a score may hide them.
    let of_teeth = first.ending_with_gears().and_then(|it| again(subject, &it));
    let first = of_teeth.as_ref().unwrap_or(first);

    // Moves shrink far better than calls, so they go first even where calls are printed in the end.
    let mut history = first.history.clone();
    if is_quick_as_moves(first)
        && let Some(as_moves) = as_moves(subject, first)
    {
        let of_moves = shrunk(subject, as_moves);
        if again(subject, &of_moves.failure.without_early_questions()).is_some() {
            return Some(of_moves);
        }
        // The plain orders show it only because of a question that they happen to ask.
        history = of_moves.failure.history;
    }

    let of_calls = shrunk(subject, again(subject, &history)?);
    let Some(failure) = again(subject, &of_calls.failure.without_early_questions()) else {
        return Some(of_calls);
    };
    // No question is left that matters, so plain moves may now show the same.
    let failure = match as_moves(subject, &failure) {
        Some(as_moves) if is_quick_as_moves(&as_moves) => return Some(shrunk(subject, as_moves)),
        as_moves => as_moves.unwrap_or(failure),
    };
    Some(Shrunk {
        failure,
        ..of_calls
    })
}

/// Any other failure is shrunk as calls, which soon lose the questions that make a try slow.
fn is_quick_as_moves(failure: &Failure) -> bool {
    let moves = failure.plain_moves();
    moves.moves.len() <= 1 || moves.cost() <= MOST_COUNTED
}

fn as_moves(subject: Erased, failure: &Failure) -> Option<Failure> {
    let moves = failure.plain_moves();
    if moves.moves.len() > 1 && moves.cost() > MOST_COST_OF_PLAIN_MOVES {
        return None;
    }
    again(subject, &moves)
}

fn shrunk(subject: Erased, mut failure: Failure) -> Shrunk {
    let mut work = 0;
    let mut is_cut_short = false;
    // A replay ends at the call that failed, which may be before the scope's fewest moves.
    let start = subject
        .scope
        .with_fitted_moves(&failure.replay)
        .into_owned();
    shrink(start, subject.scope, |simpler| {
        if work >= SHRINKING_WORK {
            is_cut_short = true;
            return ControlFlow::Break(());
        }
        work += simpler.cost().clamp(LEAST_COUNTED, MOST_COUNTED);
        let Some(smaller) = (subject.lasting_failure)(simpler) else {
            return ControlFlow::Continue(false);
        };
        failure = smaller;
        ControlFlow::Continue(true)
    });
    Shrunk {
        failure,
        is_cut_short,
    }
}

/// Tries a scenario until it fails. After a single try, a fault that shows only now and then would be
/// blamed on an order of calls.
fn again(subject: Erased, scenario: &Scenario) -> Option<Failure> {
    (0..tries_for(scenario)).find_map(|_| (subject.lasting_failure)(scenario))
}

/// A small scenario is tried so often that luck cannot hide a fault that shows one time in two.
fn tries_for(scenario: &Scenario) -> usize {
    (TRYING_WORK / scenario.cost()).clamp(2, 100)
}
