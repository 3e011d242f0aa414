//! The reader's fast path: whole lines in the judges' own spelling, eight bytes at a time.
//!
//! The line `3 -1\n`, loaded as one word, differs from the pattern `1 -1\n` by 2 in its lowest
//! byte. One subtraction and one comparison thus check every byte and give the driver's index.
//!
//! Nothing here reports an error. A line that does not match is left to the general path, which
//! therefore decides all that is accepted or refused.

use std::hint::select_unpredictable;

use crate::gear::low_bits;
use crate::{Direction, Move};

const ONES: u64 = u64::from_le_bytes([1; 8]);
const ZERO_DIGITS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Up to eight bytes, as the low end of a little-endian word.
#[derive(Clone, Copy, Default)]
struct Pattern {
    word: u64,
    mask: u64,
}

/// How lines end. It is learnt from the line before.
#[derive(Clone, Copy)]
pub(super) struct Ending(&'static [u8]);

impl Ending {
    pub(super) fn at_start_of(bytes: &[u8]) -> Option<Self> {
        let endings: [&[u8]; 4] = [b"\n", b"\r\n", b" \n", b" \r\n"];
        let ending = endings.into_iter().find(|ending| bytes.starts_with(ending));
        ending.map(Self)
    }

    pub(super) fn len(self) -> usize {
        self.0.len()
    }

    fn after(self, start: &[u8]) -> Pattern {
        let bytes = start.iter().chain(self.0);
        Pattern {
            word: bytes.rfold(0, |word, &byte| (word << 8) | u64::from(byte)),
            mask: low_bits(8 * (start.len() + self.len())),
        }
    }
}

/// Recognises lines such as `10101111`.
pub(super) struct GearLines {
    teeth: usize,
    ending: Pattern,
    pub(super) line_bytes: usize,
}

impl GearLines {
    pub(super) fn new(teeth: usize, ending: Ending) -> Self {
        Self {
            teeth,
            ending: ending.after(b""),
            line_bytes: teeth + ending.len(),
        }
    }

    #[inline(always)]
    pub(super) fn read(&self, bytes: &[u8]) -> Option<u64> {
        // Multiplying by this moves the low bit of each byte into the top byte, in order.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut faults = (load(bytes, self.teeth)? & self.ending.mask) ^ self.ending.word;
        let (mut gear, mut tooth) = (0, 0);
        while tooth < self.teeth {
            let used = low_bits(8 * (self.teeth - tooth).min(8));
            let poles = (load(bytes, tooth)? ^ ZERO_DIGITS) & used;
            faults |= poles & !ONES;
            gear += (poles.wrapping_mul(GATHER) >> 56) << tooth;
            tooth += 8;
        }
        (faults == 0).then_some(gear)
    }
}

/// Recognises lines such as `3 -1`. The default recognises nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveLines {
    gears: u64,
    /// A line that turns gear 1 clockwise, and one that turns it back.
    patterns: [Pattern; 2],
    /// The length of the first of those.
    line_bytes: usize,
}

impl MoveLines {
    pub(super) fn new(gears: usize, ending: Ending) -> Self {
        Self {
            gears: gears as u64,
            patterns: [ending.after(b"1 1"), ending.after(b"1 -1")],
            line_bytes: 3 + ending.len(),
        }
    }

    /// The move on the first line, and the length of that line.
    #[inline(always)]
    pub(super) fn read(&self, bytes: &[u8]) -> Option<(Move, usize)> {
        let line: &[u8; 16] = bytes.first_chunk()?;
        let word = load(line, 0)?;
        // Where the next line starts hangs on the sign, so that is read in as few steps as can be.
        let (driver, negative, extra_digits) = if self.gears <= 9 {
            let negative = line[2] == b'-';
            let pattern = self.patterns[usize::from(negative)];
            (
                (word & pattern.mask).wrapping_sub(pattern.word),
                negative,
                0,
            )
        } else {
            let (number, digits) = leading_number(word)?;
            let negative = line[digits + 1] == b'-';
            let pattern = self.patterns[usize::from(negative)];
            if load(line, digits)? & (pattern.mask >> 8) != pattern.word >> 8 {
                return None;
            }
            (number.wrapping_sub(1), negative, digits - 1)
        };
        let play = Move::new(driver as usize, Direction::Clockwise.opposite_if(negative));
        let bytes = self.line_bytes + extra_digits;
        (driver < self.gears).then_some((play, select_unpredictable(negative, bytes + 1, bytes)))
    }
}

/// The value and length of the one to seven digits that start a word.
#[inline(always)]
fn leading_number(word: u64) -> Option<(u64, usize)> {
    let values = word ^ ZERO_DIGITS;
    let over_nine = (values | values.wrapping_add(6 * ONES)) & (0xF0 * ONES);
    let digits = over_nine.trailing_zeros() as usize / 8;
    if !(1..=7).contains(&digits) {
        return None;
    }
    // Pad with leading zeros, then join neighbours into pairs, fours and one eight.
    let ones = values << (64 - 8 * digits);
    let pairs = (ones.wrapping_mul((10 << 8) + 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    Some((fours.wrapping_mul((10_000 << 32) + 1) >> 32, digits))
}

#[inline(always)]
fn load(bytes: &[u8], offset: usize) -> Option<u64> {
    Some(u64::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}
