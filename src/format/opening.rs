//! The first lines: which of them are titles, and which format follows.

use std::io::Read;

use super::error::Position;
use super::lexer::Lexer;
use super::token::Token;
use super::{Expected, Format, Found, MAX_TEXT_BYTES, MAX_TITLE_LINES, ReadError, Remark};

/// Fewer zeros and ones than this are as likely a number as a gear.
const TELLING_TEETH: usize = 4;

/// Skips lines such as `Sample input 1:`. A line that may hold part of the puzzle is never skipped.
pub(super) fn skip_titles<R: Read>(lexer: &mut Lexer<R>, teeth: usize) -> Result<(), ReadError> {
    let Some(opening) = lexer.peek(0)?.cloned() else {
        let start = Position { line: 1, column: 1 };
        return Err(ReadError::expected(
            start,
            Expected::Puzzle,
            Found::EmptyInput,
        ));
    };
    let mut titles = 0;
    while starts_title(lexer, teeth)? {
        let first = lexer.take(Expected::Puzzle)?;
        titles += 1;
        if titles > MAX_TITLE_LINES {
            return Err(first.is_not(Expected::PuzzleAfterTitles));
        }
        let mut lone_poles = 0;
        let mut next = Some(first.clone());
        while let Some(token) = next {
            if token.text.contains('\0') {
                return Err(token
                    .is_not(Expected::NoNul)
                    .with_remark(Remark::MayBeUtf16));
            }
            if token.line_bytes > MAX_TEXT_BYTES {
                return Err(first.is_not(Expected::ShorterTitle));
            }
            lone_poles += usize::from(token.tooth_count() == Some(1));
            let holds_gear = token.tooth_count() == Some(teeth) || lone_poles + 1 == teeth;
            if holds_gear && teeth >= TELLING_TEETH {
                return Err(first.is_not(Expected::PuzzleAlone));
            }
            next = lexer.take_on_line()?;
        }
    }
    match lexer.peek(0)? {
        Some(_) => Ok(()),
        None => Err(opening
            .is_not(Expected::Puzzle)
            .with_remark(Remark::OnlyTitles)),
    }
}

fn starts_title<R: Read>(lexer: &mut Lexer<R>, teeth: usize) -> Result<bool, ReadError> {
    let Some(first) = lexer.peek(0)?.cloned() else {
        return Ok(false);
    };
    if is_word(&first, teeth) {
        return Ok(true);
    }
    // In `14891 gears` the number is a name, but in `4 gears` it could be the gear count.
    let could_be_count = first.is_number() && first.chars().count() < 4;
    if could_be_count || resembles_gear(&first, teeth) {
        return Ok(false);
    }
    let second = lexer.peek(1)?;
    Ok(second.is_some_and(|second| second.shares_line_with(&first) && is_word(second, teeth)))
}

fn is_word(token: &Token, teeth: usize) -> bool {
    !token.is_number() && token.tooth_count().is_none() && !resembles_gear(token, teeth)
}

/// Whether it is a gear, or one with a slip of the finger such as `1O101101`.
fn resembles_gear(token: &Token, teeth: usize) -> bool {
    let length = token.chars().count();
    length + 1 >= teeth && 4 * token.poles().flatten().count() >= 3 * length
}

/// Tells the format of eight-tooth gears from their first three tokens.
pub(super) fn recognise<R: Read>(lexer: &mut Lexer<R>) -> Result<Format, ReadError> {
    let mut peek = |skip: usize| lexer.peek(skip).map(Option::<&Token>::cloned);
    let (Some(first), Some(second)) = (peek(0)?, peek(1)?) else {
        return Ok(Format::Boj14891);
    };
    let third = peek(2)?;
    let teeth = |token: &Token| token.tooth_count().unwrap_or(0);
    let alike = |a: &Token, b: &Token| teeth(a) > 0 && teeth(a) == teeth(b);
    let starts_spaced_gear = |a: &Token, b: &Token| alike(a, b) && a.shares_line_with(b);
    let could_be_count = |token: &Token| {
        let has_leading_zero = teeth(token) >= TELLING_TEETH && token.chars().next() == Some('0');
        token.is_number() && teeth(token) < 8 && !has_leading_zero
    };

    if !could_be_count(&first) || starts_spaced_gear(&first, &second) {
        return Ok(Format::Boj14891);
    }
    let second_is_count = could_be_count(&second)
        && second.chars().count() < 8
        && match third {
            Some(third) if starts_spaced_gear(&second, &third) => false,
            Some(third) if teeth(&third) == 1 => true,
            _ => teeth(&second) < TELLING_TEETH,
        };
    Ok(if second_is_count {
        Format::Swea4013
    } else if alike(&first, &second) && teeth(&first) >= TELLING_TEETH {
        // These are gears of another size, and their error will name the right option.
        Format::Boj14891
    } else {
        Format::Boj15662
    })
}
