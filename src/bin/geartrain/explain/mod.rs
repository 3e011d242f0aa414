//! From runs to findings: the format, the first failure, its stage, its mistake and its line.

pub mod catalogue;
mod detect;
mod failure;
mod file_names;
pub mod findings;
mod line;
mod locate;
mod mistake;
pub mod one_move;
mod reading;
mod score;
mod search;
mod shrink;
mod simulate;
pub mod stages;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;

use crate::problem::suite::Suite;
use crate::problem::{Problem, Test, saved};
use crate::run::Setup;
use crate::run::judge::{Judge, Verdict};
use crate::run::program::{Build, Program};
use crate::run::solution::{Limits, Solution};
use detect::{Clues, Detected};
use findings::{Assumed, Failure, Note, Outcome, Report};
use search::Searched;

/// Far more than a short test needs in any language, and little enough to wait for a few times.
const PATIENCE: Duration = Duration::from_millis(400);

pub enum Entry {
    Source(PathBuf),
    Command(Vec<OsString>),
}

#[derive(Clone)]
pub struct Options {
    /// Those that it may be for, the default first.
    pub problems: Vec<Problem>,
    pub given: Option<Problem>,
    pub input_file: Option<PathBuf>,
    pub limits: Limits,
    pub shrink_time: Duration,
    pub seed: u64,
    pub random_tests: usize,
    pub jobs: usize,
    /// The inputs of saved tests, which run first.
    pub saved: Vec<PathBuf>,
    pub fresh: bool,
}

pub enum Progress {
    Compiling,
    Testing { done: usize, of: usize },
    Explaining,
    Warning(Note),
}

pub fn examine(
    entry: &Entry,
    options: &Options,
    progress: &(dyn Fn(Progress) + Sync),
) -> anyhow::Result<Report> {
    let scratch =
        tempfile::TempDir::with_prefix("geartrain-").context("cannot make a temporary folder")?;
    let scratch = &std::path::absolute(scratch.path())?;
    let most = options
        .problems
        .iter()
        .map(|problem| problem.site.megabytes)
        .max();
    let memory = options.limits.megabytes.or(most).unwrap_or_default() << 20;

    progress(Progress::Compiling);
    let (program, build) = match entry {
        Entry::Command(words) => (Program::from_command(words.clone()), None),
        Entry::Source(path) => {
            let build = Build {
                path,
                scratch,
                memory,
                sanitized: false,
            };
            match build.run()? {
                Ok(program) => (program, Some(build)),
                Err(rejection) => {
                    let notes = Vec::from_iter((!rejection.is_utf8).then_some(Note::NotUtf8));
                    return Ok(Report {
                        assumed: None,
                        outcome: Outcome::Rejected(rejection),
                        notes,
                    });
                }
            }
        }
    };
    let solution = Solution::new(program, scratch, options.limits);
    let source = solution
        .program
        .source
        .as_ref()
        .map(|source| String::from_utf8_lossy(&source.bytes));
    let clues = Clues {
        problems: &options.problems,
        given: options.given,
        input_file: options.input_file.clone(),
        source: source.as_deref(),
    };
    let mut judge = Judge {
        runner: &|test: &Test, setup: &Setup| solution.run(test, setup),
        setup: Setup {
            patience: Some(PATIENCE),
            reuse: !options.fresh,
            ..Setup::default()
        },
        jobs: options.jobs,
    };

    let search = |judge: &mut Judge<'_>, detected: &Detected| {
        judge.setup.files = detected.files.clone();
        let suite = Suite::new(detected.problem, options.seed, options.random_tests);
        let saved = load(&options.saved, detected.problem, progress)?;
        let of = saved.len() + suite.len();
        let searched = search::first_failure(
            judge,
            || saved.iter().cloned().chain(suite.tests()),
            |trial| trial.verdict != Verdict::Accepted,
            |done| progress(Progress::Testing { done, of }),
        )?;
        anyhow::Ok((suite, searched))
    };
    let mut detected = detect::detect(&judge, &clues)?;
    let (mut suite, mut searched) = search(&mut judge, &detected)?;

    // The probes may have been misled by a slow start, or by a runtime that has since proved unsound.
    let hangs =
        matches!(&searched, Searched::Failed(_, trial) if trial.verdict == Verdict::TimeLimit);
    let lost_reuse = !options.fresh && !judge.setup.reuse;
    if !detected.is_sure && ((detected.was_hurried && !hangs) || lost_reuse) {
        let earlier = std::mem::replace(&mut detected, detect::detect(&judge, &clues)?);
        if (earlier.problem.site.format, &earlier.files)
            != (detected.problem.site.format, &detected.files)
        {
            (suite, searched) = search(&mut judge, &detected)?;
        }
    }

    let Detected {
        problem,
        basis,
        mut files,
        mut notes,
        ..
    } = detected;
    let outcome = match searched {
        Searched::Passed { time, memory } => Outcome::Accepted {
            tests: options.saved.len() + suite.len(),
            time,
            memory,
        },
        Searched::Failed(index, first) => {
            progress(Progress::Explaining);
            let time_limit = solution.time_limit(&first.test);
            let shrink_time = match first.verdict {
                Verdict::TimeLimit => options.shrink_time.min((time_limit / 4).max(4 * PATIENCE)),
                _ => options.shrink_time,
            };
            let explained = failure::explain(&judge, &first, &suite, shrink_time)?;
            notes.extend(explained.has_debug_lines.then_some(Note::DebugLines));
            let (line, note) = locate::locate(&solution, build, &judge, &explained.trial)?;
            notes.extend(note);
            Outcome::Failed(Box::new(Failure {
                tests_run: index + 1,
                time_limit,
                megabytes: solution.megabytes(&first.test),
                trial: explained.trial,
                minimal: explained.minimal,
                deterministic: explained.deterministic,
                finding: explained.finding,
                mistake: explained.mistake,
                line,
            }))
        }
    };
    let assumed = Assumed {
        problem,
        basis,
        input_file: files.inputs.drain(..).next(),
        output_file: files.output,
    };
    Ok(Report {
        assumed: Some(assumed),
        outcome,
        notes,
    })
}

fn load(
    paths: &[PathBuf],
    problem: Problem,
    progress: &dyn Fn(Progress),
) -> anyhow::Result<Vec<Test>> {
    let load = |path: &PathBuf| {
        let saved = saved::load(path, problem).with_context(|| format!("in {path:?}"))?;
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
