//! `Train<N, T>` against the oracle, over a table of shapes and any mesh.
#![no_main]

use arbitrary::Unstructured;
use geartrain::differential::check_any_train;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_any_train(&mut Unstructured::new(bytes)).unwrap();
});
