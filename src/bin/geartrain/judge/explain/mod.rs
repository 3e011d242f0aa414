//! Learns from runs of a program what it reads and where it goes wrong.
//!
//! Before the suite runs, [`detect`] finds the program's format and files. After a test fails,
//! [`explain`] gathers more [`evidence`] from the suite, and experiments in a [`Lab`]. There [`stages`]
//! finds the first stage that fails, on a test that [`shrink`] has made small, and [`mistakes`] looks for a
//! known mistake that predicts every run. Last, [`locate`] finds the line of a crash or a [`refusal`]. All
//! that they learn is plain data, in [`findings`].

mod answers;
pub mod detect;
mod evidence;
pub mod findings;
mod lab;
pub mod line;
pub mod locate;
pub mod mistakes;
pub mod refusal;
mod shrink;
mod stages;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::judge::run::runner::{Pace, Runner};
use crate::judge::run::trial::{Trial, Verdict};
use crate::problem::suite::Suite;
use findings::{Explanation, Finding, Stage};
use lab::{Lab, SLOW};
use shrink::Budget;

/// More tests of the suite are run for up to this fraction of the time that shrinking gets.
const EVIDENCE_SHARE: u32 = 5;

/// Explains the `first` test that failed, after this many tests of the suite had `passed`. All the
/// shrinking that this takes shares one `shrink_time`.
pub fn explain(
    runner: &Runner<'_>,
    first: &Trial,
    suite: &Suite,
    passed: usize,
    shrink_time: Duration,
) -> anyhow::Result<Explanation> {
    let budget = Budget::new(shrink_time);
    let lab = Lab::new(runner, first, &budget)?;
    let mut tests = suite.tests();
    tests
        .by_ref()
        .take(passed)
        .for_each(|it| lab.record_as_accepted(&it));
    evidence::gather(&lab, first, tests, shrink_time / EVIDENCE_SHARE)?;
    let smallest = evidence::smallest_like(&lab, first);

    let stages::Diagnosis {
        mut example,
        mut finding,
        turns_in_order,
    } = stages::first_to_fail(&lab, &smallest, suite)?;
    let verdict = example.trial.verdict;
    example.trial = runner.confirm(example.trial, |one, other| {
        lab.logic(one) == lab.logic(other)
    })?;
    // A smaller test that was cut short may prove to be only slow.
    if example.trial.verdict != verdict {
        example.trial = first.clone();
        example.is_minimal = false;
        finding = None;
    }

    let Steadiness {
        prints_alike,
        answers_alike,
    } = steadiness(&lab, &example.trial)?;
    let has_debug_lines = match &finding {
        Some(Finding::Output(layout)) => *layout == findings::OutputFault::DebugLines,
        _ => lab.has_debug_lines,
    };
    let mistake = match answers_alike && !finding.as_ref().is_some_and(Finding::is_of_the_output) {
        true => mistakes::that_predicts(&lab, &example.trial)?,
        false => None,
    };
    let mut stages_in_doubt = evidence::stages_in_doubt(&lab);
    stages_in_doubt.extend((!turns_in_order).then_some(Stage::Turn));
    let mut crash = None;
    if example.trial.verdict == Verdict::WrongAnswer
        && let Some(quick) = evidence::crash_on_one_move(&lab)
    {
        crash = Some(runner.confirm(quick, |one, other| one.verdict == other.verdict)?);
    }
    Ok(Explanation {
        example,
        deterministic: prints_alike,
        has_steady_answers: answers_alike,
        has_debug_lines,
        stages_in_doubt,
        crash,
        finding: if answers_alike { finding } else { None },
        mistake,
    })
}

/// What happens when a failing test is run again.
struct Steadiness {
    prints_alike: bool,
    /// The answers can stay the same while a debug line, such as a printed time, changes.
    answers_alike: bool,
}

/// No run takes the same time twice, so a time-out counts against neither kind of steadiness.
fn steadiness(lab: &Lab<'_>, trial: &Trial) -> anyhow::Result<Steadiness> {
    let times = match trial.verdict {
        Verdict::TimeLimit => 0,
        _ if trial.run.time > SLOW => 2,
        _ => 8,
    };
    let tests = std::iter::repeat_n(trial.test.clone(), times);
    let mut again = lab.runner.trials(tests, Pace::AsJudged)?;
    again.retain(|other| other.verdict != Verdict::TimeLimit);
    let answers_alike = again
        .iter()
        .all(|other| lab.logic(other) == lab.logic(trial));
    let prints_the_same =
        |other: &Trial| trial.was_stopped() || other.run.stdout == trial.run.stdout;
    Ok(Steadiness {
        prints_alike: answers_alike && again.iter().all(prints_the_same),
        answers_alike,
    })
}
