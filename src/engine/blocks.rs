//! A long train, cut into blocks of [`planes`] under a [`Tree`].
//!
//! Neighbouring blocks overlap by one gear, so every contact lies inside exactly one block. With
//! four lanes, and `|` for a contact that is not engaged:
//!
//! ```text
//! gears    0|1 2 3 4 5 6 7 8 9|10
//! block 0  0|1 2 3                  an end of the cascade: three lanes turn
//! block 1        3 4 5 6            turned lazily, by the tree
//! block 2              6 7 8 9      turned lazily, by the tree
//! block 3                    9|10   the other end: one lane turns
//! ```
//!
//! Two planes give all the contacts of a block at once. So a short cascade is found without a
//! branch for each gear, and turned in O(T). A long one adds a search and an update of the tree.
//!
//! The tree forgets the end blocks of each move and does not work them out again, which would
//! double the cost of a short move. If later cascades keep passing through forgotten blocks, it
//! learns them then. Each move forgets at most two, so no mix of moves can make it thrash.

use super::tree::{Place, Side, Tree};
use super::{Gearing, planes};
use crate::gear::low_bits;
use crate::{Cascade, Direction, Error, Move};

/// This many moves keep the memory system busy, and their blocks still stay in the cache.
const BATCH: usize = 64;

/// Fuzzing also runs this with two lanes and with four, so that a short train makes a deep tree.
#[derive(Clone)]
pub(crate) struct Blocks<const LANES: usize = 64> {
    gearing: Gearing,
    gear_count: usize,
    /// Each block has T planes here, to which its shift has not been applied.
    planes: Vec<u64>,
    tree: Tree<LANES>,
}

/// A cascade, and what finding it came across.
struct Reach {
    cascade: Cascade,
    /// The blocks whose contacts stop it.
    ends: (usize, usize),
    /// How many blocks the search stopped at.
    visits: usize,
}

impl<const LANES: usize> Blocks<LANES> {
    /// Contacts in a block, and the distance between the first gears of two blocks.
    const STRIDE: usize = LANES - 1;
    const CONTACTS: u64 = low_bits(Self::STRIDE);
    /// A few forgotten blocks are cheaper to pass through than to learn and forget again.
    const VISITS_TO_TOLERATE: usize = 2 + LANES / 10;

    pub(crate) fn new(
        mut words: impl Iterator<Item = Result<u64, Error>>,
        gearing: Gearing,
    ) -> Result<Self, Error> {
        let mut planes = Vec::new();
        let mut block = [0; 64];
        let mut lane = 0;
        // Unlike a `for` loop, this takes the parts of a chained iterator one after the other.
        words.try_for_each(
            #[inline(always)]
            |word| {
                let word = word?;
                block[lane] = word;
                lane += 1;
                if lane == LANES {
                    planes.extend(planes::transpose(&mut block, gearing.teeth));
                    block = [0; 64];
                    (block[0], lane) = (word, 1);
                }
                Ok::<(), Error>(())
            },
        )?;
        let full_blocks = planes.len() / gearing.teeth;
        planes.extend(planes::transpose(&mut block, gearing.teeth));

        let mut blocks = Self {
            gearing,
            gear_count: full_blocks * Self::STRIDE + lane,
            planes,
            tree: Tree::new(full_blocks + 1, gearing),
        };
        // The first and last blocks are never learnt, so that every search finds a stop.
        (1..full_blocks).for_each(|block| blocks.learn(block));
        Ok(blocks)
    }

    pub(crate) fn gear_count(&self) -> usize {
        self.gear_count
    }

    pub(crate) fn word(&self, index: usize) -> u64 {
        let gearing = self.gearing;
        let Place { block, shift } = self.tree.place(index / Self::STRIDE, gearing);
        let stored = planes::word(self.block(block, gearing), index % Self::STRIDE);
        let shifts = [shift, gearing.sub(0, shift)];
        gearing.shifted(stored, shifts[index % 2])
    }

    pub(crate) fn count_score(&self) -> usize {
        let count_in = |block: usize| {
            let tops = self.plane(self.tree.place(block, self.gearing), 0, self.gearing);
            // The last lane belongs to the next block.
            (tops & Self::CONTACTS).count_ones() as usize
        };
        (0..self.planes.len() / self.gearing.teeth)
            .map(count_in)
            .sum()
    }

    pub(crate) fn cascade(&self, mv: Move) -> Cascade {
        self.reach(mv, self.gearing).cascade
    }

    /// Plays in batches, so that the cache misses of many moves overlap.
    pub(crate) fn play<E: From<Error>>(
        &mut self,
        mut moves: impl Iterator<Item = Result<Move, E>>,
    ) -> Result<(), E> {
        let mut batch = [Move::new(0, Direction::Clockwise); BATCH];
        loop {
            let mut filled = 0;
            let outcome = super::visit_moves(
                &mut moves,
                self.gear_count,
                #[inline(always)]
                |mv| {
                    batch[filled] = mv;
                    filled += 1;
                    filled < BATCH
                },
            );
            self.turn_batch(&batch[..filled]);
            if filled < BATCH {
                return outcome;
            }
        }
    }

    #[inline(never)]
    fn turn_batch(&mut self, batch: &[Move]) {
        self.gearing.specialise(
            #[inline(always)]
            |gearing| {
                // Safe Rust has no prefetch, so each driver's block is loaded instead. The speed-up
                // is 1.3 for short cascades on a million gears.
                let touch = |mv: &Move| {
                    let planes = self.block(mv.driver / Self::STRIDE, gearing);
                    let cache_lines = planes.iter().step_by(8);
                    cache_lines.fold(planes[gearing.teeth - 1], |sum, plane| sum ^ plane)
                };
                std::hint::black_box(batch.iter().map(touch).fold(0, u64::wrapping_add));
                for &mv in batch {
                    self.turn_as(mv, gearing);
                }
            },
        );
    }

    pub(crate) fn turn(&mut self, mv: Move) -> Cascade {
        self.gearing.specialise(
            #[inline(always)]
            |gearing| self.turn_as(mv, gearing),
        )
    }

    #[inline(always)]
    fn turn_as(&mut self, cause: Move, gearing: Gearing) -> Cascade {
        let (block, lane) = (cause.driver / Self::STRIDE, cause.driver % Self::STRIDE);
        let stops = self.stops(self.tree.place(block, gearing), gearing);
        let left_stops = stops & ((1 << lane) - 1);
        let right_stops = stops ^ left_stops;
        if right_stops == 0 || (left_stops == 0 && block > 0) {
            return self.turn_across_blocks(cause);
        }
        let (first, last) = (
            first_lane(left_stops),
            right_stops.trailing_zeros() as usize,
        );
        self.turn_lanes(block, planes::lanes(first, last), cause, gearing);
        let start = cause.driver - lane;
        Cascade {
            cause,
            first: start + first,
            last: start + last,
        }
    }

    #[inline(never)]
    fn turn_across_blocks(&mut self, mv: Move) -> Cascade {
        self.gearing.specialise(
            #[inline(always)]
            |gearing| {
                let Reach {
                    cascade,
                    ends,
                    visits,
                } = self.reach(mv, gearing);
                let (first, last) = (
                    cascade.first - ends.0 * Self::STRIDE,
                    cascade.last - ends.1 * Self::STRIDE,
                );
                self.turn_lanes(ends.0, planes::lanes(first, Self::STRIDE), mv, gearing);
                self.turn_lanes(ends.1, planes::lanes(0, last), mv, gearing);
                if ends.0 + 1 < ends.1 {
                    self.tree.turn_between(ends, mv.direction_at(0), gearing);
                    if visits > Self::VISITS_TO_TOLERATE {
                        self.learn_between(ends);
                    }
                }
                cascade
            },
        )
    }

    #[inline(always)]
    fn reach(&self, cause: Move, gearing: Gearing) -> Reach {
        let home = self.tree.place(cause.driver / Self::STRIDE, gearing);
        let home_stops = self.stops(home, gearing);
        let left_of_driver = (1 << (cause.driver % Self::STRIDE)) - 1;
        let mut visits = 0;

        let (mut left, mut stops) = (home, home_stops & left_of_driver);
        while stops == 0 && left.block > 0 {
            left = self.tree.next_stop(left, Side::Left, gearing);
            stops = self.stops(left, gearing);
            visits += 1;
        }
        let first = left.block * Self::STRIDE + first_lane(stops);

        let (mut right, mut stops) = (home, home_stops & !left_of_driver);
        while stops == 0 {
            right = self.tree.next_stop(right, Side::Right, gearing);
            stops = self.stops(right, gearing);
            visits += 1;
        }
        let last = right.block * Self::STRIDE + stops.trailing_zeros() as usize;

        Reach {
            cascade: Cascade { cause, first, last },
            ends: (left.block, right.block),
            visits,
        }
    }

    /// Turns the part of a cascade that lies in one block. Turns commute, so the block's shift
    /// can stay in the tree.
    #[inline(always)]
    fn turn_lanes(&mut self, block: usize, turning: u64, mv: Move, gearing: Gearing) {
        let clockwise =
            turning & even_lanes(block * Self::STRIDE + mv.driver + mv.direction as usize);
        let planes = &mut self.planes[block * gearing.teeth..][..gearing.teeth];
        planes::turn(planes, clockwise, turning ^ clockwise);
        self.tree.forget(block, gearing);
    }

    /// A bit for each contact that is not engaged, or that lies past the last gear.
    #[inline(always)]
    fn stops(&self, place: Place, gearing: Gearing) -> u64 {
        let right_teeth = self.plane(place, gearing.mesh.right, gearing);
        let left_teeth = self.plane(place, gearing.mesh.left, gearing);
        let contacts = Self::STRIDE.min(self.gear_count - 1 - place.block * Self::STRIDE);
        let engaged = (right_teeth ^ (left_teeth >> 1)) & ((1 << contacts) - 1);
        engaged ^ Self::CONTACTS
    }

    /// One tooth of each gear in a block, as the gears stand.
    #[inline(always)]
    fn plane(&self, Place { block, shift }: Place, tooth: usize, gearing: Gearing) -> u64 {
        let planes = self.block(block, gearing);
        let even = even_lanes(block * Self::STRIDE);
        (planes[gearing.sub(tooth, shift)] & even) | (planes[gearing.add(tooth, shift)] & !even)
    }

    #[inline(always)]
    fn block(&self, block: usize, gearing: Gearing) -> &[u64] {
        &self.planes[block * gearing.teeth..][..gearing.teeth]
    }

    fn learn(&mut self, block: usize) {
        self.gearing.specialise(
            #[inline(always)]
            |gearing| {
                let engaged_at = |shift: usize| self.stops(Place { block, shift }, gearing) == 0;
                let mask = (0..gearing.teeth).map(|shift| u64::from(engaged_at(shift)) << shift);
                self.tree.learn(block, mask.sum(), gearing);
            },
        );
    }

    fn learn_between(&mut self, (left, right): (usize, usize)) {
        let mut place = self.tree.place(left, self.gearing);
        loop {
            place = self.tree.next_stop(place, Side::Right, self.gearing);
            if place.block == right {
                return;
            }
            self.learn(place.block);
        }
    }
}

/// The lane after the last of these stops, or 0 if there is none.
#[inline]
fn first_lane(stops: u64) -> usize {
    (2 * stops + 1).ilog2() as usize
}

/// The lanes that hold even gears, in a block whose first gear has index `start`.
#[inline]
fn even_lanes(start: usize) -> u64 {
    0x5555_5555_5555_5555 << (start % 2)
}

/// A train that skipped no block would still match the oracle, so these count the work done.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::Mesh;

    const MIDDLE: Move = Move::new(150_000, Direction::Clockwise);

    fn locked() -> Blocks {
        let words = (0..300_000).map(|index| Ok(0x55 << (index % 2)));
        Blocks::new(words, Gearing::new(8, Mesh::default()).unwrap()).unwrap()
    }

    fn visits(blocks: &Blocks) -> usize {
        blocks.reach(MIDDLE, blocks.gearing).visits
    }

    #[test]
    fn a_search_visits_only_the_ends_of_a_cascade_at_every_shift() {
        let mut blocks = locked();
        for _ in 0..8 {
            assert_eq!(visits(&blocks), 2);
            assert_eq!(blocks.turn(MIDDLE).gears(), 0..=299_999);
        }
    }

    #[test]
    fn one_cascade_relearns_the_forgotten_blocks_on_both_sides() {
        let mut blocks = locked();
        for _ in 0..8 {
            for block in (100..120).chain(4_500..4_520) {
                blocks.tree.forget(block, blocks.gearing);
            }
            assert_eq!(visits(&blocks), 42);
            blocks.turn(MIDDLE);
            assert_eq!(visits(&blocks), 2);
        }
    }
}
