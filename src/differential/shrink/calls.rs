//! The passes that make a list of calls simpler. A scenario of plain moves gets none of them.

use std::iter::once;
use std::ops::Range;
use std::rc::Rc;

use super::{Proposals, chunks, without};
use crate::differential::Scenario;
use crate::differential::calls::{Call, Step};
use crate::{Direction, Move};

/// Turns one call into others, or into none.
type Change = for<'s> fn(Step<'s>) -> Vec<Step<'s>>;

/// The boldest come first.
const CHANGES: [Change; 11] = [
    |step| step.1.chunks(1).map(|play| (Call::Turn, play)).collect(),
    |step| unless(step.0.reads(), step),
    |step| unless(step.0 == Call::Gears, step),
    |step| unless(matches!(step.0, Call::Score(_)), step),
    |step| unless(matches!(step.0, Call::Cascade(_)), step),
    |step| unless(step.0 == Call::Play(0), step),
    |step| unless(step.0 == Call::Turn, step),
    |step| unless(matches!(step.0, Call::Play(1..)), step),
    |step| match step.0 {
        Call::Play(1..) => step.1.chunks(1).map(|play| (Call::Turn, play)).collect(),
        _ => vec![step],
    },
    |step| match step.0 {
        Call::Play(_) if step.1.len() != 1 => vec![(Call::Play(1), &[FIRST_MOVE])],
        _ => vec![step],
    },
    |step| match step.0 {
        Call::Cascade(_) => vec![(Call::Cascade(FIRST_MOVE), &[])],
        Call::Play(_) => vec![(Call::Play(0), &[])],
        _ => vec![step],
    },
];
const FIRST_MOVE: Move = Move::new(0, Direction::Clockwise);

fn unless(is_dropped: bool, step: Step<'_>) -> Vec<Step<'_>> {
    if is_dropped { Vec::new() } else { vec![step] }
}

pub(super) fn fewer(scenario: Rc<Scenario>) -> Proposals {
    Box::new(chunks(scenario.steps().count()).map(move |cut| {
        let kept = without(&Vec::from_iter(scenario.steps()), &cut);
        Some(scenario.with_steps(kept.into_iter()))
    }))
}

/// Changes all the calls but the last, which is the one that fails. This alone makes most long lists
/// short, so it comes early.
pub(super) fn plainer_throughout(scenario: Rc<Scenario>) -> Proposals {
    let earlier = scenario.steps().count().saturating_sub(1);
    plainer(once(0..earlier).filter(|all| !all.is_empty()), scenario)
}

pub(super) fn plainer_in_parts(scenario: Rc<Scenario>) -> Proposals {
    plainer(chunks(scenario.steps().count()), scenario)
}

fn plainer(
    parts: impl Iterator<Item = Range<usize>> + 'static,
    scenario: Rc<Scenario>,
) -> Proposals {
    let variants = parts.flat_map(|part| CHANGES.map(|change| (part.clone(), change)));
    Box::new(variants.map(move |(part, change)| {
        let steps =
            scenario
                .steps()
                .enumerate()
                .flat_map(|(index, step)| match part.contains(&index) {
                    true => change(step),
                    false => vec![step],
                });
        Some(scenario.with_steps(steps))
    }))
}
