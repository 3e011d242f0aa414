//! Random draws that are the same on every platform and in every release.

use geartrain::{Direction, Move};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

/// PCG's output is fixed for good, but `rand`'s range sampling is not, so that is done here.
pub struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg64::new(seed.into(), stream.into()))
    }

    /// An independent generator, so that one stream's length never shifts another's draws.
    pub fn split(&mut self) -> Self {
        Self::new(self.bits(), self.bits())
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn any_move(&mut self, gears: usize) -> Move {
        Move::new(self.below(gears), self.pick(&DIRECTIONS))
    }
}

pub const DIRECTIONS: [Direction; 2] = [Direction::Clockwise, Direction::CounterClockwise];
