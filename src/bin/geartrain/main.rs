//! The `geartrain` command: parses the arguments, runs a subcommand and reports its error.

mod args;
mod check;
mod generate;
mod input;
mod puzzle;
mod solve;
mod terminal;
mod trace;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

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
  geartrain gen --format boj15662          Print a full-size random input";

#[derive(Subcommand)]
enum Command {
    /// Print what the judge expects for an input
    Solve(solve::Args),
    /// Draw each move: what turns, what stays still, and why
    Trace(trace::Args),
    /// Make a valid input, or a whole suite with answers
    Gen(generate::Args),
    /// Judge your own solution, and explain its smallest failure
    Check(check::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    match run(cli.command.unwrap_or(Command::Solve(cli.solve))) {
        Ok(code) => code,
        Err(error) if terminal::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::report(&error);
            ExitCode::from(2)
        }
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
