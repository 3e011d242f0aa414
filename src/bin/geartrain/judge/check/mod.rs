//! One check, from start to end. [`check`] names each step, and the other modules here or in
//! [`explain`] carry it out.

mod build;
mod options;
mod suite;

use super::explain::findings::{Failure, Note, Outcome, Report};
use super::explain::{self, locate};
use super::run::program::Program;
use super::run::runner::{Runner, Searched};
use super::run::trial::{Trial, Verdict};
use super::run::workspace::Scratch;
use crate::problem::suite::Suite;
use build::Build;
pub use options::{Entry, OnProgress, Options, Progress};
use suite::Tested;

pub fn check(entry: &Entry, options: &Options, progress: OnProgress<'_>) -> anyhow::Result<Report> {
    let scratch = Scratch::new()?;
    progress(Progress::Compiling);
    let program = match build::build(entry, &scratch, options)? {
        Build::Ready(program) => program,
        Build::Refused(report) => return Ok(*report),
    };

    let runner = Runner::new(&program.solution, options.jobs, options.fresh);
    let Tested {
        detected,
        suite,
        searched,
    } = suite::detect_and_test(&runner, &program, options, progress)?;
    let runner = runner.with_files(detected.files.clone());

    let mut notes = detected.notes.clone();
    let outcome = match searched {
        Searched::Passed { time, memory } => {
            notes.extend(locate::hidden_fault(&program, &runner, &suite)?);
            let tests = options.saved.len() + suite.len();
            Outcome::Accepted {
                tests,
                time,
                memory,
            }
        }
        Searched::Failed { index, trial } => {
            progress(Progress::Explaining);
            scratch.ensure_room()?;
            if index == 0 && trial.verdict == Verdict::RuntimeError {
                program.ensure_tools_work(&runner, &trial.test)?;
            }
            let failure = explained(
                &program,
                &runner,
                (index, &trial),
                &suite,
                options,
                &mut notes,
            )?;
            Outcome::Failed(failure.into())
        }
    };
    let assumed = Some(detected.assumed());
    Ok(Report {
        assumed,
        outcome,
        notes,
    })
}

/// Finds the stage, the mistake and the line of the test that failed first, at this index.
fn explained(
    program: &Program,
    runner: &Runner<'_>,
    (index, first): (usize, &Trial),
    suite: &Suite,
    options: &Options,
    notes: &mut Vec<Note>,
) -> anyhow::Result<Failure> {
    let time_limit = program.solution.time_limit(&first.test);
    let shrink_time = match first.verdict {
        Verdict::TimeLimit => options.shrink_time.min(Runner::time_for_hangs(time_limit)),
        _ => options.shrink_time,
    };
    let explanation = explain::explain(runner, first, suite, shrink_time)?;
    let located = locate::failure(program, runner, &explanation.example.trial)?;
    notes.extend(explanation.has_debug_lines.then_some(Note::DebugLines));
    notes.extend(located.note);
    Ok(Failure {
        tests_run: index + 1,
        time_limit,
        megabytes: program.solution.megabytes(&first.test),
        explanation,
        line: located.line,
    })
}
