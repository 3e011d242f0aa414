//! Python. To compile a source is to check its syntax.

use std::path::{Path, PathBuf};

use super::recipe::{Words, set};
use super::{BlockStyle, COMMAND, Editing, Job, Language, Launcher, Messages, Recipe, Tools};
use crate::judge::scan::Syntax;

pub static PYTHON: Language = Language {
    extensions: &["py"],
    syntax: Syntax {
        line_comment: "#",
        has_block_comments: false,
        quotes: &["\"\"\"", "'''", "\"", "'"],
        ..Syntax::LIKE_C
    },
    is_script: true,
    import_words: &["import"],
    module_endings: &[".py", "/__init__.py"],
    tools: Tools {
        names: &["python3", "python", "py", "pypy3"],
        home: "https://www.python.org/downloads",
        oldest: &[3, 8],
        launcher: Some(Launcher {
            // A virtual environment takes its standard library from the Python that it was made by.
            question: &["-I", "-Xutf8", "-c", WHERE_IT_IS],
            tools_in: |said| said.lines().take(2).map(PathBuf::from).collect(),
            is_always_asked: true,
            heeds_the_users_folder: true,
        }),
    },
    recipe,
    settings: "PYTHON*",
    seconds: [8, 15],
    memory_on_baekjoon: [2, 32],
    refused_by_swea: &[("sys", "import sys"), ("open", "open")],
    messages: Messages {
        compile_error: &["Error"],
        crash: &["Error", "Exception"],
        out_of_memory: &["\nMemoryError"],
        stack_overflow: &["RecursionError"],
        missing_file: &["FileNotFound"],
        missing_module: &["No module named"],
        end_of_input: &["EOFError"],
        misread: &["invalid literal", "values to unpack"],
        before_line_number: "\", line ",
        lists_innermost_call_last: true,
        ..COMMAND.messages
    },
    editing: Some(Editing {
        block_style: BlockStyle::Indentation,
        readers: &["input", "stdin", "readline"],
        printers: &["print(", "pprint(", "sys.stdout.write"],
        switch: None,
    }),
    ..COMMAND
};

const WHERE_IT_IS: &str =
    "import sys; print(sys.executable); print(sys.base_prefix + '/bin/python3')";

/// With these a reused runtime could pass a test that a new process fails.
const NEEDS_NEW_PROCESS: &[&str] = &[
    "__del__",
    "__import__",
    "multiprocessing",
    "subprocess",
    "fork",
];
/// The order of a set of strings depends on a seed, which each runtime picks when it starts.
const MAY_DEPEND_ON_HASHES: &[&str] = &["set", "frozenset", "hash", "{"];
/// This gives a suite more than a dozen seeds.
const TESTS_A_SEED: usize = 24;

fn recipe(job: &Job<'_>) -> Recipe {
    const MAIN: &str = "Main.py";
    let python = || Words::new(job.tool).word("-B");
    // The original's name is the one that a student knows in a syntax error.
    let named = job.source.path.file_name().unwrap_or_default();
    let mut build_files = helpers!("compiles.py", "reuse.py", "sitecustomize.py");
    build_files.push((Path::new("named").join(named), job.source.bytes.clone()));
    Recipe {
        build_files,
        test_files: job.copies(MAIN, "modules"),
        main_file: MAIN.into(),
        env: vec![set("PYTHONPATH", job.folder), set("PYTHONUTF8", "1")],
        // With these flags, neither a package nor a module of the source's is loaded.
        compile: python().flags("-I -S -Xutf8 compiles.py").word(named).0,
        run: python().word(MAIN).0,
        reuse: (!job.source.mentions(NEEDS_NEW_PROCESS))
            .then(|| python().word(job.folder.join("reuse.py")).word(MAIN).0),
        tests_a_runtime: job
            .source
            .mentions(MAY_DEPEND_ON_HASHES)
            .then_some(TESTS_A_SEED),
        ..Recipe::default()
    }
}
