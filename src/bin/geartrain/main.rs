//! The `geartrain` command. Each module imports only those listed below it, and the library.

// Flags in, typed options out.
mod commands;
// Findings and moves as text, pictures, JSON and tables.
mod report;
// From runs to findings.
mod explain;
// A test in, a verdict out.
mod run;
// A problem, its tests and their answers.
mod problem;

use std::process::ExitCode;

use run::warden;

fn main() -> ExitCode {
    if std::env::args_os()
        .nth(1)
        .is_some_and(|word| word == warden::FLAG)
    {
        warden::serve();
        return ExitCode::SUCCESS;
    }
    commands::main()
}
