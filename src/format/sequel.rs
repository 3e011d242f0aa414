//! What follows a case's last move. It may be a remark or a pasted answer, but never a further
//! move: that means that the count is wrong, or that the tokens have slipped out of step.

use std::io::Read;

use super::lexer::Lexer;
use super::token::Token;
use super::{Expected, ReadError, direction};

/// A longer line is looked at in pieces, so that memory stays constant.
const MOST_TOKENS: usize = 128;

/// What should come after the last move.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Sequel {
    /// Nothing may be read past the last move, since a person is typing.
    #[default]
    Unseen,
    AnotherCase,
    EndOfPuzzle,
}

impl Sequel {
    /// Refuses a further move. Gives the line where any text after the puzzle starts.
    pub(super) fn check<R: Read>(
        self,
        lexer: &mut Lexer<R>,
        gears: usize,
        teeth: usize,
    ) -> Result<Option<u64>, ReadError> {
        if self == Self::Unseen {
            return Ok(None);
        }
        let Some(line) = lexer.peek(0)?.map(|token| token.at.line) else {
            return Ok(None);
        };
        let mut next = Vec::new();
        for skip in 0..3 {
            let token = lexer.peek(skip)?.filter(|token| token.at.line == line);
            next.extend(token.cloned());
        }
        let length = move_length(&next);
        if self == Self::AnotherCase {
            // The next case's count and first tooth look like a move, but more teeth follow.
            return match length == Some(next.len()) {
                true => Err(further_move(&next)),
                false => Ok(None),
            };
        }
        let left_over = line == lexer.last_line && next[0].is_number();
        if let Some(length) = length.or(left_over.then_some(1)) {
            return Err(further_move(&next[..length]));
        }
        search_remarks(lexer, gears, teeth).map(|()| Some(line))
    }
}

/// Looks for a move that starts or ends a line, until another puzzle has plainly begun.
fn search_remarks<R: Read>(
    lexer: &mut Lexer<R>,
    gears: usize,
    teeth: usize,
) -> Result<(), ReadError> {
    let mut saw_gear = false;
    let mut saw_count = false;
    while !(saw_gear && saw_count) && lexer.peek(0)?.is_some() {
        let line = take_line(lexer)?;
        // Fewer teeth than three could as well be a move or a count.
        if teeth > 2 && starts_with_gear(&line, teeth) {
            saw_gear = true;
            continue;
        }
        saw_count |= matches!(&line[..], [only] if only.is_number());
        for (start, token) in line.iter().enumerate() {
            let names_gear = token.count().is_some_and(|gear| gear <= gears as u64);
            if names_gear
                && let Some(length) = move_length(&line[start..])
                && (start == 0 || start + length == line.len())
            {
                return Err(further_move(&line[start..start + length]));
            }
        }
    }
    Ok(())
}

/// The tokens of the next line, up to any mark that starts a remark.
fn take_line<R: Read>(lexer: &mut Lexer<R>) -> Result<Vec<Token>, ReadError> {
    let mut line = Vec::new();
    let mut next = Some(lexer.take(Expected::NoFurtherMove)?);
    while let Some(token) = next {
        if token.starts_remark() {
            while lexer.take_on_line()?.is_some() {}
            break;
        }
        line.push(token);
        if line.len() == MOST_TOKENS {
            break;
        }
        next = lexer.take_on_line()?;
    }
    Ok(line)
}

fn starts_with_gear(line: &[Token], teeth: usize) -> bool {
    let mut total = 0;
    line.iter().map_while(Token::tooth_count).any(|count| {
        total += count;
        total == teeth
    })
}

/// How many tokens the move at the start of these takes, if there is one.
fn move_length(tokens: &[Token]) -> Option<usize> {
    let (_, rest) = tokens.split_first().filter(|(gear, _)| gear.is_number())?;
    direction::at_start_of(rest).map(|(_, length)| 1 + length)
}

fn further_move(tokens: &[Token]) -> ReadError {
    let words: Vec<&str> = tokens.iter().map(|token| token.text.as_str()).collect();
    let mut whole = tokens[0].clone();
    whole.text = words.join(" ");
    whole.is_not(Expected::NoFurtherMove)
}
