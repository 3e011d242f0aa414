//! A [`Move`] turns one gear in a [`Direction`], and its [`Cascade`] is every gear that turns.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::Error;

/// The way a gear turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Brings the last tooth to twelve o'clock. Written `1`.
    Clockwise,
    /// Brings tooth 1 to twelve o'clock. Written `-1`.
    CounterClockwise,
}

impl Direction {
    /// The other direction.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Clockwise => Self::CounterClockwise,
            Self::CounterClockwise => Self::Clockwise,
        }
    }

    /// The number that the judges write: `1` or `-1`.
    pub const fn sign(self) -> i8 {
        match self {
            Self::Clockwise => 1,
            Self::CounterClockwise => -1,
        }
    }

    #[inline]
    pub(crate) fn opposite_if(self, flip: bool) -> Self {
        std::hint::select_unpredictable(flip, self.opposite(), self)
    }
}

impl fmt::Display for Direction {
    /// Writes `clockwise` or `counter-clockwise`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Clockwise => "clockwise",
            Self::CounterClockwise => "counter-clockwise",
        })
    }
}

/// One gear turned by one tooth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The index of the gear, from 0.
    pub driver: usize,
    /// The way it turns.
    pub direction: Direction,
}

impl Move {
    /// Makes a move. A train checks that it has the driver.
    pub const fn new(driver: usize, direction: Direction) -> Self {
        Self { driver, direction }
    }

    #[inline]
    pub(crate) fn checked(self, gears: usize) -> Result<Self, Error> {
        let index = self.driver;
        if index < gears {
            Ok(self)
        } else {
            Err(Error::NoSuchGear { index, gears })
        }
    }

    /// The way the gear at `index` turns if the cascade reaches it.
    #[inline]
    pub(crate) fn direction_at(self, index: usize) -> Direction {
        self.direction.opposite_if((index ^ self.driver) & 1 == 1)
    }
}

impl fmt::Display for Move {
    /// Writes it as the judges do, with gears numbered from 1: `2 -1`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!(
            "{} {}",
            self.driver as u128 + 1,
            self.direction.sign()
        ))
    }
}

impl FromStr for Move {
    type Err = Error;

    /// Reads it as the judges write it, with gears numbered from 1: `2 -1`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let expected = Error::Expected("a move such as `2 -1`, with gears numbered from 1");
        let (gear, direction) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [gear, "1"] => (gear, Direction::Clockwise),
            [gear, "-1"] => (gear, Direction::CounterClockwise),
            _ => return Err(expected),
        };
        let driver = gear.parse::<usize>().ok().and_then(|it| it.checked_sub(1));
        Ok(Self::new(driver.ok_or(expected)?, direction))
    }
}

/// The gears that one move turns: an unbroken run around the driver, in alternating directions.
///
/// ```
/// use geartrain::Direction::{Clockwise, CounterClockwise};
/// use geartrain::{Move, Train};
///
/// let train: Train<3, 8> = "00100000 00000000 00000000".parse()?;
/// let cascade = train.cascade(Move::new(0, Clockwise))?;
/// assert!(cascade.turns().eq([(0, Clockwise), (1, CounterClockwise)]));
/// assert_eq!(cascade.direction_of(2), None);
/// # Ok::<(), geartrain::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cascade {
    pub(crate) cause: Move,
    pub(crate) first: usize,
    pub(crate) last: usize,
}

impl Cascade {
    /// The indices of the gears that turn, the driver among them.
    pub const fn gears(self) -> RangeInclusive<usize> {
        self.first..=self.last
    }

    /// The way the gear at `index` turns, or `None` if it stays still.
    pub fn direction_of(self, index: usize) -> Option<Direction> {
        let turns = self.gears().contains(&index);
        turns.then(|| self.cause.direction_at(index))
    }

    /// The index and direction of each gear that turns, from left to right.
    #[inline]
    pub fn turns(
        self,
    ) -> impl ExactSizeIterator<Item = (usize, Direction)> + DoubleEndedIterator + Clone {
        (self.first..self.last + 1).map(move |index| (index, self.cause.direction_at(index)))
    }
}
