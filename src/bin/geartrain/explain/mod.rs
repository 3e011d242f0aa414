//! From runs to findings: the format, the first failure, its stage, its mistake and its line.

pub mod catalogue;
mod detect;
mod failure;
mod file_names;
pub mod findings;
mod line;
mod locate;
mod mistake;
mod one_move;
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

use anyhow::{Context, ensure};

use crate::problem::suite::Suite;
use crate::problem::{Problem, Test, saved};
use crate::run::judge::{Judge, Verdict};
use crate::run::program::{Build, Obstacle, Program, Source};
use crate::run::solution::{Limits, Solution};
use crate::run::{Ending, Setup};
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

pub type OnProgress<'p> = &'p (dyn Fn(Progress) + Sync);

pub fn examine(
    entry: &Entry,
    options: &Options,
    progress: OnProgress<'_>,
) -> anyhow::Result<Report> {
    let scratch =
        tempfile::TempDir::with_prefix("geartrain-").context("cannot make a temporary folder")?;
    // As a program will spell it in its errors. On macOS it lies behind a link.
    let scratch = &match cfg!(windows) {
        true => std::path::absolute(scratch.path())?,
        false => scratch.path().canonicalize()?,
    };
    let path = match entry {
        Entry::Source(path) => path,
        Entry::Command(words) => {
            let program = Program::from_command(words.clone());
            let solution = Solution::new(program, scratch, options.limits);
            return judge(&solution, None, options, progress);
        }
    };

    progress(Progress::Compiling);
    let allowed = options.problems.iter().map(|it| it.site.megabytes);
    let megabytes = options.limits.megabytes.or(allowed.max());
    let build = Build {
        path,
        scratch,
        memory: megabytes.unwrap_or_default() << 20,
        sanitized: false,
    };
    match build.run()? {
        Ok(program) => {
            let solution = Solution::new(program, scratch, options.limits);
            judge(&solution, Some(build), options, progress)
        }
        Err(rejection) => Ok(Report {
            assumed: None,
            notes: Vec::from_iter((!rejection.is_utf8).then_some(Note::NotUtf8)),
            outcome: Outcome::Rejected(rejection),
        }),
    }
}

fn judge(
    solution: &Solution<'_>,
    build: Option<Build<'_>>,
    options: &Options,
    progress: OnProgress<'_>,
) -> anyhow::Result<Report> {
    let mut judge = Judge {
        runner: &|test: &Test, setup: &Setup| solution.run(test, setup),
        setup: Setup {
            patience: Some(PATIENCE),
            reuse: !options.fresh,
            ..Setup::default()
        },
        jobs: options.jobs,
    };
    let (detected, suite, searched) = detect_and_search(&mut judge, solution, options, progress)?;

    let mut notes = detected.notes;
    let outcome = match searched {
        Searched::Passed { time, memory } => Outcome::Accepted {
            tests: options.saved.len() + suite.len(),
            time,
            memory,
        },
        Searched::Failed(index, first) => {
            progress(Progress::Explaining);
            if index == 0 && first.verdict == Verdict::RuntimeError {
                ensure_tools_work(solution, build, &first.test)?;
            }
            let time_limit = solution.time_limit(&first.test);
            let shrink_time = match first.verdict {
                Verdict::TimeLimit => options.shrink_time.min((time_limit / 4).max(4 * PATIENCE)),
                _ => options.shrink_time,
            };
            let explanation = failure::explain(&judge, &first, &suite, shrink_time)?;
            notes.extend(explanation.has_debug_lines.then_some(Note::DebugLines));
            let (line, note) = locate::locate(solution, build, &judge, &explanation.trial)?;
            notes.extend(note);
            Outcome::Failed(Box::new(Failure {
                tests_run: index + 1,
                time_limit,
                megabytes: solution.megabytes(&first.test),
                explanation,
                line,
            }))
        }
    };
    let assumed = Some(Assumed {
        problem: detected.problem,
        basis: detected.basis,
        input_file: detected.files.inputs.into_iter().next(),
        output_file: detected.files.output,
    });
    Ok(Report {
        assumed,
        outcome,
        notes,
    })
}

/// A crash on the very first test may be no fault of the program's.
fn ensure_tools_work(
    solution: &Solution<'_>,
    build: Option<Build<'_>>,
    test: &Test,
) -> anyhow::Result<()> {
    let (language, source) = (solution.program.language, solution.program.source.as_ref());
    let Some((build, Source { tool, .. })) = build.zip(source) else {
        return Ok(());
    };
    let broken = || Obstacle::no_tool(language, Some(tool.clone()));
    let trivial = build.trivial(language, &language.recipes[0], tool)?;
    let trivial = trivial.ok_or_else(broken)?;
    let run =
        Solution::new(trivial, solution.scratch, solution.limits).run(test, &Setup::default())?;
    ensure!(!matches!(run.ending, Ending::Failed { .. }), broken());
    Ok(())
}

/// Finds what the program is for, and the first test of that suite which it fails.
fn detect_and_search(
    judge: &mut Judge<'_>,
    solution: &Solution<'_>,
    options: &Options,
    progress: OnProgress<'_>,
) -> anyhow::Result<(Detected, Suite, Searched)> {
    let source = solution.program.source.as_ref();
    let source = source.map(|source| String::from_utf8_lossy(&source.bytes));
    let clues = Clues {
        problems: &options.problems,
        given: options.given,
        input_file: options.input_file.clone(),
        source: source.as_deref(),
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
    let mut detected = detect::detect(judge, &clues)?;
    let (mut suite, mut searched) = search(judge, &detected)?;

    // The probes may have been misled by a slow start, or by a runtime that has since proved unsound.
    let hangs =
        matches!(&searched, Searched::Failed(_, trial) if trial.verdict == Verdict::TimeLimit);
    let lost_reuse = !options.fresh && !judge.setup.reuse;
    if !detected.is_sure && ((detected.was_hurried && !hangs) || lost_reuse) {
        let earlier = std::mem::replace(&mut detected, detect::detect(judge, &clues)?);
        if (earlier.problem.site.format, &earlier.files)
            != (detected.problem.site.format, &detected.files)
        {
            (suite, searched) = search(judge, &detected)?;
        }
    }
    Ok((detected, suite, searched))
}

fn load(
    paths: &[PathBuf],
    problem: Problem,
    progress: OnProgress<'_>,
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
