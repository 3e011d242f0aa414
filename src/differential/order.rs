//! The orders of calls in which a list of moves can be played.

use super::calls::{Call, questions};
use super::draws::Draws;
use crate::{Move, Score};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// Each move by `turn`, with its cascade before it and the teeth after it.
    OneByOne,
    /// All the moves by one `play`. The questions before it fill any cache.
    AtOnce,
    /// Nearly all the moves by one `play`, with a few mixed calls on each side of it.
    PlayAmidCalls,
    /// Each move by `turn`, with questions only before the first and after the last.
    Turns,
    /// Each move by `cascade` and then `turn`.
    CascadesAndTurns,
    /// Any call can follow any other.
    Mixed,
}

impl Order {
    /// Every release plays plain moves in these orders, so that a pasted test keeps its meaning.
    pub(super) const PLAIN: [Self; 2] = [Self::OneByOne, Self::AtOnce];

    /// The calls that play these moves on a train of this many gears.
    pub(super) fn calls(self, gears: usize, moves: &[Move], draws: &mut Draws<'_>) -> Vec<Call> {
        let every_question = || questions(moves.last());
        let mut calls = Vec::new();
        match self {
            Self::OneByOne => {
                calls.push(Call::Gears);
                for &mv in moves {
                    calls.extend([Call::Cascade(mv), Call::Turn, Call::Gears]);
                }
                calls.extend([Score::Count, Score::Weighted].map(Call::Score));
                return calls;
            }
            Self::AtOnce => {
                calls.extend(every_question());
                calls.extend([Call::Play(moves.len()), Call::Gears]);
            }
            Self::PlayAmidCalls => {
                let few = (moves.len() / 3).min(3);
                calls = mixed(gears, &moves[..few], draws);
                calls.push(Call::Play(moves.len() - 2 * few));
                calls.extend(mixed(gears, &moves[moves.len() - few..], draws));
            }
            Self::Turns => {
                calls.extend(every_question());
                calls.extend([Call::Turn].repeat(moves.len()));
            }
            Self::CascadesAndTurns => {
                calls.extend(moves.iter().flat_map(|&mv| [Call::Cascade(mv), Call::Turn]));
            }
            Self::Mixed => calls = mixed(gears, moves, draws),
        }
        calls.extend(every_question());
        calls
    }

    /// Whether it asks nothing between most of the moves.
    pub(super) const fn is_unbroken(self) -> bool {
        matches!(self, Self::AtOnce | Self::PlayAmidCalls | Self::Turns)
    }

    /// About how many of its calls read every gear.
    pub(super) const fn readings(self, moves: usize) -> usize {
        match self {
            Self::OneByOne | Self::Mixed => moves + 2,
            Self::AtOnce | Self::PlayAmidCalls | Self::Turns => 4,
            Self::CascadesAndTurns => 2,
        }
    }
}

/// Calls come in phases, each of which uses only some of the methods. So any call can follow any other,
/// and long runs of one method are common too.
fn mixed(gears: usize, moves: &[Move], draws: &mut Draws<'_>) -> Vec<Call> {
    let mut calls = Vec::new();
    let mut played = 0;
    while played < moves.len() {
        let methods = some_methods(moves[played], draws);
        let longest = if methods.iter().all(|method| method.is_question()) {
            4
        } else {
            draws.pick(&[4, 16, 16, usize::MAX])
        };
        for _ in 0..draws.within(1..=longest) {
            let call = match draws.pick(&methods) {
                Call::Play(_) => Call::Play(draws.pick(&[0, 0, 1, 1, 1, 2, 3, 17])),
                Call::Score(_) => Call::Score(draws.pick(&[Score::Count, Score::Weighted])),
                Call::Cascade(_) => {
                    let next = moves[played.min(moves.len() - 1)];
                    let last = moves[played.saturating_sub(1)];
                    let any = draws.any_move(gears);
                    Call::Cascade(draws.pick(&[next, last, any]))
                }
                call @ (Call::Turn | Call::Gears) => call,
            };
            if played + call.moves() > moves.len() {
                break;
            }
            played += call.moves();
            calls.push(call);
        }
    }
    calls
}

/// One call for each method of a phase. A third of the phases have all five methods.
fn some_methods(mv: Move, draws: &mut Draws<'_>) -> Vec<Call> {
    let mut methods = vec![
        Call::Turn,
        Call::Play(0),
        Call::Gears,
        Call::Score(Score::Count),
        Call::Cascade(mv),
    ];
    if !draws.one_in(3) {
        let always = draws.pick(&methods);
        methods.retain(|&method| method == always || draws.one_in(3));
    }
    methods
}
