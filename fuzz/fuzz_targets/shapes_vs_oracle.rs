//! Compares every method of `Train<N, T>` with the recursive oracle, on each side of each fast path.
#![no_main]

use geartrain::differential::{Scenario, check};
use geartrain::{Train, fuzzing};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (compare, scenario) = fuzzing::pick_shape(bytes, SHAPES);
    compare(&scenario);
});

fn compare<const N: usize, const T: usize>(scenario: &Scenario) {
    // The teeth, the cascade and the scores must be the oracle's, in any order of calls.
    check::<Train<N, T>>(scenario).unwrap();

    // A small train builds a table for a long sequence, and each cell of that must be right.
    fuzzing::sample_table(scenario).unwrap();
}

/// Each shape is a type of its own, so they have to be listed. A fast path needs a shape on each
/// side of its boundary.
const SHAPES: &[ShapeAndCheck] = &[
    // This is the judges' shape, and the next four are the smallest.
    shape::<4, 8>(),
    shape::<1, 1>(),
    shape::<1, 8>(),
    shape::<5, 1>(),
    shape::<2, 2>(),
    // These have odd tooth counts, or lie on each side of a half and a whole word.
    shape::<4, 3>(),
    shape::<4, 7>(),
    shape::<3, 31>(),
    shape::<3, 32>(),
    shape::<3, 33>(),
    shape::<2, 63>(),
    shape::<6, 63>(),
    shape::<7, 64>(),
    // These are the last shapes with a table, and the first without.
    shape::<2, 64>(),
    shape::<3, 16>(),
    shape::<3, 17>(),
    shape::<4, 9>(),
    shape::<5, 3>(),
    // These are the last that is swept, and the first that are walked.
    shape::<8, 8>(),
    shape::<9, 8>(),
    shape::<9, 64>(),
    // These lie on each side of a 64-bit and a 128-bit weighted score.
    shape::<64, 5>(),
    shape::<65, 5>(),
    shape::<128, 2>(),
    shape::<129, 2>(),
    // This is the longest train of Baekjoon 15662.
    shape::<1000, 8>(),
];

type ShapeAndCheck = (usize, usize, fn(&Scenario));

const fn shape<const N: usize, const T: usize>() -> ShapeAndCheck {
    (N, T, compare::<N, T>)
}
