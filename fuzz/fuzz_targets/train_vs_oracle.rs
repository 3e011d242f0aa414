//! Compares `Train<N, T>` with the recursive oracle, on any mesh.
#![no_main]

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use arbitrary::Unstructured;
use geartrain::Train;
use geartrain::differential::{Scenario, check, own};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Each shape is a type of its own, so `src/differential/own/shapes.rs` has to list them.
    let shapes = geartrain::__for_each_fuzzed_shape!(compare);
    // If one byte picked the shape, the fuzzer would keep to those with the most code to cover.
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes);
    shapes[hash as usize % shapes.len()](&mut Unstructured::new(bytes));
});

fn compare<const N: usize, const T: usize>(bytes: &mut Unstructured<'_>) {
    let scenario = Scenario::arbitrary_with_shape(bytes, N, T).unwrap();

    // The teeth, the cascade and the scores must be the oracle's, by `turn` and by `play`.
    check::<Train<N, T>>(&scenario).unwrap();

    // So must each cell of the table that a small train builds for a long sequence.
    if own::is_due_a_table_check(&scenario) {
        own::check_table(&scenario).unwrap();
    }
}
