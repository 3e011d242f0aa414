//! Builds the moves of a scenario, in each [`Rhythm`].

use std::iter::repeat_n;

use super::axes::{FEWEST_TO_REST, Rhythm};
use super::trains::locked_to;
use crate::Move;
use crate::differential::Scenario;
use crate::differential::draws::Draws;

/// Gives a train `length` moves. A rest may take two more, and changes a few gears to suit it.
pub(super) fn add(scenario: &mut Scenario, rhythm: Rhythm, length: usize, draws: &mut Draws<'_>) {
    let gears = scenario.gears.len();
    scenario.moves = match rhythm {
        Rhythm::Varied => match draws.below(4) {
            0 => uniform(gears, length, draws),
            1 => in_short_runs(gears, length, draws),
            2 => local(gears, length, draws),
            _ => sweep(gears, length, draws),
        },
        Rhythm::OneMove => repeated(&[telling_move(gears, draws)], length),
        Rhythm::Cycle => {
            let period = draws.within(2..=16);
            let cycle: Vec<Move> = (0..period).map(|_| telling_move(gears, draws)).collect();
            repeated(&cycle, length)
        }
        Rhythm::Rest => {
            if gears >= FEWEST_TO_REST {
                separate_the_ends(scenario);
            }
            rest(gears, length, draws)
        }
    };
}

/// Half of these drivers are at an end of the train, where an index or a length is at its limit.
fn telling_move(gears: usize, draws: &mut Draws<'_>) -> Move {
    let anywhere = draws.below(gears);
    let driver = draws.pick(&[0, gears - 1, anywhere, anywhere]);
    Move::new(driver, draws.direction())
}

fn repeated(cycle: &[Move], length: usize) -> Vec<Move> {
    // A slice's `repeat` copies in bulk, where libFuzzer would hook every round of a loop.
    let mut moves = cycle.repeat(length.div_ceil(cycle.len()));
    moves.truncate(length);
    moves
}

fn uniform(gears: usize, length: usize, draws: &mut Draws<'_>) -> Vec<Move> {
    (0..length).map(|_| draws.any_move(gears)).collect()
}

fn in_short_runs(gears: usize, length: usize, draws: &mut Draws<'_>) -> Vec<Move> {
    let mut moves = Vec::new();
    let mut mv = telling_move(gears, draws);
    while moves.len() < length {
        moves.extend(repeat_n(mv, draws.pick(&[1, 1, 1, 1, 1, 2, 3, 9])));
        mv = match draws.below(4) {
            0 => Move::new((mv.driver + draws.below(2)) % gears, draws.direction()),
            _ => telling_move(gears, draws),
        };
    }
    moves.truncate(length);
    moves
}

/// Goes along the train. A long stride gives many moves that never touch each other.
fn sweep(gears: usize, length: usize, draws: &mut Draws<'_>) -> Vec<Move> {
    let first = telling_move(gears, draws);
    let long = draws.within(4..=16);
    let stride = draws.pick(&[1, 2, 3, long]);
    let mixes_directions = draws.one_in(2);
    let at_step = |step: usize| {
        let driver = (first.driver + step * stride) % gears;
        let is_reversed = mixes_directions && draws.one_in(2);
        Move::new(driver, first.direction.opposite_if(is_reversed))
    };
    let mut lap: Vec<Move> = (0..gears.min(length)).map(at_step).collect();
    if draws.one_in(2) {
        lap.reverse();
    }
    repeated(&lap, length)
}

fn local(gears: usize, length: usize, draws: &mut Draws<'_>) -> Vec<Move> {
    let middle = telling_move(gears, draws).driver;
    let reach = draws.pick(&[0, 1, 3]);
    let drivers = middle.saturating_sub(reach)..=(middle + reach).min(gears - 1);
    let near = |_| Move::new(draws.within(drivers.clone()), draws.direction());
    (0..length).map(near).collect()
}

/// Makes the last two gears turn together, behind two that never engage. If there is room, the first gear
/// keeps its teeth, so that its spin shows too.
fn separate_the_ends(Scenario { gears, mesh, .. }: &mut Scenario) {
    let barrier = usize::from(gears.len() > FEWEST_TO_REST);
    gears[barrier].bits = 0;
    gears[barrier + 1].bits = 0;
    let last = gears.len() - 1;
    gears[last] = locked_to(gears[last - 1], *mesh);
}

/// Spins the first gear. A move at the far end comes first, and twice more after a power of two of moves.
fn rest(gears: usize, length: usize, draws: &mut Draws<'_>) -> Vec<Move> {
    let direction = draws.direction();
    let far = Move::new(gears.saturating_sub(draws.within(1..=2)), direction);
    let power = 1 << (length + 1).ilog2();
    // Some stamps skip zero, which makes their period one shorter.
    let period = power - draws.pick(&[0, 0, 0, 1]);

    let mut moves = repeated(&[Move::new(0, direction)], length.max(period + 2));
    for index in [0, period, period + 1] {
        moves[index] = far;
    }
    moves
}
