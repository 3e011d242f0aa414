//! The third step of a check: from the end of the suite to a report, by explaining any failure.

use super::Options;
use super::build::out_of_reach;
use super::suite::Tested;
use crate::judge::explain::findings::{Event, Failure, Finding, Note, Outcome, Report, Stage};
use crate::judge::explain::{self, locate};
use crate::judge::run::executable::Executable;
use crate::judge::run::runner::{PATIENCE, Runner, Searched};
use crate::judge::run::trial::Verdict;
use crate::problem::site::Host;

pub fn report(
    program: &Executable,
    runner: &Runner<'_>,
    tested: &Tested,
    options: &Options,
) -> anyhow::Result<Report> {
    let mut notes = tested.detected.notes.clone();
    let outcome = match &tested.searched {
        &Searched::Passed { time, memory } => {
            notes.extend(locate::hidden_fault(program, runner, &tested.suite)?);
            let tests = tested.saved.len() + tested.suite.len();
            Outcome::Accepted {
                tests,
                time,
                memory,
            }
        }
        Searched::Failed {
            index,
            trial: first,
        } => {
            let time_limit = program.time_limit(&first.test);
            let shrink_time = match first.verdict {
                // Each run of a program that hangs is a wait.
                Verdict::TimeLimit => options.shrink_time.min((time_limit / 4).max(4 * PATIENCE)),
                _ => options.shrink_time,
            };
            let mut explanation = explain::explain(runner, first, &tested.suite, shrink_time)?;
            let located = locate::failure(program, runner, &explanation.example.trial)?;
            if located
                .line
                .as_ref()
                .is_some_and(|line| matches!(line.event, Event::Crash { .. }))
            {
                // The crash is the reason for whatever is missing from the output.
                explanation
                    .finding
                    .take_if(|finding| matches!(finding, Finding::Output(_)));
            }
            notes.extend(explanation.has_debug_lines.then_some(Note::DebugLines));
            notes.extend(located.note);
            let trial = &explanation.example.trial;
            notes.extend(out_of_reach(&program.source, &trial.run.stderr));
            // A program that gets as far as turning gears has outlived what it was refused.
            let outlives =
                trial.verdict != Verdict::RuntimeError && explanation.stage() > Some(Stage::Score);
            let mut refusal = located.refusal;
            notes.extend(refusal.take_if(|_| outlives).map(Note::Refused));
            if refusal.is_some() {
                (explanation.finding, explanation.mistake) = (None, None);
                notes.retain(|note| !matches!(note, Note::AbsolutePath(_)));
            }
            Outcome::Failed(Box::new(Failure {
                tests_run: index + 1,
                time_limit,
                megabytes: program.megabytes(&first.test),
                explanation,
                line: located.line.filter(|_| refusal.is_none()),
                refusal,
            }))
        }
    };
    let is_for_baekjoon = matches!(tested.detected.problem.site.host, Host::Baekjoon);
    notes.extend((is_for_baekjoon && program.recipe.is_misnamed).then_some(Note::NotMain));
    let assumed = Some(tested.detected.assumed());
    Ok(Report {
        assumed,
        outcome,
        notes,
        fix: None,
    })
}
