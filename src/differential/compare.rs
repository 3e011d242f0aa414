//! The one comparison with the oracle: it makes each call, and says what that must return.

use std::ffi::OsString;
use std::iter::repeat_n;
use std::sync::LazyLock;
use std::{env, fs};

use super::calls::Call;
use super::failure::{Failure, Fault};
use super::order::Order;
use super::reference::Reference;
use super::stack::with_enough_stack;
use super::{Scenario, Subject, panics};
use crate::{Direction, Gear, Score};

/// Mixed orders of plain moves stop here, since the plain orders take counters to their limits.
const MOST_MIXED_MOVES: usize = 300;

/// Makes a scenario's own calls, or else plays its moves in the plain orders and in some mixed ones.
pub(super) fn failure_in_any_order<S: Subject>(scenario: &Scenario) -> Option<Failure> {
    // A scenario of few moves and few gears can afford more orders.
    let mixed_orders = match scenario.moves.len() + scenario.gears.len() / 100 {
        ..=4 => 6,
        5..=50 => 2,
        _ => 1,
    };
    failure_in_orders::<S>(scenario, mixed_orders)
}

/// Leaves out the mixed orders, which a later release may change. So a test of this failure will last.
pub(super) fn lasting_failure<S: Subject>(scenario: &Scenario) -> Option<Failure> {
    failure_in_orders::<S>(scenario, 0)
}

/// Every run of a subject starts here, so this is where its limit on moves is kept.
fn failure_in_orders<S: Subject>(scenario: &Scenario, mixed_orders: usize) -> Option<Failure> {
    let scenario = S::SCOPE.with_fitted_moves(scenario);
    with_enough_stack(&scenario, size_of::<S>(), |scenario| {
        log(scenario);
        if let Some(calls) = &scenario.calls {
            return run::<S>(scenario, calls, None);
        }
        let draws = &mut scenario.draws();
        let mixed = repeat_n(Order::Mixed, mixed_orders);
        let most_mixed = MOST_MIXED_MOVES.max(S::SCOPE.moves.0);
        Order::PLAIN.into_iter().chain(mixed).find_map(|order| {
            let mut moves = &scenario.moves[..];
            if order == Order::Mixed {
                moves = &moves[..moves.len().min(most_mixed)];
            }
            let calls = order.calls(scenario.gears.len(), moves, draws);
            run::<S>(scenario, &calls, Some(order))
        })
    })
}

fn log(scenario: &Scenario) {
    static LOG: LazyLock<Option<OsString>> = LazyLock::new(|| env::var_os("GEARTRAIN_LOG"));
    if let Some(path) = &*LOG {
        fs::write(path, format!("{scenario}\n")).expect("GEARTRAIN_LOG names a file to write");
    }
}

/// Starts a subject and makes the calls. They follow the `order`, unless they are the scenario's own.
fn run<S: Subject>(scenario: &Scenario, calls: &[Call], order: Option<Order>) -> Option<Failure> {
    let mut subject = None;
    let mut made = 0;
    let outcome = panics::with_panic_caught(|| {
        let subject = subject.insert(S::start(&scenario.gears, scenario.mesh));
        let mut reference = Reference::new(scenario);
        // The oracle catches up only when there is a question, so that it gets a long run of moves whole.
        let mut unplayed = 0..0;
        let mut has_compared = false;
        for &call in calls {
            made += 1;
            has_compared = false;
            let moves = &scenario.moves[unplayed.end..][..call.moves()];
            unplayed.end += moves.len();
            match call {
                Call::Turn => subject.turn(moves[0]),
                Call::Play(_) => subject.play(moves),
                question => {
                    reference.play(&scenario.moves[unplayed.clone()]);
                    unplayed.start = unplayed.end;
                    has_compared = ask(subject, &mut reference, question)?;
                }
            }
        }
        if !has_compared && order.is_none() {
            made += 1;
            reference.play(&scenario.moves[unplayed]);
            ask(subject, &mut reference, Call::Gears)?;
        }
        Ok(())
    });
    // The subject outlives its panic, so that a lock which it holds is not poisoned.
    let dropped = panics::with_panic_caught(|| drop(subject));
    let fault = match (outcome, dropped) {
        (Ok(Ok(())), Ok(())) => return None,
        (Ok(Err(how)), _) => Fault::Answer(how),
        (Err(panic), _) | (_, Err(panic)) => Fault::Panic(panic),
    };
    let calls = [calls, &[Call::Gears]].concat();
    Some(Failure::new(scenario, order, &calls[..made], fault))
}

/// Asks the subject and the oracle the same question, and tells whether the subject had an answer.
fn ask<S: Subject>(subject: &S, reference: &mut Reference, question: Call) -> Result<bool, String> {
    match question {
        Call::Turn | Call::Play(_) => {}
        Call::Gears => {
            same_gears(&subject.gears(), reference.gears())?;
            return Ok(true);
        }
        Call::Cascade(mv) => {
            if let Some(actual) = subject.cascade(mv) {
                same_cascade(&actual, reference.cascade(mv))?;
                return Ok(true);
            }
        }
        Call::Score(Score::Weighted) if reference.gears().len() > Score::MAX_WEIGHTED_GEARS => {}
        Call::Score(score) => {
            if let Some(actual) = subject.score(score) {
                same_score(score, actual, reference.score(score))?;
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn same_gears(actual: &[Gear], expected: &[Gear]) -> Result<(), String> {
    // This has no branch for each gear, since libFuzzer hooks every comparison.
    let pairs = actual.iter().zip(expected);
    let differences = pairs.fold(0, |differences, (one, other)| {
        differences | (one.bits ^ other.bits) | (one.teeth ^ other.teeth) as u64
    });
    let count = actual.len();
    let right_count = expected.len();
    if count != right_count {
        Err(format!(
            "it has {count} gears and should have {right_count}"
        ))
    } else if differences != 0 {
        let index = first_difference(actual, expected);
        let gear = actual[index];
        let right = expected[index];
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
    let place = first_difference(actual, expected);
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

fn first_difference<T: PartialEq>(one: &[T], other: &[T]) -> usize {
    one.iter()
        .zip(other)
        .take_while(|(one, other)| one == other)
        .count()
}
