//! The oracle's side of a comparison: a train that only [`oracle::turn`] ever moves, and a stack
//! that is deep enough for its recursion.

use std::{panic, thread};

use super::Scenario;
use crate::gear::low_bits;
use crate::{Direction, Gear, Mesh, Move, Pole, Score, oracle};

pub(super) struct Reference {
    poles: Vec<Poles>,
    /// The same teeth in the form that a subject reports them.
    gears: Vec<Gear>,
    mesh: Mesh,
}

/// One gear as the oracle takes it. An array spares a long train an allocation for each gear.
struct Poles([Pole; Gear::MAX_TEETH], u8);

impl Poles {
    fn of(gear: Gear) -> Self {
        let mut poles = [Pole::North; Gear::MAX_TEETH];
        for (slot, pole) in poles.iter_mut().zip(gear.poles()) {
            *slot = pole;
        }
        Self(poles, gear.teeth as u8)
    }
}

impl AsMut<[Pole]> for Poles {
    fn as_mut(&mut self) -> &mut [Pole] {
        &mut self.0[..self.1.into()]
    }
}

impl Reference {
    pub(super) fn new(Scenario { gears, mesh, .. }: &Scenario) -> Self {
        Self {
            poles: gears.iter().copied().map(Poles::of).collect(),
            gears: gears.clone(),
            mesh: *mesh,
        }
    }

    pub(super) fn gears(&self) -> &[Gear] {
        &self.gears
    }

    pub(super) fn turn(&mut self, play: Move) -> Vec<(usize, Direction)> {
        let turned = oracle::turn(&mut self.poles, self.mesh, play);
        for &(index, _) in &turned {
            let push = |bits: u64, &pole: &Pole| (bits << 1) | pole as u64;
            self.gears[index].bits = self.poles[index].as_mut().iter().rfold(0, push);
        }
        turned
    }

    /// Plays the move, and then puts back what it turned.
    pub(super) fn cascade(&mut self, play: Move) -> Vec<(usize, Direction)> {
        let turned = oracle::turn(&mut self.poles, self.mesh, play);
        for &(index, _) in &turned {
            self.poles[index] = Poles::of(self.gears[index]);
        }
        turned
    }

    /// Returns `None` for a weighted score that the train is too long to have.
    pub(super) fn score(&self, score: Score) -> Option<u128> {
        let tops = self.poles.iter().map(|poles| poles.0[0] as u128);
        match score {
            Score::Count => Some(tops.sum()),
            Score::Weighted if self.poles.len() > Score::MAX_WEIGHTED_GEARS => None,
            Score::Weighted => Some(tops.rfold(0, |higher, top| 2 * higher + top)),
        }
    }
}

/// Runs `work` where it can recurse once for each gear of any cascade in the scenario, and keep a
/// few values of `value_size` bytes on the stack.
pub(super) fn with_enough_stack<T: Send>(
    scenario: &Scenario,
    value_size: usize,
    work: impl Fn() -> T + Sync,
) -> T {
    /// The oracle takes at most a fifth of this, and the rest is for a subject that recurses too.
    const BYTES_A_GEAR: usize = 2_048;
    /// Any caller has this much: a test's thread has 2 MB, and a main thread on Windows has 1 MB.
    const BYTES_ANYWHERE: usize = 400 * BYTES_A_GEAR;
    /// A thread of our own gets what a main thread on Linux has, besides the recursion.
    const SPARE_BYTES: usize = 8 << 20;

    let bytes = (longest_possible_cascade(scenario) * BYTES_A_GEAR).max(128 * value_size);
    if bytes <= BYTES_ANYWHERE {
        return work();
    }
    thread::scope(|scope| {
        let deep = thread::Builder::new().stack_size(SPARE_BYTES + bytes);
        match deep.spawn_scoped(scope, &work) {
            Ok(thread) => thread.join().unwrap_or_else(|it| panic::resume_unwind(it)),
            // Some platforms have no threads, and the caller's own stack may still be enough.
            Err(_) => work(),
        }
    })
}

/// Two neighbours that have only one pole between them never engage, however they turn.
fn longest_possible_cascade(Scenario { gears, moves, .. }: &Scenario) -> usize {
    let may_engage = |left: &Gear, right: &Gear| {
        left != right || (left.bits != 0 && left.bits != low_bits(left.teeth))
    };
    let runs = gears.chunk_by(may_engage).map(<[Gear]>::len);
    runs.max().filter(|_| !moves.is_empty()).unwrap_or(0)
}
