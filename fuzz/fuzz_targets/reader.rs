//! Any bytes give a puzzle or a located error, the same by every path through the reader.
#![no_main]

use arbitrary::Unstructured;
use geartrain::differential::{check_any_text, check_reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // As the text itself, and as the choices that make a nearly right one.
    check_reader(bytes).unwrap();
    check_any_text(&mut Unstructured::new(bytes)).unwrap();
});
