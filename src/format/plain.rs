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

/// The bytes that must be in hand to read a move. The last few of a buffer go the general way.
const WINDOW: usize = 16;

/// Packs up to eight bytes into the low end of a little-endian word.
#[derive(Clone, Copy, Default)]
struct PackedBytes {
    word: u64,
    mask: u64,
}

/// How lines end. It is learnt from the line before.
#[derive(Clone, Copy)]
pub(super) struct LineEnd(&'static [u8]);

impl LineEnd {
    pub(super) fn at_start_of(bytes: &[u8]) -> Option<Self> {
        let endings: [&[u8]; 4] = [b"\n", b"\r\n", b" \n", b" \r\n"];
        let ending = endings.into_iter().find(|ending| bytes.starts_with(ending));
        ending.map(Self)
    }

    pub(super) fn len(self) -> usize {
        self.0.len()
    }

    fn after(self, start: &[u8]) -> PackedBytes {
        let bytes = start.iter().chain(self.0);
        PackedBytes {
            word: bytes.rfold(0, |word, &byte| (word << 8) | u64::from(byte)),
            mask: low_bits(8 * (start.len() + self.len())),
        }
    }
}

/// How much of the input a run of plain lines covers.
#[derive(Clone, Copy)]
pub(super) struct Taken {
    pub(super) lines: u64,
    pub(super) bytes: usize,
}

/// Hands up to `most` lines such as `10101111` to `visit`. The speed-up is 3.2 on a million gears.
#[inline(always)]
pub(super) fn read_gears(
    bytes: &[u8],
    teeth: usize,
    ending: LineEnd,
    most: usize,
    mut visit: impl FnMut(u64),
) -> Taken {
    let line_bytes = teeth + ending.len();
    let ending = ending.after(b"");
    let gear = |line: &[u8]| {
        // Multiplying by this moves the low bit of each byte into the top byte, in order.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut faults = (load(line, teeth)? & ending.mask) ^ ending.word;
        let (mut gear, mut tooth) = (0, 0);
        while tooth < teeth {
            let used = low_bits(8 * (teeth - tooth).min(8));
            let poles = (load(line, tooth)? ^ ZERO_DIGITS) & used;
            faults |= poles & !ONES;
            gear += (poles.wrapping_mul(GATHER) >> 56) << tooth;
            tooth += 8;
        }
        (faults == 0).then_some(gear)
    };
    let mut lines = 0;
    while lines < most
        && let Some(gear) = gear(&bytes[lines * line_bytes..])
    {
        visit(gear);
        lines += 1;
    }
    let (lines, bytes) = (lines as u64, lines * line_bytes);
    Taken { lines, bytes }
}

/// Recognises lines such as `3 -1`. The default recognises nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveLines {
    gears: u64,
    /// A line that turns gear 1 clockwise, and one that turns it back.
    patterns: [PackedBytes; 2],
    /// The length of the first of those.
    line_bytes: usize,
}

impl MoveLines {
    pub(super) fn new(gears: usize, ending: LineEnd) -> Self {
        Self {
            gears: gears as u64,
            patterns: [ending.after(b"1 1"), ending.after(b"1 -1")],
            line_bytes: 3 + ending.len(),
        }
    }

    /// Hands up to `most` moves to `visit`, until it returns something.
    #[inline(always)]
    pub(super) fn read<B>(
        &self,
        bytes: &[u8],
        most: u64,
        visit: impl FnMut(Move) -> Option<B>,
    ) -> (Taken, Option<B>) {
        // No line is shorter than four bytes, so this cut spares the loop a count.
        let enough = most.saturating_mul(4).saturating_add(WINDOW as u64 - 4);
        let bytes = &bytes[..enough.min(bytes.len() as u64) as usize];
        if self.gears > 9 {
            return read_lines(bytes, |line| self.any_move(line), visit);
        }
        let mut negative = bytes.get(2) == Some(&b'-');
        read_lines(
            bytes,
            |line| self.one_digit_move(line, &mut negative),
            visit,
        )
    }

    /// Reads the move of a train with under ten gears, with a speed-up of 1.9 over `any_move` on 4×8.
    /// `negative` is this line's sign on entry, and the next line's on return.
    #[inline(always)]
    fn one_digit_move<'b>(&self, line: &'b [u8], negative: &mut bool) -> Option<(Move, &'b [u8])> {
        line.get(..WINDOW)?;
        let pattern = self.patterns[usize::from(*negative)];
        let driver = (load(line, 0)? & pattern.mask).wrapping_sub(pattern.word);
        let outcome = self.finish(driver, *negative, line);

        // Where a line starts hangs on the sign before it, and that chain of loads is the limit
        // on speed. So the next sign is fetched from both places where it can be. Bit 4 is what
        // `-` lacks and `1` has; the pattern catches any other byte.
        let next = load(line, self.shorter_line())?;
        *negative = next & select_unpredictable(*negative, 0x10 << 24, 0x10 << 16) == 0;
        outcome
    }

    #[inline(always)]
    fn any_move<'b>(&self, line: &'b [u8]) -> Option<(Move, &'b [u8])> {
        line.get(..WINDOW)?;
        let (number, digits) = leading_number(load(line, 0)?)?;
        let negative = line[digits + 1] == b'-';
        let pattern = self.patterns[usize::from(negative)];
        if load(line, digits)? & (pattern.mask >> 8) != pattern.word >> 8 {
            return None;
        }
        self.finish(number.wrapping_sub(1), negative, &line[digits - 1..])
    }

    /// The move, and the bytes after its line. `line` starts at the gear's last digit.
    #[inline(always)]
    fn finish<'b>(&self, driver: u64, negative: bool, line: &'b [u8]) -> Option<(Move, &'b [u8])> {
        let mv = Move::new(driver as usize, Direction::Clockwise.opposite_if(negative));
        let shorter = &line[self.shorter_line()..];
        let rest = select_unpredictable(negative, &shorter[1..], shorter);
        (driver < self.gears).then_some((mv, rest))
    }

    /// The length of `1 1` and its ending, masked so that no bounds check is needed.
    #[inline(always)]
    fn shorter_line(&self) -> usize {
        self.line_bytes & 7
    }
}

#[inline(always)]
fn read_lines<'b, B>(
    bytes: &'b [u8],
    mut read_line: impl FnMut(&'b [u8]) -> Option<(Move, &'b [u8])>,
    mut visit: impl FnMut(Move) -> Option<B>,
) -> (Taken, Option<B>) {
    let (mut unread, mut lines) = (bytes, 0);
    let found = loop {
        let Some((mv, rest)) = read_line(unread) else {
            break None;
        };
        (unread, lines) = (rest, lines + 1);
        if let Some(found) = visit(mv) {
            break Some(found);
        }
    };
    let bytes = bytes.len() - unread.len();
    (Taken { lines, bytes }, found)
}

/// The value and length of the one to seven digits that start a word.
#[inline(always)]
fn leading_number(word: u64) -> Option<(u64, usize)> {
    // Bit 4 finds the space after the digits sooner than checking them does.
    let digits = (!word & (0x10 * ONES)).trailing_zeros() as usize / 8;
    if !(1..=7).contains(&digits) {
        return None;
    }
    // Pad with leading zeros, then join neighbours into pairs, fours and one eight.
    let ones = (word ^ ZERO_DIGITS) << (64 - 8 * digits);
    if (ones | ones.wrapping_add(6 * ONES)) & (0xF0 * ONES) != 0 {
        return None;
    }
    let pairs = (ones.wrapping_mul((10 << 8) + 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    Some((fours.wrapping_mul((10_000 << 32) + 1) >> 32, digits))
}

#[inline(always)]
fn load(bytes: &[u8], offset: usize) -> Option<u64> {
    Some(u64::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

/// A fast path that took no line would still match the general one. Only a token moves the
/// lexer's `last_line`, so that shows which path read what.
#[cfg(test)]
mod tests {
    use crate::format::gears::PackedGears;
    use crate::format::lexer::Lexer;
    use crate::format::moves::Moves;
    use crate::format::sequel::Sequel;

    const ENDINGS: [&str; 4] = ["\n", "\r\n", " \n", " \r\n"];

    #[test]
    fn it_takes_every_clean_gear_after_the_first() {
        for (end, teeth) in ENDINGS.into_iter().zip([8, 1, 19, 64]) {
            let line = format!("{}{end}", &"110".repeat(22)[..teeth]);
            // The decoder's first read stops after the length of a byte-order mark.
            let text = format!("\u{FEFF}{}", line.repeat(80));
            let mut lexer = Lexer::new(text.as_bytes(), true);
            let gears = PackedGears::read(&mut lexer, 70, teeth, None).unwrap();
            assert_eq!((gears.iter().len(), lexer.last_line), (70, 1), "{text:?}");
        }
    }

    #[test]
    fn it_takes_every_clean_move_after_the_first() {
        for end in ENDINGS {
            for gears in [4, 9, 10, 987, 65_432, 4_999_999] {
                let lines = format!("{gears} -1{end}1 -1{end}{gears} 1{end}2 1{end}");
                let text = format!("1000{end}{}", lines.repeat(10));
                let mut lexer = Lexer::new(text.as_bytes(), true);
                let mut moves =
                    Moves::read_count(&mut lexer, gears, 8, None, Sequel::Unseen).unwrap();
                let mut good = 0;
                moves.find_map(&mut lexer, |mv| {
                    good += usize::from(mv.is_ok());
                    (good == 30).then_some(())
                });
                assert_eq!((good, lexer.last_line), (30, 2), "{text:?}");
            }
        }
    }

    #[test]
    fn a_few_bytes_reach_seven_digit_gears() {
        let moves = crate::format::read_moves_alone(&b"1\n5000000 1\n"[..], true).unwrap();
        assert_eq!(moves[0].driver, 4_999_999);
    }
}
