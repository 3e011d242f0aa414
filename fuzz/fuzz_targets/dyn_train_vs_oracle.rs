//! Compares `DynTrain` with the recursive oracle, on any shape and mesh.
#![no_main]

use geartrain::DynTrain;
use geartrain::differential::{Scenario, check};
use geartrain::fuzzing::{NarrowBlocks, sample_table};

libfuzzer_sys::fuzz_target!(|scenario: Scenario| {
    // The teeth, the cascade and the scores must be the oracle's, by `turn` and by `play`.
    check::<DynTrain>(&scenario).unwrap();

    // So must those of the same code with tiny blocks, where a short train makes a deep tree.
    // A larger scenario would only take longer.
    match (scenario.gears().len(), scenario.moves().len()) {
        (9..=128, ..=300) => check::<NarrowBlocks<2>>(&scenario).unwrap(),
        (..=1_000, ..=300) => check::<NarrowBlocks<4>>(&scenario).unwrap(),
        _ => {}
    }

    // So must each cell of the table that a small train builds for a long sequence.
    sample_table(&scenario).unwrap();
});
