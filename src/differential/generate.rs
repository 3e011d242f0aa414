//! `Arbitrary` implementations.
//!
//! Uniform teeth give cascades of about three gears, which would leave most of the engine
//! untested. So a train is built from a few *stretches*, most of them engaged on purpose.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::Scenario;
use crate::gear::low_bits;
use crate::{Direction, DynTrain, Gear, Mesh, Move, Pole, Train};

impl Arbitrary<'_> for Pole {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        bytes.choose(&[Self::North, Self::South]).copied()
    }
}

impl Arbitrary<'_> for Direction {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        bytes
            .choose(&[Self::Clockwise, Self::CounterClockwise])
            .copied()
    }
}

impl Arbitrary<'_> for Gear {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let teeth = bytes.int_in_range(1..=Self::MAX_TEETH)?;
        let bits = bytes.int_in_range(0..=low_bits(teeth))?;
        Ok(Self { bits, teeth })
    }
}

impl<const N: usize, const T: usize> Arbitrary<'_> for Train<N, T> {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let (gears, mesh) = train(bytes, N, T)?;
        Ok(Self::new(gears, mesh).expect("it was built to this shape"))
    }
}

impl Arbitrary<'_> for DynTrain {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let (gears, teeth) = shape(bytes)?;
        let (gears, mesh) = train(bytes, gears, teeth)?;
        Ok(Self::new(gears, mesh).expect("it was built to one shape"))
    }
}

impl Arbitrary<'_> for Scenario {
    /// Makes a scenario of up to 4,500 gears.
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let (gears, teeth) = shape(bytes)?;
        Self::arbitrary_with_shape(bytes, gears, teeth)
    }
}

impl Scenario {
    /// Makes a scenario of one shape, with any mesh. The moves use up the remaining bytes.
    ///
    /// # Errors
    ///
    /// [`arbitrary::Error::IncorrectFormat`] if no train has that shape.
    pub fn arbitrary_with_shape(
        bytes: &mut Unstructured<'_>,
        gears: usize,
        teeth: usize,
    ) -> Result<Self> {
        if gears == 0 || Gear::from_bits(0, teeth).is_err() {
            return Err(arbitrary::Error::IncorrectFormat);
        }
        // Every tooth is compared after every move, so large trains get fewer moves.
        let most_moves = (200_000 / gears / teeth).clamp(12, 200);
        let (gears, mesh) = train(bytes, gears, teeth)?;
        let mut moves = Vec::new();
        while !bytes.is_empty() && moves.len() < most_moves {
            let play = Move::new(bytes.choose_index(gears.len())?, bytes.arbitrary()?);
            moves.extend(std::iter::repeat_n(
                play,
                *bytes.choose(&[1, 1, 1, 1, 1, 2, 3, 9])?,
            ));
        }
        Ok(Self { gears, mesh, moves })
    }
}

fn shape(bytes: &mut Unstructured<'_>) -> Result<(usize, usize)> {
    let gears = bytes.choose(&[
        1..=4,
        1..=10,
        9..=70,
        9..=70,
        60..=200,
        60..=200,
        200..=1000,
        4000..=4500,
    ])?;
    let teeth = bytes.choose(&[8..=8, 1..=9, 1..=64, 63..=64])?;
    Ok((
        bytes.int_in_range(gears.clone())?,
        bytes.int_in_range(teeth.clone())?,
    ))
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

fn train(bytes: &mut Unstructured<'_>, count: usize, teeth: usize) -> Result<(Vec<Gear>, Mesh)> {
    use Stretch::{Detached, Flawed, Locked, Unrelated};
    let mesh = Mesh::new(bytes.choose_index(teeth)?, bytes.choose_index(teeth)?);
    let mut bits = bytes.int_in_range(0..=low_bits(teeth))?;

    // The stretches repeat, so that a few bytes describe a long train.
    let mut stretches = Vec::new();
    for _ in 0..bytes.int_in_range(1..=6)? {
        let stretch = *bytes.choose(&[Locked, Flawed, Flawed, Detached, Unrelated])?;
        let longest = *bytes.choose(&[count, count.min(70), 4, 1])?;
        let noise = bytes.int_in_range(0..=low_bits(teeth))?;
        stretches.push((stretch, bytes.int_in_range(1..=longest)?, noise));
    }
    let steps = stretches
        .iter()
        .cycle()
        .flat_map(|&(stretch, length, noise)| {
            (0..length).map(move |offset| (stretch, offset, noise))
        });
    let gears = steps.take(count).map(|(stretch, offset, noise)| {
        bits = match (stretch, offset) {
            (Flawed, 0) => locked_to(bits, teeth, mesh) ^ (1 << (noise % teeth as u64)),
            (Detached | Unrelated, 0) => noise,
            (Unrelated, _) => (bits ^ noise)
                .wrapping_mul(0x9E37_79B9_7F4A_7C15)
                .rotate_left(29),
            _ => locked_to(bits, teeth, mesh),
        } & low_bits(teeth);
        Gear { bits, teeth }
    });
    Ok((gears.collect(), mesh))
}

/// Two gears that turn together bring teeth `right − s` and `left + s` into contact.
fn locked_to(bits: u64, teeth: usize, mesh: Mesh) -> u64 {
    let facing = |tooth: usize| (mesh.right + mesh.left + teeth - tooth) % teeth;
    (0..teeth)
        .map(|tooth| ((!bits >> facing(tooth)) & 1) << tooth)
        .sum()
}
