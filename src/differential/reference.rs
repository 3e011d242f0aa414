//! The oracle's side of a comparison: a train that only [`oracle::turn`] ever moves.

use super::Scenario;
use crate::{Direction, Gear, Mesh, Move, Pole, Score, oracle};

pub(crate) struct Reference {
    poles: Vec<OracleGear>,
    /// The same teeth in the form that a subject reports them.
    gears: Vec<Gear>,
    mesh: Mesh,
    /// A move that `poles` has played and `gears` has not, and what it turned. A move is usually
    /// played just after its cascade is asked for, and this spares the oracle a second turn.
    foreseen: Option<Move>,
    turned: Vec<(usize, Direction)>,
}

/// One gear as the oracle takes it. An array spares a long train an allocation for each gear.
///
/// Teeth are converted eight at a time and with no loop, since libFuzzer hooks every comparison.
struct OracleGear {
    poles: [[Pole; 8]; Gear::MAX_TEETH / 8],
    teeth: u8,
}

/// The eight poles that each byte stands for.
static POLES_OF_A_BYTE: [[Pole; 8]; 256] = {
    let mut table = [[Pole::North; 8]; 256];
    let mut cell = 0;
    while cell < 256 * 8 {
        if (cell / 8) >> (cell % 8) & 1 == 1 {
            table[cell / 8][cell % 8] = Pole::South;
        }
        cell += 1;
    }
    table
};

impl OracleGear {
    fn of(gear: Gear) -> Self {
        let bytes = gear.bits.to_le_bytes();
        Self {
            poles: bytes.map(|byte| POLES_OF_A_BYTE[usize::from(byte)]),
            teeth: gear.teeth as u8,
        }
    }

    fn bits(&self) -> u64 {
        /// A product with this gathers the lowest bit of each of eight bytes in the highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let byte_of = |eight: [Pole; 8]| {
            let spread = u64::from_le_bytes(eight.map(|pole| pole as u8));
            (spread.wrapping_mul(GATHER) >> 56) as u8
        };
        u64::from_le_bytes(self.poles.map(byte_of))
    }
}

impl AsMut<[Pole]> for OracleGear {
    fn as_mut(&mut self) -> &mut [Pole] {
        &mut self.poles.as_flattened_mut()[..self.teeth.into()]
    }
}

impl Reference {
    pub(crate) fn new(Scenario { gears, mesh, .. }: &Scenario) -> Self {
        Self {
            poles: gears.iter().copied().map(OracleGear::of).collect(),
            gears: gears.clone(),
            mesh: *mesh,
            foreseen: None,
            turned: Vec::new(),
        }
    }

    pub(crate) fn gears(&self) -> &[Gear] {
        &self.gears
    }

    pub(crate) fn turn(&mut self, mv: Move) {
        self.cascade(mv);
        for &(index, _) in &self.turned {
            self.gears[index].bits = self.poles[index].bits();
        }
        self.foreseen = None;
    }

    pub(super) fn play(&mut self, moves: &[Move]) {
        /// A shorter list is not worth searching for runs.
        const LONG_RUN: usize = 128;

        if moves.len() < LONG_RUN {
            return moves.iter().for_each(|&mv| self.turn(mv));
        }
        for run in moves.chunk_by(Move::eq) {
            if run.len() < LONG_RUN {
                run.iter().for_each(|&mv| self.turn(mv));
            } else {
                self.repeat(run[0], run.len());
            }
        }
    }

    /// Plays one move many times. Once that brings the gears back to an earlier state, whole rounds
    /// change nothing and are left out. The state to come back to is renewed at each power of two.
    fn repeat(&mut self, mv: Move, count: usize) {
        let mut earlier = self.gears.clone();
        let mut done_earlier = 0;
        for done in 1..=count {
            self.turn(mv);
            if self.gears == earlier {
                let rest = (count - done) % (done - done_earlier);
                return (0..rest).for_each(|_| self.turn(mv));
            }
            if done.is_power_of_two() {
                earlier.clone_from(&self.gears);
                done_earlier = done;
            }
        }
    }

    pub(super) fn cascade(&mut self, mv: Move) -> &[(usize, Direction)] {
        if self.foreseen != Some(mv) {
            if self.foreseen.replace(mv).is_some() {
                for &(index, _) in &self.turned {
                    self.poles[index] = OracleGear::of(self.gears[index]);
                }
            }
            self.turned = oracle::turn(&mut self.poles, self.mesh, mv);
        }
        &self.turned
    }

    pub(super) fn score(&self, score: Score) -> u128 {
        let tops = self.gears.iter().map(|gear| u128::from(gear.bits & 1));
        match score {
            Score::Count => tops.sum(),
            Score::Weighted => tops.rfold(0, |higher, top| 2 * higher + top),
        }
    }
}
