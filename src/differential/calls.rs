//! The orders in which a subject's methods are called, for faults that lie between two calls.
//!
//! A scenario holds only moves. So the calls are a function of the scenario, and its text is enough
//! to repeat them.

use super::Scenario;
use super::generate::{Draws, any_move};
use crate::{Move, Score};

/// The runs that play one move at a time, and all at once, already take counters to their limits.
const MOST_MOVES: usize = 300;

#[derive(Clone, Copy)]
pub(super) enum Call {
    Turn,
    /// A call of `play` with this many moves.
    Play(usize),
    Gears,
    Score(Score),
    Cascade(Move),
    /// A call of each of the three methods that change nothing.
    Look,
}

impl Call {
    pub(super) const fn moves(self) -> usize {
        match self {
            Self::Turn => 1,
            Self::Play(count) => count,
            Self::Gears | Self::Score(_) | Self::Cascade(_) | Self::Look => 0,
        }
    }

    /// The same call with at most this many moves.
    fn within(self, moves_left: usize) -> Self {
        match self {
            Self::Play(count) => Self::Play(count.min(moves_left)),
            other => other,
        }
    }
}

/// The same order for every scenario, so the commonest faults show on the first few moves.
///
/// Users keep tests that fail only in this order, so it must never change.
pub(super) fn fixed(scenario: &Scenario) -> Vec<Call> {
    use Call::{Look, Play, Turn};
    #[rustfmt::skip]
    const ORDER: &[Call] = &[
        Play(1), Look, Turn, Look, Play(2), Look, Play(0), Look, Play(1), Look,
        Turn, Play(1), Turn, Look, Turn, Turn, Look, Play(3), Play(2), Look,
        Turn, Play(9), Look, Turn, Look, Play(70), Look, Turn, Look,
    ];
    let (mut calls, mut left) = (Vec::new(), scenario.moves.len().min(MOST_MOVES));
    for call in ORDER.iter().cycle() {
        if left == 0 {
            break;
        }
        calls.push(call.within(left));
        left = left.saturating_sub(call.moves());
    }
    calls.push(Look);
    calls
}

/// An order of the scenario's own, in which any call can follow any other.
///
/// Each stretch of it uses only some of the methods, so long runs of one method are common too. A
/// call depends on the gears and on the moves up to the next one. Later moves can therefore be cut
/// from a failing scenario without changing the calls that failed.
pub(super) fn drawn(scenario: &Scenario) -> Vec<Call> {
    let Scenario { gears, moves, .. } = scenario;
    let draws = &mut Draws::seeded_by(gears.iter().map(|gear| gear.bits));
    let most = draws.pick(&[MOST_MOVES, MOST_MOVES, MOST_MOVES, usize::MAX]);
    let (moves, mut played) = (&moves[..moves.len().min(most)], 0);
    let (mut calls, mut methods, mut stretch) = (Vec::new(), 0, 0);
    while let Some(&next) = moves.get(played).or(moves.last()) {
        draws.stir([next]);
        if stretch == 0 {
            // Each of five bits allows one method, and a third of the stretches allow all. A stretch
            // that never moves must be short.
            methods = draws.within(1..=0b101111).min(0b11111);
            let longest = if methods & 0b11 == 0 {
                4
            } else {
                draws.pick(&[4, 16, 16, usize::MAX])
            };
            stretch = draws.within(1..=longest);
        }
        stretch -= 1;
        let method = loop {
            let method = draws.below(5);
            if (methods >> method) & 1 == 1 {
                break method;
            }
        };
        let call = match method {
            0 => Call::Turn,
            1 => Call::Play(draws.pick(&[0, 0, 1, 1, 1, 2, 3, 17])),
            2 => Call::Gears,
            3 => Call::Score(draws.pick(&[Score::Count, Score::Weighted])),
            _ => {
                let (last, any) = (
                    moves[played.saturating_sub(1)],
                    any_move(draws, gears.len()),
                );
                Call::Cascade(draws.pick(&[next, last, any]))
            }
        };
        if call.moves() > 0 && played == moves.len() {
            break;
        }
        let call = call.within(moves.len() - played);
        played += call.moves();
        calls.push(call);
    }
    calls.push(Call::Look);
    calls
}

/// Names the last few of these calls.
pub(super) fn described(calls: &[Call]) -> String {
    let (mut played, mut names) = (0, Vec::new());
    for &call in calls {
        let first = played + 1;
        played += call.moves();
        names.push(match call {
            Call::Turn => format!("`turn` of move {first}"),
            Call::Play(0) => "`play` of no move".into(),
            Call::Play(1) => format!("`play` of move {first}"),
            Call::Play(_) => format!("`play` of moves {first} to {played}"),
            Call::Gears => "`gears`".into(),
            Call::Score(score) => format!("`score` of Score::{score:?}"),
            Call::Cascade(play) => format!("`cascade` of `{play}`"),
            Call::Look => continue,
        });
    }
    match names.is_empty() {
        true => "`start`".into(),
        false => names[names.len().saturating_sub(4)..].join(", then "),
    }
}
