//! `arbitrary::Arbitrary`, for cargo-fuzz.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::draws::Draws;
use super::scenarios;
use crate::differential::Scenario;
use crate::gear::low_bits;
use crate::{Direction, DynTrain, Gear, Pole, Train};

impl<'b> Draws<'b> {
    /// Takes enough bytes to choose a scenario's train and its first hundred moves.
    pub(super) fn of(bytes: &mut Unstructured<'b>) -> Self {
        Self::of_at_most(512, bytes)
    }

    fn of_at_most(most: usize, bytes: &mut Unstructured<'b>) -> Self {
        Self::new(bytes.bytes(bytes.len().min(most)).unwrap_or_default(), 0)
    }
}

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
        let (gears, mesh) = scenarios::train(&mut Draws::of_at_most(32, bytes), N, T);
        Ok(Self::new(gears, mesh).expect("it was built to this shape"))
    }
}

impl Arbitrary<'_> for DynTrain {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        Ok(scenarios::dyn_train(&mut Draws::of_at_most(32, bytes)))
    }
}

impl Arbitrary<'_> for Scenario {
    /// Makes a scenario with moves, from however few bytes. Most are small, and one in 2,048 has
    /// 66,000 gears or nearly. No cascade is longer than 4,502.
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        Ok(scenarios::of_any_shape(&mut Draws::of(bytes)))
    }
}

impl Scenario {
    /// Makes a scenario of one shape, with any mesh.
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
        Ok(scenarios::scenario(&mut Draws::of(bytes), gears, teeth))
    }
}
