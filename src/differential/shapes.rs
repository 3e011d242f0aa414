//! The shapes of `Train` that are fuzzed. Each is a type of its own, so they have to be listed.

use arbitrary::Unstructured;

use super::{Mismatch, Scenario, check_train};

type Check = fn(&mut Unstructured<'_>) -> Result<(), Mismatch>;

const SHAPES: &[Check] = &[
    // The judges' shape, and the smallest ones.
    check::<4, 8>,
    check::<1, 1>,
    check::<1, 8>,
    check::<5, 1>,
    check::<2, 2>,
    // Odd tooth counts, and both sides of a half and a whole word.
    check::<4, 7>,
    check::<3, 31>,
    check::<3, 32>,
    check::<3, 33>,
    check::<2, 63>,
    check::<6, 63>,
    check::<7, 64>,
    // The last shapes with a table, and the first without.
    check::<2, 64>,
    check::<3, 16>,
    check::<3, 17>,
    check::<4, 9>,
    check::<5, 3>,
    // The last that is swept, and the first that are walked.
    check::<8, 8>,
    check::<9, 8>,
    check::<9, 64>,
    // Both sides of a 64-bit and a 128-bit weighted score.
    check::<64, 5>,
    check::<65, 5>,
    check::<128, 2>,
    check::<129, 2>,
];

/// Lets the bytes pick a shape from a table, then a scenario, and runs [`check_train`] on it.
///
/// # Errors
///
/// The first difference.
pub fn check_any_train(bytes: &mut Unstructured<'_>) -> Result<(), Mismatch> {
    bytes.choose(SHAPES).expect("the table is not empty")(bytes)
}

fn check<const N: usize, const T: usize>(bytes: &mut Unstructured<'_>) -> Result<(), Mismatch> {
    let scenario = Scenario::arbitrary_with_shape(bytes, N, T).expect("the shape is possible");
    check_train::<N, T>(&scenario)
}
