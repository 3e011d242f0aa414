//! `arbitrary::Arbitrary`, for cargo-fuzz.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::literal::{self, Input};
use super::{Draws, trains};
use crate::differential::Scenario;
use crate::gear::low_bits;
use crate::{Direction, DynTrain, Gear, Pole, Train};

const TRAIN_BYTES: usize = 32;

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
        let start = trains::with_any_mesh(&mut Draws::of(bytes, TRAIN_BYTES), N, T);
        Ok(Self::new(start.gears, start.mesh).expect("it was built to this shape"))
    }
}

impl Arbitrary<'_> for DynTrain {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        Ok(super::any_dyn_train(&mut Draws::of(bytes, TRAIN_BYTES)))
    }
}

impl Arbitrary<'_> for Scenario {
    /// Makes a scenario with moves, from however few bytes. See [`Scenario`] for how.
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        Ok(match Input::of(bytes, true) {
            Input::Literal(literal) => literal.any_scenario(),
            Input::Noise(mut draws) => Self {
                is_light: draws.one_in(2),
                ..super::any_scenario(&mut draws)
            },
        })
    }
}

impl Scenario {
    /// Makes a scenario of one shape, with any mesh. For up to 16 gears most inputs are read literally:
    /// the teeth, the moves, and last two bytes for the mesh.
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
        Ok(match Input::of(bytes, gears <= literal::MOST_GEARS) {
            Input::Literal(literal) => literal.of_shape(gears, teeth),
            Input::Noise(mut draws) => super::of_shape(&mut draws, gears, teeth),
        })
    }
}
