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

use std::path::{Path, PathBuf};

use super::Tools;
use crate::judge::scan::{Syntax, Token};
use crate::problem::site::Host;
pub use editing::{BlockStyle, Editing, Switch};
pub use recipe::{Env, Job, Purpose, Recipe};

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
    /// Every path at which an import of this file may be found. Both the file's own path and those
    /// start from the folder of the source.
    pub imports: fn(&Path, &[Token<'_>]) -> Vec<PathBuf>,
    /// Whether a file beside the source can hide a standard class. The source is then tried alone first.
    pub has_implicit_imports: bool,

    pub tools: Tools,
    pub version_flag: &'static str,
    /// The first of these that builds the source is used.
    pub dialects: &'static [&'static str],
    pub recipe: fn(&Job<'_>) -> Recipe,
    /// A program that does nothing.
    pub trivial: &'static str,
    /// Variables that would change how a program is built or run. A `*` stands for any ending.
    pub settings: &'static [&'static str],
    pub debug_build: DebugBuild,
    /// Whether the exit code is whatever `main` returns.
    pub exits_with_value_of_main: bool,

    /// The time limit on Baekjoon, and then on SWEA.
    pub seconds: [u64; 2],
    /// What its runtime takes, over the memory limit.
    pub spare_megabytes: u64,

    /// Parts of the words that open a file, in lower case.
    pub openers: &'static [&'static str],
    /// Parts of the words that open one for writing, in lower case.
    pub writers: &'static [&'static str],
    pub messages: Messages,
    /// No fix is looked for in a language that has none.
    pub editing: Option<Editing>,
}

/// What a build for [`Purpose::Diagnosing`] adds.
#[derive(Clone, Copy, PartialEq)]
pub enum DebugBuild {
    Nothing,
    Sanitizers,
    /// An endless recursion then overflows the stack before it runs out of memory.
    SmallerStack,
}

/// Words by which the tools and the runtime of a language say what went wrong.
pub struct Messages {
    /// What marks the line of a compiler's message that says the most.
    pub compile_error: &'static [&'static str],
    /// What a linker says of a function that is in no file that it was given.
    pub not_linked: &'static [&'static str],
    /// What clang says of code that the judge's GCC takes.
    pub refused_by_clang_alone: &'static [&'static str],
    /// What marks the line of a crash's message that says the most.
    pub crash: &'static [&'static str],
    pub out_of_memory: &'static [&'static str],
    pub stack_overflow: &'static [&'static str],
    pub missing_file: &'static [&'static str],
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
    imports: |_, _| Vec::new(),
    has_implicit_imports: false,
    tools: Tools {
        names: &[],
        home: "",
        oldest: &[],
    },
    version_flag: "--version",
    dialects: &[""],
    recipe: |_| Recipe::default(),
    trivial: "",
    settings: &[],
    debug_build: DebugBuild::Nothing,
    exits_with_value_of_main: false,
    seconds: [2, 3],
    spare_megabytes: 0,
    openers: &[],
    writers: &[],
    messages: Messages {
        compile_error: &["error"],
        not_linked: &[],
        refused_by_clang_alone: &[],
        crash: &[],
        out_of_memory: &[],
        stack_overflow: &[],
        missing_file: &["No such file", "Not a directory", "Is a directory"],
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

    pub fn seconds_on(&self, host: Host) -> u64 {
        match host {
            Host::Baekjoon => self.seconds[0],
            Host::Swea => self.seconds[1],
        }
    }
}

/// Whether a message has these words of any language, since a command may be in any.
pub fn says(text: &str, words: fn(&Messages) -> &'static [&'static str]) -> bool {
    let all = LANGUAGES.iter().map(|language| &language.messages);
    let mut words = all.chain([&COMMAND.messages]).flat_map(words);
    words.any(|words| text.contains(words))
}

/// The line of a crash's message that names the error, without the calls around it.
pub fn crash_message(stderr: &str) -> Option<&str> {
    let is_message = |line: &&str| !line.starts_with([' ', '\t']) && says(line, |it| it.crash);
    stderr.lines().rfind(is_message)
}

/// The index of the line of a compiler's message that says the most.
pub fn first_compile_error(message: &str) -> Option<usize> {
    let marked = |words| message.lines().position(|line| says(line, words));
    marked(|it| it.not_linked).or_else(|| marked(|it| it.compile_error))
}

/// The user's own settings that a judge would not have. Colour would change the very answer.
pub fn settings_to_remove(language: &Language) -> Env {
    let is_setting = |name: &str| {
        let mut settings = language
            .settings
            .iter()
            .chain(&["FORCE_COLOR", "CLICOLOR_FORCE"]);
        settings.any(|it| {
            it.strip_suffix('*')
                .map_or(name == *it, |start| name.starts_with(start))
        })
    };
    let names = std::env::vars_os().map(|(name, _)| name);
    // Python cannot start without this one, where it is set.
    let names = names.filter(|name| is_setting(&name.to_string_lossy()) && name != "PYTHONHOME");
    names.map(|name| (name, None)).collect()
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let found = path.extension().unwrap_or_default();
    extensions.iter().any(|it| found.eq_ignore_ascii_case(it))
}
