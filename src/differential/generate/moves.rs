//! Picks the moves of a scenario.
//!
//! Most scenarios have up to 200 varied moves. That would never fill a log or wrap a counter, so a
//! small train sometimes gets thousands of varied moves, or is spun past 2⁸ or 2¹⁶ steps one way.

use std::iter::repeat_n;

use super::trains::locked_to;
use super::{Draws, LONGEST_RUN, USUAL_EFFORT};
use crate::differential::Scenario;
use crate::differential::scenario::cost_of_a_move;
use crate::gear::low_bits;
use crate::{Direction, Move};

const DIRECTIONS: [Direction; 2] = [Direction::Clockwise, Direction::CounterClockwise];

/// Adds moves to a train. A long kind of sequence is left out where it would add more than `effort`
/// to the cost of the average scenario.
pub(super) fn played_on(mut scenario: Scenario, draws: &mut Draws<'_>, effort: usize) -> Scenario {
    let (count, teeth) = (scenario.gears.len(), scenario.teeth());
    let cost = cost_of_a_move(count, teeth);
    let affords = |moves: usize, odds: usize| cost.saturating_mul(moves) <= effort * odds;
    // An offset that wraps at a power of two does harm only if the tooth count is not one. Any other
    // counter can be reached on a cheaper train, unless the scope has none.
    let is_best_placed = !teeth.is_power_of_two() || effort > USUAL_EFFORT;
    if affords(1 << 16, 100) && draws.one_in(if is_best_placed { 28 } else { 100 }) {
        let lets_gears_rest = count >= 4 && draws.below(2) == 0;
        spin(&mut scenario, draws, 1 << 16, 1, lets_gears_rest);
    } else if affords(2 << 8, 4) && draws.one_in(4) {
        let lets_gears_rest = count >= 4 && draws.below(2) == 0;
        spin(&mut scenario, draws, 1 << 8, 2, lets_gears_rest);
    } else if affords(1_300, 6) && draws.one_in(6) {
        let length = draws.within(1_100..=1_300);
        scenario.moves = varied(draws, count, length);
    } else {
        // Every tooth is compared after every move, so a large train gets fewer moves.
        let most = match count > LONGEST_RUN {
            true => 2,
            false => (40_000 / cost).clamp(if count <= 1_000 { 30 } else { 10 }, 200),
        };
        let length = most - draws.below(most);
        scenario.moves = varied(draws, count, length);
    }
    scenario
}

pub(crate) fn any_move(draws: &mut Draws<'_>, count: usize) -> Move {
    Move::new(draws.below(count), draws.pick(&DIRECTIONS))
}

fn varied(draws: &mut Draws<'_>, count: usize, length: usize) -> Vec<Move> {
    let mut moves: Vec<Move> = Vec::new();
    while moves.len() < length {
        let anywhere = draws.below(count);
        let driver = match moves.last() {
            // A very long train has so few moves that its last driver cannot be left to chance.
            None if count > LONGEST_RUN => count - 1,
            None => anywhere,
            Some(last) => match draws.below(8) {
                0 => last.driver,
                1 => (last.driver + 1) % count,
                2 => 0,
                3 => count - 1,
                _ => anywhere,
            },
        };
        let play = Move::new(driver, draws.pick(&DIRECTIONS));
        moves.extend(repeat_n(play, draws.pick(&[1, 1, 1, 1, 1, 2, 3, 9])));
    }
    moves.truncate(length);
    moves
}

/// Repeats one move until a counter of this `period` wraps, and does so `times` times.
///
/// A stamp that marks the gears of each move goes wrong only on a gear that has rested for exactly
/// one period. So a spin that `lets_gears_rest` is at a pair of gears that never engage, with the
/// same cascade at the far end of the train just before and just after.
pub(super) fn spin(
    scenario: &mut Scenario,
    draws: &mut Draws<'_>,
    period: usize,
    times: usize,
    lets_gears_rest: bool,
) {
    let (count, teeth) = (scenario.gears.len(), scenario.teeth());
    if lets_gears_rest {
        let gears = &mut scenario.gears;
        (gears[0].bits, gears[1].bits) = (0, 0);
        let follower = locked_to(gears[count - 2].bits, teeth, scenario.mesh);
        gears[count - 1].bits = follower & low_bits(teeth);
    }
    // A slice's `repeat` copies in bulk, where libFuzzer would hook every round of a loop.
    for _ in 0..times {
        let direction = draws.pick(&DIRECTIONS);
        if lets_gears_rest {
            let far = Move::new(count - 1 - draws.below(2), direction);
            // Some stamps skip zero, which makes their period one shorter.
            let rest = period - draws.pick(&[1, 1, 1, 2]);
            let spun = [Move::new(0, direction)].repeat(rest);
            scenario.moves.push(far);
            scenario.moves.extend(spun);
            scenario.moves.extend([far, far]);
        } else {
            let play = Move::new(draws.below(count), direction);
            let length = period + draws.within(1..=teeth + 1);
            scenario.moves.extend([play].repeat(length));
        }
    }
}
