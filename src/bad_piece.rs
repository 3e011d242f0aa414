//! A [`BadPiece`] quotes the part of a scenario's text that could not be read.

use std::fmt;

/// An [`Error`](crate::Error) is `Copy` and small, so it has room for only the start of a long piece.
const MOST_BYTES: usize = 18;

/// A piece of a [`Scenario`](crate::differential::Scenario)'s text, and what is wrong with it. It
/// displays as a sentence, which numbers gears from 1 as that text does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BadPiece {
    start: [u8; MOST_BYTES],
    length: u8,
    is_cut: bool,
    flaw: Flaw,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Flaw {
    NotAMesh,
    NotGears,
    NotMovesOrCalls,
    /// This has the gear's number.
    NotAGear(u32),
    /// This has the first gear's tooth count, and the other gear's number.
    OtherToothCount(u8, u32),
    NotAMove,
    /// This has the last gear's number.
    PastTheLastGear(u32),
    NotACall,
    NotACount,
    /// This has the most items that a text may stand for.
    TooMany(u32),
}

impl BadPiece {
    pub(crate) fn new(piece: &str, flaw: Flaw) -> Self {
        let mut length = piece.len().min(MOST_BYTES);
        while !piece.is_char_boundary(length) {
            length -= 1;
        }
        let mut start = [0; MOST_BYTES];
        start[..length].copy_from_slice(&piece.as_bytes()[..length]);
        Self {
            start,
            length: length as u8,
            is_cut: length < piece.len(),
            flaw,
        }
    }
}

impl fmt::Display for BadPiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.flaw {
            Flaw::NotAMesh => write!(f, "expected a mesh such as `mesh 2,6`"),
            Flaw::NotGears => write!(f, "expected gears such as `gears 01 11` after the mesh"),
            Flaw::NotMovesOrCalls => write!(f, "expected `moves` or `calls` after the gears"),
            Flaw::NotAGear(gear) => write!(f, "expected 1 to 64 teeth of 0 or 1 in gear {gear}"),
            Flaw::OtherToothCount(teeth, gear) => {
                write!(
                    f,
                    "expected as many teeth in gear {gear} as the {teeth} of gear 1"
                )
            }
            Flaw::NotAMove => write!(f, "expected a move such as `2 -1`, with gears from 1"),
            Flaw::PastTheLastGear(last) => write!(f, "expected a move of a gear from 1 to {last}"),
            Flaw::NotACall => write!(
                f,
                "expected a call such as `turn(1 1)`, `play(1 1, 2 -1)`, `cascade(2 1)`, \
                 `score(Count)` or `gears()`"
            ),
            Flaw::NotACount => write!(f, "expected a count after an x"),
            Flaw::TooMany(most) => {
                write!(f, "expected at most {most} gears, moves and calls in all")
            }
        }?;
        let start = String::from_utf8_lossy(&self.start[..self.length.into()]);
        match (&*start, self.is_cut) {
            ("", _) => write!(f, ", found nothing"),
            (whole, false) => write!(f, ", found `{}`", whole.escape_debug()),
            (start, true) => write!(f, ", found `{}...`", start.escape_debug()),
        }
    }
}

// A pasted test ends in `unwrap`, which prints this.
impl fmt::Debug for BadPiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}
