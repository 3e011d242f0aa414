//! The crate's own trains as subjects, and the paths that they take only for far larger inputs.

use std::fmt;

use super::compare::check_as;
use super::{Mismatch, Scenario, Scope, Subject, check};
use crate::engine::{self, Blocks, Shape, table};
use crate::{Direction, DynTrain, Gear, GearTrain, Mesh, Move, Score, Train};

/// Runs [`check`] on [`Train`], and on the table that it builds only for long sequences.
///
/// # Errors
///
/// The first difference, or that the scenario is not of this shape.
pub fn check_train<const N: usize, const T: usize>(scenario: &Scenario) -> Result<(), Mismatch> {
    let (scope, call) = (
        <Train<N, T>>::SCOPE,
        format_args!("check_train::<{N}, {T}>"),
    );
    if !scope.holds(scenario) {
        let difference = format!("the scenario is not of {N} gears with {T} teeth");
        return Err(Mismatch::of_subject(
            &"Train",
            &call,
            &difference,
            scenario.clone(),
        ));
    }
    check::<Train<N, T>>(scenario)?;
    check_table(scenario, scope, call)
}

/// Runs [`check`] on [`DynTrain`], and on the paths that it takes only for far larger inputs.
///
/// # Errors
///
/// The first difference.
pub fn check_dyn_train(scenario: &Scenario) -> Result<(), Mismatch> {
    let call = format_args!("check_dyn_train");
    check::<DynTrain>(scenario)?;
    check_as::<NarrowBlocks>(scenario, Scope::ANY, &"DynTrain in narrow blocks", &call)?;
    check_table(scenario, Scope::ANY, call)
}

fn check_table(
    scenario: &Scenario,
    scope: Scope,
    call: fmt::Arguments<'_>,
) -> Result<(), Mismatch> {
    match table::break_even(
        scenario.gears.len(),
        shape_of(&scenario.gears, scenario.mesh),
    ) {
        Some(_) => check_as::<EarlyTable>(scenario, scope, &"The table of states", &call),
        None => Ok(()),
    }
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

/// Blocks of four lanes: forty gears make as deep a tree as a million do in production.
struct NarrowBlocks(Blocks<4>, Shape);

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

/// A short train that builds its table after one move, and not after thousands.
struct EarlyTable(Vec<u64>, Shape);

impl Subject for EarlyTable {
    fn start(gears: &[Gear], mesh: Mesh) -> Self {
        Self(
            gears.iter().map(|gear| gear.bits).collect(),
            shape_of(gears, mesh),
        )
    }
    fn turn(&mut self, play: Move) {
        engine::turn(&mut self.0, self.1, play);
    }
    fn gears(&self) -> Vec<Gear> {
        self.0.iter().map(|&word| self.1.gear(word)).collect()
    }
    fn play(&mut self, moves: &[Move]) {
        let moves = moves.iter().copied().map(Ok::<Move, crate::Error>);
        engine::play_with_table_after(1, &mut self.0, self.1, moves).expect("they are valid");
    }
}

fn shape_of(gears: &[Gear], mesh: Mesh) -> Shape {
    let teeth = gears[0].teeth;
    Shape { teeth, mesh }
}
