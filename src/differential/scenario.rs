//! A [`Scenario`] is one input of a comparison. Its text is in [`notation`](super::notation).

use std::hash::{Hash, Hasher};

use crate::engine::Shape;
use crate::{DynTrain, Error, Gear, Mesh, Move};

/// Gears of one size, a mesh that fits them, and moves that name them.
///
/// It displays as text that parses back. Moves are written as the judges write them, and `x3`
/// repeats what stands between it and the comma before:
///
/// ```
/// use geartrain::differential::Scenario;
///
/// let text = "mesh 0,1; gears 11, 01 10 x50; moves 1 -1, 101 1 x9";
/// let scenario: Scenario = text.parse()?;
/// assert_eq!((scenario.gears().len(), scenario.moves().len()), (101, 10));
/// assert_eq!(scenario.to_string(), text);
/// # Ok::<(), geartrain::Error>(())
/// ```
///
/// `Debug` gives the same text. `{:?}` cuts it short if it would flood a log, and `{:#?}`, which
/// cargo-fuzz prints, never does.
///
/// # Generated scenarios
///
/// quickcheck's scenarios are generated. Most have a few gears and up to 200 moves, and the rest are
/// built to reach an edge:
///
/// - gears of one pole, with one odd tooth, or that repeat;
/// - gear counts and tooth counts at and beside each power of two, up to 4,096 gears;
/// - thousands of varied moves, or over 65,536 moves one way;
/// - over 65,536 gears.
///
/// No cascade is longer than 4,502 gears, so any thread can give it to the [`oracle`](crate::oracle).
///
/// # A fuzzer's bytes
///
/// Fifteen inputs in sixteen are read *literally*, so that the fuzzer can steer them:
///
/// | Bytes | What they are |
/// |---|---|
/// | From the start | The teeth of each gear in turn, as a little-endian number of whole bytes |
/// | Up to 64 more | A move each |
/// | The last | Below 128, the judges' shape and mesh. Otherwise it gives the gear count, up to 16, and the three bytes before it give the tooth count and the mesh. |
///
/// An input of up to four bytes is only the teeth of a 4×8 train, which gets one move.
///
/// A hash of the input picks the sixteenth, and seeds a generated scenario. Later releases may read
/// bytes otherwise, so keep a scenario's text and not its bytes.
#[derive(Clone)]
pub struct Scenario {
    pub(super) gears: Vec<Gear>,
    pub(super) mesh: Mesh,
    pub(super) moves: Vec<Move>,
    /// Whether it seeds no costly extra check, as most of a fuzzer's scenarios must not if it is to
    /// run thousands a second. This is no part of the scenario's value.
    pub(super) is_light: bool,
}

impl PartialEq for Scenario {
    fn eq(&self, other: &Self) -> bool {
        self.value() == other.value()
    }
}

impl Eq for Scenario {}

impl Hash for Scenario {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.value().hash(hasher);
    }
}

impl Scenario {
    /// Makes a scenario.
    ///
    /// # Errors
    ///
    /// Those of [`DynTrain::new`], or [`Error::NoSuchGear`].
    pub fn new(gears: Vec<Gear>, mesh: Mesh, moves: Vec<Move>) -> Result<Self, Error> {
        let shape = Shape::new(gears.first().ok_or(Error::NoGears)?.teeth, mesh)?;
        for &gear in &gears {
            shape.word(gear)?;
        }
        for play in &moves {
            play.checked(gears.len())?;
        }
        Ok(Self::of_valid(gears, mesh, moves))
    }

    pub(super) const fn of_valid(gears: Vec<Gear>, mesh: Mesh, moves: Vec<Move>) -> Self {
        Self {
            gears,
            mesh,
            moves,
            is_light: false,
        }
    }

    fn value(&self) -> (&[Gear], Mesh, &[Move]) {
        (&self.gears, self.mesh, &self.moves)
    }

    /// The gears before the first move.
    pub fn gears(&self) -> &[Gear] {
        &self.gears
    }

    /// Which teeth touch.
    pub const fn mesh(&self) -> Mesh {
        self.mesh
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The train before the first move.
    pub fn train(&self) -> DynTrain {
        DynTrain::new(self.gears.iter().copied(), self.mesh).expect("a scenario is valid")
    }

    pub(super) fn teeth(&self) -> usize {
        self.gears[0].teeth
    }

    /// About how much work it is to compare.
    pub(super) fn cost(&self) -> usize {
        cost_of_a_move(self.gears.len(), self.teeth()).saturating_mul(self.moves.len() + 1)
    }
}

/// The unit is the work of comparing one tooth. Each gear and each move has an overhead besides.
pub(super) const fn cost_of_a_move(gears: usize, teeth: usize) -> usize {
    64 + gears * (teeth + 8)
}
