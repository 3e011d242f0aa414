//! What a language is asked to build, and the commands and files that it answers with.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::judge::run::NamedFile;
use crate::judge::run::access::Env;
use crate::judge::run::source::Source;
use crate::judge::run::warden::Request;
use crate::judge::run::workspace::name_to_provide;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Judging,
    /// The program should stop at its first misuse of memory, and say where that is.
    Sanitizing,
    /// The build should be quick, and should list every error.
    Screening,
}

pub struct Job<'j> {
    pub source: &'j Source,
    pub tool: &'j Path,
    pub dialect: &'static str,
    pub purpose: Purpose,
    /// The empty folder in which the compiler will run.
    pub folder: &'j Path,
}

#[derive(Default)]
pub struct Recipe {
    /// The files to write to the job's folder.
    pub build_files: Vec<NamedFile>,
    /// The files to write there too, and to the folder of each test.
    pub test_files: Vec<NamedFile>,
    /// The name of the source's copy, by which a compiler or a crash refers to it.
    pub main_file: String,
    /// The names that a Java source gives its main class and any public one, with their package.
    pub classes: Vec<String>,
    pub env: Env,
    pub compile: Vec<OsString>,
    pub run: Vec<OsString>,
    /// Starts a runtime that runs test after test. It is given its link as its last word.
    pub reuse: Option<Vec<OsString>>,
    /// Starts a runtime that does later builds. The input of each is its folder, and then the
    /// arguments of `compile`, a line each.
    pub reusable_compiler: Option<Request>,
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
        let name = self.source.path.file_name().and_then(OsStr::to_str);
        // On Windows, MinGW can open only a name that the system's code page spells.
        let is_usable =
            |name: &&str| !name.starts_with(['-', '@']) && (!cfg!(windows) || name.is_ascii());
        let plain = || {
            format!(
                "Main.{}",
                self.source.path.extension().unwrap_or_default().display()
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
        let modules = self.source.modules.iter().filter_map(placed);
        let others = modules.filter(|(name, _)| name != Path::new(main_file));
        others
            .chain([(main_file.into(), self.source.bytes.clone())])
            .collect()
    }
}

/// The words of a command. A path stays one word, whatever it holds.
#[derive(Clone)]
pub struct Words(pub Vec<OsString>);

impl Words {
    pub fn new(tool: impl Into<OsString>) -> Self {
        Self(vec![tool.into()])
    }

    /// Adds each of the flags that spaces separate.
    pub(super) fn flags(mut self, flags: &str) -> Self {
        self.0.extend(flags.split_whitespace().map(OsString::from));
        self
    }

    pub fn word(mut self, word: impl Into<OsString>) -> Self {
        self.0.push(word.into());
        self
    }
}

pub(super) fn set(name: &str, value: impl Into<OsString>) -> (OsString, OsString) {
    (name.into(), value.into())
}
