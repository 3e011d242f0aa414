//! `geartrain gen`: prints an input, or writes a suite of them with their answers.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::ValueEnum;
use clap::builder::PossibleValue;
use geartrain::format;

use crate::commands::flags;
use crate::commands::help::either;
use crate::output::interrupt::{catch_interrupts, was_interrupted};
use crate::output::lang::Lang;
use crate::output::terminal;
use crate::problem::kind::Kind;
use crate::problem::random::Random;
use crate::problem::site::Site;
use crate::problem::suite::{self, Suite};
use crate::problem::{Problem, Test, Variant, saved};

#[derive(clap::Args)]
#[command(after_help = either(EXAMPLES, KOREAN_EXAMPLES))]
pub struct Args {
    #[arg(help = either(
        "The layout to write",
        "만들 입력의 형식",
    ))]
    #[arg(long, default_value = "boj14891", value_parser = flags::site_parser(), value_name = either("FORMAT", "형식"))]
    format: &'static Site,

    #[command(flatten)]
    shape: flags::VariantFlags,

    #[arg(help = either(
        "How many moves each case has [default: the judge's limit]",
        "케이스 하나의 회전 횟수 [기본값: 문제의 최댓값]",
    ))]
    #[arg(long, value_name = either("K", "횟수"))]
    count: Option<usize>,

    #[arg(help = either(
        "What the gears and moves are like",
        "톱니바퀴와 회전의 종류",
    ))]
    #[arg(long, value_enum, default_value_t = Kind::Uniform, value_name = either("KIND", "종류"))]
    kind: Kind,

    #[arg(help = either(
        "The same seed gives the same bytes [default: a new one; with --out, that of `check`]",
        "시드가 같으면 같은 입력이 나옵니다 [기본값: 매번 새로, --out을 쓰면 `check`의 시드]",
    ))]
    #[arg(long, value_name = either("SEED", "시드"))]
    seed: Option<u64>,

    #[arg(help = either(
        "Write the suite that `check` runs into a folder, as NAME.in and NAME.out",
        "`check`가 쓰는 테스트를 .in과 .out 파일로 이 폴더에 저장합니다",
    ))]
    #[arg(long, value_name = either("DIR", "폴더"), conflicts_with_all = ["count", "kind"])]
    out: Option<PathBuf>,

    #[arg(help = either(
        "How many random tests the suite has after its designed ones [default: 150]",
        "미리 설계한 테스트에 더할 무작위 테스트의 개수 [기본값: 150]",
    ))]
    #[arg(long, value_name = either("N", "개수"), value_parser = flags::random_tests_parser())]
    cases: Option<usize>,

    #[command(flatten)]
    lang: flags::LangFlag,
}

impl ValueEnum for Kind {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self::Uniform,
            Self::Engaged,
            Self::Runs,
            Self::OneWay,
            Self::BackAndForth,
            Self::Degenerate,
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Uniform => (
                "uniform",
                either("Random teeth and moves", "톱니와 회전이 모두 무작위"),
            ),
            Self::Engaged => (
                "engaged",
                either(
                    "Every move turns every gear",
                    "회전할 때마다 모든 톱니바퀴가 돎",
                ),
            ),
            Self::Runs => (
                "runs",
                either(
                    "Long engaged runs with a few breaks between them",
                    "길게 맞물린 구간 몇 개",
                ),
            ),
            Self::OneWay => (
                "one-way",
                either("Long runs of one move", "같은 회전을 길게 반복"),
            ),
            Self::BackAndForth => (
                "back-and-forth",
                either(
                    "Moves that repeat or reverse the one before",
                    "앞의 회전을 반복하거나 되돌림",
                ),
            ),
            Self::Degenerate => (
                "degenerate",
                either(
                    "Gears that are all north, all south, or have a single south",
                    "모두 N극이거나, 모두 S극이거나, S극이 하나뿐인 톱니바퀴",
                ),
            ),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

const EXAMPLES: &str = "\
Examples:
  geartrain gen --seed 7 --count 3                 A short puzzle, the same every time
  geartrain gen --format boj15662 --kind engaged   1,000 gears that all turn together
  geartrain gen --out test                         A suite for your own judge";
const KOREAN_EXAMPLES: &str = "\
예:
  geartrain gen --seed 7 --count 3                 항상 똑같은 짧은 입력
  geartrain gen --format boj15662 --kind engaged   톱니바퀴 1,000개가 모두 함께 도는 입력
  geartrain gen --out test                         다른 채점기에 쓸 테스트";

pub fn run(args: &Args) -> anyhow::Result<()> {
    match (&args.out, args.cases) {
        (Some(folder), cases) => {
            let seed = args.seed.unwrap_or(suite::DEFAULT_SEED);
            let cases = cases.unwrap_or(suite::DEFAULT_RANDOM_TESTS);
            let problem = Problem::new(args.format, args.shape.variant()?)?;
            write_suite(
                &Suite::new(problem, seed, cases),
                folder,
                Lang::of_the_user(),
            )?;
            if !problem.is_judges_own() {
                terminal::note(Lang::of_the_user().shape(&problem));
            }
            Ok(())
        }
        (None, Some(_)) => {
            bail!(Lang::of_the_user().cases_needs_out())
        }
        (None, None) => print_input(args),
    }
}

fn print_input(args: &Args) -> anyhow::Result<()> {
    let site = args.format;
    let Variant {
        gears, teeth, mesh, ..
    } = args.shape.variant()?;
    let gears = gears.unwrap_or(site.gears);
    let fewest = args.kind.fewest_gears();
    if gears < fewest {
        bail!(Lang::of_the_user().kind_needs_gears(fewest));
    }
    let seed = args.seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(()) >> 32;
        terminal::note(Lang::of_the_user().to_repeat(seed));
        seed
    });

    let mut random = Random::new(seed, 0);
    let cases = (0..site.cases).map(|_| {
        let moves = args.count.unwrap_or(site.moves);
        (
            args.kind.gears(gears, teeth, mesh, random.split()),
            args.kind.moves(moves, gears, random.split()),
        )
    });
    let mut out = BufWriter::new(io::stdout().lock());
    format::write(&mut out, site.format, cases)?;
    Ok(out.flush()?)
}

fn write_suite(suite: &Suite, folder: &Path, lang: Lang) -> anyhow::Result<()> {
    if let Some(path) = suite.names().find_map(|name| saved::taken(folder, &name)) {
        bail!(lang.suite_exists(&path));
    }
    catch_interrupts()?;
    let unless_interrupted = |named: (String, Test)| match was_interrupted() {
        true => Err(io::ErrorKind::Interrupted.into()),
        false => Ok(named),
    };
    saved::store_all(
        folder,
        suite.names().zip(suite.tests()).map(unless_interrupted),
    )?;
    terminal::note(lang.wrote_tests(suite.len(), folder));
    Ok(())
}
