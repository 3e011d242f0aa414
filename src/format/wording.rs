//! The parts of a [`SyntaxError`](super::SyntaxError) as data, so that a program can word them in another
//! language. Each displays as its English.

use std::fmt;

/// What should have stood at the place of an error. Gears and moves are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expected {
    /// Any puzzle at all.
    Puzzle,
    /// A puzzle, where title lines went on for too long.
    PuzzleAfterTitles,
    /// A title line of a usual length.
    ShorterTitle,
    /// A token of a usual length.
    ShorterToken,
    /// Text with no NUL in it.
    NoNul,
    /// A gear with no title on its line.
    PuzzleAlone,
    /// The case count.
    CaseCount,
    /// The gear count.
    GearCount,
    /// This gear count, which the options ask for.
    GivenGearCount(usize),
    /// A count whose thousands are not set apart.
    UnbrokenCount,
    /// A whole gear.
    Gear(GearPlace),
    /// A pole within a gear.
    Pole(GearPlace),
    /// The move count.
    MoveCount,
    /// A move count that is a whole number, and fits a `u64`.
    WholeMoveCount,
    /// The gear of a move.
    Driver {
        /// The move's number.
        number: u64,
        /// How many gears there are.
        gears: usize,
    },
    /// The direction of the move with this number.
    Direction(u64),
    /// No word that reverses the direction before it.
    NoReversal,
    /// The end of the moves.
    NoFurtherMove,
}

/// Which gear was being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GearPlace {
    /// Its number, from 1.
    pub number: usize,
    /// How many gears there should be.
    pub gears: usize,
    /// How many teeth it should have.
    pub teeth: usize,
}

/// What stood at the place of an error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Found {
    /// The input holds nothing.
    EmptyInput,
    /// The input ended.
    End,
    /// This text, in quotes, shortened, and with its control characters escaped.
    Text(String),
    /// Such a text, which spells a gear of this many teeth.
    Gear(String, usize),
    /// A soft hyphen stands before a `1`, and may or may not be a minus.
    SoftHyphen,
}

/// Something else that helps to find the fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// The text may be UTF-16 with no byte-order mark.
    MayBeUtf16,
    /// Every line looks like a title.
    OnlyTitles,
    /// The first token could be a gear count too, but too few gears follow for that.
    MayBeGearCount,
    /// The gear count is on this line.
    GearCountOnLine(u64),
    /// The move count, and where it is.
    MoveCount {
        /// Its line.
        line: u64,
        /// Its value.
        count: u64,
    },
    /// The case that was being read.
    Case {
        /// Its number, from 1.
        number: u64,
        /// How many cases there should be.
        cases: u64,
    },
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Puzzle => write!(f, "a puzzle"),
            Self::PuzzleAfterTitles => write!(f, "a puzzle after at most 100 title lines"),
            Self::ShorterTitle => write!(f, "a title line of at most 4,096 bytes"),
            Self::ShorterToken => write!(f, "a token of at most 4,096 bytes"),
            Self::NoNul => write!(f, "text with no NUL in it"),
            Self::PuzzleAlone => write!(f, "nothing but the puzzle on a line with a gear"),
            Self::CaseCount => write!(f, "the case count, at least 1"),
            Self::GearCount => write!(f, "the gear count, from 1 to 5,000,000"),
            Self::GivenGearCount(gears) => write!(f, "the gear count {gears}, as was asked for"),
            Self::UnbrokenCount => write!(f, "a count with no comma or space in it"),
            Self::Gear(GearPlace {
                number,
                gears,
                teeth,
            }) => {
                write!(f, "gear {number} of {gears}, with {teeth} teeth")
            }
            Self::Pole(place) => write!(f, "{} of 0 or 1", Self::Gear(place)),
            Self::MoveCount => write!(f, "the move count"),
            Self::WholeMoveCount => write!(f, "the move count, a whole number from 0 to 2^64 - 1"),
            Self::Driver { number, gears } => {
                write!(f, "the gear of move {number}, from 1 to {gears}")
            }
            Self::Direction(number) => write!(f, "the direction of move {number}, 1 or -1"),
            Self::NoReversal => write!(f, "nothing that reverses the direction before it"),
            Self::NoFurtherMove => write!(f, "no further move"),
        }
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptyInput => write!(f, "an empty input"),
            Self::End => write!(f, "the end of the input"),
            Self::Text(text) => write!(f, "{text}"),
            Self::Gear(text, teeth) => write!(f, "{text} with {teeth}"),
            Self::SoftHyphen => write!(f, "a soft hyphen (U+00AD) before the 1; retype it"),
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MayBeUtf16 => write!(
                f,
                "it may be UTF-16 with no byte-order mark: save it as UTF-8"
            ),
            Self::OnlyTitles => write!(f, "no line starts with a gear or a count"),
            Self::MayBeGearCount => write!(f, "if it is a gear count, too few gears follow"),
            Self::GearCountOnLine(line) => write!(f, "line {line} gives the gear count"),
            Self::MoveCount { line, count } => {
                write!(f, "line {line} gives the move count as {count}")
            }
            Self::Case { number, cases } => write!(f, "case {number} of {cases}"),
        }
    }
}
