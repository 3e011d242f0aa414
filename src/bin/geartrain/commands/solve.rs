//! `geartrain solve`: stands in for a submitted solution.

use std::io::{self, BufWriter, Write};

use geartrain::{DynTrain, Gear, Train};

use crate::commands::help::either;
use crate::commands::input;
use crate::problem::site::Site;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    input: input::Args,

    #[arg(help = either(
        "Print the final gears, one a line, in place of the score",
        "점수 대신 톱니바퀴의 마지막 상태를 한 줄에 하나씩 출력합니다",
    ))]
    #[arg(long)]
    state: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut input = args.input.open()?;
    let site = Site::of(input.reader.format());
    // Dropping it flushes, so the answers so far come out ahead of an error.
    let mut out = BufWriter::new(io::stdout().lock());

    while let Some(case) = input.reader.next_case()? {
        let number = case.number();
        let is_standard = case.gears().map(Gear::teeth).eq([8; 4]);
        let train = if is_standard {
            let mut standard = Train::<4, 8>::new(case.gears(), input.mesh)?;
            standard.play_stream(case.moves())?;
            DynTrain::from(standard)
        } else {
            let mut train = DynTrain::new(case.gears(), input.mesh)?;
            if !args.state {
                // A score that cannot be given is refused before the moves are read.
                train.score(input.score)?;
            }
            train.play_stream(case.moves())?;
            train
        };

        if args.state {
            if site.labels_cases {
                writeln!(out, "#{number}")?;
            }
            train.gears().try_for_each(|gear| writeln!(out, "{gear}"))?;
        } else {
            writeln!(out, "{}{}", site.label(number), train.score(input.score)?)?;
        }
        if input.typed {
            out.flush()?;
        }
    }
    out.flush()?;
    input.warn_of_ignored_text();
    Ok(())
}
