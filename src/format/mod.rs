//! The judges' text formats: [`Reader`] streams them in and [`write()`] streams them out.
//!
//! ```
//! use geartrain::format::{Options, Reader};
//! use geartrain::{DynTrain, Mesh};
//!
//! let text = "01100100\n11010001\n00111010\n10010111\n1\n2 1\n";
//! let mut reader = Reader::new(text.as_bytes(), Options::default())?;
//! let score = reader.format().score();
//! while let Some(case) = reader.next_case()? {
//!     let mut train = DynTrain::new(case.gears(), Mesh::default())?;
//!     train.play_stream(case.moves())?;
//!     assert_eq!(train.score(score)?, 11);
//! }
//! # Ok::<(), geartrain::format::ReadError>(())
//! ```

mod direction;
mod error;
mod gears;
mod lexer;
mod moves;
mod opening;
mod options;
mod plain;
mod reader;
mod sequel;
mod token;
mod wording;
mod writer;

use std::fmt;

pub use error::{Hint, ReadError, SyntaxError};
#[cfg(feature = "fuzzing")]
pub(crate) use moves::read_moves_alone;
pub use options::Options;
pub use reader::{Case, Reader};
pub use wording::{Expected, Found, GearPlace, Remark};
pub use writer::write;

use crate::Score;

/// The most gears that a [`Reader`] accepts in one case.
pub const MAX_GEARS: usize = 5_000_000;

/// The longest token or title line, in bytes.
const MAX_TEXT_BYTES: usize = 4096;
const MAX_TITLE_LINES: usize = 100;

/// The layout of a judge's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Baekjoon 14891 and Codetree: four gears, the move count, the moves.
    Boj14891,
    /// Baekjoon 15662: the gear count, the gears, the move count, the moves.
    Boj15662,
    /// SW Expert Academy 4013: the case count, then for each case the move count, four gears
    /// with spaced teeth, and the moves.
    Swea4013,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Boj14891, Self::Boj15662, Self::Swea4013];

    /// The name that the command line uses, such as `boj14891`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Boj14891 => "boj14891",
            Self::Boj15662 => "boj15662",
            Self::Swea4013 => "swea4013",
        }
    }

    /// The score that the judge asks for.
    pub const fn score(self) -> Score {
        match self {
            Self::Boj14891 | Self::Swea4013 => Score::Weighted,
            Self::Boj15662 => Score::Count,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
