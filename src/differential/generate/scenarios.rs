//! Scenarios that reach the corners of an engine.
//!
//! Uniform teeth give cascades of about three gears, which would leave most of it untested. So a
//! train is built from a few *stretches*, most of them engaged on purpose.

use super::draws::Draws;
use crate::differential::Scenario;
use crate::gear::low_bits;
use crate::{Direction, DynTrain, Gear, Mesh, Move};

/// The oracle recurses, so no cascade is longer than this.
const LONGEST_RUN: usize = 4_500;

pub(super) fn of_any_shape(draws: &mut Draws<'_>) -> Scenario {
    let (count, teeth) = shape(draws);
    scenario(draws, count, teeth)
}

pub(super) fn dyn_train(draws: &mut Draws<'_>) -> DynTrain {
    let (count, teeth) = shape(draws);
    let (gears, mesh) = train(draws, count, teeth);
    DynTrain::new(gears, mesh).expect("it was built to one shape")
}

/// A gear count and a tooth count.
fn shape(draws: &mut Draws<'_>) -> (usize, usize) {
    let few_teeth = 2..=9;
    // Noise picks the costly shapes. If a byte did, a fuzzer would keep it and do little else.
    let (gears, teeth) = match draws.noise() % 2048 {
        // Past a driver of 16 bits.
        0 => (65_537..=66_000, 2..=3),
        1..=4 => (4_000..=LONGEST_RUN, few_teeth),
        5..=24 => (200..=1_000, draws.pick(&[8..=8, few_teeth, 1..=64])),
        25..=200 => (60..=200, draws.pick(&[8..=8, few_teeth, 1..=64, 63..=64])),
        _ => match draws.pick(&[4..=4, 1..=4, 1..=10, 9..=20, 9..=70]) {
            standard if standard == (4..=4) => (standard, 8..=8),
            gears => (gears, draws.pick(&[8..=8, 1..=9, 1..=16, 1..=64, 63..=64])),
        },
    };
    (draws.within(gears), draws.within(teeth))
}

pub(super) fn scenario(draws: &mut Draws<'_>, count: usize, teeth: usize) -> Scenario {
    let (gears, mesh) = train(draws, count, teeth);
    // Every tooth is compared after every move, so large trains get fewer moves.
    let most = match count > LONGEST_RUN {
        true => 2,
        false => (40_000 / count / (teeth + 8)).clamp(10, 200),
    };
    let length = most - draws.below(most);
    let mut moves: Vec<Move> = Vec::new();
    while moves.len() < length {
        let anywhere = draws.below(count);
        let driver = match moves.last() {
            None if count > LONGEST_RUN => count - 1,
            None => anywhere,
            Some(last) => {
                let beside = (last.driver + 1) % count;
                draws.pick(&[
                    anywhere,
                    anywhere,
                    anywhere,
                    anywhere,
                    last.driver,
                    beside,
                    0,
                    count - 1,
                ])
            }
        };
        let direction = draws.pick(&[Direction::Clockwise, Direction::CounterClockwise]);
        let repeats = draws.pick(&[1, 1, 1, 1, 1, 2, 3, 9]);
        moves.extend(std::iter::repeat_n(Move::new(driver, direction), repeats));
    }
    moves.truncate(length);
    Scenario { gears, mesh, moves }
}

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

pub(super) fn train(draws: &mut Draws<'_>, count: usize, teeth: usize) -> (Vec<Gear>, Mesh) {
    use Stretch::{Detached, Flawed, Locked, Unrelated};
    let mesh = mesh(draws, teeth);
    let mut bits = draws.bits(teeth) & low_bits(teeth);

    // The stretches repeat, so that a few bytes describe a long train.
    let mut stretches = Vec::new();
    for _ in 0..draws.within(1..=6) {
        let stretch = draws.pick(&[Locked, Flawed, Flawed, Detached, Unrelated]);
        let longest = draws.pick(&[count, count.min(70), 4, 1]);
        stretches.push((stretch, draws.within(1..=longest)));
    }
    let steps = stretches.iter().cycle();
    let steps =
        steps.flat_map(|&(stretch, length)| (0..length).map(move |offset| (stretch, offset)));
    let gears = (0..count).zip(steps).map(|(index, step)| {
        bits = match step {
            // Two gears with no south never engage.
            _ if index % (LONGEST_RUN + 2) >= LONGEST_RUN => 0,
            (Flawed, 0) => locked_to(bits, teeth, mesh) ^ (1 << draws.below(teeth)),
            (Detached, 0) | (Unrelated, _) => draws.bits(teeth),
            _ => locked_to(bits, teeth, mesh),
        } & low_bits(teeth);
        Gear { bits, teeth }
    });
    (gears.collect(), mesh)
}

/// The judges' mesh as often as all others, where it fits.
fn mesh(draws: &mut Draws<'_>, teeth: usize) -> Mesh {
    if Mesh::default().check(teeth).is_ok() && draws.below(2) == 0 {
        return Mesh::default();
    }
    let (right, left) = (draws.below(teeth), draws.below(teeth));
    let right = draws.pick(&[right, right, 0, teeth - 1]);
    Mesh::new(right, draws.pick(&[left, left, left, right, 0, teeth - 1]))
}

/// Two gears that turn together bring teeth `right − s` and `left + s` into contact. So the next
/// gear is this one inverted, reversed and rotated.
fn locked_to(bits: u64, teeth: usize, mesh: Mesh) -> u64 {
    let reversed = u128::from((!bits).reverse_bits() >> (64 - teeth));
    let rotated = reversed << ((mesh.right + mesh.left + 1) % teeth);
    (rotated | (rotated >> teeth)) as u64
}
