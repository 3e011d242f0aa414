//! Turns a short train with no branch that depends on its teeth.
//!
//! Where a cascade ends is a coin toss, so a walk mispredicts about twice a move. Here every
//! contact is read into a bit, and a gear turns if no stop lies between it and the driver. With
//! bit `i` for the contact after gear `i`, and gear 2 as the driver:
//!
//! ```text
//! stops                    0 0 1
//! between it and gear 0    0 1 1    a stop is there, so gear 0 stays still
//! between it and gear 1    0 1 0    gear 1 turns
//! between it and gear 3    1 0 0    gear 3 turns
//! ```
//!
//! A move costs O(N), so this wins only up to [`SHORT_TRAIN`](super::SHORT_TRAIN) gears. On 4×8
//! it is about twice as quick as a walk.

use std::hint::select_unpredictable;

use super::Gearing;
use crate::{Cascade, Move};

#[inline(always)]
pub(super) fn cascade(words: &[u64], gearing: Gearing, mv: Move) -> Cascade {
    between_stops(stops(words, gearing), mv)
}

#[inline(always)]
pub(super) fn turn(words: &mut [u64], gearing: Gearing, mv: Move) -> Cascade {
    let stops = stops(words, gearing);
    let steps = [0, 1].map(|parity| gearing.step(mv.direction_at(parity)));
    for (index, word) in words.iter_mut().enumerate() {
        let between = contacts_before(index) ^ contacts_before(mv.driver);
        let turned = gearing.shifted(*word, steps[index % 2]);
        *word = select_unpredictable(stops & between == 0, turned, *word);
    }
    between_stops(stops, mv)
}

/// The cascade of a move, given a bit for each contact that is not engaged. One of those must lie
/// to the right of the driver.
#[inline(always)]
fn between_stops(stops: u64, cause: Move) -> Cascade {
    let left_stops = stops & contacts_before(cause.driver);
    Cascade {
        cause,
        first: (2 * left_stops + 1).ilog2() as usize,
        last: (stops ^ left_stops).trailing_zeros() as usize,
    }
}

#[inline(always)]
fn stops(words: &[u64], gearing: Gearing) -> u64 {
    let mut stops = u64::MAX;
    for (index, pair) in words.windows(2).enumerate() {
        stops ^= u64::from(gearing.engaged(pair[0], pair[1])) << index;
    }
    stops
}

#[inline(always)]
fn contacts_before(gear: usize) -> u64 {
    (1 << gear) - 1
}
