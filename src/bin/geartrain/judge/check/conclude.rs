//! The third step of a check: from the end of the suite to a report, by explaining any failure.

use super::Options;
use super::suite::Tested;
use crate::judge::explain::findings::{Event, Failure, Finding, Note, Outcome, Report};
use crate::judge::explain::{self, locate};
use crate::judge::run::program::Program;
use crate::judge::run::runner::{PATIENCE, Runner, Searched};
use crate::judge::run::trial::Verdict;
use crate::problem::site::Host;

pub fn report(
    program: &Program,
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
            if *index == 0 && first.verdict == Verdict::RuntimeError {
                program.ensure_tools_work(runner, &first.test)?;
            }
            let time_limit = program.solution.time_limit(&first.test);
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
            Outcome::Failed(Box::new(Failure {
                tests_run: index + 1,
                time_limit,
                megabytes: program.solution.megabytes(&first.test),
                explanation,
                line: located.line,
            }))
        }
    };
    let is_for_baekjoon = matches!(tested.detected.problem.site.host, Host::Baekjoon);
    notes.extend((is_for_baekjoon && program.solution.recipe.is_misnamed).then_some(Note::NotMain));
    let assumed = Some(tested.detected.assumed());
    Ok(Report {
        assumed,
        outcome,
        notes,
        fix: None,
    })
}
