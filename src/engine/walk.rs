//! Walks outward from the driver to each end of the cascade, then turns the gears between.
//!
//! With contacts `engaged, engaged, not, engaged` and gear 1 as the driver, it steps left to gear
//! 0 and right to gear 2, and never looks at gear 4. A move costs O(cascade), plus a mispredicted
//! branch at each end.
//!
//! Most cascades are short, though. One that ends inside a window of eight gears around the driver
//! is turned by a [`sweep`] of that window, with one branch that is seldom taken. That makes
//! `Train::turn` 1.24 times as quick on 9 gears, and 1.1 times on 100.

use super::{Gearing, SHORT_TRAIN, sweep};
use crate::{Cascade, Move};

#[inline]
pub(super) fn cascade(words: &[u64], gearing: Gearing, cause: Move) -> Cascade {
    let engaged = |pair: &&[u64]| gearing.engaged(pair[0], pair[1]);
    let leftward = words[..=cause.driver].windows(2).rev();
    let rightward = words[cause.driver..].windows(2);
    Cascade {
        cause,
        first: cause.driver - leftward.take_while(engaged).count(),
        last: cause.driver + rightward.take_while(engaged).count(),
    }
}

#[inline(always)]
pub(super) fn turn(words: &mut [u64], gearing: Gearing, cause: Move) -> Cascade {
    let last_start = words.len() - SHORT_TRAIN;
    let start = cause.driver.saturating_sub(SHORT_TRAIN / 2).min(last_start);
    let window = &mut words[start..][..SHORT_TRAIN];
    let within = Move::new(cause.driver - start, cause.direction);
    let Cascade { first, last, .. } = sweep::cascade(window, gearing, within);
    let may_go_on =
        ((first == 0) & (start > 0)) | ((last == SHORT_TRAIN - 1) & (start < last_start));
    if !may_go_on {
        sweep::turn(window, gearing, within);
        let (first, last) = (start + first, start + last);
        return Cascade { cause, first, last };
    }

    let cascade = cascade(words, gearing, cause);
    for (index, direction) in cascade.turns() {
        words[index] = gearing.shifted(words[index], gearing.step(direction));
    }
    cascade
}
