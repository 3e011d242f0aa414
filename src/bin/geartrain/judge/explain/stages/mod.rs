//! Finds the first stage at which a program fails. Each stage is a set of experiments, so what it
//! finds is true of a program with any number of mistakes. [`by_the_top_teeth`] lists them in order.

mod later;
mod observe;
mod one_move;
mod output;
mod score;
mod whole_turn;

use super::answers::Logic;
use super::evidence;
use super::findings::{Counterexample, Finding, Stage};
use super::lab::Lab;
use crate::judge::run::runner::Pace;
use crate::judge::run::trial::{Trial, Verdict};
use crate::problem::Test;
use crate::problem::suite::Suite;
use later::Claim;
use output::Output;
use whole_turn::WholeTurn;

/// How many times a simpler failure may take the counterexample's place.
const MOST_REPLACEMENTS: usize = 4;

/// A counterexample, and what it is an example of.
pub struct Diagnosis {
    pub example: Counterexample,
    /// There is no finding where the runs tell no stage.
    pub finding: Option<Finding>,
    /// Whether a gear was seen to show every tooth in order, both ways.
    pub turns_in_order: bool,
}

impl Diagnosis {
    fn of(example: Counterexample, finding: Finding) -> Self {
        Self {
            finding: Some(finding),
            ..Self::untold(example)
        }
    }

    fn untold(example: Counterexample) -> Self {
        Self {
            example,
            finding: None,
            turns_in_order: false,
        }
    }
}

pub fn first_to_fail(lab: &Lab<'_>, first: &Trial, suite: &Suite) -> anyhow::Result<Diagnosis> {
    let mut diagnosis = unrefuted(lab, by_the_top_teeth(lab, first, suite)?)?;
    // A whole turn takes many runs, so it is tried only before a later stage is blamed.
    if diagnosis.finding.as_ref().and_then(Finding::stage) > Some(Stage::Turn) {
        match whole_turn::examine(lab, &diagnosis.example.trial)? {
            WholeTurn::Passes => diagnosis.turns_in_order = true,
            WholeTurn::Fails(of_the_turn) => diagnosis = *of_the_turn,
            WholeTurn::Unproven => {}
        }
    }
    Ok(diagnosis)
}

/// Gives up a finding that a recorded run refutes. A gear that is wrong at an earlier stage takes its place.
fn unrefuted(lab: &Lab<'_>, mut diagnosis: Diagnosis) -> anyhow::Result<Diagnosis> {
    while let Some(finding) = &diagnosis.finding
        && let Some(refuting) = evidence::against(lab, finding, &diagnosis.example.trial.test)
    {
        let stage = evidence::stage_of_the_wrong_gear(lab, &refuting);
        if stage.is_none() || refuting.verdict != diagnosis.example.trial.verdict {
            return Ok(Diagnosis::untold(diagnosis.example));
        }
        let at_that_stage = |it: &Trial| evidence::stage_of_the_wrong_gear(lab, it) == stage;
        diagnosis = one_move::for_its_teeth(lab, lab.shrunk_while(refuting, at_that_stage)?)?;
        if diagnosis.finding.as_ref().and_then(Finding::stage) > stage {
            diagnosis.finding = None;
        }
    }
    Ok(diagnosis)
}

fn by_the_top_teeth(lab: &Lab<'_>, first: &Trial, suite: &Suite) -> anyhow::Result<Diagnosis> {
    let failure = match output::examine(lab, first, suite)? {
        Output::Fails(diagnosis) => return Ok(diagnosis),
        Output::Passes { failure } => failure,
    };
    let logic = lab.logic(&failure);
    let only_exits_badly = failure.verdict == Verdict::RuntimeError && failure.printed_the_answer();
    let mut example = lab.shrunk(failure)?;
    if only_exits_badly
        || (matches!(logic, Logic::Failed(_)) && lab.is_slow_and_small(&example.trial))
    {
        return Ok(Diagnosis::untold(example));
    }

    if crashes_with_no_move(lab, &example.trial)? {
        return Ok(Diagnosis::of(example, Finding::NoMove));
    }
    if let Some(diagnosis) = score::examine(lab, &example)? {
        return Ok(diagnosis);
    }
    if let Some(diagnosis) = one_move::examine(lab, &example)? {
        return Ok(diagnosis);
    }

    // The shape of the counterexample tells which of the later stages it can show.
    for _ in 0..MOST_REPLACEMENTS {
        let claim = match &example.trial.test.cases[..] {
            [case] if case.moves().is_empty() => break,
            [case] if lab.problem.is_long(case) => later::size(lab, case)?,
            [case] if case.moves().len() == 1 => return one_move::for_its_teeth(lab, example),
            [case] => later::sequence(lab, case)?,
            _ => later::cases(lab, &example.trial.test)?,
        };
        match claim {
            Claim::Holds(finding) => return Ok(Diagnosis::of(example, finding)),
            Claim::FailsOnLess(trial) if lab.logic(&trial).is_like(&logic) => {
                example = lab.shrunk(trial)?
            }
            Claim::FailsOnLess(_) => break,
        }
    }
    Ok(Diagnosis::untold(example))
}

/// Whether the same gears with no moves make it crash with the very same message. If so, the
/// stages have nothing to find.
fn crashes_with_no_move(lab: &Lab<'_>, failure: &Trial) -> anyhow::Result<bool> {
    if failure.verdict != Verdict::RuntimeError || failure.was_stopped() {
        return Ok(false);
    }
    let cases = failure.test.cases.iter();
    let cases = cases
        .map(|case| lab.problem.case(case.gears().into(), Vec::new()))
        .collect();
    let [with, without] = [
        failure.test.clone(),
        Test {
            cases,
            ..failure.test
        },
    ]
    .map(|test| lab.runner.run(test, Pace::Quick));
    let with = with?;
    let without = without?;
    Ok(without.verdict == failure.verdict
        && (with.run.ending, with.run.stderr) == (without.run.ending, without.run.stderr))
}
