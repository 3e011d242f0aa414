//! `geartrain gen`: prints an input, or writes a suite of them with their answers.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::ValueEnum;
use clap::builder::PossibleValue;
use geartrain::format;

use crate::commands::flags;
use crate::output::lang::Lang;
use crate::output::terminal;
use crate::problem::kind::Kind;
use crate::problem::random::Random;
use crate::problem::site::Site;
use crate::problem::suite::{self, Suite};
use crate::problem::{Problem, Variant, saved};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The layout to write
    #[arg(long, default_value = "boj14891", value_parser = flags::site_parser())]
    format: &'static Site,

    #[command(flatten)]
    shape: flags::VariantFlags,

    /// How many moves each case has [default: the judge's limit]
    #[arg(long, value_name = "K")]
    count: Option<usize>,

    /// What the gears and moves are like
    #[arg(long, value_enum, default_value_t = Kind::Uniform)]
    kind: Kind,

    /// The same seed gives the same bytes [default: a new one; with --out, that of `check`]
    #[arg(long)]
    seed: Option<u64>,

    /// Write the suite that `check` runs into a folder, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR", conflicts_with_all = ["count", "kind"])]
    out: Option<PathBuf>,

    /// How many random tests the suite has after its designed ones [default: 150]
    #[arg(long, value_name = "N", value_parser = flags::random_tests_parser())]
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
            Self::Uniform => ("uniform", "Random teeth and moves"),
            Self::Engaged => ("engaged", "Every move turns every gear"),
            Self::Runs => ("runs", "Long engaged runs with a few breaks between them"),
            Self::OneWay => ("one-way", "Long runs of one move"),
            Self::BackAndForth => (
                "back-and-forth",
                "Moves that repeat or reverse the one before",
            ),
            Self::Degenerate => (
                "degenerate",
                "Gears that are all north, all south, or have a single south",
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

pub fn run(args: &Args) -> anyhow::Result<()> {
    match (&args.out, args.cases) {
        (Some(folder), cases) => {
            let seed = args.seed.unwrap_or(suite::DEFAULT_SEED);
            let cases = cases.unwrap_or(suite::DEFAULT_RANDOM_TESTS);
            let problem = Problem::new(args.format, args.shape.variant()?)?;
            write_suite(
                &Suite::new(problem, seed, cases),
                folder,
                args.lang.chosen(),
            )?;
            if !problem.is_judges_own() {
                terminal::note(args.lang.chosen().shape(&problem));
            }
            Ok(())
        }
        (None, Some(_)) => {
            bail!("--cases sizes a suite, so it needs --out; --count sets the moves")
        }
        (None, None) => print_input(args),
    }
}

fn print_input(args: &Args) -> anyhow::Result<()> {
    let (
        site,
        Variant {
            gears, teeth, mesh, ..
        },
    ) = (args.format, args.shape.variant()?);
    let gears = gears.unwrap_or(site.gears);
    let fewest = args.kind.fewest_gears();
    if gears < fewest {
        bail!("this --kind cannot exist with fewer than {fewest} gears; pass a larger --gears");
    }
    let seed = args.seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(()) >> 32;
        terminal::note(args.lang.chosen().to_repeat(seed));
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
        bail!("{path:?} exists, so nothing was written; pass another folder to --out");
    }
    saved::store_all(folder, suite.names().zip(suite.tests()))?;
    terminal::note(lang.wrote_tests(suite.len(), folder));
    Ok(())
}
