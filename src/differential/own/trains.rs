//! The crate's own trains as subjects.

use std::fmt;

use super::table::sample_table;
use crate::differential::{Mismatch, Scenario, Scope, Subject, check};
use crate::engine::{Blocks, Shape};
use crate::{Direction, DynTrain, Gear, GearTrain, Mesh, Move, Score, Train};

/// Runs [`check()`] on [`Train`], and on the table of states if the shape has one.
///
/// # Errors
///
/// The first difference, or that the scenario is not of this shape.
pub fn check_train<const N: usize, const T: usize>(scenario: &Scenario) -> Result<(), Mismatch> {
    if !<Train<N, T>>::SCOPE.holds(scenario) {
        return Err(Mismatch::of_subject(
            &"Train",
            &format_args!("check_train::<{N}, {T}>"),
            &format_args!("the scenario is not of {N} gears with {T} teeth"),
            scenario.clone(),
        ));
    }
    check::<Train<N, T>>(scenario)?;
    sample_table(scenario)
}

/// Runs [`check()`] on [`DynTrain`], on [`NarrowBlocks`], and on the table of states if the shape
/// has one.
///
/// # Errors
///
/// The first difference.
pub fn check_dyn_train(scenario: &Scenario) -> Result<(), Mismatch> {
    check::<DynTrain>(scenario)?;
    check::<NarrowBlocks>(scenario)?;
    sample_table(scenario)
}

macro_rules! by_its_public_methods {
    () => {
        fn start(gears: &[Gear], mesh: Mesh) -> Self {
            Self::new(gears.iter().copied(), mesh).expect("the gears are in scope")
        }
        fn turn(&mut self, play: Move) {
            let foretold = Self::cascade(self, play).expect("the move is valid");
            assert_eq!(
                Self::turn(self, play),
                Ok(foretold),
                "`turn` and `cascade` differ"
            );
        }
        fn gears(&self) -> Vec<Gear> {
            Self::gears(self).collect()
        }
        fn cascade(&self, play: Move) -> Option<Vec<(usize, Direction)>> {
            Some(
                Self::cascade(self, play)
                    .expect("the move is valid")
                    .turns()
                    .collect(),
            )
        }
        fn score(&self, score: Score) -> Option<u128> {
            Some(exact_score(self, score))
        }
        fn play(&mut self, moves: &[Move]) {
            Self::play(self, moves).expect("the moves are valid");
        }
    };
}

impl<const N: usize, const T: usize> Subject for Train<N, T> {
    const SCOPE: Scope = Scope::ANY.gears(N..=N).teeth(T..=T);
    by_its_public_methods!();
}

impl Subject for DynTrain {
    by_its_public_methods!();
}

fn exact_score(train: &impl GearTrain, score: Score) -> u128 {
    if train.gear_count() > Score::MAX_WEIGHTED_GEARS {
        train
            .score(Score::Weighted)
            .expect_err("it cannot be exact");
    }
    train.score(score).expect("it fits")
}

/// A long [`DynTrain`] with blocks of four gears in place of 64. Forty gears then make as deep a
/// tree as a million do otherwise.
pub struct NarrowBlocks(Blocks<4>, Shape);

impl fmt::Debug for NarrowBlocks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.gears()).finish()
    }
}

impl Subject for NarrowBlocks {
    fn start(gears: &[Gear], mesh: Mesh) -> Self {
        let shape = shape_of(gears, mesh);
        let words = gears.iter().map(|gear| Ok(gear.bits));
        Self(
            Blocks::new(words, shape).expect("no word is an error"),
            shape,
        )
    }
    fn turn(&mut self, play: Move) {
        let foretold = self.0.cascade(play);
        assert_eq!(self.0.turn(play), foretold, "`turn` and `cascade` differ");
    }
    fn gears(&self) -> Vec<Gear> {
        (0..self.0.gear_count())
            .map(|index| self.1.gear(self.0.word(index)))
            .collect()
    }
    fn cascade(&self, play: Move) -> Option<Vec<(usize, Direction)>> {
        Some(self.0.cascade(play).turns().collect())
    }
    fn score(&self, score: Score) -> Option<u128> {
        (score == Score::Count).then(|| self.0.count_score() as u128)
    }
    fn play(&mut self, moves: &[Move]) {
        let moves = moves.iter().copied().map(Ok::<Move, crate::Error>);
        self.0.play(moves).expect("they are valid");
    }
}

pub(super) fn shape_of(gears: &[Gear], mesh: Mesh) -> Shape {
    let teeth = gears[0].teeth;
    Shape { teeth, mesh }
}
