//! The framework's entry point. It picks the scenarios that suit a subject, has
//! [`compare`](super::compare) run them, and has [`narrow`](super::narrow) make a failure small.

use std::fmt::{self, Display};

use super::compare::failure_in_any_order;
use super::failure::Failure;
use super::generate;
use super::narrow::narrowed;
use super::{Mismatch, Scenario, Subject};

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
/// filled up to fit it. It also seeds another that is made for the scope, unless it is a list of calls
/// with at most 16 gears and 32 moves. So does any scenario with no moves. One whose cascades run for
/// thousands of gears is followed by one in which they cross the whole train.
///
/// A panic in the subject is a mismatch, where panics unwind. To keep it from printing, the first
/// call wraps the process's panic hook. All other panics still reach that hook.
///
/// The subject always runs on the caller's thread, so it may be set up through a `thread_local!`. For
/// over 400 gears that thread switches to a stack on which the subject can recurse once for each gear.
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
/// The first difference, [shrunk](super::shrink()) within a fixed amount of work.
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
    let Some(first) = first_failure::<S>(given) else {
        return Ok(());
    };
    let (failure, repeats) = narrowed::<S>(first);
    let mismatch = Mismatch::new(name, call, &failure, failure.replay.clone());
    #[cfg(feature = "quickcheck")]
    generate::for_quickcheck::suggest(given, mismatch.scenario());
    Err(mismatch.with_warning(repeats.warning()))
}

/// Compares the scenario, or the nearest one in scope, and then another if that was not enough.
fn first_failure<S: Subject>(given: &Scenario) -> Option<Failure> {
    let is_in_scope = S::SCOPE.holds(given);
    let failure = if is_in_scope {
        failure_in_any_order::<S>(given)
    } else {
        failure_in_any_order::<S>(&S::SCOPE.fitted(given))
    };
    if failure.is_some() {
        return failure;
    }

    // Fitting keeps few moves and breaks up cascades. That loses little of a fuzzer's literal input,
    // and those are too many to seed another each.
    let is_literal = generate::could_be_literal(given);
    let another = if given.moves.is_empty() || !(is_in_scope || is_literal) {
        generate::for_check(S::SCOPE, &mut given.draws())
    } else {
        generate::with_whole_cascades(given)?
    };
    failure_in_any_order::<S>(&another)
}

/// Displays `my::Pair<alloc::Vec<u8>>` as `Pair<Vec<u8>>`, the way it is written where it is used.
struct ShortName(&'static str);

impl Display for ShortName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = self.0.split_inclusive(['<', '>', ',', ' ', '(', '[', '&']);
        parts.try_for_each(|part| f.write_str(part.rsplit("::").next().unwrap_or(part)))
    }
}
