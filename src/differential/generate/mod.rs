//! Makes the scenarios that reach the corners of an implementation.
//!
//! There is one generator. A fuzzer's bytes, quickcheck's randomness and a scenario that misses a
//! subject's scope all become [`Draws`], from which this module picks a shape, [`trains`] builds the
//! gears and [`moves`] plays them.

mod draws;
mod moves;
mod trains;

#[cfg(feature = "arbitrary")]
mod for_arbitrary;
#[cfg(feature = "quickcheck")]
pub(super) mod for_quickcheck;

use super::{Scenario, Scope};
use crate::Gear;
pub(super) use draws::Draws;

/// No cascade of a generated train is much longer than this, so that any thread can give it to the
/// oracle. Only a scenario that `check` makes for a scope goes further.
pub(super) const LONGEST_RUN: usize = 4_500;

/// About how much work a scenario is on average, in the units of [`Scenario::cost`].
const USUAL_EFFORT: usize = 100_000;

/// A gear count and a tooth count.
///
/// Noise picks them, and not a fuzzer's bytes. A fuzzer keeps the inputs that reach the most code,
/// so it would keep to long trains and starve the rest.
#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
fn any_shape(draws: &mut Draws<'_>) -> (usize, usize) {
    let draws = &mut Draws::seeded_by(std::iter::once(draws.noise()));
    let few_teeth = 2..=9;
    let (gears, teeth) = match draws.below(1024) {
        // The last of these drivers need more than 16 bits.
        0..3 => (65_537..=66_000, 2..=3),
        3..8 => (1_001..=LONGEST_RUN, few_teeth),
        8..20 => (200..=1_000, draws.pick(&[8..=8, few_teeth, 1..=64])),
        // These are the cheapest trains that make a deep tree of blocks.
        20..80 => (400..=800, 2..=4),
        80..160 => (60..=200, draws.pick(&[8..=8, few_teeth, 1..=64, 63..=64])),
        _ => match draws.pick(&[4..=4, 1..=4, 1..=10, 9..=20, 9..=70]) {
            standard if standard == (4..=4) => (standard, 8..=8),
            gears => (
                gears,
                draws.pick(&[8..=8, 1..=9, 1..=16, 1..=64, 63..=64, 64..=64]),
            ),
        },
    };
    (draws.within(gears), draws.within(teeth))
}

#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
fn any_scenario(draws: &mut Draws<'_>) -> Scenario {
    let (count, teeth) = any_shape(draws);
    of_shape(draws, count, teeth)
}

#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
fn any_dyn_train(draws: &mut Draws<'_>) -> crate::DynTrain {
    let (count, teeth) = any_shape(draws);
    trains::with_any_mesh(draws, count, teeth).train()
}

#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
pub(super) fn of_shape(draws: &mut Draws<'_>, count: usize, teeth: usize) -> Scenario {
    let start = trains::with_any_mesh(draws, count, teeth);
    moves::played_on(start, draws, USUAL_EFFORT)
}

/// Makes a scenario within the scope, mostly of the nearest shape to the one that seeds it.
pub(super) fn for_scope(scope: Scope, seed: &Scenario) -> Scenario {
    let words = seed.gears.iter().map(|gear| gear.bits);
    let plays = seed.moves.iter();
    let draws = &mut Draws::seeded_by(
        words.chain(plays.map(|play| 2 * play.driver as u64 + play.direction as u64)),
    );

    let fewest = scope.gears.0.max(1);
    let nearest = seed.gears.len().clamp(fewest, scope.gears.1);
    let most = scope.gears.1.min(nearest.max(500) * 2);
    let between = draws.within(fewest..=most);
    let count = match draws.below(8) {
        0 => most,
        1 => between,
        _ => nearest,
    };

    let contacts = scope.mesh.map_or(0, |mesh| mesh.right.max(mesh.left));
    let tooth_counts = scope.teeth.0.max(contacts + 1)..=scope.teeth.1.min(Gear::MAX_TEETH);
    let teeth = match tooth_counts.contains(&seed.teeth()) {
        true => seed.teeth(),
        false => draws.within(tooth_counts),
    };
    let mesh = scope.mesh.unwrap_or_else(|| trains::mesh(draws, teeth));

    // The scope's smallest train must get the long sequences too, even if it is not small.
    let effort = USUAL_EFFORT * if count == fewest { 50 } else { 1 };
    let start = trains::with_mesh(draws, count, teeth, mesh, usize::MAX);
    moves::played_on(start, draws, effort)
}
