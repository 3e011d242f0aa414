//! What a run of characters can mean, in all the ways that people write it.

use super::error::{Position, quoted};
use super::{Expected, Found, ReadError};
use crate::Pole;

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) text: String,
    pub(super) at: Position,
    /// The length in bytes of its line, up to the token's end.
    pub(super) line_bytes: usize,
    /// Whether a comma comes right before it, as in `1,000`.
    pub(super) after_comma: bool,
    /// Whether a soft hyphen was dropped between it and the token before it on its line.
    pub(super) after_soft_hyphen: bool,
}

impl Token {
    pub(super) fn chars(&self) -> impl Iterator<Item = char> {
        self.text.chars().map(to_ascii)
    }

    pub(super) fn poles(&self) -> impl Iterator<Item = Option<Pole>> {
        self.chars().map(Pole::from_char)
    }

    /// How many teeth it spells, if it holds nothing else.
    pub(super) fn tooth_count(&self) -> Option<usize> {
        self.poles().map(|pole| pole.map(|_| 1)).sum()
    }

    /// Whether it is digits, with or without a sign, however large.
    pub(super) fn is_number(&self) -> bool {
        let signed = matches!(self.chars().next(), Some('+' | '-'));
        let mut digits = self.chars().skip(signed.into()).peekable();
        digits.peek().is_some() && digits.all(|digit| digit.is_ascii_digit())
    }

    /// Its value, if it is a number that fits a `u64`.
    pub(super) fn count(&self) -> Option<u64> {
        if self.text.is_ascii() {
            self.text.parse().ok()
        } else {
            self.chars().collect::<String>().parse().ok()
        }
    }

    pub(super) fn lowercase(&self) -> String {
        self.chars().map(|c| c.to_ascii_lowercase()).collect()
    }

    /// Whether it marks the rest of its line as a remark.
    pub(super) fn starts_remark(&self) -> bool {
        self.chars().next() == Some('#') || self.chars().take(2).eq(['/'; 2])
    }

    pub(super) fn shares_line_with(&self, other: &Self) -> bool {
        self.at.line == other.at.line
    }

    pub(super) fn is_not(&self, expected: Expected) -> ReadError {
        ReadError::expected(self.at, expected, Found::Text(quoted(&self.text)))
    }
}

pub(super) const SOFT_HYPHEN: char = '\u{AD}';

/// Undoes what word processors and Korean keyboards do to dashes, digits and letters.
pub(super) fn to_ascii(letter: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match letter {
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{FE58}' | '\u{FE63}' => '-',
        '！'..='～' => char::from((letter as u32 - FULL_WIDTH_OFFSET) as u8),
        _ => letter,
    }
}

pub(super) fn ends_line(letter: char) -> bool {
    matches!(letter, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Spaces, and the punctuation of lists and tables. `\x1A` ends a file saved by `copy con`.
pub(super) fn separates(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(to_ascii(letter), ',' | ';' | '|' | '\x1A')
        || matches!(to_ascii(letter), '[' | ']' | '(' | ')' | '{' | '}')
        || matches!(to_ascii(letter), '"' | '\'' | '`' | '‘' | '’' | '“' | '”')
}

/// Zero-width characters that come along with text copied from a web page.
pub(super) fn is_invisible(letter: char) -> bool {
    matches!(letter, SOFT_HYPHEN | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{FEFF}')
}
