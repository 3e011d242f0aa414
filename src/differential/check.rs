//! The framework's entry point. It picks the scenarios that suit a subject, has
//! [`compare`](super::compare) run them, and turns the first failure into a small [`Mismatch`].

use std::env;
use std::fmt::{self, Display};
use std::ops::ControlFlow;

use super::calls::Order;
use super::compare::first_failure;
use super::failure::Failure;
use super::scenario::cost_of_a_move;
use super::{Mismatch, Scenario, Subject, shrink};

/// The bound on one round of shrinking, in units of [`Scenario::cost`]: under a second for a fast
/// subject.
const SHRINKING_WORK: usize = 80_000_000;
/// What even the smallest run counts for, which bounds the runs at 20,000.
const LEAST_COST: usize = 4_000;
/// Starting a subject, and looking at it, costs about as much as this many moves.
const MOVES_TO_START: usize = 4;

/// Compares a subject with the oracle.
///
/// A scenario that holds calls makes exactly those. If the last of them compared nothing, a call of
/// [`Subject::gears`] follows. A scenario of plain moves starts the subject several times, never two
/// at once, and plays the moves:
///
/// 1. one at a time, with the cascade and every tooth compared at each move;
/// 2. in one call of [`Subject::play`];
/// 3. in mixed orders, in which any call can follow any other.
///
/// Equal scenarios get the same calls. Which mixed orders those are may change between releases, so
/// a failure that needs an order comes back as a scenario of calls.
///
/// `Ok` always means that moves were compared. A scenario outside [`Subject::SCOPE`] is cut down or
/// filled up to fit it. If it is of plain moves, it also seeds another that is made for the scope, and
/// so does one of over 4,500 gears. So does any scenario with no moves.
///
/// A panic in the subject is a mismatch, where panics unwind. To keep it from printing, the first
/// call wraps the process's panic hook. All other panics still reach that hook.
///
/// Where a cascade could be over 400 gears long, the subject and the oracle run on another thread,
/// whose stack lets both of them recurse that deep.
///
/// # A subject that hangs or aborts
///
/// Two environment variables help where `check` cannot return:
///
/// - `GEARTRAIN_LOG=FILE` writes each scenario over that file before the subject gets it.
/// - `GEARTRAIN_NO_SHRINK=1` returns the first difference as it is, in case a simpler train hangs.
///
/// # Errors
///
/// The first difference, [shrunk](shrink()) within a fixed amount of work.
pub fn check<S: Subject>(scenario: &Scenario) -> Result<(), Mismatch> {
    let name = ShortName(std::any::type_name::<S>());
    check_as::<S>(
        scenario,
        &name,
        &format_args!("differential::check::<{name}>"),
    )
}

/// A test to paste cannot name a private subject, so `call` is the function that checks it.
pub(crate) fn check_as<S: Subject>(
    given: &Scenario,
    name: &dyn Display,
    call: &dyn Display,
) -> Result<(), Mismatch> {
    let mut scenarios = S::SCOPE.scenarios_from(given);
    let Some(first) = scenarios.find_map(|it| first_failure::<S>(&it, Order::all_for(&it))) else {
        return Ok(());
    };

    // State that outlives a subject, or chance, could make one repeat fail by luck.
    let repeats = |it: &Failure| (0..2).all(|_| failure_of::<S>(&it.scenario).is_some());
    let may_shrink = env::var_os("GEARTRAIN_NO_SHRINK").is_none();
    let smallest = may_shrink.then(|| smallest::<S>(&first)).flatten();
    let mismatch = |it: Failure| Mismatch::new(name, call, &it, it.scenario.clone());
    let mismatch = match smallest.filter(repeats) {
        Some(smallest) => mismatch(smallest),
        None if repeats(&first) => mismatch(first),
        None => mismatch(first).unrepeatable(),
    };
    #[cfg(feature = "quickcheck")]
    super::generate::for_quickcheck::suggest(given, mismatch.scenario());
    Err(mismatch)
}

/// Plays a scenario only in the orders that no release will change.
fn failure_of<S: Subject>(scenario: &Scenario) -> Option<Failure> {
    let orders = Order::all_for(scenario).filter(|it| !matches!(it, Order::Mixed(_)));
    first_failure::<S>(scenario, orders)
}

/// Shrinks a failure to plain moves if those tell its whole story, and otherwise to the calls that
/// matter. Returns `None` if it does not happen again.
fn smallest<S: Subject>(first: &Failure) -> Option<Failure> {
    // Moves shrink far better than calls, so they go first even where calls are wanted in the end.
    let of_moves = |failure: &Failure| failure_of::<S>(&failure.moves()).map(shrunk::<S>);
    let needs_no_order = |failure: &Failure| failure_of::<S>(&failure.plain_calls()).is_some();
    let calls = match of_moves(first) {
        Some(failure) if needs_no_order(&failure) => return Some(failure),
        Some(failure) => failure.calls,
        None => first.calls.clone(),
    };
    let of_calls = shrunk::<S>(failure_of::<S>(&calls)?);
    let is_plain = of_calls.calls == of_calls.plain_calls();
    is_plain
        .then(|| of_moves(&of_calls))
        .flatten()
        .or(Some(of_calls))
}

fn shrunk<S: Subject>(mut failure: Failure) -> Failure {
    let mut work = 0;
    shrink(failure.scenario.clone(), S::SCOPE, |simpler| {
        let start = MOVES_TO_START * cost_of_a_move(simpler.gears.len(), simpler.teeth());
        if work > SHRINKING_WORK {
            return ControlFlow::Break(());
        }
        work += (start + simpler.cost()).max(LEAST_COST);
        ControlFlow::Continue(failure_of::<S>(simpler).map(|it| failure = it).is_some())
    });
    failure
}

/// Displays `my::Pair<alloc::Vec<u8>>` as `Pair<Vec<u8>>`, the way it is written where it is used.
struct ShortName(&'static str);

impl Display for ShortName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = self.0.split_inclusive(['<', '>', ',', ' ', '(', '[', '&']);
        parts.try_for_each(|part| f.write_str(part.rsplit("::").next().unwrap_or(part)))
    }
}
