//! Choices that never run out.
//!
//! libFuzzer starts with inputs of four bytes and lengthens them slowly. So the bytes make the
//! first choices, where a mutation can steer them, and seed the noise that makes all the rest.

use std::ops::RangeInclusive;

pub(super) struct Draws<'b> {
    bytes: &'b [u8],
    state: u64,
}

impl<'b> Draws<'b> {
    pub(super) fn new(bytes: &'b [u8], seed: u64) -> Self {
        let mut draws = Self { bytes, state: seed };
        for &byte in bytes {
            draws.state = draws.noise() ^ u64::from(byte);
        }
        draws
    }

    /// A word that any mutation changes. This is SplitMix64.
    pub(super) fn noise(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let word = (self.state ^ (self.state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        word ^ (word >> 31)
    }

    /// A word, of which the bytes choose at least the lowest `count` bits while they last.
    pub(super) fn bits(&mut self, count: usize) -> u64 {
        match self.bytes.split_off(..count.div_ceil(8)) {
            Some(bytes) => bytes
                .iter()
                .fold(0, |word, &byte| (word << 8) | u64::from(byte)),
            None => self.noise(),
        }
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        let width = usize::BITS - (bound - 1).leading_zeros();
        (self.bits(width as usize) % bound as u64) as usize
    }

    pub(super) fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub(super) fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}
