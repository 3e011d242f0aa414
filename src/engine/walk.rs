//! Walks outward from the driver to each end of the cascade, then turns the gears between.
//!
//! With contacts `engaged, engaged, not, engaged` and gear 1 as the driver, it steps left to gear
//! 0 and right to gear 2, and never looks at gear 4. A move costs O(cascade), plus a mispredicted
//! branch at each end.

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
pub(super) fn turn(words: &mut [u64], shape: Shape, play: Move) -> Cascade {
    let cascade = cascade(words, shape, play);
    for (index, direction) in cascade.turns() {
        words[index] = shape.shifted(words[index], shape.step(direction));
    }
    cascade
}
