//! `geartrain solve`: stands in for a submitted solution.

use std::io::{self, BufWriter, Write};

use geartrain::format::Format;
use geartrain::{DynTrain, Gear, Train};

use crate::commands::input;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    input: input::Args,

    /// Print the final gears, one a line, in place of the score
    #[arg(long)]
    state: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut input = args.input.open()?;
    let format = input.reader.format();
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
            if format == Format::Swea4013 {
                writeln!(out, "#{number}")?;
            }
            train.gears().try_for_each(|gear| writeln!(out, "{gear}"))?;
        } else {
            writeln!(out, "{}", answer(format, number, train.score(input.score)?))?;
        }
        if input.typed {
            out.flush()?;
        }
    }
    out.flush()?;
    input.warn_of_ignored_text();
    Ok(())
}

/// The line that the judge expects for one case.
pub fn answer(format: Format, case: u64, score: u128) -> String {
    match format {
        Format::Swea4013 => format!("#{case} {score}"),
        _ => score.to_string(),
    }
}
