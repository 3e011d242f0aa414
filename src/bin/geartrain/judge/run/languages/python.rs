//! Python. To compile a source is to check its syntax.

use std::path::{Path, PathBuf};

use super::recipe::{Words, set};
use super::{BlockStyle, COMMAND, Editing, Job, Language, Messages, Recipe};
use crate::judge::run::Tools;
use crate::judge::scan::{self, Syntax, Token};

pub static PYTHON: Language = Language {
    extensions: &["py"],
    syntax: Syntax {
        line_comment: "#",
        has_block_comments: false,
        quotes: &["\"\"\"", "'''", "\"", "'"],
        ..Syntax::LIKE_C
    },
    is_script: true,
    imports,
    tools: Tools {
        names: &["python3", "python", "py", "pypy3"],
        home: "https://www.python.org/downloads",
        oldest: &[3, 8],
    },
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
        misread: &["invalid literal", "values to unpack"],
        before_line_number: "\", line ",
        lists_innermost_call_last: true,
        ..COMMAND.messages
    },
    editing: Some(Editing {
        block_style: BlockStyle::Indentation,
        readers: &["input", "stdin", "readline"],
        printers: &["print(", "pprint(", "sys.stdout.write"],
        harmless: "input print int str float bool list tuple set dict map range len sum min max abs pow \
                   divmod enumerate zip reversed sorted filter any all ord chr bin format iter next \
                   isinstance super exit quit collections deque defaultdict copy.copy copy.deepcopy \
                   deepcopy math itertools functools heapq threading time typing List pprint stdin \
                   stdout sys.stdin sys.stdout sys.stderr sys.exit sys.setrecursionlimit \
                   setrecursionlimit os.path os.read os.fstat io.StringIO io.BytesIO",
        file_writers: "open",
        resets: &["NAME[:] = [0] * len(NAME)", "NAME.clear()"],
        siblings: &[
            "* **",
            "/ //",
            "// %",
            "append appendleft",
            "pop popleft",
            "elif if",
            "== =",
        ],
        conversions: &["int(X)", "list(X)", "X.strip()", "X.split()"],
        has_references: false,
        first_lines: &[
            ("NameError", "import NAME"),
            ("NameError", "from collections import NAME"),
            ("NameError", "from copy import NAME"),
            ("NameError", "from sys import NAME"),
            ("RecursionError", "import sys\nsys.setrecursionlimit(10**6)"),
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

/// Reads `import a.b, c as d` and `from .a import b, c`. Each part of a name may be a package.
fn imports(file: &Path, tokens: &[Token<'_>]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for line in scan::lines(tokens) {
        let position = |word: &str| line.iter().position(|token| token.text == word);
        let Some(import) = position("import") else {
            continue;
        };
        let from = position("from").and_then(|from| line.get(from + 1..import));
        let package: String = from
            .unwrap_or_default()
            .iter()
            .map(|token| token.text)
            .collect();
        let dots = package.len() - package.trim_start_matches('.').len();
        for item in line[import + 1..].split(|token| token.text == ",") {
            let name = item
                .iter()
                .map(|token| token.text)
                .take_while(|&text| text != "as");
            let mut path = file
                .ancestors()
                .nth(dots)
                .filter(|_| dots > 0)
                .map_or_else(PathBuf::new, PathBuf::from);
            for part in package
                .split('.')
                .chain(name)
                .filter(|part| part.starts_with(|letter: char| !"().;*".contains(letter)))
            {
                path.push(part);
                paths.extend([path.with_extension("py"), path.join("__init__.py")]);
            }
        }
    }
    paths
}

fn recipe(job: &Job<'_>) -> Recipe {
    const MAIN: &str = "Main.py";
    let python = || Words::new(job.tool).word("-B");
    let helper = |name: &str| python().word(job.folder.join(name));
    // The original's name is the one that a student knows in a syntax error.
    let named = job.path.file_name().unwrap_or_default();
    Recipe {
        build_files: helpers!("compiles.py", "reuse.py", "sitecustomize.py"),
        test_files: job.copies(MAIN, "modules"),
        main_file: MAIN.into(),
        env: vec![set("PYTHONPATH", job.folder), set("PYTHONUTF8", "1")],
        compile: helper("compiles.py")
            .word(job.folder.join(MAIN))
            .word(named)
            .0,
        // A launcher such as pyenv's can take ten times as long to start as the interpreter.
        prints_its_interpreter: true,
        run: python().word(MAIN).0,
        reuse: (!(job.mentions)(NEEDS_NEW_PROCESS)).then(|| helper("reuse.py").word(MAIN).0),
        tests_a_runtime: (job.mentions)(MAY_DEPEND_ON_HASHES).then_some(TESTS_A_SEED),
        ..Recipe::default()
    }
}
