//! Builds the gears of a scenario in each [`TeethPattern`], and its mesh.
//!
//! Unrelated gears give cascades of about three, which would leave most of an engine untested. So most
//! patterns engage their gears on purpose.

use std::iter::successors;

use super::axes::{Contacts, TeethPattern};
use super::plan::Plan;
use crate::differential::draws::Draws;
use crate::differential::{Scenario, Scope};
use crate::gear::low_bits;
use crate::{Gear, Mesh};

/// Makes a scenario with no moves.
pub(super) fn build(plan: &Plan, scope: Scope, draws: &mut Draws<'_>) -> Scenario {
    let count = plan.gears;
    let teeth = plan.teeth;
    let mesh = scope
        .mesh
        .unwrap_or_else(|| mesh(plan.levels.contacts, teeth, draws));
    let gears = match plan.levels.pattern {
        TeethPattern::Unrelated => (0..count).map(|_| any_gear(teeth, draws)).collect(),
        TeethPattern::SomeSpecial => some_special(count, teeth, draws),
        TeethPattern::Equal => [special_gear(teeth, draws)].repeat(count),
        TeethPattern::Locked => locked(any_gear(teeth, draws), count, mesh),
        TeethPattern::LockedSpecial => locked(special_gear(teeth, draws), count, mesh),
        TeethPattern::Stretches => stretches(count, teeth, mesh, draws),
    };
    Scenario::of_valid(gears, mesh, Vec::new())
}

fn mesh(contacts: Contacts, teeth: usize, draws: &mut Draws<'_>) -> Mesh {
    let any = draws.below(teeth);
    let ends = [0, teeth - 1];
    match contacts {
        Contacts::Judges => Mesh::new(Mesh::DEFAULT.right % teeth, Mesh::DEFAULT.left % teeth),
        Contacts::Same => Mesh::new(any, any),
        Contacts::Opposite => Mesh::new(any, (any + teeth / 2) % teeth),
        Contacts::Ends => Mesh::new(draws.pick(&ends), draws.pick(&ends)),
        Contacts::Any => Mesh::new(any, draws.below(teeth)),
    }
}

fn any_gear(teeth: usize, draws: &mut Draws<'_>) -> Gear {
    let bits = draws.bits(teeth) & low_bits(teeth);
    Gear { bits, teeth }
}

/// A gear of one pole, with one odd tooth, or whose teeth repeat. It may also be any gear, which is
/// special once several share it.
fn special_gear(teeth: usize, draws: &mut Draws<'_>) -> Gear {
    let anywhere = draws.below(teeth);
    let odd_tooth = 1 << draws.pick(&[0, teeth - 1, anywhere]);

    let period = draws.pick(&[2, 3, 4, teeth.div_ceil(2)]);
    let unit = draws.noise() & low_bits(period);
    let repeating = (0..teeth).step_by(period).map(|start| unit << start).sum();

    let alternating = u64::MAX / 3;
    let any = draws.noise();
    let bits = draws.pick(&[0, !0, odd_tooth, !odd_tooth, alternating, repeating, any]);
    let bits = bits & low_bits(teeth);
    Gear { bits, teeth }
}

fn some_special(count: usize, teeth: usize, draws: &mut Draws<'_>) -> Vec<Gear> {
    let kinds = [special_gear(teeth, draws), special_gear(teeth, draws)];
    let has_many = draws.one_in(2);
    let next = |_| {
        if has_many && draws.one_in(2) {
            draws.pick(&kinds)
        } else {
            any_gear(teeth, draws)
        }
    };
    let mut gears: Vec<Gear> = (0..count).map(next).collect();
    gears[draws.below(count)] = kinds[0];
    gears
}

pub(super) fn locked(first: Gear, count: usize, mesh: Mesh) -> Vec<Gear> {
    let gears = successors(Some(first), |&gear| Some(locked_to(gear, mesh)));
    gears.take(count).collect()
}

/// The next gear that stays engaged with this one, however far the two turn together. After `s` steps,
/// teeth `right − s` and `left + s` touch. So it is this gear inverted, reversed and rotated.
pub(super) fn locked_to(Gear { bits, teeth }: Gear, mesh: Mesh) -> Gear {
    let reversed = u128::from((!bits).reverse_bits() >> (64 - teeth));
    let rotated = reversed << ((mesh.right + mesh.left + 1) % teeth);
    let bits = (rotated | (rotated >> teeth)) as u64 & low_bits(teeth);
    Gear { bits, teeth }
}

/// How the gears of a stretch follow from the one before.
#[derive(Clone, Copy)]
enum Stretch {
    Locked,
    /// It is locked, but its first gear has one tooth changed. That contact slips once in a whole turn.
    Flawed,
    /// It is locked, after a first gear that has nothing to do with the one before.
    Detached,
    Unrelated,
}

/// A few stretches repeat to the end of the train.
fn stretches(count: usize, teeth: usize, mesh: Mesh, draws: &mut Draws<'_>) -> Vec<Gear> {
    use Stretch::{Detached, Flawed, Locked, Unrelated};

    let mut cycle = Vec::new();
    for _ in 0..draws.within(1..=5) {
        let stretch = draws.pick(&[Locked, Flawed, Flawed, Detached, Unrelated]);
        let longest = draws.pick(&[count, count.min(70), 4, 1]);
        cycle.push((stretch, draws.within(1..=longest)));
    }
    let places = cycle.iter().cycle();
    let places = places.flat_map(|&(stretch, length)| (0..length).map(move |at| (stretch, at)));

    let mut gear = any_gear(teeth, draws);
    let next = |place: (Stretch, usize)| {
        gear = locked_to(gear, mesh);
        match place {
            (Flawed, 0) => gear.bits ^= 1 << draws.below(teeth),
            (Detached, 0) | (Unrelated, _) => gear = any_gear(teeth, draws),
            _ => {}
        }
        gear
    };
    places.take(count).map(next).collect()
}
