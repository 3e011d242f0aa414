//! The flags of `geartrain check`, and the options that they make.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::ensure;

use crate::commands::flags;
use crate::commands::help::either;
use crate::judge::check::Options;
use crate::judge::run::access::Access;
use crate::judge::run::limits::{Limits, Stack};
use crate::judge::run::workspace::name_to_provide;
use crate::judge::run::{Obstacle, Resource, warden};
use crate::output::error::Worded;
use crate::output::lang::Lang;
use crate::problem::site::{SITES, Site};
use crate::problem::{Problem, saved, suite};

const FIX_TIME: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
#[command(after_help = either(EXAMPLES, KOREAN_EXAMPLES))]
pub struct Args {
    #[arg(help = either(
        "Source files in C, C++, Java, Python, JavaScript or Rust, or folders of them",
        "C, C++, Java, Python, JavaScript, Rust 소스 파일 또는 소스가 든 폴더",
    ))]
    #[arg(required_unless_present = "command", conflicts_with = "command", value_name = either("SOURCE", "소스"))]
    pub source: Vec<PathBuf>,

    #[arg(help = either(
        "A command to run as it is, with no shell",
        "셸을 거치지 않고 그대로 실행할 명령",
    ))]
    #[arg(last = true, value_name = either("COMMAND", "명령"))]
    pub command: Vec<OsString>,

    #[arg(help = either(
        "The judge that the solution is for [default: found by running it]",
        "어느 문제의 풀이인지 [기본값: 실행해서 알아냄]",
    ))]
    #[arg(long, value_parser = flags::site_parser(), value_name = either("FORMAT", "형식"))]
    format: Option<&'static Site>,

    #[command(flatten)]
    shape: flags::VariantFlags,

    #[arg(help = either(
        "Also provide the input as a file of this name [default: any that it is found to read]",
        "입력을 이 이름의 파일로도 줍니다 [기본값: 풀이가 읽는 파일]",
    ))]
    #[arg(long, value_name = either("NAME", "이름"), value_parser = parse_input_file)]
    input_file: Option<PathBuf>,

    #[arg(help = either(
        "How long one test may take [default: the judge's limit for the language]",
        "테스트 하나의 시간 제한 [기본값: 채점 서버의 언어별 제한]",
    ))]
    #[arg(long, value_name = either("SECONDS", "초"), value_parser = parse_seconds)]
    time_limit: Option<Duration>,

    #[arg(help = either(
        "How much memory one test may take [default: the judge's limit]",
        "테스트 하나의 메모리 제한 [기본값: 채점 서버의 제한]",
    ))]
    #[arg(long, value_name = "MB", value_parser = flags::within::<u64>(1..=16_384))]
    memory_limit: Option<u64>,

    #[arg(help = either(
        "How long to spend making a failure smaller",
        "반례를 줄이는 데 쓸 시간",
    ))]
    #[arg(long, value_name = either("SECONDS", "초"), default_value = "10", value_parser = parse_seconds)]
    shrink_time: Duration,

    #[arg(help = either(
        "How long to look for a small edit that fixes it; 0 for no search [default: 15; with --json or a class, 0]",
        "고칠 곳을 찾는 데 쓸 시간. 0이면 찾지 않습니다 [기본값: 15, --json이나 폴더 채점에서는 0]",
    ))]
    #[arg(long, value_name = either("SECONDS", "초"), value_parser = parse_seconds_or_zero)]
    fix_time: Option<Duration>,

    #[arg(help = either(
        "Picks the random tests",
        "무작위 테스트를 정하는 수",
    ))]
    #[arg(long, default_value_t = suite::DEFAULT_SEED, value_name = either("SEED", "시드"))]
    seed: u64,

    #[arg(help = either(
        "How many random tests follow the designed ones",
        "미리 설계한 테스트에 더할 무작위 테스트의 개수",
    ))]
    #[arg(long, value_name = either("N", "개수"), default_value_t = suite::DEFAULT_RANDOM_TESTS, value_parser = flags::random_tests_parser())]
    cases: usize,

    #[arg(help = either(
        "How many tests run at once [default: one a core]",
        "동시에 실행할 테스트의 개수 [기본값: 코어 수]",
    ))]
    #[arg(long, value_name = either("N", "개수"), value_parser = flags::up_to(256))]
    jobs: Option<usize>,

    #[arg(help = either(
        "Run this input first, or each NAME.in in this folder",
        "이 입력 파일이나 이 폴더의 .in 파일을 먼저 채점합니다",
    ))]
    #[arg(long, value_name = either("PATH", "경로"))]
    tests: Option<PathBuf>,

    #[arg(help = either(
        "Write the counterexample and any fixed source into this folder, and for a class each report",
        "반례와 고친 소스를 이 폴더에 저장합니다. 폴더 채점에서는 보고서도 저장합니다",
    ))]
    #[arg(long, value_name = either("DIR", "폴더"))]
    pub save: Option<PathBuf>,

    #[arg(help = either(
        "Start a process for every test, and reuse no Python, Java or JavaScript runtime",
        "테스트마다 프로세스를 새로 시작하고, 실행 환경을 재사용하지 않습니다",
    ))]
    #[arg(long)]
    fresh: bool,

    #[arg(help = either(
        "Run every program with your own rights: your files, your variables and the network",
        "격리하지 않고 내 권한으로 실행합니다. 내 파일과 환경 변수, 네트워크를 쓸 수 있게 됩니다",
    ))]
    #[arg(long)]
    pub unconfined: bool,

    #[arg(help = either(
        "Print each report as one line of JSON",
        "채점 결과마다 JSON 한 줄로 출력합니다",
    ))]
    #[arg(long)]
    pub json: bool,

    #[arg(help = either(
        "Also write a row for each solution to this file, for a spreadsheet",
        "풀이마다 한 행인 엑셀용 표를 이 파일에 저장합니다",
    ))]
    #[arg(long, value_name = either("FILE", "파일"), conflicts_with = "command")]
    pub csv: Option<PathBuf>,

    #[command(flatten)]
    lang: flags::LangFlag,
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
const KOREAN_EXAMPLES: &str = "\
예:
  geartrain check main.cpp
  geartrain check class/ --csv marks.csv
  geartrain check --gears 6 --teeth 12 --mesh 3,9 main.py
  geartrain check -- python3 -O solve.py

Linux에서는 소스를 격리해서 실행합니다. -- 뒤에 적은 명령은 내 권한으로 실행합니다.
종료 코드: 모두 맞으면 0, 아니면 1, 채점하지 못하면 2
자세한 안내: docs/ko.md";

impl Args {
    pub fn is_class(&self) -> bool {
        self.source.len() > 1 || self.source.iter().any(|path| path.is_dir())
    }

    pub fn options(&self) -> anyhow::Result<Options> {
        let variant = self.shape.variant()?;
        let chosen = Problem::new(self.format.unwrap_or(&SITES[0]), variant)?;
        let wants_confinement = !self.unconfined && !self.source.is_empty();
        let mut cannot_confine = None;
        if wants_confinement {
            cannot_confine =
                warden::why_not_confine().or(Err(Obstacle::Lacks(Resource::Processes)))?;
        }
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
            Lang::of_the_user().holds_no_tests(folder)
        );
        Ok(inputs)
    }
}

fn parse_seconds(text: &str) -> Result<Duration, Worded> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| Worded::new(Lang::expected_seconds))
}

fn parse_seconds_or_zero(text: &str) -> Result<Duration, Worded> {
    match text.parse() {
        Ok(0.0) => Ok(Duration::ZERO),
        _ => parse_seconds(text),
    }
}

/// The file is made in a temporary folder, so its name must not lead out of that.
fn parse_input_file(text: &str) -> Result<PathBuf, Worded> {
    let path = Path::new(text);
    let goes_up = path.components().any(|part| part == Component::ParentDir);
    let name = if goes_up { None } else { name_to_provide(path) };
    name.ok_or_else(|| Worded::new(Lang::expected_relative_name))
}
