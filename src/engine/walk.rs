//! Walks outward from the driver to each end of the cascade, turning the gears as it goes.
//!
//! With contacts `engaged, engaged, not, engaged` and gear 1 as the driver, it steps left to gear
//! 0 and right to gear 2, and never looks at gear 4. A move costs O(cascade), plus a mispredicted
//! branch at each end. Finding the ends first and then turning would mispredict a third time.

use super::Shape;
use crate::{Cascade, Move};

#[inline]
pub(super) fn cascade(words: &[u64], shape: Shape, cause: Move) -> Cascade {
    let engaged = |pair: &&[u64]| shape.engaged(pair[0], pair[1]);
    let leftward = words[..=cause.driver].windows(2).rev();
    let rightward = words[cause.driver..].windows(2);
    Cascade {
        cause,
        first: cause.driver - leftward.take_while(engaged).count(),
        last: cause.driver + rightward.take_while(engaged).count(),
    }
}

#[inline]
pub(super) fn turn(words: &mut [u64], shape: Shape, cause: Move) -> Cascade {
    let steps = [0, 1].map(|parity| shape.step(cause.direction_at(parity)));
    // Each turn gives back the word as it was, which is what the next contact is read from.
    let turn = |words: &mut [u64], index: usize| {
        let before = words[index];
        words[index] = shape.shifted(before, steps[index % 2]);
        before
    };
    let driver = turn(words, cause.driver);
    let (mut first, mut inner) = (cause.driver, driver);
    while first > 0 && shape.engaged(words[first - 1], inner) {
        first -= 1;
        inner = turn(words, first);
    }
    let (mut last, mut inner) = (cause.driver, driver);
    while last + 1 < words.len() && shape.engaged(inner, words[last + 1]) {
        last += 1;
        inner = turn(words, last);
    }
    Cascade { cause, first, last }
}
