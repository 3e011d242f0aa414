//! The one comparison of a train with the oracle.

use std::fmt::Debug;

use super::subject::{EarlyTable, NarrowBlocks, Subject};
use super::{Mismatch, Scenario};
use crate::engine::{Blocks, Shape, table};
use crate::{Direction, DynTrain, Gear, Pole, Score, Train, oracle};

/// Compares [`Train`] with the oracle: every gear and the cascade after every move, then both
/// scores, then the result of playing all the moves in one call.
///
/// # Errors
///
/// The first difference, or that the scenario is not of this shape.
pub fn check_train<const N: usize, const T: usize>(scenario: &Scenario) -> Result<(), Mismatch> {
    let train = Train::<N, T>::new(scenario.gears.iter().copied(), scenario.mesh);
    let train = train.map_err(|error| Mismatch(format!("{error}\n{scenario:?}")))?;
    compare("Train", train, scenario)?;
    compare_table(scenario)
}

/// Compares [`DynTrain`] with the oracle as [`check_train`] does, and then the paths that it takes
/// only for far larger inputs.
///
/// # Errors
///
/// The first difference.
pub fn check_dyn_train(scenario: &Scenario) -> Result<(), Mismatch> {
    let train = DynTrain::new(scenario.gears.iter().copied(), scenario.mesh);
    compare("DynTrain", train.expect("a valid scenario"), scenario)?;

    let (words, shape) = words_and_shape(scenario);
    let blocks = Blocks::new(words.into_iter().map(Ok), shape).expect("a valid scenario");
    compare("narrow blocks", NarrowBlocks(blocks, shape), scenario)?;
    compare_table(scenario)
}

fn compare_table(scenario: &Scenario) -> Result<(), Mismatch> {
    let (words, shape) = words_and_shape(scenario);
    match table::break_even(words.len(), shape) {
        Some(_) => compare("early table", EarlyTable(words, shape), scenario),
        None => Ok(()),
    }
}

fn words_and_shape(scenario: &Scenario) -> (Vec<u64>, Shape) {
    let (teeth, mesh) = (scenario.gears[0].teeth, scenario.mesh);
    let words = scenario.gears.iter().map(|gear| gear.bits).collect();
    (words, Shape { teeth, mesh })
}

fn compare(name: &str, start: impl Subject, scenario: &Scenario) -> Result<(), Mismatch> {
    let mismatch = |moves: usize, difference: String| {
        let mut replay = scenario.clone();
        replay.moves.truncate(moves);
        Mismatch(format!(
            "{name}, after {moves} moves: {difference}\n{replay:?}"
        ))
    };
    let mut poles: Vec<Vec<Pole>> = scenario
        .gears
        .iter()
        .map(|gear| gear.poles().collect())
        .collect();
    let mut expected = scenario.gears.clone();
    let mut train = start.clone();
    same("gear", &train.gears(), &expected).map_err(|difference| mismatch(0, difference))?;

    for (index, &play) in scenario.moves.iter().enumerate() {
        let turned: Vec<(usize, Direction)> = oracle::turn(&mut poles, scenario.mesh, play);
        for &(gear, _) in &turned {
            expected[gear] = Gear::from_poles(poles[gear].iter().copied()).expect("its old size");
        }
        let foretold: Vec<_> = train.cascade(play).turns().collect();
        let reported: Vec<_> = train.turn(play).turns().collect();
        same("foretold turn", &foretold, &turned)
            .and_then(|()| same("reported turn", &reported, &turned))
            .and_then(|()| same("gear", &train.gears(), &expected))
            .map_err(|difference| mismatch(index + 1, difference))?;
    }

    let mut played = start;
    let outcome = played.play(&scenario.moves);
    let scores = [Score::Count, Score::Weighted].map(|score| train.score(score));
    same("score", &scores, &scores_of(&poles))
        .and_then(|()| same("outcome of one call", &[outcome], &[Ok(())]))
        .and_then(|()| same("gear played in one call", &played.gears(), &expected))
        .map_err(|difference| mismatch(scenario.moves.len(), difference))
}

/// The count and the weighted score, by their definitions.
fn scores_of(gears: &[Vec<Pole>]) -> [Option<u128>; 2] {
    let south = || (0..gears.len() as u32).filter(|&index| gears[index as usize][0] == Pole::South);
    let weighted = (gears.len() <= 128).then(|| south().map(|index| 2_u128.pow(index)).sum());
    [Some(south().count() as u128), weighted]
}

fn same<T: PartialEq + Debug>(item: &str, actual: &[T], expected: &[T]) -> Result<(), String> {
    let mut indices = 0..actual.len().max(expected.len());
    match indices.find(|&index| actual.get(index) != expected.get(index)) {
        None => Ok(()),
        Some(index) => Err(format!(
            "{item} at index {index} is {:?}, but the oracle has {:?}",
            actual.get(index),
            expected.get(index),
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Mesh, Move};

    fn scenario(gears: &str, drivers: &[usize]) -> Scenario {
        let gears = crate::gear::parse_gears(gears).unwrap();
        let moves = drivers
            .iter()
            .map(|&driver| Move::new(driver, Direction::Clockwise));
        Scenario::new(gears, Mesh::new(1, 2), moves.collect()).unwrap()
    }

    #[test]
    fn a_wrong_cascade_is_reported_with_a_replay_that_ends_there() {
        let wrong_mesh = Train::<2, 3>::parse("010 000", Mesh::new(0, 2)).unwrap();
        let mismatch = compare("Train", wrong_mesh, &scenario("010 000", &[0, 1])).unwrap_err();
        assert_eq!(
            format!("{mismatch:?}"),
            "Train, after 1 moves: foretold turn at index 1 is None, \
             but the oracle has Some((1, CounterClockwise))\n\
             geartrain --state --gears 2 --teeth 3 --mesh 1,2 <<END\n010\n000\n1\n1 1\nEND\n"
        );
    }

    #[test]
    fn a_wrong_tooth_is_reported_though_the_score_hides_it() {
        let train = Train::<2, 3>::parse("010 001", Mesh::new(1, 2)).unwrap();
        let mismatch = compare("Train", train, &scenario("010 000", &[])).unwrap_err();
        assert!(
            mismatch
                .to_string()
                .contains("gear at index 1 is Some(Gear(001))")
        );
    }

    #[test]
    fn a_scenario_of_another_shape_does_not_pass() {
        assert!(check_train::<3, 3>(&scenario("010 000", &[])).is_err());
    }
}
