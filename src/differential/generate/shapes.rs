//! The shapes of `Train` that are fuzzed. Each is a type of its own, so they have to be listed.

use arbitrary::Unstructured;

use super::draws::Draws;
use super::scenarios;
use crate::Train;
use crate::differential::{self, Mismatch, check_train};

type Check = fn(&mut Draws<'_>) -> Result<(), Mismatch>;

const SHAPES: &[Check] = &[
    // The judges' shape, three times as often, and the smallest ones.
    check::<4, 8>,
    check::<4, 8>,
    check::<4, 8>,
    check::<1, 1>,
    check::<1, 8>,
    check::<5, 1>,
    check::<2, 2>,
    // Odd tooth counts, and both sides of a half and a whole word.
    check::<4, 3>,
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

/// Lets the bytes pick a shape from a table, then a scenario, and compares [`Train`] on it.
///
/// # Errors
///
/// The first difference.
pub fn check_any_train(bytes: &mut Unstructured<'_>) -> Result<(), Mismatch> {
    let draws = &mut Draws::of(bytes);
    // By noise, or a fuzzer would keep to the long trains, which have the most code to cover.
    SHAPES[draws.noise() as usize % SHAPES.len()](draws)
}

fn check<const N: usize, const T: usize>(draws: &mut Draws<'_>) -> Result<(), Mismatch> {
    let scenario = scenarios::scenario(draws, N, T);
    // A full table costs as much to fill as a hundred scenarios do to compare.
    let states = (T as u64).saturating_pow(N as u32).min(4096);
    match draws.noise() % (1 + states / 32) {
        0 => check_train::<N, T>(&scenario),
        _ => differential::check::<Train<N, T>>(&scenario),
    }
}
