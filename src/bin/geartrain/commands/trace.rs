//! `geartrain trace`: plays an input and hands each move to a [`View`].

use std::io::{self, BufWriter};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::bail;
use geartrain::DynTrain;

use crate::commands::flags;
use crate::commands::help::either;
use crate::commands::input::{self, Input};
use crate::output::error::Worded;
use crate::output::file;
use crate::output::lang::Lang;
use crate::output::terminal;
use crate::problem::site::Site;
use crate::trace::{Moment, View, json, svg, text::Text};

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = either(EXAMPLES, KOREAN_EXAMPLES))]
pub struct Args {
    #[command(flatten)]
    input: input::Args,

    #[arg(help = either(
        "Show only these moves, inclusive and from 1: A..B, A.., ..B or A",
        "A번째부터 B번째까지의 회전만 보여 줍니다: A..B, A.., ..B 또는 A",
    ))]
    #[arg(long, value_name = "A..B", value_parser = parse_moves)]
    moves: Option<RangeInclusive<u64>>,

    #[arg(help = either(
        "Show only this case of a swea4013 input, from 1",
        "swea4013 입력에서 이 번호의 케이스만 보여 줍니다",
    ))]
    #[arg(long, value_name = either("C", "번호"), value_parser = flags::within::<u64>(1..=u64::MAX))]
    case: Option<u64>,

    #[arg(help = either(
        "Print JSON Lines: the start, and the state after each move",
        "처음 상태와 회전한 뒤의 상태를 JSON으로 한 줄씩 출력합니다",
    ))]
    #[arg(long)]
    json: bool,

    #[arg(help = either(
        "Write a picture of at most 100 moves to a file, in place of the text",
        "글 대신 그림 파일로 저장합니다. 회전은 100회까지 담깁니다",
    ))]
    #[arg(long, value_name = either("FILE", "파일"), conflicts_with = "json")]
    svg: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  geartrain trace input.txt                        Draw every move
  geartrain trace input.txt --moves 3..5 --svg a.svg
  geartrain trace input.txt --json                 States to compare with your own";
const KOREAN_EXAMPLES: &str = "\
예:
  geartrain trace input.txt                        모든 회전을 그립니다
  geartrain trace input.txt --moves 3..5 --svg a.svg
  geartrain trace input.txt --json                 내 풀이와 비교할 상태를 출력합니다";

pub fn run(args: &Args) -> anyhow::Result<()> {
    if let Some(path) = &args.svg {
        file::ensure_writable(path, "svg")?;
    }
    let mut input = args.input.open()?;
    let score = input.score;
    let lang = input.lang;
    if let Some(path) = &args.svg {
        let mut picture = svg::Svg::new(score, lang);
        show(&mut input, args, &mut picture)?;
        let kept = file::write_keeping(path, picture.page().as_bytes())?;
        file::tell_of(kept.as_slice());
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
    let format = input.reader.format();
    let case_count = input.reader.case_count();
    if let Some(case) = args.case.filter(|&case| case > case_count) {
        bail!(input.lang.past_the_last_case(case, case_count));
    }
    let window = args.moves.clone().unwrap_or(1..=u64::MAX);

    while let Some(case) = input.reader.next_case()? {
        let cases = (case.number(), case_count);
        let move_count = case.move_count();
        if args.case.is_some_and(|wanted| wanted != cases.0) {
            continue;
        }
        let is_only_case = case_count == 1 || args.case.is_some();
        if args.moves.is_some() && is_only_case && *window.start() > move_count {
            bail!(input.lang.past_the_last_move(move_count));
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
        for (number, mv) in window.clone().zip(&mut moves) {
            view.turn(&mut train, mv?, moment(number))?;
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

fn parse_moves(text: &str) -> Result<RangeInclusive<u64>, Worded> {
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
        _ => Err(Worded::new(Lang::expected_moves)),
    }
}
