//! The two ways to [`Score`] a train.

use crate::{Error, Gear};

/// How to sum up the gears that show south at twelve o'clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Score {
    /// The gear at index `i` adds 2<sup>`i`</sup>.
    Weighted,
    /// Each gear adds 1.
    Count,
}

impl Score {
    /// The most gears that have a weighted score. Up to here it is exact.
    pub const MAX_WEIGHTED_GEARS: usize = 128;

    pub(crate) fn of(self, gears: impl ExactSizeIterator<Item = Gear>) -> Result<u128, Error> {
        let tops = gears.map(|gear| u128::from(gear.bits & 1));
        match self {
            Self::Count => Ok(tops.sum()),
            Self::Weighted if tops.len() > Self::MAX_WEIGHTED_GEARS => {
                Err(Error::ScoreOverflow(tops.len()))
            }
            Self::Weighted => Ok(tops.enumerate().map(|(index, top)| top << index).sum()),
        }
    }
}
