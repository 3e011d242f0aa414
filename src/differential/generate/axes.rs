//! The table of all that the generator varies. A scenario takes one *level* from each *axis*.
//!
//! The axes are drawn independently, and the levels of one are equally likely. So a fault that needs two
//! things at once is found without anyone having thought of that pair. To reach a new kind of fault, add
//! a level here, and the compiler asks for the code that builds it. The levels of an axis share the time,
//! so kinds that find the same faults belong in one level.

use crate::differential::order::Order;
use Size::{Exactly, NearPowers};

/// Powers that a fault is likely to sit at, such as 2¹⁵ and 2¹⁶, have a level to themselves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Size {
    Exactly(usize),
    /// For one exponent from the first to the second: that power of two, one less, one more, or any
    /// size short of the next power.
    NearPowers(u32, u32),
}

pub(super) const GEARS: &[Size] = &[
    NearPowers(0, 1),
    Exactly(4),
    NearPowers(2, 4),
    NearPowers(5, 7),
    NearPowers(8, 8),
    NearPowers(9, 10),
    NearPowers(11, 12),
    NearPowers(16, 16),
    // This is the shortest train with an index that needs 17 bits.
    Exactly(65_537),
];

pub(super) const TEETH: &[Size] = &[
    NearPowers(0, 1),
    NearPowers(2, 2),
    Exactly(8),
    NearPowers(3, 4),
    NearPowers(5, 5),
    NearPowers(6, 6),
];

pub(super) const MOVES: &[Size] = &[
    NearPowers(0, 2),
    NearPowers(3, 7),
    NearPowers(8, 10),
    NearPowers(11, 14),
    NearPowers(15, 15),
    NearPowers(16, 16),
];

/// `None` is plain moves, which `check` plays in several orders.
pub(super) const ORDERS: &[Option<Order>] = &[
    None,
    Some(Order::AtOnce),
    Some(Order::PlayAmidCalls),
    Some(Order::Turns),
    Some(Order::CascadesAndTurns),
    Some(Order::Mixed),
];

/// Declares an enum and lists its variants, so that none can be left out of the draw.
macro_rules! axis {
    ($list:ident: $name:ident { $($(#[$doc:meta])* $level:ident,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(super) enum $name { $($(#[$doc])* $level,)* }
        pub(super) const $list: &[$name] = &[$($name::$level),*];
    };
}

axis!(MESHES: Contacts {
    /// The mesh is (2, 6), wrapped to fit a smaller gear.
    Judges,
    /// One tooth touches on both sides.
    Same,
    /// The two teeth are half a turn apart.
    Opposite,
    /// Each is the first tooth or the last.
    Ends,
    Any,
});

axis!(PATTERNS: TeethPattern {
    /// Each gear is drawn by itself. Cascades are short, and few gears are alike.
    Unrelated,
    /// One gear, or about half of them, could be taken for a sentinel. The rest are unrelated.
    SomeSpecial,
    /// Every gear is the same special one.
    Equal,
    /// Every move turns the whole train.
    Locked,
    /// The train is locked, and its first gear is special.
    LockedSpecial,
    /// Stretches that are locked, nearly locked or unrelated follow one another.
    Stretches,
});

axis!(RHYTHMS: Rhythm {
    /// The drivers are uniform, favour the ends, stay near one place, or sweep along the train.
    Varied,
    /// One move repeats, which takes an offset to its limit.
    OneMove,
    /// From 2 to 16 moves repeat.
    Cycle,
    /// Two gears turn, rest for a power of two of moves, and turn again. A stamp that has wrapped
    /// takes them for gears that have turned already.
    Rest,
});

/// A rest takes two gears that never engage, and two more that rest.
pub(super) const FEWEST_TO_REST: usize = 4;
