//! `DynTrain` against the oracle, on any shape and mesh.
#![no_main]

use geartrain::DynTrain;
use geartrain::differential::{Scenario, check, check_dyn_train};

libfuzzer_sys::fuzz_target!(|scenario: Scenario| {
    // Filling the largest tables would take most of the time, and `train_vs_oracle` has them.
    match (scenario.gears().len(), scenario.gears()[0].teeth()) {
        (2, 32..) | (3, 11..=16) | (4, 6..=8) => check::<DynTrain>(&scenario).unwrap(),
        _ => check_dyn_train(&scenario).unwrap(),
    }
});
