//! The subcommands, a module each. Each turns its flags into typed options and calls the modules
//! below. Only this folder knows clap.

mod check;
mod flags;
mod generate;
mod help;
mod input;
mod slips;
mod solve;
mod trace;
mod words;

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::output::lang::Lang;
use crate::output::{interrupt, terminal};
use help::either;

#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(about = about(), long_about = format!("{}.\n\n{}", about(), either(
    "With no command, it solves the input and prints what the judge expects.",
    "명령 없이 실행하면 입력을 풀어 정답을 출력합니다.",
)))]
#[command(after_help = either(EXAMPLES, KOREAN_EXAMPLES))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
}

fn about() -> &'static str {
    either(
        "Solve, trace and judge the magnetic gear puzzle (Baekjoon 14891, 15662 and SWEA 4013)",
        "톱니바퀴 문제(백준 14891번, 15662번, SWEA 4013번)를 풀고, 과정을 그리고, 풀이를 채점합니다",
    )
}

const EXAMPLES: &str = "\
Examples:
  geartrain input.txt                      Print the answer
  geartrain --gears 6 --teeth 12 --state   Print the final gears of another shape
  geartrain trace input.txt                Draw every move
  geartrain check main.cpp                 Judge your solution, and say why it fails
  geartrain gen --format boj15662          Print a full-size random input

한국어 안내: docs/ko.md (--lang ko)";
const KOREAN_EXAMPLES: &str = "\
예:
  geartrain input.txt                      정답을 출력합니다
  geartrain --gears 6 --teeth 12 --state   크기가 다른 톱니바퀴의 마지막 상태를 출력합니다
  geartrain trace input.txt                모든 회전을 그립니다
  geartrain check main.cpp                 내 풀이를 채점하고 틀린 이유를 알려 줍니다
  geartrain gen --format boj15662          최대 크기의 무작위 입력을 만듭니다

자세한 안내: docs/ko.md";

#[derive(Subcommand)]
enum Command {
    #[command(about = either(
        "Print what the judge expects for an input",
        "입력의 정답을 출력합니다",
    ))]
    Solve(solve::Args),
    #[command(about = either(
        "Draw each move: what turns, what stays still, and why",
        "회전할 때마다 어느 톱니바퀴가 왜 도는지 그립니다",
    ))]
    Trace(trace::Args),
    #[command(about = either(
        "Make a valid input, or a whole suite with answers",
        "입력 하나를 만들거나, 정답이 있는 테스트 전체를 만듭니다",
    ))]
    Gen(generate::Args),
    #[command(about = either(
        "Judge a solution or a folder of them, and explain each failure",
        "풀이나 풀이가 든 폴더를 채점하고, 틀린 이유를 알려 줍니다",
    ))]
    Check(check::Args),
    #[command(about = either(
        "Print a completion script for a shell",
        "셸의 자동 완성 스크립트를 출력합니다",
    ))]
    Completions {
        #[arg(help = either("The shell that you use", "사용하는 셸"))]
        #[arg(value_name = either("SHELL", "셸"))]
        shell: clap_complete::Shell,
        #[command(flatten)]
        lang: flags::LangFlag,
    },
}

pub fn main() -> ExitCode {
    let asked_for = flags::asked_for(&Vec::from_iter(env::args_os()));
    asked_for.unwrap_or_else(Lang::of_the_locale).choose();

    let matches = command_line().try_get_matches_from(arguments());
    let outcome = match matches.and_then(|it| Cli::from_arg_matches(&it)) {
        Ok(cli) => run(cli.command.unwrap_or(Command::Solve(cli.solve))),
        Err(error) if !error.use_stderr() => error.exit(),
        Err(error) => Err(error.into()),
    };
    match outcome {
        Ok(code) => code,
        Err(error) if terminal::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            slips::report(&error, &Cli::command(), &arguments()[1..]);
            ExitCode::from(2)
        }
    }
}

fn command_line() -> clap::Command {
    match Lang::of_the_user() {
        Lang::English => Cli::command(),
        Lang::Korean => help::in_korean(Cli::command()),
    }
}

/// The arguments in the order that clap needs.
fn arguments() -> Vec<OsString> {
    let mut words: Vec<OsString> = env::args_os().collect();
    let after_lang = 1 + slips::words_of_lang(words.get(1..).unwrap_or_default());
    // clap's own `help` subcommand has English words that cannot be replaced.
    if Lang::of_the_user() == Lang::Korean && words.get(after_lang).is_some_and(|it| it == "help") {
        words.remove(after_lang);
        words.push("--help".into());
    }
    // To clap, any flag in front means that there is no subcommand. So `--lang` goes behind it.
    let is_subcommand = |word: &OsString| Cli::command().find_subcommand(word).is_some();
    if after_lang > 1 && words.get(after_lang).is_some_and(is_subcommand) {
        words[1..=after_lang].rotate_right(1);
    }
    words
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Solve(args) => solve::run(&args)?,
        Command::Trace(args) => trace::run(&args)?,
        Command::Gen(args) => match generate::run(&args) {
            Err(_) if interrupt::was_interrupted() => return Ok(interrupt::EXIT_CODE.into()),
            outcome => outcome?,
        },
        Command::Check(args) => return check::run(&args),
        Command::Completions { shell, .. } => {
            // It is written to memory first, since `generate` panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "geartrain", &mut script);
            io::stdout().write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
