//! Says which of two scenarios is the simpler.

use crate::differential::Scenario;
use crate::differential::calls::{Call, CallWithMoves};
use crate::{Mesh, Move};

/// A list of more moves, calls or gears than this is readable only if it repeats.
pub(super) const LONG: usize = 24;

/// Of two scenarios, the simpler has the lower number at the first place where they differ.
pub(super) fn rank(scenario: &Scenario) -> [usize; 11] {
    let Scenario {
        gears, mesh, moves, ..
    } = scenario;
    let calls = scenario.calls.as_deref().unwrap_or_default();
    let souths = gears.iter().map(|gear| gear.bits.count_ones() as usize);
    // A `play` weighs more than the same moves by `turn`, so it stays only where it matters.
    let weight = |(call, moves): CallWithMoves<'_>| moves.len() + usize::from(call != Call::Turn);
    let oddness = |mv: Move| mv.driver + mv.direction as usize;
    let all_moves = moves.iter().copied().chain(scenario.cascades());
    let if_long = |length: usize, count: usize| if length > LONG { count } else { 0 };
    [
        moves.len(),
        if_long(moves.len(), breaks(moves, 1).min(breaks(moves, 2))),
        gears.len(),
        // The gears of an engaged run repeat in pairs. That shortens a text more than fewer teeth do.
        if_long(gears.len(), breaks(gears, 2)),
        scenario.teeth(),
        if_long(calls.len().max(moves.len()), breaks(calls, 1)),
        scenario.each_call().map(weight).sum(),
        usize::from(*mesh != Mesh::default()),
        mesh.right + mesh.left,
        souths.sum(),
        all_moves.map(oddness).sum(),
    ]
}

fn breaks<T: PartialEq>(items: &[T], period: usize) -> usize {
    changes(items, period).count()
}

/// The index of each item that differs from the one that stands a `period` before it.
pub(super) fn changes<T: PartialEq>(items: &[T], period: usize) -> impl Iterator<Item = usize> {
    (period..items.len()).filter(move |&index| items[index] != items[index - period])
}
