//! The `output` stage: whether an answer can be found in what the program prints, and whether
//! anything but its debug lines is wrong.

use super::Diagnosis;
use crate::judge::explain::answers::{self, Logic};
use crate::judge::explain::evidence;
use crate::judge::explain::findings::{Counterexample, Finding, OutputFault};
use crate::judge::explain::lab::Lab;
use crate::judge::run::runner::{Pace, Searched};
use crate::judge::run::trial::{Trial, Verdict};
use crate::problem::Test;
use crate::problem::suite::Suite;

pub enum Output {
    Fails(Diagnosis),
    /// This trial fails for more than its layout.
    Passes {
        failure: Trial,
    },
}

pub fn examine(lab: &Lab<'_>, first: &Trial, suite: &Suite) -> anyhow::Result<Output> {
    if first.verdict == Verdict::WrongAnswer
        && let Some(diagnosis) = wrong_layout(lab, first)?
    {
        return Ok(Output::Fails(diagnosis));
    }

    let mut failure = first.clone();
    if lab.logic(first) == Logic::Right {
        // Debug lines must not hide a fault in the logic, though they may flood or be slow.
        let fails = |trial: &Trial| lab.logic(trial) != Logic::Right;
        match lab.runner.first_failure(|| suite.tests(), fails, drop)? {
            Searched::Failed { trial, .. } if !trial.was_stopped() => {
                failure = evidence::smallest_like(lab, &trial);
            }
            Searched::Failed { .. } | Searched::Passed { .. } => {
                let only_debug = |trial: &Trial| trial.verdict == first.verdict && !fails(trial);
                let example = lab.shrunk_while(failure, only_debug)?;
                let finding = Finding::Output(OutputFault::DebugLines);
                return Ok(Output::Fails(Diagnosis::of(example, finding)));
            }
        }
    }
    Ok(match lab.logic(&failure) {
        Logic::Unreadable(layout) => Output::Fails(unreadable(lab, failure, layout)?),
        Logic::Right | Logic::Wrong(_) | Logic::Failed(_) => Output::Passes { failure },
    })
}

/// Looks for a trial that is not in the judge's layout, debug lines aside.
fn wrong_layout(lab: &Lab<'_>, first: &Trial) -> anyhow::Result<Option<Diagnosis>> {
    let problem = lab.problem;
    let solid = &lab.solid;
    let mut cases = problem.solid_cases();
    cases.truncate(problem.site.cases.min(2));
    let several = lab.runner.run(Test { problem, cases }, Pace::Quick)?;
    for trial in [&several, first].into_iter().chain(solid) {
        if let Logic::Unreadable(layout) = lab.logic(trial) {
            return unreadable(lab, trial.clone(), layout).map(Some);
        }
    }

    // A debug line that is a number must not be mistaken for a wrong score.
    let is_wrong = |trial: &&Trial| matches!(lab.logic(trial), Logic::Wrong(_));
    let wrong: Vec<&Trial> = solid.iter().filter(is_wrong).collect();
    let is_meant_rightly = |trial: &Trial| answers::meant(trial) == trial.test.scores();
    let layout = if 2 * wrong.len() <= solid.len() {
        return Ok(None);
    } else if solid.iter().all(is_meant_rightly) {
        OutputFault::Spelling
    } else if answers::answer_lines(wrong[0], 1).count() > 1 {
        OutputFault::ManyNumbers
    } else {
        return Ok(None);
    };
    let example = Counterexample::designed(wrong[0].clone());
    Ok(Some(of_layout(lab, example, layout)))
}

fn unreadable(lab: &Lab<'_>, trial: Trial, layout: OutputFault) -> anyhow::Result<Diagnosis> {
    let example = lab.shrunk(trial)?;
    let is_right_behind_text = |trial: &Trial| {
        let printed = trial.run.stdout.trim_end();
        let answer = trial.test.answer();
        let before = printed
            .strip_suffix(answer.trim_end())
            .and_then(|it| it.rsplit('\n').next());
        before.is_some_and(|text| {
            !text.trim().is_empty() && !text.ends_with(|last: char| last.is_ascii_digit())
        })
    };
    let has_prompt = layout == OutputFault::Spelling
        && lab
            .solid
            .iter()
            .chain([&example.trial])
            .all(is_right_behind_text);
    let layout = if has_prompt {
        OutputFault::Prompt
    } else {
        layout
    };
    Ok(of_layout(lab, example, layout))
}

/// The stage is not blamed if other tests were answered in the right layout.
fn of_layout(lab: &Lab<'_>, example: Counterexample, layout: OutputFault) -> Diagnosis {
    match lab.has_accepted_the_like_of(&example.trial.test) {
        true => Diagnosis::of(example, Finding::OutputAtTimes(layout)),
        false => Diagnosis::of(example, Finding::Output(layout)),
    }
}
