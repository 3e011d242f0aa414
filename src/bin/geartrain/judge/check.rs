//! One check, from start to end.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};

use super::explain::detect::{self, Clues, Detected};
use super::explain::findings::{Assumed, Failure, Note, Outcome, Report};
use super::explain::{self, locate};
use super::run::program::{Build, Obstacle, Program, Source};
use super::run::runner::{Runner, Searched};
use super::run::solution::{Limits, Solution};
use super::run::trial::Verdict;
use crate::problem::suite::Suite;
use crate::problem::{Problem, Test, saved};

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

pub fn check(entry: &Entry, options: &Options, progress: OnProgress<'_>) -> anyhow::Result<Report> {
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
    let runner = Runner::new(solution, options.jobs, options.fresh);
    let (detected, suite, searched) = detect_and_search(&runner, solution, options, progress)?;
    let runner = runner.with_files(detected.files.clone());

    let mut notes = detected.notes;
    let outcome = match searched {
        Searched::Passed { time, memory } => Outcome::Accepted {
            tests: options.saved.len() + suite.len(),
            time,
            memory,
        },
        Searched::Failed {
            index,
            trial: first,
        } => {
            progress(Progress::Explaining);
            if index == 0 && first.verdict == Verdict::RuntimeError {
                ensure_tools_work(solution, build, &first.test)?;
            }
            let time_limit = solution.time_limit(&first.test);
            let shrink_time = match first.verdict {
                Verdict::TimeLimit => options.shrink_time.min(Runner::time_for_hangs(time_limit)),
                _ => options.shrink_time,
            };
            let explanation = explain::explain(&runner, &first, &suite, shrink_time)?;
            notes.extend(explanation.has_debug_lines.then_some(Note::DebugLines));
            let (line, note) =
                locate::locate(solution, build, &runner, &explanation.example.trial)?;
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
    let trivial = Solution::new(trivial, solution.scratch, solution.limits);
    let trial = Runner::new(&trivial, 1, true).run_as_judged(test.clone())?;
    ensure!(trial.verdict != Verdict::RuntimeError, broken());
    Ok(())
}

/// Finds what the program is for, and the first test of that suite which it fails.
fn detect_and_search(
    runner: &Runner<'_>,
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
    let search = |detected: &Detected| {
        let suite = Suite::new(detected.problem, options.seed, options.random_tests);
        let saved = load(&options.saved, detected.problem, progress)?;
        let of = saved.len() + suite.len();
        let searched = runner.with_files(detected.files.clone()).first_failure(
            || saved.iter().cloned().chain(suite.tests()),
            |trial| trial.verdict != Verdict::Accepted,
            |done| progress(Progress::Testing { done, of }),
        )?;
        anyhow::Ok((suite, searched))
    };
    let mut detected = detect::detect(runner, &clues)?;
    let (mut suite, mut searched) = search(&detected)?;

    if !detected.is_sure && runner.may_have_misled() {
        let earlier = std::mem::replace(&mut detected, detect::detect(runner, &clues)?);
        if (earlier.problem.site.format, &earlier.files)
            != (detected.problem.site.format, &detected.files)
        {
            (suite, searched) = search(&detected)?;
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
