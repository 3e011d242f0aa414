//! The second step of a check: finds what the program is for, and runs that problem's suite.

use std::path::PathBuf;

use anyhow::Context;

use super::{OnProgress, Options, Progress};
use crate::judge::explain::detect::{self, Clues, Detected};
use crate::judge::explain::findings::Note;
use crate::judge::run::executable::Executable;
use crate::judge::run::runner::{Runner, Searched};
use crate::judge::run::trial::Verdict;
use crate::problem::suite::Suite;
use crate::problem::{Problem, Test, saved};

/// Marks an error as one in a test of the user's.
#[derive(Debug, thiserror::Error)]
#[error("in {0:?}")]
pub struct InSavedTest(pub PathBuf);

pub struct Tested {
    pub detected: Detected,
    pub saved: Vec<Test>,
    pub suite: Suite,
    pub searched: Searched,
}

pub fn detect_and_test(
    runner: &Runner<'_>,
    program: &Executable,
    options: &Options,
    progress: OnProgress<'_>,
) -> anyhow::Result<Tested> {
    let clues = Clues {
        problems: &options.problems,
        given: options.given,
        input_file: options.input_file.clone(),
        source: (!program.is_command()).then_some(&program.source),
    };
    // A program that overflows one judge's stack must still show that it reads that judge's format.
    let roomy = program.with_roomy_stack();
    let detect = || detect::detect(&runner.for_limits(&roomy), &clues);
    let tested = test(runner, detect()?, options, progress)?;
    if tested.detected.is_sure || !runner.was_impatient() {
        return Ok(tested);
    }
    let earlier = &tested.detected;
    let detected = detect()?;
    match (earlier.problem.site.format, &earlier.files)
        == (detected.problem.site.format, &detected.files)
    {
        true => Ok(Tested { detected, ..tested }),
        false => test(runner, detected, options, progress),
    }
}

fn test(
    runner: &Runner<'_>,
    detected: Detected,
    options: &Options,
    progress: OnProgress<'_>,
) -> anyhow::Result<Tested> {
    let suite = Suite::new(detected.problem, options.seed, options.random_tests);
    let saved = load(&options.saved, detected.problem, progress)?;
    let of = saved.len() + suite.len();
    let searched = runner.with_files(detected.files.clone()).first_failure(
        || saved.iter().cloned().chain(suite.tests()),
        |trial| trial.verdict != Verdict::Accepted,
        |done| progress(Progress::Testing { done, of }),
    )?;
    Ok(Tested {
        detected,
        saved,
        suite,
        searched,
    })
}

fn load(
    paths: &[PathBuf],
    problem: Problem,
    progress: OnProgress<'_>,
) -> anyhow::Result<Vec<Test>> {
    let load = |path: &PathBuf| {
        let saved = saved::load(path, problem).with_context(|| InSavedTest(path.clone()))?;
        if let Some(line) = saved.ignored_line {
            progress(Progress::Warning(Note::IgnoredText {
                path: path.clone(),
                line,
            }));
        }
        if !saved.test.is_within_limits() {
            progress(Progress::Warning(Note::OutsideLimits(path.clone())));
        }
        Ok(saved.test)
    };
    paths.iter().map(load).collect()
}
