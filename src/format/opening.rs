//! The first lines: which of them are titles, and which format follows.

use std::io::Read;

use super::lexer::Lexer;
use super::token::{Position, Token};
use super::{Format, MAX_TEXT_BYTES, MAX_TITLE_LINES, ReadError};

/// Fewer zeros and ones than this are as likely a number as a gear.
const TELLING_TEETH: usize = 4;

/// Skips lines such as `Sample input 1:`. A line that may hold part of the puzzle is never skipped.
pub(super) fn skip_titles<R: Read>(lexer: &mut Lexer<R>, teeth: usize) -> Result<(), ReadError> {
    if lexer.peek(0)?.is_none() {
        let start = Position { line: 1, column: 1 };
        return Err(ReadError::expected(start, "a puzzle", "an empty input"));
    }
    let mut titles = 0;
    while starts_title(lexer, teeth)? {
        let first = lexer.take("a title")?;
        titles += 1;
        if titles > MAX_TITLE_LINES {
            return Err(first.is_not("a puzzle after at most 100 title lines"));
        }
        let mut lone_poles = 0;
        let mut next = Some(first.clone());
        while let Some(token) = next {
            if token.line_bytes > MAX_TEXT_BYTES {
                return Err(first.is_not("a title line of at most 4,096 bytes"));
            }
            lone_poles += usize::from(token.tooth_count() == Some(1));
            let holds_gear = token.tooth_count() == Some(teeth) || lone_poles + 1 == teeth;
            if holds_gear && teeth >= TELLING_TEETH {
                return Err(first.is_not("nothing but the puzzle on a line with a gear"));
            }
            next = lexer.take_on_line()?;
        }
    }
    Ok(())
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
    let spaced_teeth_follow = peek(2)?
        .is_some_and(|third| third.tooth_count() == Some(1) && !third.shares_line_with(&second));
    let first_teeth = first.tooth_count().unwrap_or(0);
    let second_teeth = second.tooth_count().unwrap_or(0);

    let not_a_count = !first.is_number()
        || first_teeth >= 8
        || (first_teeth >= TELLING_TEETH && first.chars().next() == Some('0'));
    let alike = first_teeth > 0 && first_teeth == second_teeth;
    Ok(
        if not_a_count || (alike && second.shares_line_with(&first)) {
            Format::Boj14891
        } else if spaced_teeth_follow && second.chars().count() < 8 {
            Format::Swea4013
        } else if alike && first_teeth >= TELLING_TEETH {
            Format::Boj14891
        } else if second.is_number() && second_teeth == 0 && second.chars().count() < 8 {
            Format::Swea4013
        } else {
            Format::Boj15662
        },
    )
}
