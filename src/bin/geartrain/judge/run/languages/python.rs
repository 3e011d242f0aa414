//! Python. To compile a source is to check its syntax.

use super::recipe::{Words, set};
use super::{BlockStyle, COMMAND, Editing, Job, Language, Messages, Recipe};
use crate::judge::scan::Syntax;

pub static PYTHON: Language = Language {
    extensions: &["py"],
    module_extensions: &["py"],
    syntax: Syntax {
        line_comment: "#",
        has_block_comments: false,
        quotes: &["\"\"\"", "'''", "\"", "'"],
        ..Syntax::LIKE_C
    },
    entry_marks: &["print", "stdout", "write"],
    imports: &["import NAME", "from NAME", ".NAME import"],
    tools: &["python3", "python", "py", "pypy3"],
    home: "https://www.python.org/downloads",
    oldest: &[3, 8],
    recipe,
    settings: &["PYTHON*"],
    seconds: [8, 15],
    openers: &["open", "path"],
    writers: &["stdout", "write"],
    messages: Messages {
        compile_error: &["Error"],
        crash: &["Error", "Exception"],
        out_of_memory: &["\nMemoryError"],
        stack_overflow: &["RecursionError"],
        missing_file: &["FileNotFound"],
        end_of_input: &["EOFError"],
        before_line_number: "\", line ",
        lists_innermost_call_last: true,
        ..COMMAND.messages
    },
    editing: Some(Editing {
        block_style: BlockStyle::Indentation,
        readers: &["input", "stdin", "readline"],
        printers: &["print(", "pprint(", "sys.stdout.write"],
        dangers: &[
            "subprocess",
            "multiprocessing",
            "shutil",
            "system",
            "popen",
            "fork",
            "execv",
            "execl",
            "startfile",
            "os.remove",
            "import remove",
            "unlink",
            "rmdir",
            "removedirs",
            "rename",
            "os.replace",
        ],
        resets: &["NAME[:] = [0] * len(NAME)", "NAME.clear()"],
        siblings: &[
            (2, "* **"),
            (2, "/ //"),
            (3, "// %"),
            (2, "append appendleft"),
            (2, "pop popleft"),
            (3, "elif if"),
        ],
        switch: None,
    }),
    ..COMMAND
};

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
    let (source, python) = (job.source, || Words::new(job.tool).word("-B"));
    let helper = |name: &str| python().word(job.folder.join(name));
    // The original's name is the one that a student knows in a syntax error.
    let named = source.path.file_name().unwrap_or_default();
    Recipe {
        build_files: helpers!("compiles.py", "reuse.py", "sitecustomize.py"),
        test_files: job.copies(MAIN, "modules"),
        main_file: MAIN.into(),
        env: vec![set("PYTHONPATH", job.folder), set("PYTHONUTF8", "1")],
        compile: helper("compiles.py").word(MAIN).word(named).0,
        // A launcher such as pyenv's can take ten times as long to start as the interpreter.
        prints_its_interpreter: true,
        run: python().word(MAIN).0,
        reuse: (!source.mentions(NEEDS_NEW_PROCESS)).then(|| helper("reuse.py").word(MAIN).0),
        tests_a_runtime: source
            .mentions(MAY_DEPEND_ON_HASHES)
            .then_some(TESTS_A_SEED),
        ..Recipe::default()
    }
}
