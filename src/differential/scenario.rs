use std::fmt;

use crate::format::{self, Format};
use crate::{DynTrain, Error, Gear, Mesh, Move};

/// Gears of one size, a mesh that fits them, and moves that name them.
///
/// Its `Debug` output is a shell command that replays it.
#[derive(Clone, PartialEq, Eq)]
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
        DynTrain::new(gears.iter().copied(), mesh)?;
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
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut puzzle = Vec::new();
        let case = (self.gears.iter().copied(), self.moves.iter().copied());
        format::write(&mut puzzle, Format::Boj14891, [case]).map_err(|_| fmt::Error)?;
        write!(
            f,
            "geartrain --state --gears {} --teeth {} --mesh {} <<END\n{}END\n",
            self.gears.len(),
            self.gears[0].teeth,
            self.mesh,
            String::from_utf8_lossy(&puzzle),
        )
    }
}
