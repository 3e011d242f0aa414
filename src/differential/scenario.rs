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
    pub fn mesh(&self) -> Mesh {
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

    /// About how much work it is to compare, in teeth. Each gear has an overhead of eight.
    pub(super) fn cost(&self) -> usize {
        (self.gears.len() * (self.teeth() + 8)).saturating_mul(self.moves.len() + 1)
    }
}
