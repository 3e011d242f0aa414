//! `DynTrain` against the oracle, up to 4,500 gears with long engaged runs.
#![no_main]

use geartrain::differential::{Scenario, check_dyn_train};

libfuzzer_sys::fuzz_target!(|scenario: Scenario| {
    check_dyn_train(&scenario).unwrap();
});
