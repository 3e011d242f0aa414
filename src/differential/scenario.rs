//! A [`Scenario`] is one input of a comparison. Its text is in [`notation`](super::notation).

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
/// `Debug` gives the same text, cut short if it would flood a log.
///
/// # Generated scenarios
///
/// Most have a few gears and up to 200 moves. A small train often gets hundreds of moves one way,
/// or over a thousand varied ones, and about one scenario in 100 has over 65,536 moves. One in 340
/// has over 65,536 gears. No cascade is longer than 4,502 gears, so any thread can give it to the
/// [`oracle`](crate::oracle).
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Scenario {
    pub(super) gears: Vec<Gear>,
    pub(super) mesh: Mesh,
    pub(super) moves: Vec<Move>,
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
        Ok(Self { gears, mesh, moves })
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
