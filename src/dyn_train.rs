//! [`DynTrain`], the train that is sized at run time. A short one keeps a word for each gear, and a
//! long one keeps the engine's blocks.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use crate::engine::{self, Blocks, Gearing};
use crate::gear::{parse_gears, write_gears};
use crate::{Cascade, Error, Gear, Mesh, Move, Score, Train};

/// A row of gears sized at run time, with the same methods as [`Train`].
///
/// A move takes amortised O(T log N) time however many gears it turns, and a long train takes
/// little more than a bit a tooth.
///
/// ```
/// use geartrain::{Direction, DynTrain, Move};
///
/// let mut train: DynTrain = "10101010 01010101 ".repeat(50_000).parse()?;
/// let cascade = train.turn(Move::new(7, Direction::Clockwise))?;
/// assert_eq!(cascade.gears(), 0..=99_999);
/// # Ok::<(), geartrain::Error>(())
/// ```
#[derive(Clone)]
pub struct DynTrain {
    gearing: Gearing,
    store: Store,
}

#[derive(Clone)]
enum Store {
    /// It keeps one word for each gear, and is run by the same code as `Train`.
    Short(Vec<u64>),
    Long(Blocks),
}

impl DynTrain {
    /// Makes a train from its gears, left to right. The first gear sets the tooth count.
    ///
    /// # Errors
    ///
    /// [`Error::NoGears`], [`Error::MeshDoesNotFit`] or [`Error::ToothCount`].
    pub fn new(gears: impl IntoIterator<Item = Gear>, mesh: Mesh) -> Result<Self, Error> {
        let mut gears = gears.into_iter().fuse();
        let head: Vec<Gear> = gears.by_ref().take(engine::SHORT_TRAIN + 1).collect();
        let gearing = Gearing::new(head.first().ok_or(Error::NoGears)?.teeth, mesh)?;
        let is_short = head.len() <= engine::SHORT_TRAIN;
        let words = head.into_iter().chain(gears).map(|gear| gearing.word(gear));
        let store = if is_short {
            Store::Short(words.collect::<Result<_, _>>()?)
        } else {
            Store::Long(Blocks::new(words, gearing)?)
        };
        Ok(Self { gearing, store })
    }

    /// Reads gears that whitespace separates. [`str::parse`] does this with the default mesh.
    ///
    /// # Errors
    ///
    /// Those of [`DynTrain::new`], [`Error::NotAPole`] or [`Error::TeethOutOfRange`].
    pub fn parse(text: &str, mesh: Mesh) -> Result<Self, Error> {
        Self::new(parse_gears(text)?, mesh)
    }

    /// Which teeth touch.
    pub const fn mesh(&self) -> Mesh {
        self.gearing.mesh
    }

    /// How many gears the train has: at least one.
    pub fn gear_count(&self) -> usize {
        match &self.store {
            Store::Short(words) => words.len(),
            Store::Long(blocks) => blocks.gear_count(),
        }
    }

    /// How many teeth each gear has.
    pub const fn teeth(&self) -> usize {
        self.gearing.teeth
    }

    /// The gear at `index` as it stands, or `None` past the last.
    pub fn gear(&self, index: usize) -> Option<Gear> {
        (index < self.gear_count()).then(|| self.gear_at(index))
    }

    /// The gears as they stand, left to right.
    pub fn gears(&self) -> impl ExactSizeIterator<Item = Gear> + DoubleEndedIterator + Clone {
        (0..self.gear_count()).map(|index| self.gear_at(index))
    }

    /// Tells what a move would turn, and turns nothing.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchGear`].
    pub fn cascade(&self, mv: Move) -> Result<Cascade, Error> {
        let mv = mv.checked(self.gear_count())?;
        Ok(match &self.store {
            Store::Short(words) => engine::cascade(words, self.gearing, mv),
            Store::Long(blocks) => blocks.cascade(mv),
        })
    }

    /// Plays one move and tells what it turned.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchGear`], with the train unchanged.
    #[inline]
    pub fn turn(&mut self, mv: Move) -> Result<Cascade, Error> {
        let mv = mv.checked(self.gear_count())?;
        Ok(match &mut self.store {
            Store::Short(words) => engine::turn(words, self.gearing, mv),
            Store::Long(blocks) => blocks.turn(mv),
        })
    }

    /// Plays all the moves, or none.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchGear`], with the train unchanged.
    pub fn play(&mut self, moves: &[Move]) -> Result<(), Error> {
        self.play_stream(engine::all_or_none(moves, self.gear_count())?)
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
        match &mut self.store {
            Store::Short(words) => engine::play(words, self.gearing, moves.into_iter()),
            Store::Long(blocks) => blocks.play(moves.into_iter()),
        }
    }

    /// Scores the train as it stands.
    ///
    /// # Errors
    ///
    /// [`Error::ScoreOverflow`] for the weighted score of more than 128 gears.
    pub fn score(&self, score: Score) -> Result<u128, Error> {
        match (&self.store, score) {
            (Store::Long(blocks), Score::Count) => Ok(blocks.count_score() as u128),
            _ => score.of(self.gears()),
        }
    }

    fn gear_at(&self, index: usize) -> Gear {
        self.gearing.gear(match &self.store {
            Store::Short(words) => words[index],
            Store::Long(blocks) => blocks.word(index),
        })
    }
}

impl<const N: usize, const T: usize> From<Train<N, T>> for DynTrain {
    fn from(train: Train<N, T>) -> Self {
        Self::new(train.gears(), train.mesh()).expect("a Train has a valid shape")
    }
}

impl<const N: usize, const T: usize> TryFrom<DynTrain> for Train<N, T> {
    type Error = Error;

    fn try_from(train: DynTrain) -> Result<Self, Error> {
        Self::new(train.gears(), train.mesh())
    }
}

// Equal trains can be stored differently, since long cascades are applied lazily.
impl PartialEq for DynTrain {
    fn eq(&self, other: &Self) -> bool {
        self.mesh() == other.mesh() && self.gears().eq(other.gears())
    }
}

impl Eq for DynTrain {}

/// Trains sort by their gears, and then by their mesh.
impl Ord for DynTrain {
    fn cmp(&self, other: &Self) -> Ordering {
        self.gears()
            .cmp(other.gears())
            .then(self.mesh().cmp(&other.mesh()))
    }
}

impl PartialOrd for DynTrain {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for DynTrain {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.mesh(), self.gear_count()).hash(state);
        self.gears().for_each(|gear| gear.hash(state));
    }
}

impl FromStr for DynTrain {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, Mesh::default())
    }
}

impl fmt::Display for DynTrain {
    /// Writes the gears with a space between them, and not the mesh.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_gears(f, self.gears())
    }
}

impl fmt::Debug for DynTrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DynTrain({self}, mesh {})", self.mesh())
    }
}
