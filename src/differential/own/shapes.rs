//! The fuzz target for `Train`, and the shapes that it tries. Each shape is a type of its own, so
//! they have to be listed.

use arbitrary::Unstructured;

use super::{check_table, is_due_a_table_check};
use crate::differential::generate::literal::Input;
use crate::differential::generate::of_shape;
use crate::differential::{Mismatch, check};
use crate::{Mesh, Train};

/// Lists `$compare::<N, T>` for each shape. It stays exported for fuzz targets that copied ours.
#[doc(hidden)]
#[macro_export]
macro_rules! __for_each_fuzzed_shape {
    ($compare:ident) => {
        [
            // The judges' shape comes three times as often as the smallest ones.
            $compare::<4, 8>,
            $compare::<4, 8>,
            $compare::<4, 8>,
            $compare::<1, 1>,
            $compare::<1, 8>,
            $compare::<5, 1>,
            $compare::<2, 2>,
            // These have odd tooth counts, or lie on each side of a half and a whole word.
            $compare::<4, 3>,
            $compare::<4, 7>,
            $compare::<3, 31>,
            $compare::<3, 32>,
            $compare::<3, 33>,
            $compare::<2, 63>,
            $compare::<6, 63>,
            $compare::<7, 64>,
            // These are the last shapes with a table, and the first without.
            $compare::<2, 64>,
            $compare::<3, 16>,
            $compare::<3, 17>,
            $compare::<4, 9>,
            $compare::<5, 3>,
            // These are the last that is swept, and the first that are walked.
            $compare::<8, 8>,
            $compare::<9, 8>,
            $compare::<9, 64>,
            // These lie on each side of a 64-bit and a 128-bit weighted score.
            $compare::<64, 5>,
            $compare::<65, 5>,
            $compare::<128, 2>,
            $compare::<129, 2>,
            // This is the longest train of Baekjoon 15662.
            $compare::<1000, 8>,
        ]
    };
}

/// Lets the bytes pick a shape from a list, then a scenario, and compares [`Train`] on it.
///
/// # Errors
///
/// The first difference.
pub fn check_any_train(bytes: &mut Unstructured<'_>) -> Result<(), Mismatch> {
    /// This many of the shapes, from the first, are small enough to be read literally.
    const SMALL_SHAPES: usize = 23;

    let shapes = __for_each_fuzzed_shape!(compare);
    let mut input = Input::of(bytes, true);
    let shape = match &mut input {
        Input::Noise(draws) => Some(draws.below(shapes.len())),
        Input::Literal(literal) => literal.other_shape().map(|choice| choice % SMALL_SHAPES),
    };
    match (shape, input) {
        (None, Input::Literal(literal)) => {
            check::<Train<4, 8>>(&literal.scenario(4, 8, Mesh::DEFAULT))
        }
        (shape, input) => shapes[shape.unwrap_or(0)](input),
    }
}

fn compare<const N: usize, const T: usize>(input: Input<'_>) -> Result<(), Mismatch> {
    let scenario = match input {
        Input::Literal(literal) => literal.of_shape(N, T),
        Input::Noise(mut draws) => of_shape(&mut draws, N, T),
    };
    check::<Train<N, T>>(&scenario)?;
    match is_due_a_table_check(&scenario) {
        true => check_table(&scenario),
        false => Ok(()),
    }
}
