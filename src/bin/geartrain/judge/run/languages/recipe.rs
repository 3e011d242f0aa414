//! What a language is asked to build, and the commands and files that it answers with.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::judge::run::NamedFile;
use crate::judge::run::workspace::name_to_provide;
use crate::judge::scan::Token;

/// Changes to the environment, in order. `None` removes a variable.
pub type Env = Vec<(OsString, Option<OsString>)>;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Judging,
    /// The program should say more of its own failure, as its language's `debug_build` tells.
    Diagnosing,
    /// The build should be quick, and should list every error.
    Screening,
}

pub struct Job<'j> {
    /// Where the user keeps the source.
    pub path: &'j Path,
    pub bytes: &'j [u8],
    pub tokens: &'j [Token<'j>],
    pub modules: &'j BTreeMap<PathBuf, Vec<u8>>,
    /// Tells whether the source, or one of its modules, has one of some words.
    pub mentions: &'j dyn Fn(&[&str]) -> bool,
    pub tool: &'j Path,
    pub dialect: &'static str,
    pub purpose: Purpose,
    /// The memory limit in bytes.
    pub memory: u64,
    /// The empty folder in which the compiler will run.
    pub folder: &'j Path,
}

#[derive(Clone, Default)]
pub struct Recipe {
    /// The files to write to the job's folder.
    pub build_files: Vec<NamedFile>,
    /// The files to write there too, and to the folder of each test.
    pub test_files: Vec<NamedFile>,
    /// The name of the source's copy, by which a compiler or a crash refers to it.
    pub main_file: String,
    /// Whether the source has a package or a class name for which Baekjoon would refuse it.
    pub is_misnamed: bool,
    pub env: Env,
    pub compile: Vec<OsString>,
    /// Whether `compile` prints a path that replaces the first word of the other commands. It then
    /// runs in the user's own folder, by which a launcher such as pyenv picks the version.
    pub prints_its_interpreter: bool,
    pub run: Vec<OsString>,
    /// Starts a runtime that runs test after test. It is given a port as its last word.
    pub reuse: Option<Vec<OsString>>,
    /// Starts a runtime that does later builds, with these further variables. The input of each is its
    /// folder, and then the arguments of `compile`, a line each.
    pub reusable_compiler: Option<(Vec<OsString>, Env)>,
    /// How many tests one reused runtime may run, if there is a limit.
    pub tests_a_runtime: Option<usize>,
    /// Whether a reused runtime can only imitate the program's exit, so that code after it may run.
    pub imitates_exit: bool,
}

impl Job<'_> {
    /// The path of the program that a compiler should write.
    pub(super) fn binary(&self) -> PathBuf {
        let name = Path::new("geartrain-solution").with_extension(std::env::consts::EXE_EXTENSION);
        self.folder.join(name)
    }

    /// The source's own file name, unless a compiler could not take that.
    pub(super) fn file_name(&self) -> String {
        let name = self.path.file_name().and_then(OsStr::to_str);
        // On Windows, MinGW can open only a name that the system's code page spells.
        let is_usable =
            |name: &&str| !name.starts_with(['-', '@']) && (!cfg!(windows) || name.is_ascii());
        let plain = || {
            format!(
                "Main.{}",
                self.path.extension().unwrap_or_default().display()
            )
        };
        name.filter(is_usable).map_or_else(plain, String::from)
    }

    /// Copies of the source under this name, and of its modules under this folder.
    pub(super) fn copies(&self, main_file: &str, modules_in: &str) -> Vec<NamedFile> {
        let placed = |(name, bytes): (&PathBuf, &Vec<u8>)| {
            Some((
                name_to_provide(&Path::new(modules_in).join(name))?,
                bytes.clone(),
            ))
        };
        let modules = self.modules.iter().filter_map(placed);
        let others = modules.filter(|(name, _)| name != Path::new(main_file));
        others
            .chain([(main_file.into(), self.bytes.into())])
            .collect()
    }
}

/// The words of a command. A path stays one word, whatever it holds.
#[derive(Clone)]
pub(super) struct Words(pub(super) Vec<OsString>);

impl Words {
    pub(super) fn new(tool: impl Into<OsString>) -> Self {
        Self(vec![tool.into()])
    }

    /// Adds each of the flags that spaces separate.
    pub(super) fn flags(mut self, flags: &str) -> Self {
        self.0.extend(flags.split_whitespace().map(OsString::from));
        self
    }

    pub(super) fn word(mut self, word: impl Into<OsString>) -> Self {
        self.0.push(word.into());
        self
    }
}

pub(super) fn set(name: &str, value: impl Into<OsString>) -> (OsString, Option<OsString>) {
    (name.into(), Some(value.into()))
}
