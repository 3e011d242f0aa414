//! The oracle's side of a comparison: a train that only [`oracle::turn`] ever moves, and a stack
//! that is deep enough for its recursion.

use std::{array, panic, thread};

use super::Scenario;
use crate::gear::low_bits;
use crate::{Direction, Gear, Mesh, Move, Pole, Score, oracle};

pub(crate) struct Reference {
    poles: Vec<Poles>,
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
/// Teeth are copied eight at a time, since libFuzzer hooks the comparison in every round of a loop.
struct Poles([[Pole; 8]; Gear::MAX_TEETH / 8], u8);

impl Poles {
    fn of(gear: Gear) -> Self {
        let mut poles = [[Pole::North; 8]; Gear::MAX_TEETH / 8];
        for (eight, byte) in poles
            .iter_mut()
            .zip(gear.bits.to_le_bytes())
            .take(gear.teeth.div_ceil(8))
        {
            *eight =
                array::from_fn(|bit| [Pole::North, Pole::South][usize::from((byte >> bit) & 1)]);
        }
        Self(poles, gear.teeth as u8)
    }

    fn bits(&self) -> u64 {
        let push = |bits: u64, &pole: &Pole| (bits << 1) | pole as u64;
        let used = &self.0[..usize::from(self.1).div_ceil(8)];
        used.iter()
            .rfold(0, |bits, eight| eight.iter().rfold(bits, push))
    }
}

impl AsMut<[Pole]> for Poles {
    fn as_mut(&mut self) -> &mut [Pole] {
        &mut self.0.as_flattened_mut()[..self.1.into()]
    }
}

impl Reference {
    pub(crate) fn new(Scenario { gears, mesh, .. }: &Scenario) -> Self {
        Self {
            poles: gears.iter().copied().map(Poles::of).collect(),
            gears: gears.clone(),
            mesh: *mesh,
            foreseen: None,
            turned: Vec::new(),
        }
    }

    pub(crate) fn gears(&self) -> &[Gear] {
        &self.gears
    }

    pub(crate) fn turn(&mut self, play: Move) {
        self.cascade(play);
        for &(index, _) in &self.turned {
            self.gears[index].bits = self.poles[index].bits();
        }
        self.foreseen = None;
    }

    pub(super) fn cascade(&mut self, play: Move) -> &[(usize, Direction)] {
        if self.foreseen != Some(play) {
            if self.foreseen.replace(play).is_some() {
                for &(index, _) in &self.turned {
                    self.poles[index] = Poles::of(self.gears[index]);
                }
            }
            self.turned = oracle::turn(&mut self.poles, self.mesh, play);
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

/// Runs `work` where it can recurse once for each gear of any cascade in the scenario, and keep a
/// few values of `value_size` bytes on the stack.
pub(super) fn with_enough_stack<T: Send>(
    scenario: &Scenario,
    value_size: usize,
    mut work: impl FnMut() -> T + Send,
) -> T {
    /// The oracle takes at most a fifth of this, and the rest is for a subject that recurses too.
    const BYTES_A_GEAR: usize = 2_048;
    /// Any caller has this much: a test's thread has 2 MB, and a main thread on Windows has 1 MB.
    const BYTES_ANYWHERE: usize = 400 * BYTES_A_GEAR;
    /// A thread of our own gets what a main thread on Linux has, besides the recursion.
    const SPARE_BYTES: usize = 8 << 20;

    let needs = |cascade: usize| (cascade * BYTES_A_GEAR).max(128 * value_size);
    if needs(scenario.gears.len()) <= BYTES_ANYWHERE {
        return work();
    }
    let bytes = needs(longest_possible_cascade(scenario));
    if bytes <= BYTES_ANYWHERE {
        return work();
    }
    let finished = thread::scope(|scope| {
        let deep = thread::Builder::new().stack_size(SPARE_BYTES + bytes);
        let thread = deep.spawn_scoped(scope, &mut work).ok()?;
        Some(thread.join().unwrap_or_else(|it| panic::resume_unwind(it)))
    });
    // Some platforms have no threads, and the caller's own stack may still be enough.
    finished.unwrap_or_else(work)
}

/// Two neighbours that have only one pole between them never engage, however they turn.
fn longest_possible_cascade(
    Scenario {
        gears,
        moves,
        calls,
        ..
    }: &Scenario,
) -> usize {
    let may_engage = |left: &Gear, right: &Gear| {
        left != right || (left.bits != 0 && left.bits != low_bits(left.teeth))
    };
    let runs = gears.chunk_by(may_engage).map(<[Gear]>::len);
    runs.max()
        .filter(|_| !moves.is_empty() || calls.is_some())
        .unwrap_or(0)
}
