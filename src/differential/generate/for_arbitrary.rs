//! `arbitrary::Arbitrary`, for cargo-fuzz.

use arbitrary::{Arbitrary, Result, Unstructured};

use super::literal::{self, Input};
use super::{BUDGET, MOST_LITERAL_GEARS};
use crate::differential::draws::Draws;
use crate::differential::{Scenario, Scope};
use crate::gear::low_bits;
use crate::{Direction, DynTrain, Gear, Pole, Train};

const TRAIN_BYTES: usize = 32;

impl Arbitrary<'_> for Pole {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        bytes.choose(&[Self::North, Self::South]).copied()
    }

    fn size_hint(_: usize) -> (usize, Option<usize>) {
        (1, Some(1))
    }
}

impl Arbitrary<'_> for Direction {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        bytes
            .choose(&[Self::Clockwise, Self::CounterClockwise])
            .copied()
    }

    fn size_hint(_: usize) -> (usize, Option<usize>) {
        (1, Some(1))
    }
}

impl Arbitrary<'_> for Gear {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let teeth = bytes.int_in_range(1..=Self::MAX_TEETH)?;
        let bits = bytes.int_in_range(0..=low_bits(teeth))?;
        Ok(Self { bits, teeth })
    }

    fn size_hint(_: usize) -> (usize, Option<usize>) {
        (2, Some(9))
    }
}

/// Implements `Arbitrary` for a value that is made from a slice of at most `$most` bytes.
macro_rules! from_a_slice {
    ($most:expr, $make:expr) => {
        fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
            share_of(bytes, $most).map($make)
        }

        fn arbitrary_take_rest(mut bytes: Unstructured<'_>) -> Result<Self> {
            bytes.bytes(bytes.len().min($most)).map($make)
        }

        fn size_hint(_: usize) -> (usize, Option<usize>) {
            (0, Some($most + size_of::<u64>()))
        }
    };
}

/// Takes a length as a slice does, and then that many bytes. The rest are left for the next value.
fn share_of<'b>(bytes: &mut Unstructured<'b>, most: usize) -> Result<&'b [u8]> {
    let length = bytes.arbitrary_len::<u8>()?;
    bytes.bytes(length.min(most))
}

impl<const N: usize, const T: usize> Arbitrary<'_> for Train<N, T> {
    from_a_slice!(TRAIN_BYTES, |bytes| {
        let start = super::train(Scope::of_shape(N, T), &mut Draws::of(bytes));
        Self::new(start.gears, start.mesh).expect("it was built to this shape")
    });
}

impl Arbitrary<'_> for DynTrain {
    from_a_slice!(TRAIN_BYTES, |bytes| {
        super::train(Scope::ANY, &mut Draws::of(bytes)).train()
    });
}

/// Makes a scenario with moves, from however few bytes. See [`Scenario`] for how.
impl Arbitrary<'_> for Scenario {
    from_a_slice!(literal::MOST_BYTES, |bytes| match Input::of(bytes, true) {
        Input::Literal(literal) => literal.any_scenario(),
        Input::Noise(mut draws) => super::scenario(Scope::ANY, BUDGET, &mut draws),
    });
}

impl Scenario {
    /// Makes a scenario of one shape, with any mesh. For up to 16 gears most inputs are read literally:
    /// the teeth, the calls, and last two bytes for the mesh. It shares the bytes as `arbitrary` does.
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
        let bytes = share_of(bytes, literal::MOST_BYTES)?;
        Ok(match Input::of(bytes, gears <= MOST_LITERAL_GEARS) {
            Input::Literal(literal) => literal.of_shape(gears, teeth),
            Input::Noise(mut draws) => {
                super::scenario(Scope::of_shape(gears, teeth), BUDGET, &mut draws)
            }
        })
    }
}
