//! The passes that make a list of calls simpler. A scenario of plain moves gets none of them.

use std::iter::once;
use std::ops::Range;
use std::rc::Rc;

use super::{Proposals, chunks, without};
use crate::Move;
use crate::differential::Scenario;
use crate::differential::calls::{Call, CallWithMoves, FIRST_MOVE};

/// Turns one call into others, or into none.
type Change = for<'s> fn(CallWithMoves<'s>) -> Vec<CallWithMoves<'s>>;

/// The boldest come first.
const CHANGES: [Change; 11] = [
    |(_, moves)| as_turns(moves),
    |made| unless(made.0.is_question(), made),
    |made| unless(made.0 == Call::Gears, made),
    |made| unless(matches!(made.0, Call::Score(_)), made),
    |made| unless(matches!(made.0, Call::Cascade(_)), made),
    |made| unless(made.0 == Call::Play(0), made),
    |made| unless(made.0 == Call::Turn, made),
    |made| unless(matches!(made.0, Call::Play(1..)), made),
    |made| match made {
        (Call::Play(1..), moves) => as_turns(moves),
        _ => vec![made],
    },
    |made| match made.0 {
        Call::Play(0 | 2..) => vec![(Call::Play(1), &[FIRST_MOVE])],
        _ => vec![made],
    },
    |made| match made.0 {
        Call::Cascade(_) => vec![(Call::Cascade(FIRST_MOVE), &[])],
        Call::Play(_) => vec![(Call::Play(0), &[])],
        _ => vec![made],
    },
];

fn as_turns(moves: &[Move]) -> Vec<CallWithMoves<'_>> {
    moves.chunks(1).map(|one| (Call::Turn, one)).collect()
}

fn unless(is_dropped: bool, made: CallWithMoves<'_>) -> Vec<CallWithMoves<'_>> {
    if is_dropped { Vec::new() } else { vec![made] }
}

pub(super) fn fewer(scenario: Rc<Scenario>) -> Proposals {
    Box::new(chunks(scenario.each_call().count()).map(move |cut| {
        let kept = without(&Vec::from_iter(scenario.each_call()), &cut);
        Some(scenario.with_calls(kept.into_iter()))
    }))
}

/// Changes all the calls but the last, which is the one that fails. This alone makes most long lists
/// short, so it comes early.
pub(super) fn plainer_throughout(scenario: Rc<Scenario>) -> Proposals {
    let earlier = scenario.each_call().count().saturating_sub(1);
    plainer(once(0..earlier).filter(|all| !all.is_empty()), scenario)
}

pub(super) fn plainer_in_parts(scenario: Rc<Scenario>) -> Proposals {
    plainer(chunks(scenario.each_call().count()), scenario)
}

fn plainer(
    parts: impl Iterator<Item = Range<usize>> + 'static,
    scenario: Rc<Scenario>,
) -> Proposals {
    let variants = parts.flat_map(|part| CHANGES.map(|change| (part.clone(), change)));
    Box::new(variants.map(move |(part, change)| {
        let calls = scenario.each_call().enumerate().flat_map(|(index, made)| {
            match part.contains(&index) {
                true => change(made),
                false => vec![made],
            }
        });
        Some(scenario.with_calls(calls))
    }))
}
