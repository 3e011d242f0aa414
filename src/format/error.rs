//! The errors of the reader. A [`SyntaxError`] has a place, and may have a [`Hint`] at an option.

use std::{fmt, io};

use super::{Expected, Format, Found, Remark};

/// Why an input could not be read or played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is not a puzzle.
    #[error(transparent)]
    Syntax(Box<SyntaxError>),
    /// The options ask for this many gears, which is over [`MAX_GEARS`](super::MAX_GEARS).
    #[error("at most 5,000,000 gears can be read, not {0}")]
    TooManyGears(usize),
    /// The options or the puzzle do not suit a train.
    #[error(transparent)]
    Train(#[from] crate::Error),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) line: u64,
    pub(super) column: u64,
}

/// A fault in the text. It displays as one line: where, what was expected and what was found.
///
/// ```
/// use geartrain::format::{Options, ReadError, Reader};
///
/// let mut reader = Reader::new("10101111\n01201101\n".as_bytes(), Options::default())?;
/// let Err(ReadError::Syntax(error)) = reader.next_case() else { unreachable!() };
/// assert_eq!((error.line(), error.column()), (2, 3));
/// # Ok::<(), ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    at: Position,
    expected: Expected,
    found: Found,
    remarks: Vec<Remark>,
    pub(super) hint: Option<Hint>,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: ", self.at.line, self.at.column)?;
        write!(f, "expected {}, found {}", self.expected, self.found)?;
        self.remarks.iter().try_for_each(|it| write!(f, " ({it})"))
    }
}

impl std::error::Error for SyntaxError {}

impl SyntaxError {
    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.at.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> u64 {
        self.at.column
    }

    /// What should have stood there.
    pub fn expected(&self) -> Expected {
        self.expected
    }

    /// What stood there.
    pub fn found(&self) -> &Found {
        &self.found
    }

    /// What else helps to find the fault, such as where a count was given.
    pub fn remarks(&self) -> &[Remark] {
        &self.remarks
    }

    /// The option that may be at fault, if the text is as its author meant.
    pub fn hint(&self) -> Option<Hint> {
        self.hint
    }
}

/// An option that might make refused text readable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// The text seems to have another number of gears.
    Gears,
    /// The gears seem to have this many teeth.
    Teeth(usize),
    /// The text was taken to be in this format, perhaps wrongly.
    Format(Format),
}

impl ReadError {
    pub(super) fn expected(at: Position, expected: Expected, found: Found) -> Self {
        Self::Syntax(Box::new(SyntaxError {
            at,
            expected,
            found,
            remarks: Vec::new(),
            hint: None,
        }))
    }

    /// Adds a hint, unless a more specific one is already there.
    pub(super) fn or_hint(mut self, hint: Option<Hint>) -> Self {
        if let Self::Syntax(error) = &mut self {
            error.hint = error.hint.or(hint);
        }
        self
    }

    pub(super) fn with_remark(mut self, remark: Remark) -> Self {
        if let Self::Syntax(error) = &mut self {
            error.remarks.push(remark);
        }
        self
    }
}

/// Text from the input, shortened and with its control characters escaped.
pub(super) fn quoted(text: &str) -> String {
    const MOST_CHARS: usize = 72;
    match text.char_indices().nth(MOST_CHARS) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
