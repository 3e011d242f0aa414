//! A [`Failure`] is the first thing that a subject did wrong, and the calls that led to it.

use std::fmt::{self, Display};

use super::Scenario;
use super::calls::{self, Call};
use super::notation;
use super::order::Order;
use super::panics::Panic;

pub(super) enum Fault {
    /// This says how an answer differs from the oracle's.
    Answer(String),
    Panic(Panic),
}

pub(super) struct Failure {
    /// Every call that the subject got since its start, up to the one that went wrong.
    pub(super) history: Scenario,
    /// The scenario for a test. It is plain moves if a plain order failed, and otherwise the history.
    pub(super) replay: Scenario,
    /// The order that the calls followed, unless they were the scenario's own.
    order: Option<Order>,
    fault: Fault,
}

impl Failure {
    pub(super) fn new(given: &Scenario, order: Option<Order>, made: &[Call], fault: Fault) -> Self {
        let history = given.with_calls(calls::with_moves(made, &given.moves));
        let replay = match order {
            Some(Order::OneByOne) => as_plain_moves(&history),
            Some(Order::AtOnce) => given.clone(),
            _ => history.clone(),
        };
        Self {
            history,
            replay,
            order,
            fault,
        }
    }

    /// The replay as plain moves, which may fail too.
    pub(super) fn plain_moves(&self) -> Scenario {
        as_plain_moves(&self.replay)
    }

    /// The history with the teeth asked for in place of its last score, if that is what went wrong.
    pub(super) fn ending_with_gears(&self) -> Option<Scenario> {
        let mut scenario = self.history.clone();
        let last = scenario.calls.as_mut()?.last_mut()?;
        matches!(std::mem::replace(last, Call::Gears), Call::Score(_)).then_some(scenario)
    }

    /// The history with no question before its last call, which may fail too.
    pub(super) fn without_early_questions(&self) -> Scenario {
        let mut calls: Vec<_> = self.history.each_call().collect();
        let last = calls.pop();
        calls.retain(|(call, _)| !call.is_question());
        self.history.with_calls(calls.into_iter().chain(last))
    }
}

/// A cascade that is asked about last becomes a move, since plain moves ask about each of theirs.
fn as_plain_moves(scenario: &Scenario) -> Scenario {
    let mut plain = scenario.clone();
    let calls = plain.calls.take().unwrap_or_default();
    if let Some(&Call::Cascade(mv)) = calls.last() {
        plain.moves.push(mv);
    }
    plain
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A longer list of calls is left to the test that follows the message.
        const MOST_CHARS: usize = 200;

        let how = match &self.fault {
            Fault::Answer(how) => how,
            Fault::Panic(panic) => return panic.fmt(f),
        };
        let calls: Vec<_> = self.history.each_call().collect();
        let Some(((last, _), earlier)) = calls.split_last() else {
            return f.write_str(how);
        };
        let played = self.history.moves.len();
        let has_moved = earlier.iter().any(|(call, _)| !call.is_question());
        match (self.order, last) {
            (Some(Order::OneByOne), Call::Cascade(_)) => write!(f, "in move {}, ", played + 1),
            (Some(Order::OneByOne), Call::Score(_)) => Ok(()),
            (Some(Order::OneByOne), _) if has_moved => write!(f, "after move {played}, "),
            (Some(Order::AtOnce), _) if has_moved => write!(f, "after `play`, "),
            (Some(Order::OneByOne | Order::AtOnce), _) => write!(f, "at the start, "),
            _ => match notation::list(&calls) {
                text if text.len() > MOST_CHARS => write!(f, "in the last of these calls, "),
                text => write!(f, "in the last call of `{}`, ", text.trim_start()),
            },
        }?;
        match (self.order, last) {
            (Some(Order::AtOnce), Call::Cascade(mv)) => write!(f, "for the move `{mv}`, {how}"),
            _ => f.write_str(how),
        }
    }
}
