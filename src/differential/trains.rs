//! The crate's own trains as subjects.

use super::{Scope, Subject};
use crate::{Direction, DynTrain, Gear, GearTrain, Mesh, Move, Score, Train};

macro_rules! by_its_public_methods {
    () => {
        fn start(gears: &[Gear], mesh: Mesh) -> Self {
            Self::new(gears.iter().copied(), mesh).expect("the gears are in scope")
        }
        fn turn(&mut self, mv: Move) {
            let foretold = Self::cascade(self, mv).expect("the move is valid");
            assert_eq!(
                Self::turn(self, mv),
                Ok(foretold),
                "`turn` and `cascade` differ"
            );
        }
        fn gears(&self) -> Vec<Gear> {
            Self::gears(self).collect()
        }
        fn cascade(&self, mv: Move) -> Option<Vec<(usize, Direction)>> {
            Some(
                Self::cascade(self, mv)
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
    const SCOPE: Scope = Scope::of_shape(N, T);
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
