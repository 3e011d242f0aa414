//! The subcommands, a module each. Each turns its flags into typed options and calls the modules
//! below. Only this folder knows clap.

mod check;
mod flags;
mod generate;
mod input;
mod solve;
mod trace;
mod words;

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::anyhow;
use clap::{CommandFactory, Parser, Subcommand};

use crate::judge::run::languages::Language;
use crate::output::terminal;

/// Solve, trace and judge the magnetic gear puzzle (Baekjoon 14891, 15662 and SWEA 4013).
///
/// With no command, it solves the input and prints what the judge expects.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
}

const EXAMPLES: &str = "\
Examples:
  geartrain input.txt                      Print the answer
  geartrain --gears 6 --teeth 12 --state   Print the final gears of another shape
  geartrain trace input.txt                Draw every move
  geartrain check main.cpp                 Judge your solution, and say why it fails
  geartrain gen --format boj15662          Print a full-size random input

한국어 안내: docs/ko.md (--lang ko)";

#[derive(Subcommand)]
enum Command {
    /// Print what the judge expects for an input
    Solve(solve::Args),
    /// Draw each move: what turns, what stays still, and why
    Trace(trace::Args),
    /// Make a valid input, or a whole suite with answers
    Gen(generate::Args),
    /// Judge a solution or a folder of them, and explain each failure
    Check(check::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    let outcome = match Cli::try_parse_from(arguments()) {
        Ok(cli) => run(cli.command.unwrap_or(Command::Solve(cli.solve))),
        Err(error) if !error.use_stderr() => error.exit(),
        Err(error) => Err(error.into()),
    };
    match outcome {
        Ok(code) => code,
        Err(error) if terminal::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            report(&error);
            ExitCode::from(2)
        }
    }
}

/// Moves a leading `--lang` behind the subcommand. To clap, any flag in front means that there is none.
fn arguments() -> Vec<OsString> {
    let mut words: Vec<OsString> = env::args_os().collect();
    let flag_words = match words.get(1).and_then(|word| word.to_str()) {
        Some("--lang") => 2,
        Some(word) if word.starts_with("--lang=") => 1,
        _ => return words,
    };
    if words
        .get(1 + flag_words)
        .is_some_and(|word| Cli::command().find_subcommand(word).is_some())
    {
        words[1..=1 + flag_words].rotate_right(1);
    }
    words
}

/// With no command the first word is a file to solve, but it may have been meant otherwise.
fn report(error: &anyhow::Error) {
    let words: Vec<PathBuf> = arguments().into_iter().skip(1).map(PathBuf::from).collect();
    if let Some((word, command)) = words.first().and_then(|word| Some((word, misspelt(word)?))) {
        terminal::report(&anyhow!("{word:?} is neither a file nor a subcommand"));
        return terminal::help(format_args!("a similar subcommand exists: '{command}'"));
    }
    match error.downcast_ref::<clap::Error>() {
        Some(usage) => drop(usage.print()),
        None => terminal::report(error),
    }
    let is_check = words.first().is_some_and(|word| word == Path::new("check"));
    if let Some(source) = words
        .iter()
        .find(|word| !is_check && Language::of(word).is_some())
    {
        terminal::help(format_args!(
            "to judge a solution, run: geartrain check {source:?}"
        ));
    }
}

/// The subcommand that a word is close to, if that word cannot be a file.
fn misspelt(word: &Path) -> Option<String> {
    let text = word
        .to_str()
        .filter(|text| !text.contains(['.', '-']) && !word.exists())?;
    let cli = Cli::command();
    let names = cli.get_subcommands().map(clap::Command::get_name);
    let likeness = |name: &&str| (strsim::jaro(text, name) * 100.0) as u32;
    let nearest = names.max_by_key(likeness)?;
    (71..100)
        .contains(&likeness(&nearest))
        .then(|| nearest.into())
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Solve(args) => solve::run(&args)?,
        Command::Trace(args) => trace::run(&args)?,
        Command::Gen(args) => generate::run(&args)?,
        Command::Check(args) => return check::run(&args),
        Command::Completions { shell } => {
            // It is written to memory first, since `generate` panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "geartrain", &mut script);
            io::stdout().write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
