//! `geartrain check`: builds a solution, runs the suite, then shrinks and explains a failure.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use geartrain::format::Format;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::commands::flags;
use crate::explain::catalogue::Mistake;
use crate::explain::{diagnose, shrink};
use crate::problem::saved;
use crate::problem::suite::{self, Suite};
use crate::report::check::{Failure, Report};
use crate::report::terminal;
use crate::run::judge::{Judge, Trial, Verdict};
use crate::run::process;
pub use crate::run::program::is_source;
use crate::run::program::{Built, Program};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A source file in C, C++, Java, Python, JavaScript or Rust
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,

    /// A command to run as it is, with no shell
    #[arg(last = true)]
    command: Vec<OsString>,

    /// The judge that the solution is for
    #[arg(long, default_value_t = Format::Boj14891, value_parser = flags::format_parser())]
    format: Format,

    /// Also provide the input as a file of this name, in a temporary folder
    #[arg(long, value_name = "NAME", value_parser = parse_input_file)]
    input_file: Option<PathBuf>,

    /// How long one test may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    time_limit: Duration,

    /// How long to spend making a failure smaller
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    shrink_time: Duration,

    /// Picks the random tests
    #[arg(long, default_value_t = suite::DEFAULT_SEED)]
    seed: u64,

    /// How many random tests follow the designed ones
    #[arg(long, value_name = "N", default_value_t = suite::DEFAULT_RANDOM_TESTS, value_parser = flags::random_tests_parser())]
    cases: usize,

    /// How many tests run at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = flags::up_to(256))]
    jobs: Option<usize>,

    /// Run the NAME.in and NAME.out pairs in this folder first
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,

    /// Write a counterexample into this folder, as an .in and .out pair
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  geartrain check main.cpp
  geartrain check --format swea4013 Solution.java
  geartrain check -- python3 -O solve.py

This is no sandbox: the program runs as you, with no memory limit.
Exit code: 0 for AC, 1 for any other verdict, 2 if the check could not run.";

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    process::catch_interrupts()?;
    let report = examine(args);
    if process::was_interrupted() {
        return Ok(ExitCode::from(130));
    }
    let report = report?;

    let mut out = terminal::styled_stdout();
    let written = match args.json {
        true => writeln!(out, "{}", report.json()).map_err(Into::into),
        false => report.write_text(&mut out),
    };
    // A closed pipe must not turn a failure into the exit code of success.
    match written.and_then(|()| Ok(out.flush()?)) {
        Err(error) if !terminal::is_closed_pipe(&error) => return Err(error),
        _ => {}
    }
    if let (Some(folder), Report::Failed(failure)) = (&args.save, &report) {
        let path = saved::store(folder, &failure.trial.test)?;
        terminal::note(format_args!("saved the counterexample as {path:?}"));
    }
    Ok(ExitCode::from(u8::from(
        report.verdict() != Verdict::Accepted,
    )))
}

fn examine(args: &Args) -> anyhow::Result<Report> {
    let saved = args
        .tests
        .as_ref()
        .map(|folder| saved::load(folder, args.format));
    let saved = saved.transpose()?.unwrap_or_default();
    let suite = Suite::new(args.format, args.seed, args.cases);
    let total = saved.len() + suite.len();
    let scratch =
        tempfile::TempDir::with_prefix("geartrain-").context("cannot make a temporary folder")?;

    let bar = ProgressBar::new(total as u64).with_finish(ProgressFinish::AndClear);
    bar.set_style(
        ProgressStyle::with_template("{msg:10} [{bar:40}] {pos}/{len}")?.progress_chars("=> "),
    );
    bar.set_message("compiling");
    let program = match args
        .source
        .as_ref()
        .map(|path| Program::build(path, scratch.path()))
        .transpose()?
    {
        Some(Built::Runnable(program)) => program,
        Some(Built::Rejected(message)) => return Ok(Report::CompileError { message }),
        None => Program::from_command(args.command.clone()),
    };
    let judge = Judge {
        program: &program,
        scratch: scratch.path(),
        input_file: args.input_file.as_deref(),
        time_limit: args.time_limit,
        jobs: args
            .jobs
            .unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from)),
    };

    bar.set_message("testing");
    let tests = saved
        .into_iter()
        .chain(suite.tests())
        .inspect(|_| bar.inc(1));
    Ok(
        match judge.find(tests, |trial| trial.verdict != Verdict::Accepted)? {
            None => Report::Accepted { tests_run: total },
            Some((index, trial)) => {
                Report::Failed(explain(judge, index + 1, trial, args.shrink_time, &bar)?.into())
            }
        },
    )
}

fn explain(
    judge: Judge<'_>,
    tests_run: usize,
    first: Trial,
    budget: Duration,
    bar: &ProgressBar,
) -> anyhow::Result<Failure> {
    bar.set_message("shrinking");
    let suspects = diagnose::suspects(Mistake::all(), &first);
    // Each smaller time-out costs a whole time limit, so there is room for two.
    let budget = match first.verdict {
        Verdict::TimeLimit => budget.min(judge.time_limit.mul_f64(1.5)),
        _ => budget,
    };
    let (trial, minimal) = shrink::shrink(judge, first, Instant::now() + budget)?;

    bar.set_message("explaining");
    let deterministic = diagnose::is_deterministic(judge, &trial)?;
    let suspects = if deterministic {
        diagnose::suspects(suspects, &trial)
    } else {
        Vec::new()
    };
    let mistake = diagnose::mistake(judge, trial.test.format, suspects)?;
    let note = match mistake {
        Some(_) => None,
        None => diagnose::note(judge, &trial, deterministic)?,
    };
    Ok(Failure {
        tests_run,
        trial,
        minimal,
        deterministic,
        mistake,
        note,
    })
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected seconds from 0.001 to 86400, such as 0.5")
}

/// The file is made in a temporary folder, so its name must not lead out of that.
pub fn parse_input_file(text: &str) -> Result<PathBuf, &'static str> {
    let path = Path::new(text);
    let stays_inside = path
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    match stays_inside && path.file_name().is_some() {
        true => Ok(path.components().collect()),
        false => Err("expected a relative name with no `..`, such as input.txt"),
    }
}
