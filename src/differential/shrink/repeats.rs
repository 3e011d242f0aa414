//! The passes that make a long scenario repeat itself, so that its text is short however long it stays.
//!
//! A long scenario mostly fails for its length alone. Only a few runs of it fit in a budget, so these
//! passes come first.

use std::iter::{empty, once};
use std::rc::Rc;

use super::rank::{LONG, changes};
use super::{Proposals, chunks};
use crate::differential::Scenario;
use crate::{Direction, Gear, Mesh, Move};

/// A list that takes more characters than this is several lines of text.
const MANY_CHARS: usize = 300;
const CHARS_A_MOVE: usize = 7;

/// The places where a list stops repeating in pairs, or none if its text is short as it is.
fn many_changes<T: PartialEq>(items: &[T], chars_each: usize) -> Vec<usize> {
    let places: Vec<usize> = changes(items, 2).collect();
    if places.len() * chars_each > MANY_CHARS {
        places
    } else {
        Vec::new()
    }
}

/// Repeats one move, on one small gear or else on the scenario's own train. Then it tries two by turns.
pub(super) fn one_cycle(scenario: Rc<Scenario>) -> Proposals {
    let count = scenario.moves.len();
    if count <= LONG {
        return Box::new(empty());
    }
    let middle = scenario.moves[count / 2];
    let plain = [Direction::Clockwise, middle.direction].map(|it| Move::new(0, it));
    let back_and_forth = vec![plain[0], Move::new(0, Direction::CounterClockwise)];

    // With three teeth, a count that wraps at a power of two ends on another tooth.
    let small = (vec![Gear { bits: 1, teeth: 3 }], Mesh::new(0, 0));
    let own = (scenario.gears.clone(), scenario.mesh);
    let mut variants = Vec::from(plain.map(|mv| (small.clone(), vec![mv])));
    variants.extend([plain[0], plain[1], middle].map(|mv| (own.clone(), vec![mv])));
    if changes(&scenario.moves, 1).count() * CHARS_A_MOVE > MANY_CHARS {
        variants.extend([small, own].map(|train| (train, back_and_forth.clone())));
    }

    Box::new(variants.into_iter().map(move |((gears, mesh), cycle)| {
        let mut simpler = scenario.moved_to(gears, mesh, |_| cycle[0]);
        simpler.moves = cycle.into_iter().cycle().take(count).collect();
        Some(simpler)
    }))
}

/// Makes the whole train repeat: as gears of one pole around the last driver's own, or as one pair.
pub(super) fn plain_gears(scenario: Rc<Scenario>) -> Proposals {
    if many_changes(&scenario.gears, scenario.teeth() + 1).is_empty() {
        return Box::new(empty());
    }
    let words: Vec<u64> = scenario.words().collect();
    let driver = scenario.moves.last().map_or(0, |mv| mv.driver);
    let repeated = |pair: [u64; 2]| Vec::from_iter(pair.into_iter().cycle().take(words.len()));
    let alone = |word: u64| {
        let mut others = repeated([0, 0]);
        others[driver] = word;
        others
    };
    // One south tooth is enough to show any turn.
    let variants = [
        alone(1),
        alone(words[driver]),
        repeated([1, 1]),
        repeated([1, !1]),
        repeated([words[0], words[1]]),
    ];
    Box::new(
        variants.into_iter().map(move |words| {
            scenario.with_gears(words.into_iter(), scenario.teeth(), scenario.mesh)
        }),
    )
}

pub(super) fn fewer_changes_of_move(scenario: Rc<Scenario>) -> Proposals {
    Box::new(smoothed(&scenario.moves, CHARS_A_MOVE).map(move |moves| {
        let others = Scenario::clone(&scenario);
        Some(Scenario { moves, ..others })
    }))
}

pub(super) fn fewer_changes_of_gear(scenario: Rc<Scenario>) -> Proposals {
    Box::new(
        smoothed(&scenario.gears, scenario.teeth() + 1).map(move |gears| {
            let others = Scenario::clone(&scenario);
            Some(Scenario { gears, ..others })
        }),
    )
}

/// Overwrites a part of a list by repeating the two items before it. The parts are cut where the list
/// changes, so the search closes in on the few items that matter, wherever those are.
fn smoothed<T: Copy + PartialEq>(
    items: &[T],
    chars_each: usize,
) -> impl Iterator<Item = Vec<T>> + use<T> {
    let changes = many_changes(items, chars_each);
    let items = items.to_vec();
    let count = changes.len();
    let parts = once(0..count).chain(chunks(count));
    parts.filter(|part| !part.is_empty()).map(move |part| {
        let end = changes.get(part.end).copied().unwrap_or(items.len());
        let mut smooth = items.clone();
        for index in changes[part.start]..end {
            smooth[index] = smooth[index - 2];
        }
        smooth
    })
}
