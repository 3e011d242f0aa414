//! `geartrain check`: judges one solution or many, and prints what was found.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use anyhow::bail;

use super::flags;
use crate::judge::check::{self, Entry, Options, Progress};
use crate::judge::class::{self, Row};
use crate::judge::report;
use crate::judge::report::class::Table;
use crate::judge::report::screen::Screen;
use crate::judge::run::solution::Limits;
use crate::judge::run::trial::Verdict;
use crate::judge::run::warden;
use crate::judge::run::workspace::name_to_provide;
use crate::output::{file, terminal};
use crate::problem::site::{SITES, Site};
use crate::problem::{Problem, saved, suite};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Source files in C, C++, Java, Python, JavaScript or Rust, or folders of them
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Vec<PathBuf>,

    /// A command to run as it is, with no shell
    #[arg(last = true)]
    command: Vec<OsString>,

    /// The judge that the solution is for [default: found by running it]
    #[arg(long, value_parser = flags::site_parser())]
    format: Option<&'static Site>,

    #[command(flatten)]
    shape: flags::VariantFlags,

    /// Also provide the input as a file of this name [default: any that it is found to read]
    #[arg(long, value_name = "NAME", value_parser = parse_input_file)]
    input_file: Option<PathBuf>,

    /// How long one test may take [default: the judge's limit for the language]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,

    /// How much memory one test may take [default: the judge's limit]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=16_384))]
    memory_limit: Option<u64>,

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

    /// Start a process for every test, and reuse no Python, Java or JavaScript runtime
    #[arg(long)]
    fresh: bool,

    /// Print each report as one line of JSON
    #[arg(long)]
    json: bool,

    /// Also write a row for each solution to this file, for a spreadsheet
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    csv: Option<PathBuf>,

    #[command(flatten)]
    lang: flags::LangFlag,
}

const EXAMPLES: &str = "\
Examples:
  geartrain check main.cpp
  geartrain check class/ --csv marks.csv
  geartrain check --gears 6 --teeth 12 --mesh 3,9 main.py
  geartrain check -- python3 -O solve.py

This is no sandbox: the program runs as you, with your files and network.
Exit code: 0 if all are AC, 1 if not, 2 if the check could not run.
한국어 안내: docs/ko.md";

impl Args {
    fn options(&self) -> anyhow::Result<Options> {
        let variant = self.shape.variant()?;
        let chosen = Problem::new(self.format.unwrap_or(&SITES[0]), variant)?;
        Ok(Options {
            problems: SITES
                .iter()
                .filter_map(|site| Problem::new(site, variant).ok())
                .collect(),
            given: self.format.map(|_| chosen),
            input_file: self.input_file.clone(),
            limits: Limits {
                time: self.time_limit,
                megabytes: self.memory_limit,
                stack_megabytes: None,
            },
            shrink_time: self.shrink_time,
            seed: self.seed,
            random_tests: self.cases,
            jobs: self
                .jobs
                .unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from)),
            saved: self
                .tests
                .as_deref()
                .map(saved::list)
                .transpose()?
                .unwrap_or_default(),
            fresh: self.fresh,
        })
    }
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    if let Some(path) = args
        .csv
        .as_ref()
        .filter(|path| file::is_of_another_kind(path, "csv"))
    {
        bail!("{path:?} exists and is not a .csv file; --csv names the table to write");
    }
    let (options, lang) = (args.options()?, args.lang.chosen());
    let is_class = args.source.len() > 1 || args.source.iter().any(|path| path.is_dir());
    warden::catch_interrupts()?;

    let screen = Screen::new(lang)?;
    let rows = match is_class {
        true => many(args, &options, &screen)?,
        false => vec![one(args, &options, &screen)],
    };
    let printed = screen.finish();
    if warden::was_interrupted() {
        return Ok(ExitCode::from(130));
    } else if let (false, Err(error)) = (is_class, &rows[0].report) {
        bail!(report::obstacle(error, lang));
    }

    if let Some(path) = &args.csv {
        file::replace(path, &report::class::csv(&rows, lang)?)?;
    }
    for row in &rows {
        if let (Some(save), Ok(Some(explanation))) =
            (&args.save, row.report.as_ref().map(|it| it.explanation()))
        {
            let folder = if is_class {
                class::own_folder(save, &row.file)
            } else {
                save.clone()
            };
            terminal::note(lang.saved_as(&saved::store(&folder, &explanation.example.trial.test)?));
        }
    }
    printed?;
    let all_pass = rows
        .iter()
        .all(|row| row.verdict() == Some(Verdict::Accepted));
    Ok(ExitCode::from(u8::from(!all_pass)))
}

fn one(args: &Args, options: &Options, screen: &Screen) -> Row {
    let file = args.source.first().cloned();
    let entry = file
        .clone()
        .map_or_else(|| Entry::Command(args.command.clone()), Entry::Source);
    let report = check::check(&entry, options, &|progress| screen.show(progress));
    if let Some(report) = report.as_ref().ok().filter(|_| !warden::was_interrupted()) {
        let lang = screen.lang;
        screen.print(|out| match args.json {
            true => writeln!(out, "{}", report::json::of(report)),
            false => report::text::write(&mut { out }, report, lang),
        });
    }
    Row {
        file: file.unwrap_or_default(),
        report,
    }
}

fn many(args: &Args, options: &Options, screen: &Screen) -> anyhow::Result<Vec<Row>> {
    let files = class::sources(&args.source)?;
    let table = Table::new(&files, screen.lang);
    if !args.json {
        screen.print(|out| writeln!(out, "{}", table.header()));
    }
    screen.show(Progress::Testing {
        done: 0,
        of: files.len(),
    });
    let warnings = |progress: Progress| {
        if let Progress::Warning(_) = progress {
            screen.show(progress);
        }
    };
    let rows = class::check_all(&files, options, &warnings, |row| {
        let line = if args.json {
            row.json().to_string()
        } else {
            table.row(row)
        };
        screen.print(|out| writeln!(out, "{line}"));
        screen.count_one();
    });
    if !args.json && !warden::was_interrupted() {
        screen.print(|out| writeln!(out, "\n{}", table.total(&rows)));
    }
    Ok(rows)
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
fn parse_input_file(text: &str) -> Result<PathBuf, &'static str> {
    let goes_up = |path: &Path| path.components().any(|part| part == Component::ParentDir);
    let name = name_to_provide(Path::new(text)).filter(|_| !goes_up(Path::new(text)));
    name.ok_or("expected a relative name with no `..`, such as input.txt")
}
