//! Compares `DynTrain` with the recursive oracle, on any shape and mesh.
#![no_main]

use geartrain::differential::{Scenario, check};
use geartrain::{DynTrain, fuzzing};

libfuzzer_sys::fuzz_target!(|scenario: Scenario| {
    // The teeth, the cascade and the scores must be the oracle's, by `turn` and by `play`.
    check::<DynTrain>(&scenario).unwrap();

    // So must those of the same code with tiny blocks, where a short train makes a deep tree.
    // A larger scenario would only take longer.
    if scenario.gears().len() <= 1_000 && scenario.moves().len() <= 300 {
        check::<fuzzing::NarrowBlocks>(&scenario).unwrap();
    }

    // So must each cell of the table that a small train builds for a long sequence.
    fuzzing::sample_table(&scenario).unwrap();
});
