//! Flag values that several subcommands share.

use anyhow::anyhow;
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use geartrain::format;
use geartrain::{Gear, Mesh, Score};

use crate::output::lang::Lang;
use crate::problem::Variant;
use crate::problem::site::{SITES, Site};

#[derive(clap::Args)]
pub struct VariantFlags {
    /// How many gears there are [default: 4, except in boj15662]
    #[arg(long, value_name = "N", value_parser = up_to(format::MAX_GEARS))]
    gears: Option<usize>,

    /// How many teeth each gear has
    #[arg(long, value_name = "T", default_value_t = Variant::TEETH, value_parser = up_to(Gear::MAX_TEETH))]
    teeth: usize,

    /// The tooth that touches the next gear and the one that touches the previous, from 0
    #[arg(long, value_name = "RIGHT,LEFT", default_value_t)]
    mesh: Mesh,

    /// How to score the gears [default: the format's own]
    #[arg(long, value_enum)]
    score: Option<ScoreName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ScoreName {
    Weighted,
    Count,
}

impl VariantFlags {
    pub fn variant(&self) -> anyhow::Result<Variant> {
        let Self {
            gears, teeth, mesh, ..
        } = *self;
        let example = Mesh::new(teeth / 4, teeth * 3 / 4);
        mesh.check(teeth)
            .map_err(|error| anyhow!("{error}; pass another, such as --mesh {example}"))?;
        let score = self.score.map(|name| match name {
            ScoreName::Weighted => Score::Weighted,
            ScoreName::Count => Score::Count,
        });
        Ok(Variant {
            gears,
            teeth,
            mesh,
            score,
        })
    }
}

pub fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}

pub fn random_tests_parser() -> RangedU64ValueParser<usize> {
    (0..=1_000_000).into()
}

pub fn site_parser() -> impl TypedValueParser<Value = &'static Site> {
    let names = |site: &'static Site| {
        [site.format.name()]
            .into_iter()
            .chain(site.aliases.iter().copied())
    };
    PossibleValuesParser::new(SITES.iter().flat_map(names).map(PossibleValue::new)).map(
        move |name| {
            let named = SITES
                .iter()
                .find(|site| names(site).any(|known| known == name));
            named.expect("clap allows no other name")
        },
    )
}

#[derive(clap::Args)]
pub struct LangFlag {
    /// The language of the output [default: that of your locale]
    #[arg(long, value_enum)]
    lang: Option<LangName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LangName {
    En,
    Ko,
}

impl LangFlag {
    pub fn chosen(&self) -> Lang {
        // Only on Linux does the system's own answer heed this variable.
        let locale = std::env::var("LANGUAGE")
            .ok()
            .filter(|name| !name.is_empty());
        let is_korean = |locale: String| locale.split(['-', '_', ':']).next() == Some("ko");
        match self.lang {
            Some(LangName::Ko) => Lang::Korean,
            None if locale
                .or_else(sys_locale::get_locale)
                .is_some_and(is_korean) =>
            {
                Lang::Korean
            }
            Some(LangName::En) | None => Lang::English,
        }
    }
}
