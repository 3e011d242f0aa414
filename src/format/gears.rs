//! Reads the gears of one case.

use std::io::Read;

use super::error::Position;
use super::error::quoted;
use super::lexer::Lexer;
use super::plain;
use super::token::Token;
use super::{Expected, Found, GearPlace, Hint, ReadError};
use crate::Gear;
use crate::gear::low_bits;

/// Stores gears end to end in whole bytes, so that a million of eight teeth take a megabyte.
pub(super) struct PackedGears {
    /// They are padded, so that any gear can be loaded or stored as a whole word.
    bytes: Vec<u8>,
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
        let bytes = Vec::new();
        let len = 0;
        let mut gears = Self { bytes, teeth, len };
        while gears.len < count {
            let number = gears.len + 1;
            let place = GearPlace {
                number,
                gears: count,
                teeth,
            };
            let first = lexer.take(Expected::Gear(place))?;
            let is_count = number > 1 && first.count().is_some() && first.chars().count() <= 4;
            let hint = if is_count { too_few } else { None };
            let gear = read_gear(lexer, first, place, hint)?;
            gears.appender(1)(gear.bits);
            gears.len += 1;

            if let Some(ending) = lexer.start_plain_lines() {
                let bytes = lexer.plain_bytes();
                let most = (count - gears.len).min(bytes.len() / teeth);
                let append = gears.appender(most);
                let taken = plain::read_gears(bytes, teeth, ending, most, append);
                gears.len += taken.lines as usize;
                lexer.take_plain_lines(taken);
            }
        }
        Ok(gears)
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Gear> + Clone {
        let teeth = self.teeth;
        let width = self.teeth.div_ceil(8);
        (0..self.len).map(move |index| {
            let word = self.bytes[index * width..]
                .first_chunk()
                .expect("it is padded");
            let bits = u64::from_le_bytes(*word) & low_bits(teeth);
            Gear { bits, teeth }
        })
    }

    /// Makes room for `most` more gears, and returns a function that stores the next.
    #[inline]
    fn appender(&mut self, most: usize) -> impl FnMut(u64) {
        let width = self.teeth.div_ceil(8);
        let mut end = self.len * width;
        self.bytes
            .resize(self.bytes.len().max(end + most * width + 8), 0);
        let bytes = self.bytes.as_mut_slice();
        move |bits| {
            bytes[end..end + 8].copy_from_slice(&bits.to_le_bytes());
            end += width;
        }
    }
}

/// Reads one gear, whose teeth may be spaced. It must not span lines: a tooth that is missing
/// would be made up from the next gear. `hint` is for a lone token that is no gear.
fn read_gear<R: Read>(
    lexer: &mut Lexer<R>,
    first: Token,
    place: GearPlace,
    mut hint: Option<Hint>,
) -> Result<Gear, ReadError> {
    let teeth = place.teeth;
    let start = first.at;
    let mut text = String::new();
    let mut poles = Vec::new();
    let mut next = Some(first);
    while let Some(token) = next {
        if !poles.is_empty() {
            hint = None;
        }
        if let Some(offset) = token.poles().position(|pole| pole.is_none()) {
            let column = token.at.column + offset as u64;
            let at = Position { column, ..token.at };
            let found = Found::Text(quoted(&token.text));
            return Err(ReadError::expected(at, Expected::Pole(place), found).or_hint(hint));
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
    let found = Found::Gear(quoted(&text), poles.len());
    let teeth_hint = (poles.len() <= Gear::MAX_TEETH).then_some(Hint::Teeth(poles.len()));
    Err(ReadError::expected(start, Expected::Gear(place), found).or_hint(hint.or(teeth_hint)))
}
