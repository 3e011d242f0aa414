//! A [`Failure`] is the first thing that a subject did wrong, and the calls that led to it.

use std::fmt::{self, Display};

use super::Scenario;
use super::calls::{Call, Order};
use super::notation::calls_as_text;
use super::panics::Panic;

pub(super) enum Fault {
    /// This says how an answer differs from the oracle's.
    Answer(String),
    Panic(Panic),
}

pub(super) struct Failure {
    /// The scenario to print: the moves if a plain order failed, and otherwise the calls.
    pub(super) scenario: Scenario,
    /// Every call that the subject got since its start, up to the one that went wrong.
    pub(super) calls: Scenario,
    order: Order,
    fault: Fault,
}

impl Failure {
    pub(super) fn new(given: &Scenario, order: Order, calls: &[Call], fault: Fault) -> Self {
        let calls = given.with_steps(super::calls::steps(calls, &given.moves));
        let mut scenario = calls.clone();
        if order == Order::OneByOne {
            scenario = moves_of(&calls);
        } else if order == Order::AtOnce {
            scenario = given.clone();
        }
        Self {
            scenario,
            calls,
            order,
            fault,
        }
    }

    /// The moves of its calls, as a scenario of plain moves.
    pub(super) fn moves(&self) -> Scenario {
        match self.scenario.calls {
            Some(_) => moves_of(&self.calls),
            None => self.scenario.clone(),
        }
    }

    /// Its calls without the questions that come before the last call.
    pub(super) fn plain_calls(&self) -> Scenario {
        let (last, steps) = (self.calls.steps().count(), (1..).zip(self.calls.steps()));
        let kept = steps.filter(|(number, (call, _))| !call.reads() || *number == last);
        self.calls.with_steps(kept.map(|(_, step)| step))
    }
}

/// A cascade that is asked about last counts as a move, since plain moves ask about each of theirs.
fn moves_of(calls: &Scenario) -> Scenario {
    let mut plain = calls.clone();
    if let Some(Call::Cascade(play)) = plain.calls.take().and_then(|mut calls| calls.pop()) {
        plain.moves.push(play);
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
        let (steps, played): (Vec<_>, _) = (self.calls.steps().collect(), self.calls.moves.len());
        let Some(((last, _), earlier)) = steps.split_last() else {
            return f.write_str(how);
        };
        let has_moved = earlier.iter().any(|(call, _)| !call.reads());
        match (self.order, last) {
            (Order::OneByOne, Call::Cascade(_)) => write!(f, "in move {}, ", played + 1),
            (Order::OneByOne, Call::Score(_)) => Ok(()),
            (Order::OneByOne, _) if has_moved => write!(f, "after move {played}, "),
            (Order::AtOnce, _) if has_moved => write!(f, "after `play`, "),
            (Order::OneByOne | Order::AtOnce, _) => write!(f, "at the start, "),
            (Order::Given | Order::Mixed(_), _) => match calls_as_text(&steps) {
                text if text.len() > MOST_CHARS => write!(f, "in the last of these calls, "),
                text => write!(f, "in the last call of `{}`, ", text.trim_start()),
            },
        }?;
        match (self.order, last) {
            (Order::AtOnce, Call::Cascade(play)) => write!(f, "for the move `{play}`, {how}"),
            _ => f.write_str(how),
        }
    }
}
