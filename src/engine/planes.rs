//! Up to 64 gears stored sideways, so that one instruction works on all of them.
//!
//! *Plane* `t` is a word that holds tooth `t` of every gear. Each gear owns one bit position, its
//! *lane*, in all the planes:
//!
//! ```text
//! gears  110 001 100        lane     2 1 0
//!                           plane 0  1 0 1
//!                           plane 1  0 0 1
//!                           plane 2  0 1 0
//! ```
//!
//! To turn a gear clockwise is to move its lane down one plane. So any set of gears turns in O(T).

use crate::gear::low_bits;

/// The lanes from `first` to `last`, inclusive.
#[inline]
pub(super) fn lanes(first: usize, last: usize) -> u64 {
    (u64::MAX << first) & low_bits(last + 1)
}

/// Turns two disjoint sets of lanes by one tooth.
#[inline(always)]
pub(super) fn turn(planes: &mut [u64], clockwise: u64, counter_clockwise: u64) {
    let still = !(clockwise | counter_clockwise);
    let turned = |previous: u64, current: u64, next: u64| {
        (previous & clockwise) | (current & still) | (next & counter_clockwise)
    };
    let (first, last) = (planes[0], planes.len() - 1);
    let mut previous = planes[last];
    for tooth in 0..last {
        let current = planes[tooth];
        planes[tooth] = turned(previous, current, planes[tooth + 1]);
        previous = current;
    }
    planes[last] = turned(previous, planes[last], first);
}

/// The gear in one lane, as a word.
pub(super) fn word(planes: &[u64], lane: usize) -> u64 {
    let push_tooth = |word: u64, plane: &u64| (word << 1) | ((plane >> lane) & 1);
    planes.iter().rfold(0, push_tooth)
}

/// Turns 64 words of `teeth` bits into that many planes, in place.
///
/// It transposes the bit matrix by swapping ever smaller off-diagonal squares, and skips the rows
/// that can hold only zeros.
pub(super) fn transpose(words: &mut [u64; 64], teeth: usize) -> &[u64] {
    let mut low_halves = low_bits(32);
    for side in [32, 16, 8, 4, 2, 1] {
        let rows = teeth.next_power_of_two().max(2 * side);
        for squares in words[..rows].chunks_exact_mut(2 * side) {
            let (upper, lower) = squares.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = ((*upper >> side) ^ *lower) & low_halves;
                *upper ^= difference << side;
                *lower ^= difference;
            }
        }
        low_halves ^= low_halves << (side / 2);
    }
    &words[..teeth]
}
