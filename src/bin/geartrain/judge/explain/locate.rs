//! Finds where in its source a program fails: from the crash itself, or from one more run that is
//! made to tell.

use std::time::Duration;

use super::findings::{Line, Note};
use super::line;
use crate::judge::run::program::Build;
use crate::judge::run::runner::Runner;
use crate::judge::run::solution::{Limits, Solution};
use crate::judge::run::trial::Trial;
use crate::judge::run::{Crash, Ending};
use crate::problem::Test;

pub fn locate(
    solution: &Solution<'_>,
    build: Option<Build<'_>>,
    runner: &Runner<'_>,
    trial: &Trial,
) -> anyhow::Result<(Option<Line>, Option<Note>)> {
    let cause = match trial.run.ending {
        Ending::Failed { kind, .. } => Some(kind),
        Ending::Clean | Ending::OutOfTime | Ending::OutOfMemory | Ending::TooMuchOutput => None,
    };
    let told = second_run(solution, build, runner, trial)?;
    let (stderr, told) = (
        trial.run.stderr.as_str(),
        told.as_deref().unwrap_or_default(),
    );
    let has_crashed = cause.is_some() || trial.run.ending == Ending::OutOfMemory;
    let found = solution.program.source.as_ref().and_then(|source| {
        let crash = [stderr, told]
            .into_iter()
            .filter(|_| has_crashed)
            .find_map(|text| line::of_crash(source, text));
        line::of_sanitizer(source, told).or(crash.filter(|_| !told.contains("Sanitizer")))
    });

    let note = if cause == Some(Crash::StackOverflow)
        || line::overflowed(stderr)
        || line::overflowed(told)
    {
        Some(Note::Recursion {
            cascade: longest_cascade(&trial.test),
        })
    } else {
        let is_only_the_code =
            cause == Some(Crash::ExitCode) && trial.printed_the_answer() && found.is_none();
        is_only_the_code.then_some(Note::ExitCode)
    };
    Ok((found, note))
}

/// The standard error of a run under the sanitizers, or with a stack that overflows sooner.
fn second_run(
    solution: &Solution<'_>,
    build: Option<Build<'_>>,
    runner: &Runner<'_>,
    trial: &Trial,
) -> anyhow::Result<Option<String>> {
    let megabytes = solution.megabytes(&trial.test);
    let is_bloated = trial.run.memory > Some((megabytes << 20) / 2);
    let program = match build.filter(|_| solution.program.language.sanitizers.is_some()) {
        Some(build) => Build {
            sanitized: true,
            ..build
        }
        .run()
        .ok()
        .and_then(Result::ok),
        None => solution.program.with_smaller_stack().filter(|_| is_bloated),
    };
    let limits = Limits {
        time: Some(Duration::from_secs(1)),
        // The sanitizers take memory of their own.
        megabytes: Some(megabytes + 256),
        stack_megabytes: is_bloated.then_some(32),
    };
    let run = |program| {
        let other = Solution::new(program, solution.scratch, limits);
        runner.for_build(&other).run_as_judged(trial.test.clone())
    };
    Ok(program.map(run).transpose()?.map(|it| it.run.stderr))
}

fn longest_cascade(test: &Test) -> usize {
    let lengths = test.cases.iter().flat_map(|case| {
        let mut train = case.train();
        case.moves()
            .iter()
            .filter_map(move |&play| Some(train.turn(play).ok()?.turns().len()))
    });
    lengths.max().unwrap_or(0)
}
