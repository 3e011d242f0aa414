//! Finds where in its source a program goes wrong: from the crash itself, or from another build
//! that is made to tell.

use std::time::Duration;

use super::findings::{Line, Note, Refusal};
use super::line::{self, Named};
use super::refusal;
use crate::judge::run::executable::Executable;
use crate::judge::run::languages;
use crate::judge::run::limits::{Limits, Stack};
use crate::judge::run::runner::{Pace, Runner};
use crate::judge::run::trial::Trial;
use crate::judge::run::{Crash, Ending};
use crate::problem::Test;
use crate::problem::suite::Suite;

/// A thread that crashes leaves the exit code at 0, in both Python and Java, and says this.
const ON_A_THREAD: &str = "Exception in thread";

/// A recursion that overflows on less than this is endless, or nearly so, and no runtime would help it.
const DEEP: usize = 500;

pub struct Located {
    pub line: Option<Line>,
    pub notes: Vec<Note>,
    pub refusal: Option<Refusal>,
    /// The judge's limit on the stack, if the program does not crash with a larger one.
    pub stack_megabytes: Option<u64>,
}

pub fn failure(
    program: &Executable,
    runner: &Runner<'_>,
    trial: &Trial,
) -> anyhow::Result<Located> {
    let crash = match trial.run.ending {
        Ending::Failed { kind, .. } => Some(kind),
        _ => None,
    };
    let stderr = &trial.run.stderr;
    let told = &second_run(program, runner, trial)?;
    let has_crashed =
        crash.is_some() || trial.run.ending == Ending::OutOfMemory || stderr.contains(ON_A_THREAD);
    let named = Named::of(program);
    let mut line = named.line_of_alarm(told);
    if line.is_none() && has_crashed && !told.contains("Sanitizer") {
        line = named
            .line_of_crash(stderr)
            .or_else(|| named.line_of_crash(told));
    }
    let mut refusal = None;
    if program.access.is_confined() {
        refusal = refusal::in_message(named, told).or_else(|| refusal::in_message(named, stderr));
    }
    let mut stack_megabytes = None;
    if has_crashed {
        stack_megabytes = stack_that_is_too_small(program, runner, &trial.test)?;
    }

    let is_right_but_exits = crash == Some(Crash::ExitCode) && trial.printed_the_answer();
    let mut notes = Vec::new();
    if crash == Some(Crash::StackOverflow) || line::overflowed(stderr) || line::overflowed(told) {
        let cascade = longest_cascade(&trial.test);
        let moves = trial.test.cases.iter().map(|case| case.moves().len());
        let moves = moves.max().unwrap_or(0);
        notes.push(Note::Recursion { cascade, moves });
        if cascade.max(moves) >= DEEP && runs_in_cpython(program) {
            notes.push(Note::DeeperInPyPy(program.source.path.clone()));
        }
    } else if is_right_but_exits && languages::says(stderr, |it| it.end_of_input) {
        notes.push(Note::ReadsPastTheEnd);
    } else if is_right_but_exits && line.is_none() {
        let is_value_of_main = program.source.language.exits_with_value_of_main;
        notes.push(Note::ExitCode { is_value_of_main });
    }
    Ok(Located {
        line,
        notes,
        refusal,
        stack_megabytes,
    })
}

/// The judge's limit on the stack, if the program does not crash on this test with a larger one.
fn stack_that_is_too_small(
    program: &Executable,
    runner: &Runner<'_>,
    test: &Test,
) -> anyhow::Result<Option<u64>> {
    let language = program.source.language;
    let Some(megabytes) = program.limits.stack_megabytes(language, &test.problem) else {
        return Ok(None);
    };
    let roomy = program.with_roomy_stack();
    let again = runner
        .for_build(&roomy)
        .run(test.clone(), Pace::AsJudged)?
        .run;
    let ends_cleanly = again.ending == Ending::Clean && !again.stderr.contains(ON_A_THREAD);
    Ok(ends_cleanly.then_some(megabytes))
}

fn runs_in_cpython(program: &Executable) -> bool {
    let is_pypy = program.recipe.run[0].to_string_lossy().contains("pypy");
    program.source.language.extensions == ["py"] && !is_pypy
}

/// Runs an accepted program on a few tests under the sanitizers. What they stop it for does no harm
/// here, but it may with the judge's compiler.
pub fn hidden_fault(
    program: &Executable,
    runner: &Runner<'_>,
    suite: &Suite,
) -> anyhow::Result<Option<Note>> {
    let Some(sanitized) = &program.sanitized else {
        return Ok(None);
    };
    let tests = suite.extremes();
    let build = diagnosing(sanitized, &tests[0], Stack::Roomy);
    let trials = runner
        .for_build(&build)
        .trials(tests.into_iter(), Pace::AsJudged)?;
    let alarm = |trial: &Trial| Named::of(program).line_of_alarm(&trial.run.stderr);
    Ok(trials.iter().find_map(alarm).map(Note::PassesByLuck))
}

/// The standard error of a run under the sanitizers, or with a small stack, which an endless
/// recursion overflows before it runs out of memory. It is empty if there is no such run to make.
fn second_run(program: &Executable, runner: &Runner<'_>, trial: &Trial) -> anyhow::Result<String> {
    let is_bloated = trial.run.memory > Some((program.megabytes(&trial.test.problem) << 20) / 2);
    let is_bloated = is_bloated && !program.source.language.is_script && !program.is_command();
    let Some(build) = program
        .sanitized
        .as_deref()
        .or(is_bloated.then_some(program))
    else {
        return Ok(String::new());
    };
    let build = diagnosing(
        build,
        &trial.test,
        if is_bloated {
            Stack::Megabytes(16)
        } else {
            Stack::Roomy
        },
    );
    let again = runner
        .for_build(&build)
        .run(trial.test.clone(), Pace::AsJudged)?;
    Ok(again.run.stderr)
}

fn diagnosing(build: &Executable, test: &Test, stack: Stack) -> Executable {
    let mut build = build.with_limits(Limits {
        time: Some(Duration::from_secs(1)),
        // The sanitizers take memory of their own.
        megabytes: Some(build.megabytes(&test.problem) + 256),
        stack,
    });
    build.shows_memory_map = true;
    build
}

fn longest_cascade(test: &Test) -> usize {
    let lengths = test.cases.iter().flat_map(|case| {
        let mut train = case.train();
        case.moves()
            .iter()
            .filter_map(move |&mv| Some(train.turn(mv).ok()?.turns().len()))
    });
    lengths.max().unwrap_or(0)
}
