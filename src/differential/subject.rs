//! One interface over everything that is compared with the oracle.

use crate::engine::{self, Blocks, Shape};
use crate::{Cascade, DynTrain, Error, Gear, Move, Score, Train};

/// The moves that it is given are valid.
pub(super) trait Subject: Clone {
    fn cascade(&self, play: Move) -> Cascade;
    fn turn(&mut self, play: Move) -> Cascade;
    fn play(&mut self, moves: &[Move]) -> Result<(), Error>;
    fn gears(&self) -> Vec<Gear>;
    fn score(&self, score: Score) -> Option<u128>;
}

macro_rules! by_its_public_methods {
    () => {
        fn cascade(&self, play: Move) -> Cascade {
            Self::cascade(self, play).expect("a valid move")
        }
        fn turn(&mut self, play: Move) -> Cascade {
            Self::turn(self, play).expect("a valid move")
        }
        fn play(&mut self, moves: &[Move]) -> Result<(), Error> {
            Self::play(self, moves)
        }
        fn gears(&self) -> Vec<Gear> {
            Self::gears(self).collect()
        }
        fn score(&self, score: Score) -> Option<u128> {
            Self::score(self, score).ok()
        }
    };
}

impl<const N: usize, const T: usize> Subject for Train<N, T> {
    by_its_public_methods!();
}

impl Subject for DynTrain {
    by_its_public_methods!();
}

/// Blocks of four lanes: forty gears make as deep a tree as a million do in production.
#[derive(Clone)]
pub(super) struct NarrowBlocks(pub(super) Blocks<4>, pub(super) Shape);

impl Subject for NarrowBlocks {
    fn cascade(&self, play: Move) -> Cascade {
        self.0.cascade(play)
    }
    fn turn(&mut self, play: Move) -> Cascade {
        self.0.turn(play)
    }
    fn play(&mut self, moves: &[Move]) -> Result<(), Error> {
        self.0.play(moves.iter().copied().map(Ok))
    }
    fn gears(&self) -> Vec<Gear> {
        (0..self.0.gear_count())
            .map(|index| self.1.gear(self.0.word(index)))
            .collect()
    }
    fn score(&self, score: Score) -> Option<u128> {
        match score {
            Score::Count => Some(self.0.count_score() as u128),
            Score::Weighted => score.of(self.gears().into_iter()).ok(),
        }
    }
}

/// A short train that builds its table after one move, and not after thousands.
#[derive(Clone)]
pub(super) struct EarlyTable(pub(super) Vec<u64>, pub(super) Shape);

impl Subject for EarlyTable {
    fn cascade(&self, play: Move) -> Cascade {
        engine::cascade(&self.0, self.1, play)
    }
    fn turn(&mut self, play: Move) -> Cascade {
        engine::turn(&mut self.0, self.1, play)
    }
    fn play(&mut self, moves: &[Move]) -> Result<(), Error> {
        engine::play_with_table_after(1, &mut self.0, self.1, moves.iter().copied().map(Ok))
    }
    fn gears(&self) -> Vec<Gear> {
        self.0.iter().map(|&word| self.1.gear(word)).collect()
    }
    fn score(&self, score: Score) -> Option<u128> {
        score.of(self.gears().into_iter()).ok()
    }
}
