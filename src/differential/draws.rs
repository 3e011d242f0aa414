//! Turns a fuzzer's bytes, or a seed, into choices that never run out.
//!
//! Any bytes make the first choices, where a mutation can steer them, and *noise* makes the rest.

use std::ops::RangeInclusive;

use crate::{Direction, Move};

pub(crate) struct Draws<'b> {
    bytes: &'b [u8],
    state: u64,
}

impl<'b> Draws<'b> {
    /// Makes every choice by noise.
    pub(crate) fn seeded_by(words: impl Iterator<Item = u64>) -> Self {
        let mut draws = Self {
            bytes: &[],
            state: 0,
        };
        words.for_each(|word| draws.state = draws.noise() ^ word);
        draws
    }

    /// Makes the first choices by a fuzzer's bytes.
    #[cfg(feature = "arbitrary")]
    pub(crate) fn of(bytes: &'b [u8]) -> Self {
        let noise = Self::seeded_by(bytes.iter().map(|&byte| byte.into()));
        Self { bytes, ..noise }
    }

    /// A word that any mutation changes. This is SplitMix64.
    pub(crate) fn noise(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let word = (self.state ^ (self.state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        word ^ (word >> 31)
    }

    /// A word, of which the bytes choose at least the lowest `count` bits while they last.
    pub(crate) fn bits(&mut self, count: usize) -> u64 {
        match self.bytes.split_off(..count.div_ceil(8)) {
            Some(bytes) => bytes
                .iter()
                .fold(0, |word, &byte| (word << 8) | u64::from(byte)),
            None => self.noise(),
        }
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let width = usize::BITS - (bound - 1).leading_zeros();
        (self.bits(width as usize) % bound as u64) as usize
    }

    /// Whether noise picks one chance in `odds`.
    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.noise().is_multiple_of(odds as u64)
    }

    pub(crate) fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub(crate) fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub(crate) fn direction(&mut self) -> Direction {
        self.pick(&[Direction::Clockwise, Direction::CounterClockwise])
    }

    /// Any move on a train of this many gears, each as likely as the others.
    pub(crate) fn any_move(&mut self, gears: usize) -> Move {
        Move::new(self.below(gears), self.direction())
    }
}
