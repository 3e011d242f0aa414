//! The one comparison with the oracle: it makes each call, and says what that must return.

use std::ffi::OsString;
use std::sync::LazyLock;
use std::{env, fs};

use super::calls::{self, Call, Order, Step};
use super::failure::{Failure, Fault};
use super::panics;
use super::reference::{Reference, with_enough_stack};
use super::{Scenario, Subject};
use crate::{Direction, Gear, Score};

/// Plays the scenario in each order, from a new start, until the subject does something wrong.
pub(super) fn first_failure<S: Subject>(
    scenario: &Scenario,
    mut orders: impl Iterator<Item = Order> + Send,
) -> Option<Failure> {
    static LOG: LazyLock<Option<OsString>> = LazyLock::new(|| env::var_os("GEARTRAIN_LOG"));
    if let Some(path) = &*LOG {
        fs::write(path, format!("{scenario}\n")).expect("GEARTRAIN_LOG names a file to write");
    }
    with_enough_stack(scenario, size_of::<S>(), || {
        orders.find_map(|it| run::<S>(scenario, it))
    })
}

fn run<S: Subject>(scenario: &Scenario, order: Order) -> Option<Failure> {
    let (mut calls, mut made, mut subject) = (order.calls(scenario), 0, None);
    let outcome = panics::caught(|| {
        let subject = subject.insert(S::start(&scenario.gears, scenario.mesh));
        let (mut reference, mut has_compared) = (Reference::new(scenario), false);
        for step in calls::steps(&calls, &scenario.moves) {
            made += 1;
            has_compared = compare(subject, &mut reference, step)
                .transpose()?
                .is_some();
        }
        if !has_compared && order == Order::Given {
            calls.push(Call::Gears);
            made += 1;
            same_gears(&subject.gears(), reference.gears())?;
        }
        Ok(())
    });
    // The subject outlives its panic, so that a lock which it holds is not poisoned.
    let dropped = panics::caught(|| drop(subject));
    let fault = match (outcome, dropped) {
        (Ok(Ok(())), Ok(())) => return None,
        (Ok(Err(how)), _) => Fault::Answer(how),
        (Err(panic), _) | (_, Err(panic)) => Fault::Panic(panic),
    };
    Some(Failure::new(scenario, order, &calls[..made], fault))
}

/// Gives the subject and the oracle the same call. Returns `None` if it has no answer to compare.
fn compare<S: Subject>(
    subject: &mut S,
    reference: &mut Reference,
    (call, moves): Step<'_>,
) -> Option<Result<(), String>> {
    match call {
        Call::Turn => subject.turn(moves[0]),
        Call::Play(_) => subject.play(moves),
        Call::Gears => return Some(same_gears(&subject.gears(), reference.gears())),
        Call::Cascade(play) => {
            return Some(same_cascade(
                &subject.cascade(play)?,
                reference.cascade(play),
            ));
        }
        Call::Score(Score::Weighted) if reference.gears().len() > Score::MAX_WEIGHTED_GEARS => {}
        Call::Score(score) => {
            return Some(same_score(
                score,
                subject.score(score)?,
                reference.score(score),
            ));
        }
    }
    moves.iter().for_each(|&play| reference.turn(play));
    None
}

fn same_gears(actual: &[Gear], expected: &[Gear]) -> Result<(), String> {
    // This has no branch for each gear, since libFuzzer hooks every comparison.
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

fn same_cascade(
    actual: &[(usize, Direction)],
    expected: &[(usize, Direction)],
) -> Result<(), String> {
    if actual == expected {
        return Ok(());
    }
    let place = first_unlike(actual, expected);
    let [actual, expected] = [actual, expected].map(|turns| match turns.get(place) {
        Some(&(index, direction)) => format!("gear {} {direction}", index as u128 + 1),
        None => "no more gears".into(),
    });
    Err(format!(
        "the cascade has {actual} where it should have {expected}"
    ))
}

fn same_score(score: Score, actual: u128, expected: u128) -> Result<(), String> {
    match actual == expected {
        true => Ok(()),
        false => Err(format!(
            "Score::{score:?} is {actual} and should be {expected}"
        )),
    }
}

fn first_unlike<T: PartialEq>(one: &[T], other: &[T]) -> usize {
    one.iter()
        .zip(other)
        .take_while(|(one, other)| one == other)
        .count()
}
