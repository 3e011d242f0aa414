//! Flag values that several subcommands share.

use std::ffi::OsString;
use std::ops::RangeInclusive;

use anyhow::anyhow;
use clap::builder::{
    PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser, ValueParser,
};
use geartrain::format;
use geartrain::{Gear, Mesh, Score};

use crate::commands::help::either;
use crate::output::error::Worded;
use crate::output::lang::Lang;
use crate::problem::Variant;
use crate::problem::site::{SITES, Site};

#[derive(clap::Args)]
pub struct VariantFlags {
    #[arg(help = either(
        "How many gears there are [default: 4; in boj15662, as many as the input says]",
        "톱니바퀴의 개수 [기본값: 4. boj15662는 입력에 적힌 개수]",
    ))]
    #[arg(long, value_name = either("N", "개수"), value_parser = up_to(format::MAX_GEARS))]
    gears: Option<usize>,

    #[arg(help = either(
        "How many teeth each gear has",
        "톱니바퀴 하나에 있는 톱니의 개수",
    ))]
    #[arg(long, value_name = either("T", "개수"), default_value_t = Variant::TEETH, value_parser = up_to(Gear::MAX_TEETH))]
    teeth: usize,

    #[arg(help = either(
        "The tooth that touches the next gear and the one that touches the previous, from 0",
        "오른쪽과 왼쪽 톱니바퀴에 맞닿는 톱니의 번호. 0부터 셉니다",
    ))]
    #[arg(long, value_name = either("RIGHT,LEFT", "오른쪽,왼쪽"), default_value_t, value_parser = parse_mesh)]
    mesh: Mesh,

    #[arg(help = either(
        "How to score the gears [default: the format's own]",
        "점수 계산 방법 [기본값: 그 문제의 방법]",
    ))]
    #[arg(long, value_enum, value_name = either("SCORE", "방법"))]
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
            .map_err(|error| anyhow!(Lang::of_the_user().pass_another_mesh(&error, example)))?;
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

fn parse_mesh(text: &str) -> Result<Mesh, Worded> {
    text.parse()
        .map_err(|error| Worded::new(|lang| lang.expected_mesh(&error)))
}

pub fn up_to(most: usize) -> ValueParser {
    within::<usize>(1..=most as u64)
}

pub fn random_tests_parser() -> ValueParser {
    within::<usize>(0..=1_000_000)
}

/// clap words its own error for a number out of range, and does not tell the range. So in Korean the
/// check is ours.
pub fn within<T>(range: RangeInclusive<u64>) -> ValueParser
where
    T: TryFrom<u64, Error: std::error::Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    if Lang::of_the_user() == Lang::English {
        return RangedU64ValueParser::<T>::from(range).into();
    }
    ValueParser::new(move |text: &str| {
        let number = text.parse().ok().filter(|it| range.contains(it));
        let number = number.and_then(|it| T::try_from(it).ok());
        number.ok_or_else(|| Worded::new(|lang| lang.expected_number(*range.start(), *range.end())))
    })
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

// This only declares the flag. `asked_for` reads it, before clap can.
#[derive(clap::Args)]
pub struct LangFlag {
    #[arg(help = either(
        "The language of the output [default: that of your locale]",
        "출력 언어 [기본값: 컴퓨터의 언어]",
    ))]
    #[arg(long, value_enum, value_name = either("LANG", "언어"))]
    lang: Option<LangName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LangName {
    En,
    Ko,
}

/// The language that `--lang` names among these words. What follows a `--` is a command's own.
pub fn asked_for(words: &[OsString]) -> Option<Lang> {
    let mut own = words
        .iter()
        .take_while(|word| *word != "--")
        .map(|word| word.to_string_lossy());
    let name = match own.find(|word| word == "--lang" || word.starts_with("--lang="))? {
        flag if flag == "--lang" => own.next()?.into_owned(),
        joined => joined["--lang=".len()..].into(),
    };
    match <LangName as clap::ValueEnum>::from_str(&name, false).ok()? {
        LangName::En => Some(Lang::English),
        LangName::Ko => Some(Lang::Korean),
    }
}
