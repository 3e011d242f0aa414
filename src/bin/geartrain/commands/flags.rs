//! Flag values that several subcommands share.

use anyhow::anyhow;
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use geartrain::format::{self, Format};
use geartrain::{Gear, Mesh, Score};

use crate::report::words::Lang;

#[derive(clap::Args)]
pub struct Shape {
    /// How many gears there are [default: 4, except in boj15662]
    #[arg(long, value_name = "N", value_parser = up_to(format::MAX_GEARS))]
    pub gears: Option<usize>,

    /// How many teeth each gear has
    #[arg(long, value_name = "T", default_value_t = 8, value_parser = up_to(Gear::MAX_TEETH))]
    pub teeth: usize,

    /// The tooth that touches the next gear and the one that touches the previous, from 0
    #[arg(long, value_name = "RIGHT,LEFT", default_value_t, value_parser = parse_mesh)]
    mesh: Mesh,
}

impl Shape {
    pub fn mesh(&self) -> anyhow::Result<Mesh> {
        let example = Mesh::new(self.teeth / 4, self.teeth * 3 / 4);
        match self.mesh.check(self.teeth) {
            Ok(()) => Ok(self.mesh),
            Err(error) => Err(anyhow!("{error}; pass another, such as --mesh {example}")),
        }
    }
}

pub fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}

pub fn random_tests_parser() -> RangedU64ValueParser<usize> {
    (0..=1_000_000).into()
}

pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.iter().map(|format| format.name());
    PossibleValuesParser::new(names.chain(["codetree"]).map(PossibleValue::new)).map(|name| {
        let named = Format::ALL.iter().find(|format| format.name() == name);
        named.copied().unwrap_or(Format::Boj14891)
    })
}

pub fn score_parser() -> impl TypedValueParser<Value = Score> {
    PossibleValuesParser::new(["weighted", "count"]).map(|name| match name.as_str() {
        "count" => Score::Count,
        _ => Score::Weighted,
    })
}

fn parse_mesh(text: &str) -> Result<Mesh, &'static str> {
    let teeth = text.split_once(',').and_then(|(right, left)| {
        Some(Mesh::new(
            right.trim().parse().ok()?,
            left.trim().parse().ok()?,
        ))
    });
    teeth.ok_or("expected two tooth numbers with a comma between them, such as 2,6")
}

#[derive(clap::Args)]
pub struct Language {
    /// The language of the report [default: that of your locale]
    #[arg(long, value_enum)]
    lang: Option<LangName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LangName {
    En,
    Ko,
}

impl Language {
    pub fn chosen(&self) -> Lang {
        let is_korean = |locale: String| locale.split('-').next() == Some("ko");
        match self.lang {
            Some(LangName::Ko) => Lang::Korean,
            None if sys_locale::get_locale().is_some_and(is_korean) => Lang::Korean,
            Some(LangName::En) | None => Lang::English,
        }
    }
}
