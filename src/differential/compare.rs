//! The one comparison with the oracle: which calls a subject gets, and what each must return.
//!
//! A scenario holds only moves. It is played in three fixed ways, each from a new start, so that
//! faults in one method and faults between two methods both show.

use std::fmt::{self, Display};

use super::panics::{self, Panic};
use super::reference::{Reference, with_enough_stack};
use super::{Scenario, Subject};
use crate::{Direction, Gear, Move};

/// The first thing that a subject did wrong.
pub(super) struct Difference {
    /// The moves after these play no part in it.
    pub(super) moves_played: usize,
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

#[derive(Clone, Copy)]
enum Call {
    Turn,
    /// A call of `play` with this many moves.
    Play(usize),
    /// A call of each method that changes nothing.
    Look,
}

/// The calls of the third run, which repeat. Some are followed by no look, since a look could make
/// a lazy subject catch up.
#[rustfmt::skip]
const MIX: &[Call] = {
    use Call::{Look, Play, Turn};
    &[
        Play(1), Look, Turn, Look, Play(2), Look, Play(0), Look, Play(1), Look,
        Turn, Play(1), Turn, Look, Turn, Turn, Look, Play(3), Play(2), Look,
        Turn, Play(9), Look, Turn, Look, Play(70), Look, Turn, Look,
    ]
};
/// The first two runs already take counters to their limits, so the mix stops after this many.
const MOST_MIXED_MOVES: usize = 300;

pub(super) fn first_difference<S: Subject>(scenario: &Scenario) -> Option<Difference> {
    with_enough_stack(scenario, size_of::<S>(), || {
        let mut comparison = Comparison::<S> {
            scenario,
            subject: None,
            moves_played: 0,
        };
        let outcome = panics::caught(|| comparison.all_three_runs());
        // The subject outlives its panic, so that a lock which it holds is not poisoned.
        let dropped = panics::caught(|| comparison.subject = None);
        let fault = match (outcome, dropped) {
            (Ok(Ok(())), Ok(())) => return None,
            (Ok(Err(wrong_answer)), _) => Ok(wrong_answer),
            (Err(panic), _) | (_, Err(panic)) => Err(panic),
        };
        Some(Difference {
            moves_played: comparison.moves_played,
            fault,
        })
    })
}

struct Comparison<'c, S> {
    scenario: &'c Scenario,
    subject: Option<S>,
    moves_played: usize,
}

impl<S: Subject> Comparison<'_, S> {
    fn all_three_runs(&mut self) -> Result<(), String> {
        let mut at_the_end = self.one_move_at_a_time()?;
        self.in_one_call(&mut at_the_end)?;
        self.in_mixed_calls()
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

    fn in_mixed_calls(&mut self) -> Result<(), String> {
        let moves = &self.scenario.moves[..self.scenario.moves.len().min(MOST_MIXED_MOVES)];
        let mut reference = Reference::new(self.scenario);
        let subject = start(&mut self.subject, self.scenario);
        self.moves_played = 0;
        for (index, &call) in MIX.iter().cycle().enumerate() {
            let (played, rest) = moves.split_at(self.moves_played);
            match call {
                Call::Look => {
                    // It asks about the last move and not the next, which a cache could mix up.
                    look(subject, &mut reference, played.last())
                        .map_err(|how| format!("after {}, {how}", calls(index, played.len())))?;
                    if rest.is_empty() {
                        break;
                    }
                }
                Call::Turn | Call::Play(_) if rest.is_empty() => {}
                Call::Turn => {
                    self.moves_played += 1;
                    subject.turn(rest[0]);
                    reference.turn(rest[0]);
                }
                Call::Play(count) => {
                    let next = &rest[..count.min(rest.len())];
                    self.moves_played += next.len();
                    subject.play(next);
                    next.iter().for_each(|&play| drop(reference.turn(play)));
                }
            }
        }
        Ok(())
    }
}

/// Drops the last subject first, since it may hold a lock that the next one needs.
fn start<'s, S: Subject>(subject: &'s mut Option<S>, scenario: &Scenario) -> &'s mut S {
    *subject = None;
    subject.insert(S::start(&scenario.gears, scenario.mesh))
}

/// Lists the last few calls that moved the train, among the first `count` of the mix.
fn calls(count: usize, moves: usize) -> String {
    let (mut played, mut named) = (0, Vec::new());
    for &call in MIX.iter().cycle().take(count) {
        let first = played + 1;
        let (method, length) = match call {
            Call::Turn if played < moves => ("turn", 1),
            Call::Play(length) if played < moves => ("play", length.min(moves - played)),
            _ => continue,
        };
        played += length;
        named.push(match length {
            0 => format!("`{method}` of no move"),
            1 => format!("`{method}` of move {first}"),
            _ => format!("`{method}` of moves {first} to {played}"),
        });
    }
    named[named.len().saturating_sub(3)..].join(", then ")
}

/// Compares all that can be seen without a move: the teeth, the scores and a cascade.
fn look<S: Subject>(
    subject: &S,
    reference: &mut Reference,
    play: Option<&Move>,
) -> Result<(), String> {
    // The teeth come last, since listing them is the likeliest to make a lazy subject catch up.
    let scores = same_scores(subject, reference);
    let cascade = play.map_or(Ok(()), |&play| {
        same_cascade(subject.cascade(play), &reference.cascade(play))
            .map_err(|how| format!("for the move `{play}`, {how}"))
    });
    let gears = same_gears(&subject.gears(), reference.gears());
    gears.and(scores).and(cascade)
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
    for (score, expected) in reference.scores() {
        if let Some(actual) = subject.score(score).filter(|&actual| actual != expected) {
            return Err(format!(
                "Score::{score:?} is {actual} and should be {expected}"
            ));
        }
    }
    Ok(())
}

fn first_unlike<T: PartialEq>(one: &[T], other: &[T]) -> usize {
    one.iter()
        .zip(other)
        .take_while(|(one, other)| one == other)
        .count()
}
