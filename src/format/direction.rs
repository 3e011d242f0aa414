//! Reads a direction: a number, or words however they are spaced.

use std::io::Read;

use super::lexer::Lexer;
use super::token::Token;
use super::{Expected, Found, ReadError};
use crate::Direction::{self, Clockwise, CounterClockwise};

/// These are spelt without their spaces, and without an ending that means "way".
const WORDS: &[(&str, Direction)] = &[
    ("cw", Clockwise),
    ("clockwise", Clockwise),
    ("시계", Clockwise),
    ("ccw", CounterClockwise),
    ("counterclockwise", CounterClockwise),
    ("counter-clockwise", CounterClockwise),
    ("anticlockwise", CounterClockwise),
    ("anti-clockwise", CounterClockwise),
    ("반시계", CounterClockwise),
    ("시계반대", CounterClockwise),
];
const ENDINGS: [&str; 3] = ["", "방향", "방향으로"];

/// A word that starts like this reverses the direction before it, so it is no harmless remark.
const REVERSING: &str = "반대 역 거꾸로 아니 아닌 아님 말고 counter anti revers opposite back";

/// How far to look for the rest of a direction, and for a word that reverses it.
const MOST_WORDS: usize = 12;

/// Takes a direction. With `stay_on_line`, nothing past its line is looked at.
pub(super) fn read<R: Read>(
    lexer: &mut Lexer<R>,
    expected: Expected,
    stay_on_line: bool,
) -> Result<Direction, ReadError> {
    let first = lexer.take(expected)?;
    if let Some(direction) = number(&first) {
        // A browser hides a soft hyphen and a terminal shows it, so it may or may not be a minus.
        if first.after_soft_hyphen && direction == Clockwise {
            return Err(ReadError::expected(first.at, expected, Found::SoftHyphen));
        }
        return Ok(direction);
    }

    let mut words = vec![first];
    while words.len() < MOST_WORDS {
        let next = match stay_on_line {
            true => lexer.peek_on_line(words.len() - 1)?,
            false => lexer.peek(words.len() - 1)?,
        };
        match next.filter(|word| !word.is_number() && !word.starts_remark()) {
            Some(word) => words.push(word.clone()),
            None => break,
        }
    }
    let (direction, length) = at_start_of(&words).ok_or_else(|| words[0].is_not(expected))?;
    let last = &words[length - 1];
    let rest = &words[length..];
    let mut on_line = rest.iter().filter(|word| word.shares_line_with(last));
    // A gloss such as `ccw (counter-clockwise)` says the same thing twice.
    if at_start_of(rest).is_none_or(|(gloss, _)| gloss != direction)
        && let Some(word) = on_line.find(|word| reverses(word, direction))
    {
        return Err(word.is_not(Expected::NoReversal));
    }
    for _ in 1..length {
        lexer.take(expected)?;
    }
    Ok(direction)
}

/// The longest direction that these tokens start with, and how many of them it takes.
pub(super) fn at_start_of(tokens: &[Token]) -> Option<(Direction, usize)> {
    if let Some(direction) = number(tokens.first()?) {
        return Some((direction, 1));
    }
    let mut joined = String::new();
    let mut longest = None;
    for (length, token) in (1..=MOST_WORDS).zip(tokens) {
        joined += &token.lowercase();
        longest = named(&joined).map(|way| (way, length)).or(longest);
    }
    longest
}

fn number(token: &Token) -> Option<Direction> {
    let mut letters = token.chars();
    match (letters.next()?, letters.next(), letters.next()) {
        ('1', None, _) | ('+', Some('1'), None) => Some(Clockwise),
        ('-', Some('1'), None) => Some(CounterClockwise),
        _ => None,
    }
}

fn named(text: &str) -> Option<Direction> {
    let is = |word: &str| {
        ENDINGS
            .iter()
            .any(|&end| text.strip_prefix(word) == Some(end))
    };
    WORDS
        .iter()
        .find_map(|&(word, way)| is(word).then_some(way))
}

fn reverses(word: &Token, direction: Direction) -> bool {
    let text = word.lowercase();
    let stem = text.trim_start_matches("방향").trim_start_matches('의');
    named(stem) == Some(direction.opposite())
        || stem == "not"
        || REVERSING.split(' ').any(|start| stem.starts_with(start))
}
