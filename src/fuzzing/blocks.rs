//! Checks the tree of blocks, which a real train makes deep only with a million gears.

use std::fmt;

use super::gearing_of;
use crate::differential::Subject;
use crate::engine::{Blocks, Gearing};
use crate::{Direction, Gear, Mesh, Move, Score};

/// A long [`DynTrain`](crate::DynTrain) with blocks of four gears in place of 64. Forty gears then make as deep a
/// tree as a million do otherwise. With `LANES` set to 2, ten gears make a deeper one still.
pub struct NarrowBlocks<const LANES: usize = 4>(Blocks<LANES>, Gearing);

impl<const LANES: usize> fmt::Debug for NarrowBlocks<LANES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.gears()).finish()
    }
}

impl<const LANES: usize> Subject for NarrowBlocks<LANES> {
    fn start(gears: &[Gear], mesh: Mesh) -> Self {
        let gearing = gearing_of(gears, mesh);
        let words = gears.iter().map(|gear| Ok(gear.bits));
        Self(
            Blocks::new(words, gearing).expect("no word is an error"),
            gearing,
        )
    }
    fn turn(&mut self, mv: Move) {
        let foretold = self.0.cascade(mv);
        assert_eq!(self.0.turn(mv), foretold, "`turn` and `cascade` differ");
    }
    fn gears(&self) -> Vec<Gear> {
        (0..self.0.gear_count())
            .map(|index| self.1.gear(self.0.word(index)))
            .collect()
    }
    fn cascade(&self, mv: Move) -> Option<Vec<(usize, Direction)>> {
        Some(self.0.cascade(mv).turns().collect())
    }
    fn score(&self, score: Score) -> Option<u128> {
        (score == Score::Count).then(|| self.0.count_score() as u128)
    }
    fn play(&mut self, moves: &[Move]) {
        let moves = moves.iter().copied().map(Ok::<Move, crate::Error>);
        self.0.play(moves).expect("they are valid");
    }
}
