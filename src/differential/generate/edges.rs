//! Builds the scenarios that chance would hardly ever give: gears that look like a sentinel, a cascade
//! of exactly a power of two, and a `play` of thousands of moves.

use super::Draws;
use super::moves::any_move;
use super::trains::locked_to;
use crate::differential::Scenario;
use crate::differential::scenario::cost_of_a_move;
use crate::gear::low_bits;

/// Gives some scenarios an edge. One with many moves has its edge already.
pub(super) fn sharpened(mut sharp: Scenario, draws: &mut Draws<'_>) -> Scenario {
    let (count, teeth) = (sharp.gears.len(), sharp.teeth());
    if sharp.moves.len() > 200 || count > super::LONGEST_RUN {
        return sharp;
    }
    let is_near_a_power = (count - 1..=count + 1).any(usize::is_power_of_two);
    if count > 10 && is_near_a_power && !draws.one_in(3) {
        // Every move turns the whole train, so a length or an index takes its largest value.
        for index in 1..count {
            let locked = locked_to(sharp.gears[index - 1].bits, teeth, sharp.mesh);
            sharp.gears[index].bits = locked & low_bits(teeth);
        }
        sharp.moves.truncate(6);
        sharp.moves[0].driver = draws.pick(&[0, count - 1]);
    } else if cost_of_a_move(count, teeth) <= 400 && draws.one_in(16) {
        let length = draws.pick(&[2_500, 5_000, 5_000, 10_000]);
        sharp.moves = (0..length).map(|_| any_move(draws, count)).collect();
    } else if draws.one_in(2) {
        // Either one gear is special, or about half of them are, or all.
        let (odds, chosen) = (draws.pick(&[usize::MAX, 2, 1]), draws.below(count));
        let shared = special_teeth(draws, teeth);
        for (index, gear) in sharp.gears.iter_mut().enumerate() {
            if index == chosen || draws.one_in(odds) {
                let own = if count <= 16 && draws.one_in(2) {
                    special_teeth(draws, teeth)
                } else {
                    shared
                };
                gear.bits = own;
            }
        }
        sharp.moves.truncate(30);
    }
    sharp
}

/// A gear of one pole, with one odd tooth, or whose teeth repeat. Several gears that share a pattern
/// with no period are special too, since they equal each other.
fn special_teeth(draws: &mut Draws<'_>, teeth: usize) -> u64 {
    let anywhere = draws.below(teeth);
    let odd_tooth = 1 << draws.pick(&[0, teeth - 1, anywhere]);
    let period = draws.pick(&[2, 3, 4, teeth.div_ceil(2)]);
    let pattern = draws.noise() & low_bits(period);
    let repeating = (0..teeth)
        .step_by(period)
        .map(|start| pattern << start)
        .sum();
    let any = draws.noise();
    draws.pick(&[0, !0, odd_tooth, !odd_tooth, u64::MAX / 3, repeating, any]) & low_bits(teeth)
}
