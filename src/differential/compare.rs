//! The one comparison with the oracle.

use std::fmt::{self, Display};
use std::ops::ControlFlow;

use super::mismatch::abridged;
use super::{Mismatch, Scenario, Scope, Subject, panics, shrink};
use crate::{Direction, Gear, Pole, Score, oracle};

/// The bound on shrinking, in units of [`Scenario::cost`]: under a second for a fast subject.
const SHRINKING_WORK: usize = 100_000_000;
/// What even the smallest run counts for, which bounds the runs at 20,000.
const LEAST_COST: usize = 5_000;

/// Compares a subject with the oracle: every tooth and the cascade after every move, then both
/// scores, then the result of playing all the moves in one call.
///
/// A scenario outside [`Subject::SCOPE`] is cut down to it, or passed over if it has too few gears
/// or teeth.
///
/// A panic in the subject is a mismatch, where panics unwind. To keep it from printing, the first
/// call wraps the process's panic hook. All other panics still reach that hook.
///
/// # Errors
///
/// The first difference, [shrunk](shrink()) within a fixed amount of work.
pub fn check<S: Subject>(scenario: &Scenario) -> Result<(), Mismatch> {
    let Some(scenario) = S::SCOPE.fit(scenario) else {
        return Ok(());
    };
    let name = ShortName(std::any::type_name::<S>());
    check_as::<S>(&scenario, S::SCOPE, &name, &format_args!("check::<{name}>"))
}

/// A test to paste cannot name a private subject, so `call` is the function that checks it.
pub(super) fn check_as<S: Subject>(
    scenario: &Scenario,
    scope: Scope,
    name: &dyn Display,
    call: &dyn Display,
) -> Result<(), Mismatch> {
    let differs = |scenario: &Scenario| panics::caught(|| compare::<S>(scenario)).flatten().err();
    let Some(mut difference) = differs(scenario) else {
        return Ok(());
    };
    let mut work = 0;
    let smallest = shrink(scenario.clone(), scope, |simpler| {
        if work > SHRINKING_WORK {
            return ControlFlow::Break(());
        }
        work += simpler.cost().max(LEAST_COST);
        ControlFlow::Continue(differs(simpler).map(|found| difference = found).is_some())
    });
    Err(Mismatch::of_subject(
        name,
        call,
        &abridged(&difference),
        smallest,
    ))
}

fn compare<S: Subject>(Scenario { gears, mesh, moves }: &Scenario) -> Result<(), String> {
    let mut poles: Vec<Pole> = gears.iter().flat_map(|gear| gear.poles()).collect();
    let mut poles: Vec<&mut [Pole]> = poles.chunks_mut(gears[0].teeth).collect();
    let mut expected = gears.clone();

    let mut subject = S::start(gears, *mesh);
    same_gears(&subject.gears(), &expected).map_err(|how| format!("at the start, {how}"))?;
    for (number, &play) in (1_u64..).zip(moves) {
        let turned = oracle::turn(&mut poles, *mesh, play);
        for &(index, _) in &turned {
            let push = |bits: u64, &pole: &Pole| (bits << 1) | u64::from(pole == Pole::South);
            expected[index].bits = poles[index].iter().rfold(0, push);
        }
        if let Some(cascade) = subject.cascade(play).filter(|cascade| *cascade != turned) {
            return Err(format!(
                "in move {number}, {}",
                other_cascade(&cascade, &turned)
            ));
        }
        subject.turn(play);
        same_gears(&subject.gears(), &expected)
            .map_err(|how| format!("after move {number}, {how}"))?;
    }

    let south = || (0..).zip(&poles).filter(|(_, gear)| gear[0] == Pole::South);
    same_score(&subject, Score::Count, south().count() as u128)?;
    if gears.len() <= Score::MAX_WEIGHTED_GEARS {
        let weights = south().map(|(index, _)| 2_u128.pow(index));
        same_score(&subject, Score::Weighted, weights.sum())?;
    }

    let mut subject = S::start(gears, *mesh);
    subject.play(moves);
    same_gears(&subject.gears(), &expected).map_err(|how| format!("after `play`, {how}"))
}

fn same_gears(actual: &[Gear], expected: &[Gear]) -> Result<(), String> {
    // With no branch for each gear, since libFuzzer hooks every comparison.
    let pairs = actual.iter().zip(expected);
    let unlike = pairs.fold(0, |unlike, (one, other)| {
        unlike | (one.bits ^ other.bits) | (one.teeth ^ other.teeth) as u64
    });
    let (count, right_count) = (actual.len(), expected.len());
    if count != right_count {
        Err(format!(
            "it has {count} gears and should have {right_count}"
        ))
    } else if unlike != 0 {
        let index = first_unlike(actual, expected);
        let (gear, right) = (actual[index], expected[index]);
        Err(format!(
            "gear {} is {gear} and should be {right}",
            index + 1
        ))
    } else {
        Ok(())
    }
}

fn other_cascade(actual: &[(usize, Direction)], expected: &[(usize, Direction)]) -> String {
    let place = first_unlike(actual, expected);
    let [actual, expected] = [actual, expected].map(|turns| match turns.get(place) {
        Some(&(index, direction)) => format!("gear {} {direction}", index as u128 + 1),
        None => "no more gears".into(),
    });
    format!("the cascade has {actual} where it should have {expected}")
}

fn same_score(subject: &impl Subject, score: Score, expected: u128) -> Result<(), String> {
    match subject.score(score).filter(|&actual| actual != expected) {
        Some(actual) => Err(format!(
            "Score::{score:?} is {actual} and should be {expected}"
        )),
        None => Ok(()),
    }
}

fn first_unlike<T: PartialEq>(one: &[T], other: &[T]) -> usize {
    one.iter()
        .zip(other)
        .take_while(|(one, other)| one == other)
        .count()
}

/// Displays `my::Pair<alloc::Vec<u8>>` as `Pair<Vec<u8>>`, the way it is written where it is used.
struct ShortName(&'static str);

impl Display for ShortName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = self.0.split_inclusive(['<', '>', ',', ' ', '(', '[', '&']);
        parts.try_for_each(|part| f.write_str(part.rsplit("::").next().unwrap_or(part)))
    }
}
