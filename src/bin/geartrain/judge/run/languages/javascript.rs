//! JavaScript on node, as a script or else as an ES module. To compile it is to check its syntax.

use std::path::PathBuf;

use super::recipe::{Words, set};
use super::{BlockStyle, COMMAND, Editing, Job, Language, Launcher, Messages, Recipe, Tools};
use crate::judge::scan::Syntax;

const SCRIPT: &str = "Main.cjs";
const MODULE: &str = "Main.mjs";

pub static JAVASCRIPT: Language = Language {
    extensions: &["js", "cjs", "mjs"],
    syntax: Syntax {
        quotes: &["\"", "'", "`"],
        has_patterns: true,
        ..Syntax::LIKE_C
    },
    is_script: true,
    import_words: &["require", "import", "from"],
    module_endings: &[".js", ".cjs", ".mjs", ".json", "/index.js"],
    tools: Tools {
        names: &["node", "nodejs"],
        home: "https://nodejs.org",
        oldest: &[16],
        launcher: Some(Launcher {
            question: &["-p", "process.execPath"],
            tools_in: |said| said.lines().take(1).map(PathBuf::from).collect(),
            is_always_asked: false,
            heeds_the_users_folder: false,
        }),
    },
    dialects: &[SCRIPT, MODULE],
    recipe,
    settings: "NODE_*",
    seconds: [8, 3],
    spare_megabytes: 64,
    memory_on_baekjoon: [2, 0],
    messages: Messages {
        compile_error: &["Error"],
        crash: &["Error"],
        out_of_memory: &["heap out of memory"],
        stack_overflow: &["Maximum call stack"],
        missing_file: &["ENOENT", "ENOTDIR"],
        missing_module: &["Cannot find module"],
        refused: &["EACCES", "EPERM"],
        ..COMMAND.messages
    },
    editing: Some(Editing {
        block_style: BlockStyle::BracesOrLines,
        readers: &["readFileSync"],
        printers: &["console.log(", "console.table(", "process.stdout.write"],
        switch: None,
    }),
    ..COMMAND
};

/// With these a reused runtime could pass a test that a new process fails.
const NEEDS_NEW_PROCESS: &[&str] = &[
    "child_process",
    "worker_threads",
    "node:child_process",
    "node:worker_threads",
];

fn recipe(job: &Job<'_>) -> Recipe {
    let main_file = job.dialect;
    let mut test_files = job.copies(main_file, "");
    // This file decides whether a `.js` file that it imports is a module too.
    if main_file == MODULE && job.source.mentions(&["export"]) {
        test_files.push(("package.json".into(), br#"{"type": "module"}"#.into()));
    }
    // macOS allows no stack of over 65,520 KB, and node needs some of that for itself.
    let stack = if cfg!(unix) { "--stack-size=60000" } else { "" };
    let node = || {
        Words::new(job.tool)
            .flags(stack)
            .word("-r")
            .word(job.folder.join("preload.cjs"))
    };
    let can_reuse = main_file == SCRIPT && !job.source.mentions(NEEDS_NEW_PROCESS);
    Recipe {
        build_files: helpers!("preload.cjs", "reuse.cjs"),
        test_files,
        main_file: main_file.into(),
        env: vec![
            // The source's own modules are copied, but its packages stay where they are.
            set("NODE_PATH", job.source.packages.clone().unwrap_or_default()),
            // node stops if it may not read the system's settings for OpenSSL.
            set("OPENSSL_CONF", job.folder.join("none")),
        ],
        compile: Words::new(job.tool).word("--check").word(main_file).0,
        run: node().word(main_file).0,
        reuse: can_reuse.then(|| node().word(job.folder.join("reuse.cjs")).word(main_file).0),
        imitates_exit: job.source.mentions(&["exit"]),
        ..Recipe::default()
    }
}
