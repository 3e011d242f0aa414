//! The [`Mesh`] says which teeth of two neighbouring gears touch.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// Which teeth touch: tooth `right` of a gear meets tooth `left` of the next gear.
///
/// The default is (2, 6) for every tooth count. It is never wrapped or scaled, so gears of six
/// teeth or fewer need a mesh of their own.
///
/// ```
/// use geartrain::{Mesh, Train};
///
/// assert!("1010 0110".parse::<Train<2, 4>>().is_err());
/// assert!(Train::<2, 4>::parse("1010 0110", Mesh::new(1, 3)).is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mesh {
    /// The tooth that touches the next gear.
    pub right: usize,
    /// The tooth that touches the previous gear.
    pub left: usize,
}

impl Mesh {
    /// The judges' mesh, (2, 6). Unlike [`Mesh::default`], it can be used in a constant.
    pub const DEFAULT: Self = Self::new(2, 6);

    /// Makes a mesh. A train checks that it fits.
    pub const fn new(right: usize, left: usize) -> Self {
        Self { right, left }
    }

    /// Checks that gears of `teeth` teeth have both contact teeth.
    ///
    /// # Errors
    ///
    /// [`Error::MeshDoesNotFit`].
    pub const fn check(self, teeth: usize) -> Result<(), Error> {
        if self.right < teeth && self.left < teeth {
            Ok(())
        } else {
            Err(Error::MeshDoesNotFit { mesh: self, teeth })
        }
    }
}

impl Default for Mesh {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl FromStr for Mesh {
    type Err = Error;

    /// Reads `right,left`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let tooth = |text: &str| text.trim().parse().ok();
        let teeth = text
            .split_once(',')
            .and_then(|(right, left)| tooth(right).zip(tooth(left)));
        let expected = Error::Expected("two tooth numbers with a comma between them, such as 2,6");
        teeth
            .map(|(right, left)| Self::new(right, left))
            .ok_or(expected)
    }
}

impl fmt::Display for Mesh {
    /// Writes `right,left`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{},{}", self.right, self.left))
    }
}
