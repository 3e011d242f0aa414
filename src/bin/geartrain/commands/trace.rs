//! `geartrain trace`: plays an input and hands each move to a [`View`].

use std::io::{self, BufWriter};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use geartrain::DynTrain;

use crate::commands::input::{self, Input};
use crate::output::file;
use crate::output::terminal;
use crate::problem::site::Site;
use crate::trace::{Moment, View, json, svg, text::Text};

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: input::Args,

    /// Show only these moves, inclusive and from 1: A..B, A.., ..B or A
    #[arg(long, value_name = "A..B", value_parser = parse_moves)]
    moves: Option<RangeInclusive<u64>>,

    /// Show only this case of a swea4013 input, from 1
    #[arg(long, value_name = "C", value_parser = clap::value_parser!(u64).range(1..))]
    case: Option<u64>,

    /// Print JSON Lines: the start, and the state after each move
    #[arg(long)]
    json: bool,

    /// Write a picture of at most 100 moves to a file, in place of the text
    #[arg(long, value_name = "FILE", conflicts_with = "json")]
    svg: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  geartrain trace input.txt                        Draw every move
  geartrain trace input.txt --moves 3..5 --svg a.svg
  geartrain trace input.txt --json                 States to compare with your own";

pub fn run(args: &Args) -> anyhow::Result<()> {
    if let Some(path) = &args.svg {
        file::ensure_replaceable(path, "svg")?;
        ensure!(
            !file::holds_other_work(path, svg::is_ours),
            "{path:?} holds something that geartrain did not draw; move it away, or pass another name to --svg"
        );
    }
    let mut input = args.input.open()?;
    let (score, lang) = (input.score, input.lang);
    if let Some(path) = &args.svg {
        let mut picture = svg::Svg::new(score, lang);
        show(&mut input, args, &mut picture)?;
        file::replace(path, picture.page().as_bytes())?;
    } else if args.json {
        let out = BufWriter::new(io::stdout().lock());
        show(&mut input, args, &mut json::Json { out, score })?;
    } else {
        show(
            &mut input,
            args,
            &mut Text::new(terminal::styled_stdout(), score, lang),
        )?;
    }
    input.warn_of_ignored_text();
    Ok(())
}

fn show(input: &mut Input, args: &Args, view: &mut dyn View) -> anyhow::Result<()> {
    let (format, case_count) = (input.reader.format(), input.reader.case_count());
    if let Some(case) = args.case.filter(|&case| case > case_count) {
        bail!("--case {case} is past the last case, which is {case_count}");
    }
    let window = args.moves.clone().unwrap_or(1..=u64::MAX);

    while let Some(case) = input.reader.next_case()? {
        let (cases, move_count) = ((case.number(), case_count), case.move_count());
        if args.case.is_some_and(|wanted| wanted != cases.0) {
            continue;
        }
        let is_only_case = case_count == 1 || args.case.is_some();
        if args.moves.is_some() && is_only_case && *window.start() > move_count {
            bail!("--moves starts past the last move, which is {move_count}");
        }
        let moment = |number: u64| Moment {
            cases,
            moves: (number, move_count),
        };
        let mut train = DynTrain::new(case.gears(), input.mesh)?;
        train.score(input.score)?;

        let mut moves = case.moves();
        let skipped = move_count.min(window.start() - 1);
        train.play_stream((0..skipped).map_while(|_| moves.next()))?;
        view.start(&train, moment(skipped))?;
        for (number, play) in window.clone().zip(&mut moves) {
            view.turn(&mut train, play?, moment(number))?;
            // Whoever is typing, or waiting on a long train, sees each move as it is made.
            view.flush()?;
        }
        train.play_stream(moves)?;
        view.finish(
            &train,
            &format!(
                "{}{}",
                Site::of(format).label(cases.0),
                train.score(input.score)?
            ),
        )?;
        view.flush()?;
        if args.case.is_some() {
            break;
        }
    }
    Ok(())
}

fn parse_moves(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let bound = |text: &str, open: u64| {
        if text.is_empty() {
            Some(open)
        } else {
            text.parse().ok()
        }
    };
    match (bound(first, 1), bound(last, u64::MAX)) {
        (Some(first @ 1..), Some(last)) if first <= last => Ok(first..=last),
        _ => Err("expected A..B with 1 <= A <= B, such as 3..5"),
    }
}
