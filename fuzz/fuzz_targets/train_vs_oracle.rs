//! Compares `Train<N, T>` with the recursive oracle, on any mesh.
#![no_main]

use std::ops::ControlFlow::Continue;

use geartrain::differential::{Scenario, Subject, check, shrink};
use geartrain::{Pole, Train, fuzzing, oracle};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (compare, scenario) = fuzzing::pick_shape(bytes, SHAPES);
    compare(&scenario);
});

/// Whether each move turns the same gears in the same directions, and leaves the same teeth.
fn agrees<const N: usize, const T: usize>(scenario: &Scenario) -> bool {
    let (gears, mesh) = (scenario.gears(), scenario.mesh());
    let mut train = Train::<N, T>::new(gears.iter().copied(), mesh).unwrap();
    let mut plain: Vec<Vec<Pole>> = gears.iter().map(|gear| gear.poles().collect()).collect();

    let turns_alike = scenario.moves().iter().all(|&play| {
        let expected = oracle::turn(&mut plain, mesh, play);
        train.turn(play).unwrap().turns().eq(expected)
    });
    turns_alike
        && train
            .gears()
            .zip(plain)
            .all(|(gear, poles)| gear.poles().eq(poles))
}

fn compare<const N: usize, const T: usize>(scenario: &Scenario) {
    if !agrees::<N, T>(scenario) {
        let fails = |simpler: &Scenario| Continue(!agrees::<N, T>(simpler));
        let smallest = shrink(scenario.clone(), Train::<N, T>::SCOPE, fails);
        panic!("Train<{N}, {T}> differs from the oracle on \"{smallest}\"");
    }

    // `check` makes the same comparison for `play`, `cascade` and `score` too, in any order.
    check::<Train<N, T>>(scenario).unwrap();

    // A small train builds a table for a long sequence, and each cell of that must be right.
    fuzzing::sample_table(scenario).unwrap();
}

/// Each shape is a type of its own, so they have to be listed. A fast path needs a shape on each
/// side of its boundary.
const SHAPES: &[Shape] = &[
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

type Shape = (usize, usize, fn(&Scenario));

const fn shape<const N: usize, const T: usize>() -> Shape {
    (N, T, compare::<N, T>)
}
