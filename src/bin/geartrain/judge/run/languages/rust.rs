//! Rust, as one crate with no dependencies.

use std::path::{Path, PathBuf};

use super::recipe::Words;
use super::{COMMAND, Job, Language, Messages, Recipe};
use crate::judge::run::Tools;
use crate::judge::scan::Token;

pub static RUST: Language = Language {
    extensions: &["rs"],
    imports,
    tools: Tools {
        names: &["rustc"],
        home: "https://rustup.rs",
        oldest: &[1, 56],
    },
    dialects: &["--edition=2021", "--edition=2024"],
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

/// Reads `mod a;`, and a file's name in `#[path]` or `include!`.
fn imports(file: &Path, tokens: &[Token<'_>]) -> Vec<PathBuf> {
    let named = tokens
        .iter()
        .filter_map(Token::unquoted)
        .filter(|name| name.ends_with(".rs"));
    let mut paths: Vec<PathBuf> = named.map(|name| file.with_file_name(name)).collect();
    for module in tokens
        .windows(3)
        .filter(|three| (three[0].text, three[2].text) == ("mod", ";"))
    {
        // The modules of `main.rs` lie beside it, and those of `a.rs` in the folder `a`.
        for path in [
            file.with_file_name(module[1].text),
            file.with_extension("").join(module[1].text),
        ] {
            paths.extend([path.with_extension("rs"), path.join("mod.rs")]);
        }
    }
    paths
}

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
