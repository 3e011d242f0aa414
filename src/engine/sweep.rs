//! Turns a short train with no branch that depends on its teeth.
//!
//! Where a cascade ends is a coin toss, so a walk mispredicts about twice a move. Here every
//! contact is read into a bit, and arithmetic finds the run. With bit `i` for the contact after
//! gear `i`, and gear 2 as the driver:
//!
//! ```text
//! engaged              0 0 1 1 0
//! + the driver's bit   0 1 0 1 0   the carry runs right, to the first contact that is not engaged
//! bits that changed    0 1 1 0 0   gears 2 and 3
//! stops on the left    0 0 0 0 1   the nearest one, and all beyond it, keep gear 0 still
//! turning              0 1 1 1 0
//! ```
//!
//! A move costs O(N), so this wins only up to [`SHORT_TRAIN`](super::SHORT_TRAIN) gears.

use std::hint::select_unpredictable;

use super::Shape;
use crate::{Cascade, Move};

#[inline(always)]
pub(super) fn cascade(words: &[u64], shape: Shape, play: Move) -> Cascade {
    to_cascade(turning(words, shape, play), play)
}

#[inline(always)]
pub(super) fn turn(words: &mut [u64], shape: Shape, play: Move) -> Cascade {
    let turning = turning(words, shape, play);
    let steps = [0, 1].map(|parity| shape.step(play.direction_at(parity)));
    for (index, word) in words.iter_mut().enumerate() {
        let turned = shape.shifted(*word, steps[index % 2]);
        *word = select_unpredictable((turning >> index) & 1 == 1, turned, *word);
    }
    to_cascade(turning, play)
}

/// A bit for each gear of the cascade.
#[inline(always)]
fn turning(words: &[u64], shape: Shape, play: Move) -> u32 {
    let mut engaged: u32 = 0;
    for (index, pair) in words.windows(2).enumerate() {
        engaged |= u32::from(shape.engaged(pair[0], pair[1])) << index;
    }
    let driver: u32 = 1 << play.driver;
    let left_of_driver = driver - 1;
    let rightward = (engaged + driver) ^ engaged;

    // Smearing the stops down beats counting leading zeros, which is slow on baseline x86-64.
    let mut still = !engaged & left_of_driver;
    for distance in [1, 2, 4] {
        if distance + 1 < words.len() {
            still |= still >> distance;
        }
    }
    rightward | (left_of_driver ^ still)
}

#[inline(always)]
fn to_cascade(turning: u32, cause: Move) -> Cascade {
    let first = turning.trailing_zeros() as usize;
    let last = first + (turning >> first).trailing_ones() as usize - 1;
    Cascade { cause, first, last }
}
