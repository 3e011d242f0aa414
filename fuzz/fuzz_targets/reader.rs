//! Compares the reader's fast path with its general one. Any bytes must give a puzzle or a located
//! error, and the same one by both paths, in split reads, and once written and read back.
#![no_main]

use arbitrary::Unstructured;
use geartrain::differential::own;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The bytes are read as the text itself.
    own::check_reader(bytes).unwrap();

    // Such a text is seldom a puzzle, so they also choose a puzzle and how to damage it.
    own::check_any_text(&mut Unstructured::new(bytes)).unwrap();
});
