//! The subcommands: flags in, typed options out. Only this folder knows clap.

mod check;
mod flags;
mod generate;
mod input;
mod solve;
mod trace;

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

use crate::judge::run::language::Language;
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

한국어 안내: docs/ko.md (check and trace take --lang ko)";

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
    let outcome = match Cli::try_parse() {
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

/// With no command the first word is a file to solve, but it may have been meant otherwise.
fn report(error: &anyhow::Error) {
    let words: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let commands_only = Command::augment_subcommands(clap::Command::new("geartrain"));
    let as_command = commands_only.try_get_matches().err();
    let as_command = as_command.filter(|error| error.kind() == ErrorKind::InvalidSubcommand);
    if let Some(misspelt) = &as_command
        && misspelt.get(ContextKind::SuggestedSubcommand).is_some()
        && words[0].extension().is_none()
        && !words[0].exists()
    {
        misspelt.exit();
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

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Solve(args) => solve::run(&args)?,
        Command::Trace(args) => trace::run(&args)?,
        Command::Gen(args) => generate::run(&args)?,
        Command::Check(args) => return check::run(&args),
        Command::Completions { shell } => {
            // Written to memory first, since `generate` panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "geartrain", &mut script);
            io::stdout().write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
