//! The kinds of puzzle, as streams of gears and moves.
//!
//! Every draw here is part of a promise: the same seed gives the same bytes in later releases.

use geartrain::{Gear, Mesh, Move};

use super::random::Random;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Uniform,
    Engaged,
    Runs,
    OneWay,
    BackAndForth,
    Degenerate,
}

impl Kind {
    pub fn fewest_gears(self) -> usize {
        match self {
            Self::Engaged => 2,
            Self::Runs => 3,
            _ => 1,
        }
    }

    pub fn gears(
        self,
        count: usize,
        teeth: usize,
        mesh: Mesh,
        mut random: Random,
    ) -> impl ExactSizeIterator<Item = Gear> {
        let mut breaks = Vec::new();
        if self == Self::Runs {
            let how_many = random.between(1, ((count - 1) / 2).min(5));
            breaks.extend((0..how_many).map(|_| random.between(1, count - 1)));
        }
        let mut bits: u64 = 0;
        (0..count).map(move |index| {
            bits = match self {
                Self::Runs if breaks.contains(&index) => {
                    let touching_pole = (bits >> mesh.right) & 1;
                    (random.bits() & !(1 << mesh.left)) | (touching_pole << mesh.left)
                }
                Self::Engaged | Self::Runs if index > 0 => always_engaged_with(bits, teeth, mesh),
                Self::Degenerate => {
                    let single_south = 1 << random.below(teeth);
                    random.pick(&[0, u64::MAX, single_south])
                }
                _ => random.bits(),
            };
            Gear::from_bits(bits, teeth).expect("the tooth count was checked")
        })
    }

    pub fn moves(
        self,
        count: usize,
        gears: usize,
        mut random: Random,
    ) -> impl ExactSizeIterator<Item = Move> {
        let mut mv = random.any_move(gears);
        let mut run_left = 0;
        (0..count).map(move |_| {
            match self {
                Self::OneWay if run_left > 0 => run_left -= 1,
                Self::OneWay => {
                    mv.driver = random.below(gears);
                    run_left = random.between(count / 3, count - 1);
                }
                Self::BackAndForth if random.below(4) > 0 => {
                    mv.direction = random.pick(&[mv.direction, mv.direction.opposite()]);
                }
                _ => mv = random.any_move(gears),
            }
            mv
        })
    }
}

/// The next gear, mirrored and inverted: as two gears turn together, tooth `right - s` of one
/// meets tooth `left + s` of the other.
pub fn always_engaged_with(bits: u64, teeth: usize, mesh: Mesh) -> u64 {
    (0..teeth).fold(0, |next, step| {
        let pole = (bits >> ((mesh.right + teeth - step) % teeth)) & 1;
        next | ((pole ^ 1) << ((mesh.left + step) % teeth))
    })
}
