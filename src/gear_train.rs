//! [`GearTrain`], the trait for code that takes either kind of train.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use crate::{Cascade, DynTrain, Error, Gear, Mesh, Move, Score, Train};

/// What [`Train`] and [`DynTrain`] share, for code that takes either. Each method is the type's
/// own method of that name, which lists its errors.
///
/// ```
/// use geartrain::{Direction, DynTrain, Error, GearTrain, Move, Score, Train};
///
/// fn turn_each(mut train: impl GearTrain) -> Result<u128, Error> {
///     for driver in 0..train.gear_count() {
///         train.turn(Move::new(driver, Direction::Clockwise))?;
///     }
///     train.score(Score::Count)
/// }
///
/// let train: Train<2, 8> = "01100100 11010001".parse()?;
/// assert_eq!(turn_each(train)?, turn_each(DynTrain::from(train))?);
/// # Ok::<(), Error>(())
/// ```
///
/// It is sealed, so that it can grow. To test a train of your own, implement
/// [`Subject`](crate::differential::Subject).
pub trait GearTrain: Clone + Debug + Display + Hash + Ord + Send + Sync + sealed::Sealed {
    /// Makes a train from its gears, left to right.
    fn new(gears: impl IntoIterator<Item = Gear>, mesh: Mesh) -> Result<Self, Error>;
    /// Which teeth touch.
    fn mesh(&self) -> Mesh;
    /// How many gears the train has: at least one.
    fn gear_count(&self) -> usize;
    /// How many teeth each gear has.
    fn teeth(&self) -> usize;
    /// The gear at `index` as it stands, or `None` past the last.
    fn gear(&self, index: usize) -> Option<Gear>;
    /// The gears as they stand, left to right.
    fn gears(&self) -> impl ExactSizeIterator<Item = Gear> + DoubleEndedIterator + Clone;
    /// Tells what a move would turn, and turns nothing.
    fn cascade(&self, mv: Move) -> Result<Cascade, Error>;
    /// Plays one move and tells what it turned.
    fn turn(&mut self, mv: Move) -> Result<Cascade, Error>;
    /// Plays all the moves, or none.
    fn play(&mut self, moves: &[Move]) -> Result<(), Error>;
    /// Plays moves as they arrive.
    fn play_stream<E: From<Error>>(
        &mut self,
        moves: impl IntoIterator<Item = Result<Move, E>>,
    ) -> Result<(), E>;
    /// Scores the train as it stands.
    fn score(&self, score: Score) -> Result<u128, Error>;
}

mod sealed {
    pub trait Sealed {}
    impl<const N: usize, const T: usize> Sealed for crate::Train<N, T> {}
    impl Sealed for crate::DynTrain {}
}

macro_rules! by_its_own_methods {
    () => {
        fn new(gears: impl IntoIterator<Item = Gear>, mesh: Mesh) -> Result<Self, Error> {
            Self::new(gears, mesh)
        }
        fn mesh(&self) -> Mesh {
            self.mesh()
        }
        fn gear_count(&self) -> usize {
            self.gear_count()
        }
        fn teeth(&self) -> usize {
            self.teeth()
        }
        fn gear(&self, index: usize) -> Option<Gear> {
            self.gear(index)
        }
        fn gears(&self) -> impl ExactSizeIterator<Item = Gear> + DoubleEndedIterator + Clone {
            self.gears()
        }
        #[inline]
        fn cascade(&self, mv: Move) -> Result<Cascade, Error> {
            self.cascade(mv)
        }
        #[inline]
        fn turn(&mut self, mv: Move) -> Result<Cascade, Error> {
            self.turn(mv)
        }
        fn play(&mut self, moves: &[Move]) -> Result<(), Error> {
            self.play(moves)
        }
        fn play_stream<E: From<Error>>(
            &mut self,
            moves: impl IntoIterator<Item = Result<Move, E>>,
        ) -> Result<(), E> {
            self.play_stream(moves)
        }
        fn score(&self, score: Score) -> Result<u128, Error> {
            self.score(score)
        }
    };
}

impl<const N: usize, const T: usize> GearTrain for Train<N, T> {
    by_its_own_methods!();
}

impl GearTrain for DynTrain {
    by_its_own_methods!();
}
