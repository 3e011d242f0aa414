//! JavaScript on node, as a script or else as an ES module. To compile it is to check its syntax.

use std::fs;

use super::recipe::{Words, set};
use super::{BlockStyle, COMMAND, Editing, Job, Language, Messages, Recipe, has_extension};
use crate::judge::scan::Syntax;

const SCRIPT: &str = "Main.cjs";
const MODULE: &str = "Main.mjs";

pub static JAVASCRIPT: Language = Language {
    extensions: &["js", "cjs", "mjs"],
    module_extensions: &["js", "cjs", "mjs", "json"],
    syntax: Syntax {
        quotes: &["\"", "'", "`"],
        has_patterns: true,
        ..Syntax::LIKE_C
    },
    entry_marks: &["console", "stdout", "writeSync", "writeFileSync"],
    imports: &["'./NAME'", "'./NAME.js'", "'./NAME.cjs'", "'./NAME.mjs'"],
    tools: &["node", "nodejs"],
    home: "https://nodejs.org",
    oldest: &[16],
    dialects: |_| &[SCRIPT, MODULE],
    recipe,
    settings: &["NODE_*"],
    seconds: [8, 3],
    spare_megabytes: 64,
    openers: &["open", "file", "path", "stream"],
    writers: &["stdout", "write"],
    messages: Messages {
        compile_error: &["Error"],
        crash: &["Error"],
        out_of_memory: &["heap out of memory"],
        stack_overflow: &["Maximum call stack"],
        missing_file: &["ENOENT", "ENOTDIR"],
        ..COMMAND.messages
    },
    editing: Some(Editing {
        block_style: BlockStyle::BracesOrLines,
        readers: &["readFileSync"],
        printers: &["console.log(", "console.table(", "process.stdout.write"],
        dangers: &[
            "child_process",
            "cluster",
            "unlink",
            "unlinkSync",
            "rm",
            "rmSync",
            "rmdir",
            "rmdirSync",
            "rename",
            "renameSync",
        ],
        resets: &["NAME.fill(0);", "NAME.length = 0;", "NAME.clear();"],
        siblings: &[
            (2, "* **"),
            (2, "push unshift"),
            (2, "pop shift"),
            (3, "=== =="),
            (3, "!== !="),
            (2, "const let"),
            (3, "of in"),
        ],
        switch: None,
    }),
    ..COMMAND
};

/// With these a reused runtime could pass a test that a new process fails.
const NEEDS_NEW_PROCESS: &[&str] = &["child_process", "worker_threads"];

fn recipe(job: &Job<'_>) -> Recipe {
    let (source, main_file) = (job.source, job.dialect);
    let mut test_files = job.copies(main_file, "");
    if main_file == MODULE {
        // This file decides whether a `.js` file that it imports is a module too.
        let package = match has_extension(&source.path, &["js"]) {
            true => br#"{"type": "module"}"#.to_vec(),
            false => fs::read(source.path.with_file_name("package.json")).unwrap_or("{}".into()),
        };
        test_files.push(("package.json".into(), package));
    }
    // macOS allows no stack of over 65,520 KB, and node needs some of that for itself.
    let stack = if cfg!(unix) { "--stack-size=60000" } else { "" };
    let node = || {
        Words::new(job.tool)
            .flags(stack)
            .word("-r")
            .word(job.folder.join("preload.cjs"))
    };
    let can_reuse = main_file == SCRIPT && !source.mentions(NEEDS_NEW_PROCESS);
    Recipe {
        build_files: helpers!("preload.cjs", "reuse.cjs"),
        test_files,
        main_file: main_file.into(),
        env: vec![set(
            "GEARTRAIN_SOURCE",
            std::path::absolute(&source.path).unwrap_or_default(),
        )],
        compile: Words::new(job.tool).word("--check").word(main_file).0,
        run: node().word(main_file).0,
        reuse: can_reuse.then(|| node().word(job.folder.join("reuse.cjs")).word(main_file).0),
        imitates_exit: source.mentions(&["exit"]),
        ..Recipe::default()
    }
}
