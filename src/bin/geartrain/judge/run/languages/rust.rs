//! Rust, as one crate with no dependencies.

use std::env::consts::EXE_SUFFIX;

use super::recipe::Words;
use super::{COMMAND, Job, Language, Launcher, Messages, Recipe, Tools};

pub static RUST: Language = Language {
    extensions: &["rs"],
    import_words: &["mod", "path", "include"],
    module_endings: &[".rs", "/mod.rs"],
    tools: Tools {
        names: &["rustc"],
        home: "https://rustup.rs",
        oldest: &[1, 56],
        launcher: Some(Launcher {
            question: &["--print=sysroot"],
            tools_in: |said| {
                let root = said.lines().next().unwrap_or_default();
                vec![format!("{root}/bin/rustc{EXE_SUFFIX}").into()]
            },
            is_always_asked: true,
            // A `rust-toolchain.toml` beside a source can name any program as its compiler.
            heeds_the_users_folder: false,
        }),
    },
    dialects: &["--edition=2021", "--edition=2024"],
    recipe,
    empty_program: "fn main() {}",
    settings: "RUST_BACKTRACE RUST_LIB_BACKTRACE RUST_MIN_STACK",
    memory_on_baekjoon: [1, 16],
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
