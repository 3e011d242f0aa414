//! Finds where in its source a program goes wrong: from the crash itself, or from another build
//! that is made to tell.

use std::time::Duration;

use super::findings::{Line, Note};
use super::line::{self, Named};
use crate::judge::run::languages::{self, DebugBuild, Purpose, Recipe};
use crate::judge::run::program::Program;
use crate::judge::run::runner::{Pace, Runner};
use crate::judge::run::solution::{Limits, Solution};
use crate::judge::run::trial::Trial;
use crate::judge::run::{Crash, Ending};
use crate::problem::Test;
use crate::problem::suite::Suite;

pub struct Located {
    pub line: Option<Line>,
    pub note: Option<Note>,
}

pub fn failure(program: &Program, runner: &Runner<'_>, trial: &Trial) -> anyhow::Result<Located> {
    let crash = match trial.run.ending {
        Ending::Failed { kind, .. } => Some(kind),
        Ending::Clean | Ending::OutOfTime | Ending::OutOfMemory | Ending::TooMuchOutput => None,
    };
    let (stderr, told) = (&trial.run.stderr, &second_run(program, runner, trial)?);
    // A thread that crashes leaves the exit code at 0, in both Python and Java.
    let has_crashed = crash.is_some()
        || trial.run.ending == Ending::OutOfMemory
        || stderr.contains("Exception in thread");
    let line = named(program).and_then(|named| {
        let messages = [stderr, told]
            .into_iter()
            .filter(|_| has_crashed && !told.contains("Sanitizer"));
        let of_crash = || messages.filter_map(|text| named.line_of_crash(text)).next();
        named.line_of_alarm(told).or_else(of_crash)
    });

    let is_right_but_exits = crash == Some(Crash::ExitCode) && trial.printed_the_answer();
    let note = if crash == Some(Crash::StackOverflow)
        || line::overflowed(stderr)
        || line::overflowed(told)
    {
        let moves = trial.test.cases.iter().map(|case| case.moves().len());
        Some(Note::Recursion {
            cascade: longest_cascade(&trial.test),
            moves: moves.max().unwrap_or(0),
        })
    } else if is_right_but_exits && languages::says(stderr, |it| it.end_of_input) {
        Some(Note::ReadsPastTheEnd)
    } else {
        let is_value_of_main = program
            .source()
            .is_some_and(|it| it.language.exits_with_value_of_main);
        (is_right_but_exits && line.is_none()).then_some(Note::ExitCode { is_value_of_main })
    };
    Ok(Located { line, note })
}

/// Runs an accepted program on a few tests under the sanitizers. What they stop it for does no harm
/// here, but it may with the judge's compiler.
pub fn hidden_fault(
    program: &Program,
    runner: &Runner<'_>,
    suite: &Suite,
) -> anyhow::Result<Option<Note>> {
    let sanitized = program
        .origin
        .as_ref()
        .and_then(|origin| origin.sanitized.clone());
    let Some((named, recipe)) = named(program).zip(sanitized) else {
        return Ok(None);
    };
    let tests = suite.extremes();
    let build = diagnosing(program, recipe, &tests[0], None);
    let trials = runner
        .for_build(&build)
        .trials(tests.into_iter(), Pace::AsJudged)?;
    let mut lines = trials
        .iter()
        .filter_map(|it| named.line_of_alarm(&it.run.stderr));
    Ok(lines.next().map(Note::PassesByLuck))
}

fn named(program: &Program) -> Option<Named<'_>> {
    let name = &program.solution.recipe.main_file;
    program.source().map(|source| Named { source, name })
}

/// The standard error of a run under the sanitizers, or with a stack that overflows sooner. It is
/// empty if there is no such run to make.
fn second_run(program: &Program, runner: &Runner<'_>, trial: &Trial) -> anyhow::Result<String> {
    let is_bloated = trial.run.memory > Some((program.solution.megabytes(&trial.test) << 20) / 2);
    let recipe = match &program.origin {
        Some(origin)
            if origin.source.language.debug_build == DebugBuild::SmallerStack && is_bloated =>
        {
            origin
                .toolchain
                .build(&origin.source, Purpose::Diagnosing)?
                .ok()
        }
        origin => origin.as_ref().and_then(|origin| origin.sanitized.clone()),
    };
    let Some(recipe) = recipe else {
        return Ok(String::new());
    };
    let build = diagnosing(program, recipe, &trial.test, is_bloated.then_some(32));
    Ok(runner
        .for_build(&build)
        .run(trial.test.clone(), Pace::AsJudged)?
        .run
        .stderr)
}

fn diagnosing(
    program: &Program,
    recipe: Recipe,
    test: &Test,
    stack_megabytes: Option<u64>,
) -> Solution {
    let limits = Limits {
        time: Some(Duration::from_secs(1)),
        // The sanitizers take memory of their own.
        megabytes: Some(program.solution.megabytes(test) + 256),
        stack_megabytes,
    };
    program.solution.with_recipe(recipe, limits)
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
