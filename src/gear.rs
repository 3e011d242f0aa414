//! A [`Gear`] is a ring of teeth, each of which is a [`Pole`].

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::Error;

/// The magnetic pole of one tooth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pole {
    /// Written `0`.
    North,
    /// Written `1`.
    South,
}

impl Pole {
    pub(crate) fn from_char(letter: char) -> Option<Self> {
        match letter {
            '0' | 'N' | 'n' => Some(Self::North),
            '1' | 'S' | 's' => Some(Self::South),
            _ => None,
        }
    }
}

impl fmt::Display for Pole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::North => "0",
            Self::South => "1",
        })
    }
}

/// A ring of 1 to 64 teeth, numbered clockwise from twelve o'clock.
///
/// ```
/// use geartrain::{Gear, Pole};
///
/// let gear: Gear = "11000".parse()?;
/// assert_eq!(gear, Gear::from_bits(0b00011, 5)?);
/// assert_eq!(gear.pole(2), Some(Pole::North));
/// # Ok::<(), geartrain::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gear {
    /// Bit `i` is set when tooth `i` is south. Bits past the last tooth are clear.
    pub(crate) bits: u64,
    pub(crate) teeth: usize,
}

impl Gear {
    /// The most teeth that a gear can have.
    pub const MAX_TEETH: usize = 64;

    /// Makes a gear whose tooth `i` is south when bit `i` is set. Higher bits are ignored.
    ///
    /// # Errors
    ///
    /// [`Error::TeethOutOfRange`].
    pub const fn from_bits(bits: u64, teeth: usize) -> Result<Self, Error> {
        if !matches!(teeth, 1..=Self::MAX_TEETH) {
            return Err(Error::TeethOutOfRange(teeth));
        }
        let bits = bits & low_bits(teeth);
        Ok(Self { bits, teeth })
    }

    /// Makes a gear from its poles, clockwise from twelve o'clock.
    ///
    /// # Errors
    ///
    /// [`Error::TeethOutOfRange`].
    pub fn from_poles(poles: impl IntoIterator<Item = Pole>) -> Result<Self, Error> {
        let mut bits = 0_u64;
        let mut teeth = 0_usize;
        for pole in poles {
            if pole == Pole::South && teeth < Self::MAX_TEETH {
                bits += 1 << teeth;
            }
            teeth += 1;
        }
        Self::from_bits(bits, teeth)
    }

    /// The teeth as bits: bit `i` is set when tooth `i` is south.
    pub const fn bits(self) -> u64 {
        self.bits
    }

    /// How many teeth the gear has.
    pub const fn teeth(self) -> usize {
        self.teeth
    }

    /// The pole of one tooth, or `None` past the last.
    pub const fn pole(self, tooth: usize) -> Option<Pole> {
        match tooth < self.teeth {
            true => Some(self.pole_at(tooth)),
            false => None,
        }
    }

    /// Every pole, clockwise from twelve o'clock.
    pub fn poles(self) -> impl ExactSizeIterator<Item = Pole> + DoubleEndedIterator + Clone {
        (0..self.teeth).map(move |tooth| self.pole_at(tooth))
    }

    const fn pole_at(self, tooth: usize) -> Pole {
        match (self.bits >> tooth) & 1 {
            0 => Pole::North,
            _ => Pole::South,
        }
    }
}

/// Gears sort as their text does.
impl Ord for Gear {
    fn cmp(&self, other: &Self) -> Ordering {
        self.poles().cmp(other.poles())
    }
}

impl PartialOrd for Gear {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Gear {
    type Err = Error;

    /// Reads one character a tooth: `0` or `N`, `1` or `S`, in either case.
    fn from_str(text: &str) -> Result<Self, Error> {
        match text.chars().find(|&c| Pole::from_char(c).is_none()) {
            Some(stranger) => Err(Error::NotAPole(stranger)),
            None => Self::from_poles(text.chars().filter_map(Pole::from_char)),
        }
    }
}

impl fmt::Display for Gear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = [b'0'; Self::MAX_TEETH];
        for (tooth, digit) in digits[..self.teeth].iter_mut().enumerate() {
            *digit += (self.bits >> tooth) as u8 & 1;
        }
        f.pad(str::from_utf8(&digits[..self.teeth]).expect("digits are ASCII"))
    }
}

impl fmt::Debug for Gear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gear({self})")
    }
}

/// A word with its lowest `count` bits set, for `count` from 1 to 64.
#[inline]
pub(crate) const fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

/// Reads gears that whitespace separates.
pub(crate) fn parse_gears(text: &str) -> Result<Vec<Gear>, Error> {
    text.split_whitespace().map(str::parse).collect()
}

/// Writes gears with a space between them.
pub(crate) fn write_gears(
    f: &mut fmt::Formatter<'_>,
    gears: impl Iterator<Item = Gear>,
) -> fmt::Result {
    for (index, gear) in gears.enumerate() {
        write!(f, "{}{gear}", if index == 0 { "" } else { " " })?;
    }
    Ok(())
}
