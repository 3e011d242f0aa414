//! The `geartrain` command. Each module imports only those listed below it, and the library.

// Turns flags into typed options. Only this module knows clap.
mod commands;
// Judges a solution, and explains its failure.
mod judge;
// Shows moves as text, pictures and JSON.
mod trace;
// Defines a problem, its tests and their answers.
mod problem;
// Writes to the terminal and to files, in English or Korean.
mod output;

use std::process::ExitCode;

use judge::run::warden;

fn main() -> ExitCode {
    warden::act_as_helper().unwrap_or_else(commands::main)
}
