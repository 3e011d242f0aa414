//! The one [`Error`] that gears, trains and scores give.

use crate::{BadPiece, Gear, Mesh, Score};

/// Why a gear, a train, a move or a score was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A move named a gear past the end of the train.
    #[error("there is no gear at index {index} in a train of {gears}")]
    NoSuchGear {
        /// The driver of the move.
        index: usize,
        /// How many gears the train has.
        gears: usize,
    },
    /// The mesh names a tooth that the gears do not have.
    #[error("the mesh {mesh} does not fit gears of {teeth} teeth, which count from 0")]
    MeshDoesNotFit {
        /// The mesh that was asked for.
        mesh: Mesh,
        /// How many teeth the gears have.
        teeth: usize,
    },
    /// A train was given no gear.
    #[error("a train needs at least one gear")]
    NoGears,
    /// A [`Train`](crate::Train) was given more or fewer gears than its `N`.
    #[error("expected {expected} gears, found {found}")]
    GearCount {
        /// The train's `N`.
        expected: usize,
        /// How many gears were given.
        found: usize,
    },
    /// A gear has more or fewer teeth than its train.
    #[error("expected a gear of {expected} teeth, found one of {found}")]
    ToothCount {
        /// The train's `T`, or the tooth count of its first gear.
        expected: usize,
        /// The tooth count of the gear that differs.
        found: usize,
    },
    /// A gear was asked to have this many teeth, which is 0 or over [`Gear::MAX_TEETH`].
    #[error("a gear has 1 to {most} teeth, not {0}", most = Gear::MAX_TEETH)]
    TeethOutOfRange(usize),
    /// The text of a gear holds this character.
    #[error("{0:?} is not a pole: write 0 or N for north, 1 or S for south")]
    NotAPole(char),
    /// The weighted score of a train of this many gears may not fit a `u128`.
    #[error("the weighted score holds at most {most} gears, not {0}", most = Score::MAX_WEIGHTED_GEARS)]
    ScoreOverflow(usize),
    /// The text of a scenario holds this piece, which is wrong.
    #[error("{0}")]
    InScenario(BadPiece),
    /// The text of a mesh or a move lacks this.
    #[error("expected {0}")]
    Expected(&'static str),
}
