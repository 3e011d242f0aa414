//! Checks the tree of blocks, which a real train makes deep only with a million gears.

use std::fmt;

use super::shape_of;
use crate::differential::Subject;
use crate::engine::{Blocks, Shape};
use crate::{Direction, Gear, Mesh, Move, Score};

/// A long [`DynTrain`](crate::DynTrain) with blocks of four gears in place of 64. Forty gears then make as deep a
/// tree as a million do otherwise.
pub struct NarrowBlocks(Blocks<4>, Shape);

impl fmt::Debug for NarrowBlocks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.gears()).finish()
    }
}

impl Subject for NarrowBlocks {
    fn start(gears: &[Gear], mesh: Mesh) -> Self {
        let shape = shape_of(gears, mesh);
        let words = gears.iter().map(|gear| Ok(gear.bits));
        Self(
            Blocks::new(words, shape).expect("no word is an error"),
            shape,
        )
    }
    fn turn(&mut self, play: Move) {
        let foretold = self.0.cascade(play);
        assert_eq!(self.0.turn(play), foretold, "`turn` and `cascade` differ");
    }
    fn gears(&self) -> Vec<Gear> {
        (0..self.0.gear_count())
            .map(|index| self.1.gear(self.0.word(index)))
            .collect()
    }
    fn cascade(&self, play: Move) -> Option<Vec<(usize, Direction)>> {
        Some(self.0.cascade(play).turns().collect())
    }
    fn score(&self, score: Score) -> Option<u128> {
        (score == Score::Count).then(|| self.0.count_score() as u128)
    }
    fn play(&mut self, moves: &[Move]) {
        let moves = moves.iter().copied().map(Ok::<Move, crate::Error>);
        self.0.play(moves).expect("they are valid");
    }
}
