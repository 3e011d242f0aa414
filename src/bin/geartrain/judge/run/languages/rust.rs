//! Rust, as one crate with no dependencies.

use super::recipe::Words;
use super::{COMMAND, Job, Language, Messages, Recipe};

pub static RUST: Language = Language {
    extensions: &["rs"],
    module_extensions: &["rs"],
    tools: &["rustc"],
    home: "https://rustup.rs",
    oldest: &[1, 56],
    dialects: |_| &["--edition=2021", "--edition=2024"],
    recipe,
    trivial: "fn main() {}",
    settings: &["RUST_BACKTRACE", "RUST_LIB_BACKTRACE", "RUST_MIN_STACK"],
    openers: &["open", "file", "path", "read_to"],
    writers: &["create", "write"],
    messages: Messages {
        out_of_memory: &["memory allocation of"],
        stack_overflow: &["overflowed its stack"],
        missing_file: &["kind: NotFound"],
        ..COMMAND.messages
    },
    ..COMMAND
};

fn recipe(job: &Job<'_>) -> Recipe {
    let main_file = job.file_name();
    let compile = Words::new(job.tool).flags("-O -Awarnings --crate-name=solution");
    Recipe {
        build_files: job.copies(&main_file, ""),
        compile: compile
            .flags(job.dialect)
            .word(&main_file)
            .word("-o")
            .word(job.binary())
            .0,
        main_file,
        run: Words::new(job.binary()).0,
        ..Recipe::default()
    }
}
