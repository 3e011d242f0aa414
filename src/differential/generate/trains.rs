//! Builds the gears of a scenario.
//!
//! Uniform teeth give cascades of about three gears, which would leave most of an engine untested.
//! So a train is built from a few *stretches*, most of which are engaged on purpose.

use super::Draws;
use crate::differential::Scenario;
use crate::gear::low_bits;
use crate::{Gear, Mesh};

/// How each gear of a stretch follows from the one before.
#[derive(Clone, Copy)]
enum Stretch {
    /// Engaged however far the two turn together.
    Locked,
    /// The same, but the first gear has one tooth changed: engaged at all shifts but one.
    Flawed,
    /// Locked, after a first gear that has nothing to do with the one before.
    Detached,
    Unrelated,
}

#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
pub(super) fn with_any_mesh(draws: &mut Draws<'_>, count: usize, teeth: usize) -> Scenario {
    let mesh = mesh(draws, teeth);
    with_mesh(draws, count, teeth, mesh, super::LONGEST_RUN)
}

/// Makes a scenario with no moves. After each `longest_run` gears come two that never engage.
pub(super) fn with_mesh(
    draws: &mut Draws<'_>,
    count: usize,
    teeth: usize,
    mesh: Mesh,
    longest_run: usize,
) -> Scenario {
    use Stretch::{Detached, Flawed, Locked, Unrelated};
    let mut bits = draws.bits(teeth) & low_bits(teeth);

    // The stretches repeat, so that a few bytes describe a long train. With none, it is all locked.
    let mut stretches = Vec::new();
    for _ in 0..draws.within(0..=5) {
        let stretch = draws.pick(&[Locked, Flawed, Flawed, Detached, Unrelated]);
        let longest = draws.pick(&[count, count.min(70), 4, 1]);
        stretches.push((stretch, draws.within(1..=longest)));
    }
    let steps = stretches.iter().cycle();
    let mut steps =
        steps.flat_map(|&(stretch, length)| (0..length).map(move |offset| (stretch, offset)));
    let gears = (0..count).map(|index| {
        bits = match steps.next() {
            _ if index % longest_run.saturating_add(2) >= longest_run => 0,
            Some((Flawed, 0)) => locked_to(bits, teeth, mesh) ^ (1 << draws.below(teeth)),
            Some((Detached, 0) | (Unrelated, _)) => draws.bits(teeth),
            _ => locked_to(bits, teeth, mesh),
        } & low_bits(teeth);
        Gear { bits, teeth }
    });
    Scenario::of_valid(gears.collect(), mesh, Vec::new())
}

/// Where the judges' mesh fits, it is picked as often as all the others together.
pub(super) fn mesh(draws: &mut Draws<'_>, teeth: usize) -> Mesh {
    if Mesh::DEFAULT.check(teeth).is_ok() && draws.below(2) == 0 {
        return Mesh::DEFAULT;
    }
    let (right, left) = (draws.below(teeth), draws.below(teeth));
    let right = draws.pick(&[right, right, 0, teeth - 1]);
    Mesh::new(right, draws.pick(&[left, left, left, right, 0, teeth - 1]))
}

/// Two gears that turn together bring teeth `right − s` and `left + s` into contact. So the next
/// gear is this one inverted, reversed and rotated.
pub(super) fn locked_to(bits: u64, teeth: usize, mesh: Mesh) -> u64 {
    let reversed = u128::from((!bits).reverse_bits() >> (64 - teeth));
    let rotated = reversed << ((mesh.right + mesh.left + 1) % teeth);
    (rotated | (rotated >> teeth)) as u64
}
