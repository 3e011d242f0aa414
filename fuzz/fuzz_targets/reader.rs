//! Compares the reader's fast path with its general one. Any bytes must give a puzzle or a located
//! error, and the same one by both paths, in split reads, and once written and read back.
#![no_main]

use geartrain::fuzzing;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The bytes are read as the text itself.
    fuzzing::check_reader(bytes).unwrap();

    // Such a text is seldom a puzzle, so they also choose a puzzle and how to damage it.
    fuzzing::check_any_text(bytes).unwrap();
});
