//! Any bytes give a puzzle or a located error, the same by every path through the reader.
#![no_main]

use geartrain::differential::check_reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_reader(bytes).unwrap();
});
