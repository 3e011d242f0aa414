//! The languages, a file each. A [`Language`] holds all that the judge knows of one: its tools, its
//! syntax, its messages, and a function that turns a [`Job`] into the [`Recipe`] for it.
//!
//! `helpers/` has the small programs that are written beside a build. Most of them keep a Python,
//! Java or JavaScript runtime alive for the next test.

/// Pairs the names of files in `helpers/` with their contents.
macro_rules! helpers {
    ($($name:literal),*) => {
        vec![$(($name.into(), include_bytes!(concat!("helpers/", $name)).to_vec())),*]
    };
}

mod c;
mod editing;
mod java;
mod javascript;
mod python;
mod recipe;
mod rust;
pub mod sanitizers;
mod tools;

use std::ffi::OsString;
use std::path::Path;

use crate::judge::scan::Syntax;
pub use editing::{BlockStyle, Editing, Switch};
pub use recipe::{Job, Purpose, Recipe, Words};
pub use tools::{Launcher, Tools};

static LANGUAGES: [&Language; 6] = [
    &c::C,
    &c::CPP,
    &java::JAVA,
    &javascript::JAVASCRIPT,
    &python::PYTHON,
    &rust::RUST,
];

pub struct Language {
    pub extensions: &'static [&'static str],
    pub syntax: Syntax,
    /// Whether a program starts at the top of its file, and not at `main`.
    pub is_script: bool,
    /// The words that mark a line as an import. With none, any word may name a class in another file.
    pub import_words: &'static [&'static str],
    /// What an import may leave off the end of a file's path.
    pub module_endings: &'static [&'static str],

    pub tools: Tools,
    pub version_flag: &'static str,
    /// The first of these that builds the source is used.
    pub dialects: &'static [&'static str],
    pub recipe: fn(&Job<'_>) -> Recipe,
    pub empty_program: &'static str,
    /// Variables that would change how a program is built or run. A `*` stands for any ending.
    pub settings: &'static str,
    pub has_sanitizers: bool,
    /// Whether the exit code is whatever `main` returns.
    pub exits_with_value_of_main: bool,

    /// The time limit on Baekjoon, and then on SWEA.
    pub seconds: [u64; 2],
    /// Baekjoon multiplies its memory limit by the first of these, and adds the second in megabytes.
    pub memory_on_baekjoon: [u64; 2],
    /// What its runtime may take over any other memory limit.
    pub spare_megabytes: u64,
    /// The flags that tell its runtime the megabytes of the memory, and of the stack if that is less.
    pub limit_flags: fn(u64, Option<u64>) -> Vec<OsString>,

    /// Whether a judge's own limit on the stack is enforced.
    pub keeps_to_stack_limit: bool,
    /// The words that SWEA refuses in a source, each with the code that a note shows for it.
    pub refused_by_swea: &'static [(&'static str, &'static str)],

    pub messages: Messages,
    /// No fix is looked for in a language that has none.
    pub editing: Option<Editing>,
}

/// Words by which the tools and the runtime of a language say what went wrong.
pub struct Messages {
    /// What marks the line of a compiler's message that says the most.
    pub compile_error: &'static [&'static str],
    /// What a linker says of a function that is in no file that it was given.
    pub not_linked: &'static [&'static str],
    /// Functions that a judge's library lacks, each with the standard one to use in its place.
    pub only_in_visual_studio: &'static [(&'static str, &'static str)],
    /// What a compiler says of bytes that are not UTF-8.
    pub bad_encoding: &'static [&'static str],
    /// What clang says of code that the judge's GCC takes.
    pub refused_by_clang_alone: &'static [&'static str],
    /// What marks the line of a crash's message that says the most.
    pub crash: &'static [&'static str],
    pub out_of_memory: &'static [&'static str],
    pub stack_overflow: &'static [&'static str],
    pub missing_file: &'static [&'static str],
    /// What stands on a line that names a module which could not be found.
    pub missing_module: &'static [&'static str],
    /// What the runtime or the compiler says when confinement refuses it something.
    pub refused: &'static [&'static str],
    /// What the runtime says when the input has run out.
    pub end_of_input: &'static [&'static str],
    /// What the runtime says when the input is not what the program expects.
    pub misread: &'static [&'static str],
    /// What stands between a file's name and the number of a line, in a list of calls.
    pub before_line_number: &'static str,
    pub lists_innermost_call_last: bool,
    /// What comes before an exception that another was wrapped around.
    pub before_inner_cause: Option<&'static str>,
}

/// What a command after `--` gets, and what each language starts from.
pub const COMMAND: Language = Language {
    extensions: &[],
    syntax: Syntax::LIKE_C,
    is_script: false,
    import_words: &[],
    module_endings: &[],
    tools: Tools {
        names: &[],
        home: "",
        oldest: &[],
        launcher: None,
    },
    version_flag: "--version",
    dialects: &[""],
    recipe: |_| Recipe::default(),
    empty_program: "",
    settings: "",
    has_sanitizers: false,
    exits_with_value_of_main: false,
    seconds: [2, 3],
    memory_on_baekjoon: [1, 0],
    spare_megabytes: 0,
    limit_flags: |_, _| Vec::new(),
    keeps_to_stack_limit: false,
    refused_by_swea: &[],
    messages: Messages {
        compile_error: &["error"],
        not_linked: &[],
        only_in_visual_studio: &[],
        bad_encoding: &[
            "UTF-8",
            "utf-8",
            "encoding",
            "stray",
            "illegal character",
            "Invalid or unexpected",
        ],
        refused_by_clang_alone: &[],
        crash: &[],
        out_of_memory: &[],
        stack_overflow: &[],
        missing_file: &["No such file", "Not a directory", "Is a directory"],
        missing_module: &["No such file", "file not found"],
        refused: &["Permission denied", "Operation not permitted"],
        end_of_input: &[],
        misread: &[],
        before_line_number: ":",
        lists_innermost_call_last: false,
        before_inner_cause: None,
    },
    editing: None,
};

impl Language {
    pub fn of(path: &Path) -> Option<&'static Self> {
        let mut all = LANGUAGES.into_iter();
        all.find(|language| has_extension(path, language.extensions))
    }

    /// Whether a file beside the source can hide a standard class, with no import to show for it.
    pub fn has_implicit_imports(&self) -> bool {
        self.import_words.is_empty()
    }
}

/// Whether a message has these words of any language, since a command may be in any.
pub fn says(text: &str, words: fn(&Messages) -> &'static [&'static str]) -> bool {
    let all = LANGUAGES.iter().map(|language| &language.messages);
    let mut words = all.chain([&COMMAND.messages]).flat_map(words);
    words.any(|words| text.contains(words))
}

/// The line of a crash's message that names the error, without the calls around it.
pub fn crash_message(stderr: &str) -> Option<String> {
    let is_message = |line: &&str| !line.starts_with([' ', '\t']) && says(line, |it| it.crash);
    let message = stderr.lines().rfind(is_message)?;
    // A message that ends with a colon goes on in the next line.
    let next = stderr.lines().skip_while(|line| *line != message).nth(1);
    Some(match next {
        Some(next) if message.ends_with(':') => format!("{message} {}", next.trim()),
        _ => message.into(),
    })
}

/// The index of the line of a compiler's message that says the most.
pub fn first_compile_error(message: &str) -> Option<usize> {
    let marked = |words| message.lines().position(|line| says(line, words));
    marked(|it| it.not_linked).or_else(|| marked(|it| it.compile_error))
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let found = path.extension().unwrap_or_default();
    extensions.iter().any(|it| found.eq_ignore_ascii_case(it))
}
