//! [`Train`], the train whose shape is known at compile time. It checks what it is given, and
//! leaves the turning to the engine.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::engine::{self, Gearing};
use crate::gear::{parse_gears, write_gears};
use crate::{Cascade, Error, Gear, Mesh, Move, Score};

/// A row of `N` gears of `T` teeth, as a plain value with no heap.
///
/// ```
/// use geartrain::Direction::{Clockwise, CounterClockwise};
/// use geartrain::{Move, Score, Train};
///
/// let mut train: Train<4, 8> = "01100100 11010001 00111010 10010111".parse()?;
/// train.play(&[Move::new(1, Clockwise), Move::new(3, CounterClockwise)])?;
/// assert_eq!(train.score(Score::Count)?, 2);
/// # Ok::<(), geartrain::Error>(())
/// ```
///
/// A move takes time in proportion to its cascade. For long cascades use
/// [`DynTrain`](crate::DynTrain), whose moves take amortised O(T log N).
///
/// # Shapes
///
/// `N` is at least 1, and `T` is from 1 to 64. Making a train of another shape fails to build
/// (`cargo check` alone does not notice):
///
/// ```compile_fail,E0080
/// let no_gears = "".parse::<geartrain::Train<0, 8>>();
/// ```
/// ```compile_fail,E0080
/// let no_teeth = "".parse::<geartrain::Train<4, 0>>();
/// ```
/// ```compile_fail,E0080
/// let too_many_teeth = "".parse::<geartrain::Train<4, 65>>();
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Train<const N: usize, const T: usize> {
    words: [u64; N],
    mesh: Mesh,
}

impl<const N: usize, const T: usize> Train<N, T> {
    /// Makes a train from its gears, left to right.
    ///
    /// # Errors
    ///
    /// [`Error::MeshDoesNotFit`], [`Error::ToothCount`] or [`Error::GearCount`].
    pub fn new(gears: impl IntoIterator<Item = Gear>, mesh: Mesh) -> Result<Self, Error> {
        const {
            assert!(N >= 1, "a train needs at least one gear");
            assert!(T >= 1 && T <= Gear::MAX_TEETH, "a gear has 1 to 64 teeth");
        }
        let gearing = Gearing::new(T, mesh)?;
        let mut words = [0; N];
        let mut found = 0;
        for gear in gears {
            if let Some(word) = words.get_mut(found) {
                *word = gearing.word(gear)?;
            }
            found += 1;
        }
        if found != N {
            return Err(Error::GearCount { expected: N, found });
        }
        Ok(Self { words, mesh })
    }

    /// Reads gears that whitespace separates. [`str::parse`] does this with the default mesh.
    ///
    /// # Errors
    ///
    /// Those of [`Train::new`], [`Error::NotAPole`] or [`Error::TeethOutOfRange`].
    pub fn parse(text: &str, mesh: Mesh) -> Result<Self, Error> {
        Self::new(parse_gears(text)?, mesh)
    }

    /// Which teeth touch.
    pub const fn mesh(&self) -> Mesh {
        self.mesh
    }

    /// How many gears the train has: `N`.
    pub const fn gear_count(&self) -> usize {
        N
    }

    /// How many teeth each gear has: `T`.
    pub const fn teeth(&self) -> usize {
        T
    }

    /// The gear at `index` as it stands, or `None` past the last.
    pub fn gear(&self, index: usize) -> Option<Gear> {
        self.words.get(index).map(|&word| self.gearing().gear(word))
    }

    /// The gears as they stand, left to right.
    pub fn gears(&self) -> impl ExactSizeIterator<Item = Gear> + DoubleEndedIterator + Clone {
        self.words.iter().map(|&word| self.gearing().gear(word))
    }

    /// Tells what a move would turn, and turns nothing.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchGear`].
    #[inline]
    pub fn cascade(&self, mv: Move) -> Result<Cascade, Error> {
        Ok(engine::cascade(&self.words, self.gearing(), mv.checked(N)?))
    }

    /// Plays one move and tells what it turned.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchGear`], with the train unchanged.
    #[inline]
    pub fn turn(&mut self, mv: Move) -> Result<Cascade, Error> {
        let gearing = self.gearing();
        Ok(engine::turn(&mut self.words, gearing, mv.checked(N)?))
    }

    /// Plays all the moves, or none.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchGear`], with the train unchanged.
    pub fn play(&mut self, moves: &[Move]) -> Result<(), Error> {
        self.play_stream(engine::all_or_none(moves, N)?)
    }

    /// Plays moves as they arrive, from a [`Reader`](crate::format::Reader) for example.
    ///
    /// # Errors
    ///
    /// The stream's first error, or [`Error::NoSuchGear`]. The moves before it stay played.
    pub fn play_stream<E: From<Error>>(
        &mut self,
        moves: impl IntoIterator<Item = Result<Move, E>>,
    ) -> Result<(), E> {
        let gearing = self.gearing();
        engine::play(&mut self.words, gearing, moves.into_iter())
    }

    /// Scores the train as it stands.
    ///
    /// # Errors
    ///
    /// [`Error::ScoreOverflow`] for the weighted score of more than 128 gears.
    pub fn score(&self, score: Score) -> Result<u128, Error> {
        score.of(self.gears())
    }

    #[inline]
    fn gearing(&self) -> Gearing {
        let mesh = self.mesh;
        Gearing { teeth: T, mesh }
    }
}

/// Trains sort by their gears, and then by their mesh.
impl<const N: usize, const T: usize> Ord for Train<N, T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.gears()
            .cmp(other.gears())
            .then(self.mesh().cmp(&other.mesh()))
    }
}

impl<const N: usize, const T: usize> PartialOrd for Train<N, T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<const N: usize, const T: usize> FromStr for Train<N, T> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, Mesh::default())
    }
}

impl<const N: usize, const T: usize> fmt::Display for Train<N, T> {
    /// Writes the gears with a space between them, and not the mesh.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_gears(f, self.gears())
    }
}

impl<const N: usize, const T: usize> fmt::Debug for Train<N, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Train({self}, mesh {})", self.mesh)
    }
}
