//! The calls that a subject can get, and the orders in which a scenario of plain moves makes them.

use super::Scenario;
use super::generate::{Draws, any_move};
use crate::{Move, Score};

/// One call of a [`Subject`](super::Subject)'s method. `Turn` and `Play` take the scenario's next
/// moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Call {
    Turn,
    /// A call of `play` with this many moves.
    Play(usize),
    Gears,
    Score(Score),
    Cascade(Move),
}

/// A call, and the moves that it takes.
pub(super) type Step<'s> = (Call, &'s [Move]);

impl Call {
    pub(super) const fn moves(self) -> usize {
        match self {
            Self::Turn => 1,
            Self::Play(count) => count,
            Self::Gears | Self::Score(_) | Self::Cascade(_) => 0,
        }
    }

    /// Whether it asks a question, and changes nothing.
    pub(super) const fn reads(self) -> bool {
        !matches!(self, Self::Turn | Self::Play(_))
    }
}

pub(super) fn steps<'s>(
    calls: &'s [Call],
    mut moves: &'s [Move],
) -> impl Iterator<Item = Step<'s>> {
    calls.iter().map(move |&call| {
        let taken;
        (taken, moves) = moves.split_at(call.moves());
        (call, taken)
    })
}

/// Asks all that can be asked. The teeth come last, since listing them is the likeliest to make a
/// lazy subject catch up.
pub(super) fn look(play: Option<&Move>) -> impl Iterator<Item = Call> + use<> {
    let scores = [Score::Count, Score::Weighted].map(Call::Score);
    let cascade = play.copied().map(Call::Cascade);
    scores.into_iter().chain(cascade).chain([Call::Gears])
}

/// Which calls a subject gets from one start.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    /// The scenario's own.
    Given,
    /// Each move by `turn`, with its cascade before it and the teeth after it.
    OneByOne,
    /// All the moves by one `play`. A look before it fills any cache.
    AtOnce,
    /// Calls that are drawn from the scenario and this seed.
    Mixed(u64),
}

impl Order {
    pub(super) const PLAIN: [Self; 2] = [Self::OneByOne, Self::AtOnce];

    /// Every order that a scenario is played in. One of few moves and few gears can afford more.
    pub(super) fn all_for(scenario: &Scenario) -> impl Iterator<Item = Self> + use<> {
        let size = scenario.moves.len() + scenario.gears.len() / 100;
        let (given, plain, mixed) = match (&scenario.calls, size) {
            (Some(_), _) => (Some(Self::Given), 0, 0),
            (None, ..=4) => (None, 2, 6),
            (None, 5..=50) => (None, 2, 2),
            (None, _) => (None, 2, 1),
        };
        let plain = Self::PLAIN.into_iter().take(plain);
        given
            .into_iter()
            .chain(plain)
            .chain((0..mixed).map(Self::Mixed))
    }

    pub(super) fn calls(self, scenario: &Scenario) -> Vec<Call> {
        let moves = &scenario.moves;
        match self {
            Self::Given => scenario.calls.clone().unwrap_or_default(),
            Self::OneByOne => {
                let mut calls = vec![Call::Gears];
                calls.extend(
                    moves
                        .iter()
                        .flat_map(|&it| [Call::Cascade(it), Call::Turn, Call::Gears]),
                );
                calls.extend([Score::Count, Score::Weighted].map(Call::Score));
                calls
            }
            Self::AtOnce => {
                let before = look(moves.last()).chain([Call::Play(moves.len()), Call::Gears]);
                before.chain(look(moves.last())).collect()
            }
            Self::Mixed(seed) => mixed(scenario, seed),
        }
    }
}

/// An order in which any call can follow any other. Each stretch of it uses only some of the
/// methods, so long runs of one method are common too.
fn mixed(scenario: &Scenario, seed: u64) -> Vec<Call> {
    /// The plain orders already take counters to their limits, so most mixed ones stop here.
    const MOST_MOVES: usize = 300;

    let Scenario { gears, moves, .. } = scenario;
    let draws = &mut Draws::of_scenario(scenario, seed);
    let most = if draws.one_in(4) {
        usize::MAX
    } else {
        MOST_MOVES
    };
    let (moves, mut played) = (&moves[..moves.len().min(most)], 0);
    let mut calls = Vec::new();
    while let Some(&next) = moves.get(played) {
        let methods = [
            Call::Turn,
            Call::Play(0),
            Call::Gears,
            Call::Score(Score::Count),
            Call::Cascade(next),
        ];
        // Each of five bits allows one method, and a third of the stretches allow all.
        let allowed = draws.within(1..=0b101111).min(0b11111);
        let methods = (0..)
            .zip(methods)
            .filter(|(bit, _)| (allowed >> bit) & 1 == 1);
        let methods: Vec<Call> = methods.map(|(_, call)| call).collect();
        // A stretch that never moves must be short.
        let longest = if methods[0].reads() {
            4
        } else {
            draws.pick(&[4, 16, 16, usize::MAX])
        };
        for _ in 0..draws.within(1..=longest) {
            let [last, next] =
                [played.saturating_sub(1), played].map(|it| moves[it.min(moves.len() - 1)]);
            let call = match draws.pick(&methods) {
                Call::Play(_) => Call::Play(draws.pick(&[0, 0, 1, 1, 1, 2, 3, 17])),
                Call::Score(_) => Call::Score(draws.pick(&[Score::Count, Score::Weighted])),
                Call::Cascade(_) => {
                    let any = any_move(draws, gears.len());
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
    calls.extend(look(moves.last()));
    calls
}
