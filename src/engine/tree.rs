//! Finds the next block that may stop a cascade, and turns all the blocks before it at once.
//!
//! In a cascade the even gears turn one way and the odd gears the other, so a run of blocks
//! shares one *shift*: the clockwise steps of its even gears. The tree stores shifts and never
//! applies them. A block's shift is the sum of those on its path from the root.
//!
//! A node has up to `LANES` children and T planes. Plane `s` has a child's bit set when every
//! contact under that child is known to be engaged, given that the shifts above the node add up
//! to `s`. With four lanes and T = 2:
//!
//! ```text
//! child    3 2 1 0
//! plane 0  0 1 1 1     at shift 0, a cascade from child 0 runs to child 3
//! plane 1  1 0 1 1     at shift 1 it stops in child 2
//! ```
//!
//! A search reads one word a level. Shifting some children moves their bits one plane over, which
//! is just how [`planes`] turns gears. With 64 lanes a million gears need three levels.

use super::{Gearing, planes};
use crate::Direction;
use crate::gear::low_bits;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Left,
    Right,
}

/// A block and its shift.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) block: usize,
    pub(super) shift: usize,
}

#[derive(Clone)]
pub(super) struct Tree<const LANES: usize> {
    /// The first level is just above the blocks, and the last is the root.
    levels: Vec<Level>,
    /// Whether any bit is set for a block, so that forgetting it again is free.
    known: Vec<bool>,
    /// Levels above these hold no shift yet. While cascades are short, that is all of them, and
    /// skipping them gives a speed-up of 1.15.
    shifted_levels: usize,
}

#[derive(Clone)]
struct Level {
    /// Each node has T planes here.
    engaged: Vec<u64>,
    /// Each node has `LANES` shifts here, one for each child.
    shifts: Vec<u8>,
}

impl<const LANES: usize> Tree<LANES> {
    const ALL: u64 = low_bits(LANES);

    /// Makes a tree that knows of no engaged block.
    pub(super) fn new(blocks: usize, gearing: Gearing) -> Self {
        let mut levels = Vec::new();
        let mut nodes = blocks;
        while nodes > 1 {
            nodes = nodes.div_ceil(LANES);
            levels.push(Level {
                engaged: vec![0; nodes * gearing.teeth],
                shifts: vec![0; nodes * LANES],
            });
        }
        let known = vec![false; blocks];
        Self {
            levels,
            known,
            shifted_levels: 0,
        }
    }

    #[inline(always)]
    pub(super) fn place(&self, block: usize, gearing: Gearing) -> Place {
        let (mut child, mut shift) = (block, 0);
        for level in &self.levels[..self.shifted_levels] {
            shift = gearing.add(shift, level.shifts[child].into());
            child /= LANES;
        }
        Place { block, shift }
    }

    /// The nearest block to one side that is not known to be engaged throughout. There must be one.
    #[inline(always)]
    pub(super) fn next_stop(&self, from: Place, side: Side, gearing: Gearing) -> Place {
        let (mut child, mut shift) = (from.block, from.shift);
        let mut height = 0;
        let stops_in = |level: &Level, node: usize, shift: usize| {
            !level.engaged[node * gearing.teeth + shift] & Self::ALL
        };
        let nearest = |stops: u64| match side {
            Side::Left => stops.ilog2() as usize,
            Side::Right => stops.trailing_zeros() as usize,
        };

        // Climb until a sibling on that side holds a stop.
        let mut stops = loop {
            let level = &self.levels[height];
            shift = gearing.sub(shift, level.shifts[child].into());
            let siblings = match side {
                Side::Left => (1 << (child % LANES)) - 1,
                Side::Right => !1 << (child % LANES),
            };
            child /= LANES;
            match stops_in(level, child, shift) & siblings {
                0 => height += 1,
                stops => break stops,
            }
        };
        loop {
            child = child * LANES + nearest(stops);
            shift = gearing.add(shift, self.levels[height].shifts[child].into());
            if height == 0 {
                let block = child;
                return Place { block, shift };
            }
            height -= 1;
            stops = stops_in(&self.levels[height], child, shift);
        }
    }

    /// Turns every block strictly between two forgotten ones, even gears in `direction`.
    ///
    /// The nodes that are only partly turned lie above those two. Their bits are clear and stay
    /// clear, so nothing needs to be recomputed on the way up.
    #[inline(always)]
    pub(super) fn turn_between(
        &mut self,
        (mut left, mut right): (usize, usize),
        direction: Direction,
        gearing: Gearing,
    ) {
        for (height, level) in self.levels.iter_mut().enumerate() {
            self.shifted_levels = self.shifted_levels.max(height + 1);
            let right_of_left = (!1 << (left % LANES)) & Self::ALL;
            let left_of_right = (1 << (right % LANES)) - 1;
            (left, right) = (left / LANES, right / LANES);
            if left == right {
                return level.turn::<LANES>(
                    left,
                    right_of_left & left_of_right,
                    direction,
                    gearing,
                );
            }
            level.turn::<LANES>(left, right_of_left, direction, gearing);
            level.turn::<LANES>(right, left_of_right, direction, gearing);
        }
    }

    /// Notes that a forgotten block is engaged throughout at each shift whose bit is in `mask`.
    pub(super) fn learn(&mut self, block: usize, mut mask: u64, gearing: Gearing) {
        self.known[block] = mask != 0;
        let mut child = block;
        for level in &mut self.levels {
            if mask == 0 {
                break;
            }
            let own = gearing.shifted(mask, gearing.sub(0, level.shifts[child].into()));
            let lane = child % LANES;
            child /= LANES;
            mask = 0;
            for (shift, plane) in level.node(child, gearing).iter_mut().enumerate() {
                *plane |= ((own >> shift) & 1) << lane;
                mask |= u64::from(*plane == Self::ALL) << shift;
            }
        }
    }

    /// Drops what is known of a block whose gears have turned apart.
    #[inline(always)]
    pub(super) fn forget(&mut self, block: usize, gearing: Gearing) {
        if !self.known[block] {
            return;
        }
        self.known[block] = false;
        let mut child = block;
        for level in &mut self.levels {
            let others = !(1 << (child % LANES));
            child /= LANES;
            for plane in level.node(child, gearing) {
                *plane &= others;
            }
        }
    }
}

impl Level {
    #[inline(always)]
    fn node(&mut self, node: usize, gearing: Gearing) -> &mut [u64] {
        &mut self.engaged[node * gearing.teeth..][..gearing.teeth]
    }

    /// Adds one step to the shifts of `children`, an unbroken run of lanes.
    #[inline(always)]
    fn turn<const LANES: usize>(
        &mut self,
        node: usize,
        children: u64,
        direction: Direction,
        gearing: Gearing,
    ) {
        if children == 0 {
            return;
        }
        // A child that has gained a step needs one fewer from above.
        let gained = children * u64::from(direction == Direction::Clockwise);
        planes::turn(self.node(node, gearing), children ^ gained, gained);

        // Visiting every lane, and not only the run, makes this a few vector instructions.
        let first = children.trailing_zeros() as u8;
        let count = (children >> first).trailing_ones() as u8;
        let (step, teeth) = (gearing.step(direction) as u8, gearing.teeth as u8);
        let shifts = &mut self.shifts[node * LANES..][..LANES];
        for (lane, shift) in shifts.iter_mut().enumerate() {
            let in_run = (lane as u8).wrapping_sub(first) < count;
            let sum = *shift + if in_run { step } else { 0 };
            *shift = sum.min(sum.wrapping_sub(teeth));
        }
    }
}
