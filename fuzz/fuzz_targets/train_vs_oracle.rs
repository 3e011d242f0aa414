//! Compares `Train<N, T>` with the recursive oracle, on any mesh.
#![no_main]

use arbitrary::Unstructured;
use geartrain::differential::own;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Each shape is a type of its own. `src/differential/own/shapes.rs` lists them, lets the bytes
    // pick one, and calls `check::<Train<N, T>>`.
    own::check_any_train(&mut Unstructured::new(bytes)).unwrap();
});
