//! Narrows a subject's first failure down to the one that is printed, and sees whether that repeats.
//!
//! A failure can be told in two forms. Plain moves are the easier to read, so they are printed if the
//! order of calls does not matter. Otherwise the calls are printed, so that nobody has to guess them.

use std::env;
use std::ops::ControlFlow;

use super::compare::lasting_failure;
use super::failure::Failure;
use super::{Scenario, Subject, shrink};

/// The bound on shrinking one form, in the units of [`Scenario::cost`]: under a second for a fast
/// subject.
const SHRINKING_WORK: usize = 200_000_000;
/// What even the smallest run counts for, which bounds the runs at 20,000.
const LEAST_COST: usize = SHRINKING_WORK / 20_000;
/// Plain moves have every tooth compared at every move. Past this cost, too few runs would fit the bound.
const DEAREST_PLAIN_MOVES: usize = SHRINKING_WORK / 10;
/// The bound on trying one scenario over and over.
const TRYING_WORK: usize = SHRINKING_WORK / 50;

/// How often a failure happened again from a new start.
pub(super) struct Repeats {
    failures: usize,
    tries: usize,
}

impl Repeats {
    fn of<S: Subject>(scenario: &Scenario) -> Self {
        let tries = tries_for(scenario);
        let failures = (0..tries).filter_map(|_| lasting_failure::<S>(scenario));
        Self {
            failures: failures.count(),
            tries,
        }
    }

    pub(super) fn warning(&self) -> Option<String> {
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

pub(super) fn narrowed<S: Subject>(first: Failure) -> (Failure, Repeats) {
    let may_shrink = env::var_os("GEARTRAIN_NO_SHRINK").is_none();
    if may_shrink && let Some(smallest) = smallest::<S>(&first) {
        let repeats = Repeats::of::<S>(&smallest.replay);
        if repeats.failures > 0 {
            return (smallest, repeats);
        }
    }
    let repeats = Repeats::of::<S>(&first.replay);
    (first, repeats)
}

/// Returns `None` if the failure does not happen again.
fn smallest<S: Subject>(first: &Failure) -> Option<Failure> {
    // A wrong score mostly comes of wrong teeth. Those show on any train, where a score may hide them.
    let of_teeth = first.ending_with_gears().and_then(|it| again::<S>(&it));
    let first = of_teeth.as_ref().unwrap_or(first);

    // Moves shrink far better than calls, so they go first even where calls are printed in the end.
    let mut history = first.history.clone();
    if let Some(of_moves) = shrunk_as_moves::<S>(first) {
        if again::<S>(&of_moves.without_early_questions()).is_some() {
            return Some(of_moves);
        }
        // The plain orders show it only because of a question that they happen to ask.
        history = of_moves.history;
    }

    let of_calls = shrunk::<S>(again::<S>(&history)?);
    if of_calls.history != of_calls.without_early_questions() {
        return Some(of_calls);
    }
    // No question is left that matters, so plain moves may now show the same.
    shrunk_as_moves::<S>(&of_calls).or(Some(of_calls))
}

fn shrunk_as_moves<S: Subject>(failure: &Failure) -> Option<Failure> {
    let moves = failure.plain_moves();
    if moves.moves.len() > 1 && moves.cost() > DEAREST_PLAIN_MOVES {
        return None;
    }
    again::<S>(&moves).map(shrunk::<S>)
}

fn shrunk<S: Subject>(mut failure: Failure) -> Failure {
    let mut work = 0;
    shrink(failure.replay.clone(), S::SCOPE, |simpler| {
        if work > SHRINKING_WORK {
            return ControlFlow::Break(());
        }
        work += simpler.cost().max(LEAST_COST);
        let Some(smaller) = lasting_failure::<S>(simpler) else {
            return ControlFlow::Continue(false);
        };
        failure = smaller;
        ControlFlow::Continue(true)
    });
    failure
}

/// Tries a scenario until it fails. After a single try, a fault that shows only now and then would be
/// blamed on an order of calls.
fn again<S: Subject>(scenario: &Scenario) -> Option<Failure> {
    (0..tries_for(scenario)).find_map(|_| lasting_failure::<S>(scenario))
}

/// A small scenario is tried so often that luck cannot hide a fault that shows one time in two.
fn tries_for(scenario: &Scenario) -> usize {
    (TRYING_WORK / scenario.cost()).clamp(2, 100)
}
