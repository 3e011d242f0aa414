//! JavaScript on node, as a script or else as an ES module. To compile it is to check its syntax.

use std::fs;
use std::path::{Path, PathBuf};

use super::recipe::{Words, set};
use super::{BlockStyle, COMMAND, Editing, Job, Language, Messages, Recipe, has_extension};
use crate::judge::run::Tools;
use crate::judge::scan::{Syntax, Token};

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
    imports,
    tools: Tools {
        names: &["node", "nodejs"],
        home: "https://nodejs.org",
        oldest: &[16],
    },
    dialects: &[SCRIPT, MODULE],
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
        harmless: "console Math Number String Array Object Set Map JSON Date BigInt parseInt super async \
                   readline createInterface path readFileSync fs.readFileSync fs.readSync \
                   fs.writeSync fs.existsSync process.stdin process.stdout process.stderr \
                   process.exit process.platform process.argv process.env",
        file_writers: "writeFileSync appendFileSync",
        resets: &["NAME.fill(0)", "NAME.length = 0", "NAME.clear()"],
        siblings: &[
            "* **",
            "push unshift",
            "pop shift",
            "=== ==",
            "!== !=",
            "const let",
            "of in",
        ],
        conversions: &["Number(X)", "[...X]", "X.trim()", "X.map(Number)"],
        has_references: false,
        first_lines: &[("ReferenceError", "const NAME = require('NAME')")],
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

fn imports(file: &Path, tokens: &[Token<'_>]) -> Vec<PathBuf> {
    const ENDINGS: [&str; 4] = ["", ".js", ".json", "/index.js"];
    let words: Vec<&Token<'_>> = tokens.iter().filter(|token| token.text != "(").collect();
    let imported = words
        .windows(2)
        .filter(|pair| ["require", "import", "from"].contains(&pair[0].text));
    let own = imported
        .filter_map(|pair| pair[1].unquoted())
        .filter(|name| name.starts_with('.'));
    own.flat_map(|name| ENDINGS.map(|ending| file.with_file_name(format!("{name}{ending}"))))
        .collect()
}

fn recipe(job: &Job<'_>) -> Recipe {
    let main_file = job.dialect;
    let mut test_files = job.copies(main_file, "");
    if main_file == MODULE {
        // This file decides whether a `.js` file that it imports is a module too.
        let package = match has_extension(job.path, &["js"]) {
            true => br#"{"type": "module"}"#.to_vec(),
            false => fs::read(job.path.with_file_name("package.json")).unwrap_or("{}".into()),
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
    let can_reuse = main_file == SCRIPT && !(job.mentions)(NEEDS_NEW_PROCESS);
    Recipe {
        build_files: helpers!("preload.cjs", "reuse.cjs"),
        test_files,
        main_file: main_file.into(),
        env: vec![set(
            "GEARTRAIN_SOURCE",
            std::path::absolute(job.path).unwrap_or_default(),
        )],
        compile: Words::new(job.tool).word("--check").word(main_file).0,
        run: node().word(main_file).0,
        reuse: can_reuse.then(|| node().word(job.folder.join("reuse.cjs")).word(main_file).0),
        imitates_exit: (job.mentions)(&["exit"]),
        ..Recipe::default()
    }
}
