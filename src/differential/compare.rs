//! The one comparison with the oracle: which calls a subject gets, and what each must return.
//!
//! A scenario is played four times, each from a new start. Two runs look for faults in one method,
//! and two mix the methods in the orders that [`calls`] gives.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::sync::LazyLock;
use std::{env, fs};

use super::calls::{self, Call};
use super::panics::{self, Panic};
use super::reference::{Reference, with_enough_stack};
use super::{Scenario, Subject};
use crate::{Direction, Gear, Move, Score};

/// The first thing that a subject did wrong.
pub(super) struct Difference {
    /// The moves after these play no part in it.
    pub(super) moves_played: usize,
    pub(super) needs_drawn_calls: bool,
    fault: Result<String, Panic>,
}

impl Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fault {
            Ok(wrong_answer) => f.write_str(wrong_answer),
            Err(panic) => panic.fmt(f),
        }
    }
}

pub(super) fn first_difference<S: Subject>(scenario: &Scenario) -> Option<Difference> {
    static LOG: LazyLock<Option<OsString>> = LazyLock::new(|| env::var_os("GEARTRAIN_LOG"));
    if let Some(path) = &*LOG {
        fs::write(path, format!("{scenario}\n")).expect("GEARTRAIN_LOG names a file to write");
    }
    with_enough_stack(scenario, size_of::<S>(), || {
        let mut comparison = Comparison::<S> {
            scenario,
            subject: None,
            moves_played: 0,
            is_in_drawn_calls: false,
        };
        let outcome = panics::caught(|| comparison.all_runs());
        // The subject outlives its panic, so that a lock which it holds is not poisoned.
        let dropped = panics::caught(|| comparison.subject = None);
        let fault = match (outcome, dropped) {
            (Ok(Ok(())), Ok(())) => return None,
            (Ok(Err(wrong_answer)), _) => Ok(wrong_answer),
            (Err(panic), _) | (_, Err(panic)) => Err(panic),
        };
        Some(Difference {
            // A drawn call depends on the next move, so that one plays a part too.
            moves_played: comparison.moves_played + usize::from(comparison.is_in_drawn_calls),
            needs_drawn_calls: comparison.is_in_drawn_calls,
            fault,
        })
    })
}

struct Comparison<'c, S> {
    scenario: &'c Scenario,
    subject: Option<S>,
    moves_played: usize,
    is_in_drawn_calls: bool,
}

impl<S: Subject> Comparison<'_, S> {
    fn all_runs(&mut self) -> Result<(), String> {
        let mut at_the_end = self.one_move_at_a_time()?;
        self.in_one_call(&mut at_the_end)?;
        self.in_order(&calls::fixed(self.scenario))?;
        self.is_in_drawn_calls = true;
        self.in_order(&calls::drawn(self.scenario))
    }

    fn one_move_at_a_time(&mut self) -> Result<Reference, String> {
        let mut reference = Reference::new(self.scenario);
        let subject = start(&mut self.subject, self.scenario);
        same_gears(&subject.gears(), reference.gears())
            .map_err(|how| format!("at the start, {how}"))?;
        for (number, &play) in (1..).zip(&self.scenario.moves) {
            self.moves_played = number;
            same_cascade(subject.cascade(play), &reference.turn(play))
                .map_err(|how| format!("in move {number}, {how}"))?;
            subject.turn(play);
            same_gears(&subject.gears(), reference.gears())
                .map_err(|how| format!("after move {number}, {how}"))?;
        }
        same_scores(subject, &reference)?;
        Ok(reference)
    }

    fn in_one_call(&mut self, at_the_end: &mut Reference) -> Result<(), String> {
        let moves = &self.scenario.moves;
        let subject = start(&mut self.subject, self.scenario);
        // This fills any cache, which `play` must then bring up to date.
        look(subject, &mut Reference::new(self.scenario), moves.last())
            .map_err(|how| format!("at the start, {how}"))?;
        subject.play(moves);
        look(subject, at_the_end, moves.last()).map_err(|how| format!("after `play`, {how}"))
    }

    fn in_order(&mut self, calls: &[Call]) -> Result<(), String> {
        let (moves, mut played) = (&self.scenario.moves, 0);
        let mut reference = Reference::new(self.scenario);
        self.moves_played = 0;
        let subject = start(&mut self.subject, self.scenario);
        for (index, &call) in calls.iter().enumerate() {
            let next = &moves[played..played + call.moves()];
            played += next.len();
            self.moves_played = played;
            next.iter().for_each(|&play| drop(reference.turn(play)));
            let mut outcome = Ok(());
            match call {
                Call::Turn => subject.turn(next[0]),
                Call::Play(_) => subject.play(next),
                Call::Gears => outcome = same_gears(&subject.gears(), reference.gears()),
                Call::Score(score) => outcome = same_score(subject, &reference, score),
                Call::Cascade(play) => outcome = foresees(subject, &mut reference, play),
                // A look asks about the last move and not the next, which a cache could mix up.
                Call::Look => outcome = look(subject, &mut reference, moves[..played].last()),
            }
            outcome.map_err(|how| format!("after {}, {how}", calls::described(&calls[..index])))?;
        }
        Ok(())
    }
}

/// Drops the last subject first, since it may hold a lock that the next one needs.
fn start<'s, S: Subject>(subject: &'s mut Option<S>, scenario: &Scenario) -> &'s mut S {
    *subject = None;
    subject.insert(S::start(&scenario.gears, scenario.mesh))
}

/// Compares all that can be seen without a move: the teeth, the scores and a cascade.
fn look<S: Subject>(
    subject: &S,
    reference: &mut Reference,
    play: Option<&Move>,
) -> Result<(), String> {
    // The teeth come last, since listing them is the likeliest to make a lazy subject catch up.
    let scores = same_scores(subject, reference);
    let cascade = play.map_or(Ok(()), |&play| foresees(subject, reference, play));
    let gears = same_gears(&subject.gears(), reference.gears());
    gears.and(scores).and(cascade)
}

fn foresees(subject: &impl Subject, reference: &mut Reference, play: Move) -> Result<(), String> {
    same_cascade(subject.cascade(play), &reference.cascade(play))
        .map_err(|how| format!("for the move `{play}`, {how}"))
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
    actual: Option<Vec<(usize, Direction)>>,
    expected: &[(usize, Direction)],
) -> Result<(), String> {
    let Some(actual) = actual.filter(|actual| actual != expected) else {
        return Ok(());
    };
    let place = first_unlike(&actual, expected);
    let [actual, expected] = [&actual[..], expected].map(|turns| match turns.get(place) {
        Some(&(index, direction)) => format!("gear {} {direction}", index as u128 + 1),
        None => "no more gears".into(),
    });
    Err(format!(
        "the cascade has {actual} where it should have {expected}"
    ))
}

fn same_scores(subject: &impl Subject, reference: &Reference) -> Result<(), String> {
    same_score(subject, reference, Score::Count)?;
    same_score(subject, reference, Score::Weighted)
}

fn same_score(subject: &impl Subject, reference: &Reference, score: Score) -> Result<(), String> {
    match reference
        .score(score)
        .and_then(|expected| Some((subject.score(score)?, expected)))
    {
        Some((actual, expected)) if actual != expected => Err(format!(
            "Score::{score:?} is {actual} and should be {expected}"
        )),
        _ => Ok(()),
    }
}

fn first_unlike<T: PartialEq>(one: &[T], other: &[T]) -> usize {
    one.iter()
        .zip(other)
        .take_while(|(one, other)| one == other)
        .count()
}
