//! Compares each path of the engine that a shape can take with the oracle.

use geartrain::differential::{Mismatch, Scenario, check};
use geartrain::fuzzing::{NarrowBlocks, sample_table};
use geartrain::{DynTrain, Train};

/// Checks `Train`, and the table of states if the shape has one.
pub fn check_train<const N: usize, const T: usize>(scenario: &Scenario) -> Result<(), Mismatch> {
    assert_eq!(
        (scenario.gears().len(), scenario.gears()[0].teeth()),
        (N, T)
    );
    check::<Train<N, T>>(scenario)?;
    sample_table(scenario)
}

/// Checks `DynTrain`, its tree with narrow blocks, and the table of states if the shape has one.
pub fn check_dyn_train(scenario: &Scenario) -> Result<(), Mismatch> {
    check::<DynTrain>(scenario)?;
    check::<NarrowBlocks>(scenario)?;
    sample_table(scenario)
}
