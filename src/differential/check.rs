//! The framework's entry point. It picks the scenarios that suit a subject, has
//! [`compare`](super::compare) run them, and turns the first difference into a small [`Mismatch`].

use std::env;
use std::fmt::{self, Display};
use std::ops::ControlFlow;

use super::compare::{Difference, first_difference};
use super::generate::{self, Draws};
use super::scenario::cost_of_a_move;
use super::{Mismatch, Scenario, Subject, shrink};

/// The bound on shrinking, in units of [`Scenario::cost`]: under a second for a fast subject.
const SHRINKING_WORK: usize = 40_000_000;
/// What even the smallest run counts for, which bounds the runs at 20,000.
const LEAST_COST: usize = 2_000;
/// Starting a subject four times, and looking at it, costs about as much as this many moves.
const MOVES_TO_START: usize = 4;

/// Compares a subject with the oracle. It starts the subject four times, never two at once, and
/// plays the scenario's moves:
///
/// 1. one at a time, with the cascade and every tooth compared at each move;
/// 2. in one call of [`Subject::play`];
/// 3. in a fixed mix of `turn` and `play`, with `cascade`, `gears` and `score` called in between;
/// 4. in an order that is drawn from the scenario, in which any call can follow any other.
///
/// The same scenario always gives the same calls, so its text is enough to repeat a failure.
///
/// `Ok` always means that moves were compared. A scenario outside [`Subject::SCOPE`] is cut down or
/// filled up to fit it. Such a scenario also seeds others that are made for the scope, and so does
/// one with no moves or with over 4,500 gears. Most of a fuzzer's scenarios seed none.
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
    check_as::<S>(scenario, &name, &format_args!("check::<{name}>"))
}

/// A test to paste cannot name a private subject, so `call` is the function that checks it.
pub(super) fn check_as<S: Subject>(
    given: &Scenario,
    name: &dyn Display,
    call: &dyn Display,
) -> Result<(), Mismatch> {
    let found = S::SCOPE.scenarios_from(given).find_map(|scenario| {
        let difference = first_difference::<S>(&scenario)?;
        Some(Failure::new(&scenario, difference))
    });
    let Some(first) = found else {
        return Ok(());
    };

    // State that outlives a subject, or chance, could make one repeat fail by luck.
    let repeats = |it: &Failure| (0..2).all(|_| first_difference::<S>(&it.scenario).is_some());
    let smallest = match env::var_os("GEARTRAIN_NO_SHRINK") {
        Some(_) => None,
        None => match redrawn::<S>(&first) {
            Some(short) => shrunk::<S>(&short).or(Some(short)),
            None => shrunk::<S>(&first),
        },
    };
    let mismatch = match smallest.filter(repeats) {
        Some(it) => Mismatch::of_subject(name, call, &it.difference, it.scenario),
        None if repeats(&first) => {
            Mismatch::of_subject(name, call, &first.difference, first.scenario)
        }
        None => Mismatch::of_subject(name, call, &first.difference, first.scenario).unrepeatable(),
    };
    #[cfg(feature = "quickcheck")]
    generate::for_quickcheck::suggest(given, mismatch.scenario());
    Err(mismatch)
}

/// A scenario that ends with the move at which its difference showed.
struct Failure {
    scenario: Scenario,
    difference: Difference,
}

impl Failure {
    fn new(scenario: &Scenario, difference: Difference) -> Self {
        let mut scenario = scenario.clone();
        scenario.moves.truncate(difference.moves_played);
        Self {
            scenario,
            difference,
        }
    }
}

/// Any change to a scenario draws its calls anew, so small steps of shrinking would lose a fault that
/// needs a rare order. This looks for that order on many tiny scenarios, the shortest first.
fn redrawn<S: Subject>(first: &Failure) -> Option<Failure> {
    const TRIES_A_LENGTH: usize = 300;

    let draws = &mut Draws::seeded_by(std::iter::empty());
    let lengths = (1..first.scenario.moves.len()).filter(|_| first.difference.needs_drawn_calls);
    let lengths = lengths.flat_map(|length| std::iter::repeat_n(length, TRIES_A_LENGTH));
    let mut work = 0;
    let tiny = lengths.map(|length| S::SCOPE.fitted(&generate::tiny(draws, length)));
    let mut affordable = tiny.take_while(|scenario| {
        work += work_of(scenario);
        work <= SHRINKING_WORK
    });
    affordable.find_map(|scenario| Some(Failure::new(&scenario, first_difference::<S>(&scenario)?)))
}

fn work_of(scenario: &Scenario) -> usize {
    let start = MOVES_TO_START * cost_of_a_move(scenario.gears.len(), scenario.teeth());
    (start + scenario.cost()).max(LEAST_COST)
}

/// Returns `None` if nothing simpler fails.
fn shrunk<S: Subject>(first: &Failure) -> Option<Failure> {
    let (mut work, mut last_difference) = (0, None);
    let smallest = shrink(first.scenario.clone(), S::SCOPE, |simpler| {
        if work > SHRINKING_WORK {
            return ControlFlow::Break(());
        }
        work += work_of(simpler);
        let difference = first_difference::<S>(simpler);
        ControlFlow::Continue(difference.map(|it| last_difference = Some(it)).is_some())
    });
    Some(Failure::new(&smallest, last_difference?))
}

/// Displays `my::Pair<alloc::Vec<u8>>` as `Pair<Vec<u8>>`, the way it is written where it is used.
struct ShortName(&'static str);

impl Display for ShortName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = self.0.split_inclusive(['<', '>', ',', ' ', '(', '[', '&']);
        parts.try_for_each(|part| f.write_str(part.rsplit("::").next().unwrap_or(part)))
    }
}
