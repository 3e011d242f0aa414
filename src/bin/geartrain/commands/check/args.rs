//! The flags of `geartrain check`, and the options that they make.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::ensure;

use crate::commands::flags;
use crate::judge::check::Options;
use crate::judge::run::access::Access;
use crate::judge::run::executable::{Limits, Stack};
use crate::judge::run::warden;
use crate::judge::run::workspace::name_to_provide;
use crate::problem::site::{SITES, Site};
use crate::problem::{Problem, saved, suite};

const FIX_TIME: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Source files in C, C++, Java, Python, JavaScript or Rust, or folders of them
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub source: Vec<PathBuf>,

    /// A command to run as it is, with no shell
    #[arg(last = true)]
    pub command: Vec<OsString>,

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

    /// How long to look for a small edit that fixes it; 0 for no search [default: 15; with --json or a class, 0]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds_or_zero)]
    fix_time: Option<Duration>,

    /// Picks the random tests
    #[arg(long, default_value_t = suite::DEFAULT_SEED)]
    seed: u64,

    /// How many random tests follow the designed ones
    #[arg(long, value_name = "N", default_value_t = suite::DEFAULT_RANDOM_TESTS, value_parser = flags::random_tests_parser())]
    cases: usize,

    /// How many tests run at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = flags::up_to(256))]
    jobs: Option<usize>,

    /// Run this input first, or each NAME.in in this folder
    #[arg(long, value_name = "PATH")]
    tests: Option<PathBuf>,

    /// Write the counterexample and any fixed source into this folder, and for a class each report
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,

    /// Start a process for every test, and reuse no Python, Java or JavaScript runtime
    #[arg(long)]
    fresh: bool,

    /// Run every program with your own rights: your files, your variables and the network
    #[arg(long)]
    pub unconfined: bool,

    /// Print each report as one line of JSON
    #[arg(long)]
    pub json: bool,

    /// Also write a row for each solution to this file, for a spreadsheet
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    pub csv: Option<PathBuf>,

    #[command(flatten)]
    pub lang: flags::LangFlag,
}

const EXAMPLES: &str = "\
Examples:
  geartrain check main.cpp
  geartrain check class/ --csv marks.csv
  geartrain check --gears 6 --teeth 12 --mesh 3,9 main.py
  geartrain check -- python3 -O solve.py

On Linux, a source is confined to its own files. A command after -- runs with your own rights.
Exit code: 0 if all are AC, 1 if not, 2 if the check could not run.
한국어 안내: docs/ko.md";

impl Args {
    pub fn is_class(&self) -> bool {
        self.source.len() > 1 || self.source.iter().any(|path| path.is_dir())
    }

    pub fn options(&self) -> anyhow::Result<Options> {
        let variant = self.shape.variant()?;
        let chosen = Problem::new(self.format.unwrap_or(&SITES[0]), variant)?;
        let wants_confinement = !self.unconfined && !self.source.is_empty();
        let cannot_confine = wants_confinement.then(warden::why_not_confine).flatten();
        let mut access = Access::of_the_user().without_tools_from(|_| false);
        if wants_confinement && cannot_confine.is_none() {
            access = access.confined(self.private_paths());
        }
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
                stack: Stack::AsOnTheJudge,
            },
            shrink_time: self.shrink_time,
            fix_time: self.fix_time.unwrap_or(if self.json || self.is_class() {
                Duration::ZERO
            } else {
                FIX_TIME
            }),
            seed: self.seed,
            random_tests: self.cases,
            jobs: self
                .jobs
                .unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from)),
            saved: self.saved_tests()?,
            fresh: self.fresh,
            cannot_confine,
            access,
        })
    }

    /// The user's own files and folders, which no confined program may read.
    fn private_paths(&self) -> impl Iterator<Item = PathBuf> {
        let beside = |file: &PathBuf| match file.is_dir() {
            true => file.clone(),
            false => file.with_file_name("."),
        };
        let others = [&self.tests, &self.save, &self.csv].into_iter().flatten();
        self.source.iter().map(beside).chain(others.cloned())
    }

    fn saved_tests(&self) -> anyhow::Result<Vec<PathBuf>> {
        // A folder that is also saved in has nothing to run the first time.
        let is_own = |folder: &PathBuf| self.save.as_ref() == Some(folder);
        let Some(folder) = self.tests.as_ref().filter(|it| it.exists() || !is_own(it)) else {
            return Ok(Vec::new());
        };
        let inputs = saved::list(folder)?;
        ensure!(
            !inputs.is_empty() || is_own(folder),
            "{folder:?} holds no NAME.in file"
        );
        Ok(inputs)
    }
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

fn parse_seconds_or_zero(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(0.0) => Ok(Duration::ZERO),
        _ => parse_seconds(text),
    }
}

/// The file is made in a temporary folder, so its name must not lead out of that.
fn parse_input_file(text: &str) -> Result<PathBuf, &'static str> {
    let goes_up = |path: &Path| path.components().any(|part| part == Component::ParentDir);
    let name = name_to_provide(Path::new(text)).filter(|_| !goes_up(Path::new(text)));
    name.ok_or("expected a relative name with no `..`, such as input.txt")
}
