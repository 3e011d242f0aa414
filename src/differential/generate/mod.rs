//! Makes the scenarios that reach the corners of an implementation.
//!
//! There is one generator. The hash of a fuzzer's bytes, quickcheck's randomness and a scenario that
//! misses a subject's scope all become [`Draws`]. From those this module picks a shape, [`trains`]
//! builds the gears, [`moves`] plays them and [`edges`] sharpens some of the results. Most of a
//! fuzzer's inputs skip all that, and are read by `literal`.

mod draws;
mod edges;
mod moves;
mod trains;

#[cfg(feature = "arbitrary")]
mod for_arbitrary;
#[cfg(feature = "quickcheck")]
pub(super) mod for_quickcheck;
#[cfg(feature = "arbitrary")]
pub(crate) mod literal;

use super::calls::{self, Call};
use super::{Scenario, Scope};
use crate::Move;

pub(crate) use {draws::Draws, moves::any_move};

/// No cascade of a generated train is much longer than this, so that any thread can give it to the
/// oracle. Only a scenario that `check` makes for a scope goes further.
pub(super) const LONGEST_RUN: usize = 4_500;

/// About how much work a scenario is on average, in the units of [`Scenario::cost`].
const USUAL_EFFORT: usize = 100_000;

/// A gear count and a tooth count.
#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
fn any_shape(draws: &mut Draws<'_>) -> (usize, usize) {
    let few_teeth = 2..=9;
    let mut near_a_power = |exponents: std::ops::RangeInclusive<usize>, most: usize| {
        let size = ((1 << draws.within(exponents)) + draws.below(3) - 1).min(most);
        size..=size
    };
    let (edge_gears, edge_teeth) = (near_a_power(4..=12, usize::MAX), near_a_power(1..=6, 64));
    let (gears, teeth) = match draws.below(1024) {
        // The last of these drivers need more than 16 bits.
        0..7 => (65_537..=66_000, 3..=3),
        7..11 => (1_001..=LONGEST_RUN, few_teeth),
        11..20 => (200..=1_000, draws.pick(&[8..=8, few_teeth, 1..=64])),
        // These are the cheapest trains that make a deep tree of blocks.
        20..80 => (400..=800, 2..=4),
        80..140 => (60..=200, draws.pick(&[8..=8, few_teeth, 1..=64, 63..=64])),
        140..380 if *edge_gears.end() < 300 => {
            (edge_gears, draws.pick(&[8..=8, few_teeth, edge_teeth]))
        }
        140..380 => (edge_gears, draws.pick(&[8..=8, 2..=3, 3..=3])),
        _ => match draws.pick(&[4..=4, 1..=2, 1..=4, 1..=10, 9..=20, 9..=70]) {
            standard if standard == (4..=4) => (standard, 8..=8),
            gears => (
                gears,
                draws.pick(&[
                    8..=8,
                    1..=9,
                    1..=16,
                    1..=64,
                    edge_teeth.clone(),
                    edge_teeth,
                    63..=64,
                    64..=64,
                ]),
            ),
        },
    };
    (draws.within(gears), draws.within(teeth))
}

#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
fn any_scenario(draws: &mut Draws<'_>) -> Scenario {
    if draws.one_in(110) {
        // This is the cheapest train on which a 16-bit offset, or a 16-bit stamp, goes wrong.
        let lets_gears_rest = !draws.one_in(3);
        let mut spun = trains::with_any_mesh(draws, if lets_gears_rest { 4 } else { 1 }, 3);
        moves::spin(&mut spun, draws, 1 << 16, 1, lets_gears_rest);
        return spun;
    }
    let (count, teeth) = any_shape(draws);
    of_shape(draws, count, teeth)
}

#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
fn any_dyn_train(draws: &mut Draws<'_>) -> crate::DynTrain {
    let (count, teeth) = any_shape(draws);
    trains::with_any_mesh(draws, count, teeth).train()
}

#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
pub(crate) fn of_shape(draws: &mut Draws<'_>, count: usize, teeth: usize) -> Scenario {
    let start = trains::with_any_mesh(draws, count, teeth);
    edges::sharpened(moves::played_on(start, draws, USUAL_EFFORT), draws)
}

/// Makes a scenario within the scope, mostly of the nearest shape to the one that seeds it.
pub(super) fn for_scope(scope: Scope, seed: &Scenario) -> Scenario {
    let draws = &mut Draws::of_scenario(seed, 0);

    let fewest = scope.gears.0.max(1);
    let nearest = seed.gears.len().clamp(fewest, scope.gears.1);
    let most = scope.gears.1.min(nearest.max(500) * 2);
    let between = draws.within(fewest..=most);
    let count = match draws.below(8) {
        0 => most,
        1 => between,
        _ => nearest,
    };

    let tooth_counts = scope.tooth_counts();
    let teeth = match tooth_counts.contains(&seed.teeth()) {
        true => seed.teeth(),
        false => draws.within(tooth_counts),
    };
    let mesh = scope.mesh.unwrap_or_else(|| trains::mesh(draws, teeth));

    // The scope's smallest train must get the long sequences too, even if it is not small.
    let effort = USUAL_EFFORT * if count == fewest { 50 } else { 1 };
    let start = trains::with_mesh(draws, count, teeth, mesh, usize::MAX);
    let mut scenario = edges::sharpened(moves::played_on(start, draws, effort), draws);
    // In every order, the longest sequences would take most of a fuzzer's time.
    if scenario.moves.len() >= 1 << 16 {
        scenario.calls = Some(one_order(&scenario.moves, draws));
    }
    scenario
}

/// Plays all the moves in one `play`, or each by `turn` with at most one question beside it.
fn one_order(moves: &[Move], draws: &mut Draws<'_>) -> Vec<Call> {
    let each = moves.iter().copied();
    let mut calls = match draws.below(6) {
        0 | 1 => vec![Call::Play(moves.len())],
        2 => each
            .flat_map(|play| [Call::Cascade(play), Call::Turn])
            .collect(),
        3 => [Call::Turn, Call::Gears].repeat(moves.len()),
        _ => [Call::Turn].repeat(moves.len()),
    };
    calls.extend(calls::look(moves.last()));
    calls
}
