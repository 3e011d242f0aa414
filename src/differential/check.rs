//! The framework's entry point. It picks the scenarios that suit a subject, has
//! [`compare`](super::compare) run them, and has [`narrow`](super::narrow) make a failure small.

use std::fmt::{self, Display};

use super::compare::failure_in_any_order;
use super::failure::Failure;
use super::generate;
use super::narrow::{Erased, narrowed};
use super::{Mismatch, Scenario, Subject};

/// Compares a subject with the oracle on a scenario, and shrinks any difference to a short test.
///
/// # What it runs
///
/// A scenario that lists calls makes exactly those. If the last of them compares nothing, a call of
/// [`Subject::gears`] follows.
///
/// A scenario that lists only moves does not say which methods play them, and a fault can lie in any. So
/// the subject is started several times, never two at once, and gets the moves:
///
/// 1. one at a time, with the cascade and every tooth compared at each move;
/// 2. in one call of [`Subject::play`];
/// 3. in mixed orders, in which any call can follow any other.
///
/// Equal scenarios get the same calls. The mixed orders may change between releases, so a failure that
/// needs one comes back as a list of calls.
///
/// # What it runs beyond the scenario
///
/// quickcheck and the fuzzer make scenarios without knowing your subject. `check` adapts to it, so that no
/// case is wasted and `Ok` always means that moves were compared.
///
/// | If the scenario | Then `check` | Because |
/// |---|---|---|
/// | Is outside [`Subject::SCOPE`] | Cuts it down or fills it up to fit | The subject must get nothing else |
/// | Had its train changed to fit | Also runs one that is generated for the scope | Fitting loses long cascades and most of the moves |
/// | Has no moves | Also runs one that is generated for the scope | It would test only `start` |
/// | Has cascades of thousands of gears | Also runs its first two moves on a train that turns as a whole | Generated cascades stop at 4,502 gears |
///
/// The scenario seeds the added one, so a result can be repeated. A short list of calls, with up to 16
/// gears and 32 moves, is only fitted: a fuzzer sends too many of those to add one to each.
///
/// # Panics in the subject
///
/// A panic is a mismatch, where panics unwind. To keep it from printing, the first call of `check` wraps
/// the process's panic hook. All other panics still reach that hook.
///
/// # Threads and recursion
///
/// The subject runs on the caller's thread, so it may be set up through a `thread_local!`. It may recurse
/// once for each gear. For over 25 gears the thread switches to a stack of 32 KB a gear, plus 8 MB or
/// `RUST_MIN_STACK`, whichever is more.
///
/// Under a sanitizer or Miri the stack is not switched, and any train that could turn over 4,502 gears at
/// once has its cascades cut to that length.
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
/// The first difference, [shrunk](super::shrink()) within a fixed amount of work. The message says so if
/// shrinking was cut short.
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
    let (failure, warnings) = narrowed(Erased::of::<S>(), first);
    let mismatch = Mismatch::new(name, call, &failure, failure.replay.clone());
    #[cfg(feature = "quickcheck")]
    generate::for_quickcheck::suggest(given, mismatch.scenario());
    Err(mismatch.with_warnings(&warnings))
}

/// Compares the scenario, or the nearest one in scope, and then another if that was not enough.
fn first_failure<S: Subject>(given: &Scenario) -> Option<Failure> {
    let is_in_scope = S::SCOPE.holds_train_of(given);
    let failure = if is_in_scope {
        failure_in_any_order::<S>(given)
    } else {
        failure_in_any_order::<S>(&S::SCOPE.with_fitted_train(given))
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
