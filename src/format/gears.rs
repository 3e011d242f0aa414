//! Reads the gears of one case.

use std::io::Read;

use super::error::quoted;
use super::lexer::Lexer;
use super::plain::GearLines;
use super::token::{Position, Token};
use super::{Hint, ReadError};
use crate::Gear;
use crate::gear::low_bits;

/// Gears end to end, a bit a tooth, so that a million of them take a megabyte.
pub(super) struct PackedGears {
    /// Always a word more than the gears reach, so that any gear can be read from two.
    words: Vec<u64>,
    teeth: usize,
    len: usize,
}

impl PackedGears {
    /// Reads `count` gears. `too_few` is the hint to give if they seem to end early.
    pub(super) fn read<R: Read>(
        lexer: &mut Lexer<R>,
        count: usize,
        teeth: usize,
        too_few: Option<Hint>,
    ) -> Result<Self, ReadError> {
        let (words, len) = (vec![0; 2], 0);
        let mut gears = Self { words, teeth, len };
        while gears.len < count {
            let number = gears.len + 1;
            let expected = format_args!("gear {number} of {count}, with {teeth} teeth");
            let first = lexer.take(expected)?;
            let is_count = number > 1 && first.count().is_some() && first.chars().count() <= 4;
            let gear = read_gear(lexer, first, teeth, expected, too_few.filter(|_| is_count))?;
            gears.push(gear.bits);

            // The last gear is always read as a token, so that what follows knows its line.
            if gears.len + 1 < count
                && let Some(ending) = lexer.start_plain_lines()
            {
                let lines = GearLines::new(teeth, ending);
                while gears.len + 1 < count
                    && let Some(bits) = lines.read(lexer.plain_bytes())
                {
                    gears.push(bits);
                    lexer.take_plain_line(lines.line_bytes);
                }
            }
        }
        Ok(gears)
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Gear> {
        let teeth = self.teeth;
        (0..self.len).map(move |index| {
            let (word, offset) = (index * teeth / 64, index * teeth % 64);
            let pair = (u128::from(self.words[word + 1]) << 64) + u128::from(self.words[word]);
            let bits = (pair >> offset) as u64 & low_bits(teeth);
            Gear { bits, teeth }
        })
    }

    #[inline]
    fn push(&mut self, bits: u64) {
        let (word, offset) = (self.len * self.teeth / 64, self.len * self.teeth % 64);
        if word + 1 == self.words.len() {
            self.words.push(0);
        }
        let pair = u128::from(bits) << offset;
        self.words[word] += pair as u64;
        self.words[word + 1] = (pair >> 64) as u64;
        self.len += 1;
    }
}

/// Reads one gear, whose teeth may be spaced. It must not span lines: a tooth that is missing
/// would be made up from the next gear.
fn read_gear<R: Read>(
    lexer: &mut Lexer<R>,
    first: Token,
    teeth: usize,
    expected: std::fmt::Arguments<'_>,
    hint: Option<Hint>,
) -> Result<Gear, ReadError> {
    let (start, mut text) = (first.at, String::new());
    let mut poles = Vec::new();
    let mut next = Some(first);
    while let Some(token) = next {
        if let Some(offset) = token.poles().position(|pole| pole.is_none()) {
            let column = token.at.column + offset as u64;
            let at = Position { column, ..token.at };
            let expected = format_args!("{expected} of 0 or 1");
            return Err(ReadError::expected(at, expected, quoted(&token.text)).or_hint(hint));
        }
        if !poles.is_empty() && poles.len() + token.chars().count() > teeth {
            break;
        }
        text.extend([if poles.is_empty() { "" } else { " " }, &token.text]);
        poles.extend(token.poles().flatten());
        next = if poles.len() < teeth {
            lexer.take_on_line()?
        } else {
            None
        };
    }
    if poles.len() == teeth {
        return Ok(Gear::from_poles(poles)?);
    }
    let found = format_args!("{} with {}", quoted(&text), poles.len());
    let teeth_hint = (poles.len() <= Gear::MAX_TEETH).then_some(Hint::Teeth(poles.len()));
    Err(ReadError::expected(start, expected, found).or_hint(hint.or(teeth_hint)))
}
