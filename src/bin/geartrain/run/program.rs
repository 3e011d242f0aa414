//! Turns a source file or a command into something that can be run.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, bail};

use super::java;
use super::process::{self, Ending};

const COMPILE_LIMIT: Duration = Duration::from_secs(120);

/// Compiles without running, and without a traceback of its own.
const PYTHON_SYNTAX_CHECK: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// Without it, Java cannot name a class in Hangul under the POSIX locale.
const JAVA_LOCALE: &[(&str, &str)] = &[("LC_ALL", "C.UTF-8")];

macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(OsString::from($word)),*] };
}

pub fn is_source(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    let mut known = "c cpp cc cxx c++ rs py js cjs mjs java".split(' ');
    known.any(|known| ending.eq_ignore_ascii_case(known))
}

pub struct Program {
    /// The executable and its arguments.
    words: Vec<OsString>,
    env: &'static [(&'static str, &'static str)],
    /// `None` for a command, which may name files in the user's folder.
    pub source: Option<String>,
}

pub enum Built {
    Runnable(Program),
    /// With the compiler's message.
    Rejected(String),
}

impl Program {
    pub fn from_command(words: Vec<OsString>) -> Self {
        Self {
            words,
            env: &[],
            source: None,
        }
    }

    pub fn build(path: &Path, scratch: &Path) -> anyhow::Result<Built> {
        let ending = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let bytes = fs::read(path).with_context(|| format!("cannot read {path:?}"))?;
        let source = String::from_utf8_lossy(&bytes).into_owned();
        let file = &path::absolute(path)?;
        let binary = &scratch
            .join("solution")
            .with_extension(std::env::consts::EXE_EXTENSION);
        let mut env: &[(&str, &str)] = &[];

        let (compile, run) = match ending.as_str() {
            "c" => {
                let compiler = tool(&["gcc", "clang", "cc"])?;
                (
                    words![compiler, "-O2", "-DONLINE_JUDGE", "-o", binary, file, "-lm"],
                    words![binary],
                )
            }
            "cpp" | "cc" | "cxx" | "c++" => {
                let compiler = tool(&["g++", "clang++", "c++"])?;
                (
                    words![
                        compiler,
                        "-O2",
                        "-std=gnu++17",
                        "-DONLINE_JUDGE",
                        "-o",
                        binary,
                        file
                    ],
                    words![binary],
                )
            }
            "rs" => {
                let compiler = tool(&["rustc"])?;
                (
                    words![
                        compiler,
                        "-O",
                        "--edition=2021",
                        "--crate-name=solution",
                        "-o",
                        binary,
                        file
                    ],
                    words![binary],
                )
            }
            "py" => {
                let python = &tool(&["python3", "python", "py", "pypy3"])?;
                (
                    words![python, "-c", PYTHON_SYNTAX_CHECK, file],
                    words![python, "-B", file],
                )
            }
            "js" | "cjs" | "mjs" => {
                let node = &tool(&["node", "nodejs"])?;
                (words![node, "--check", file], words![node, file])
            }
            "java" => {
                env = JAVA_LOCALE;
                prepare_java(&source, scratch)?
            }
            _ => bail!(
                "{path:?} is not C, C++, Java, Python, JavaScript or Rust source; \
                 give a command after --, such as: geartrain check -- ./solution"
            ),
        };

        let mut compiler = Command::new(&compile[0]);
        compiler
            .args(&compile[1..])
            .envs(env.iter().copied())
            .current_dir(scratch);
        let compiled = process::run(compiler, "", COMPILE_LIMIT, scratch)?;
        Ok(match compiled.ending {
            Ending::Exited(status) if status.success() => Built::Runnable(Self {
                words: run,
                env,
                source: Some(source),
            }),
            Ending::OutOfTime => {
                Built::Rejected("the compiler did not finish in two minutes".into())
            }
            _ => Built::Rejected(
                String::from_utf8_lossy(&compiled.stdout).into_owned() + &compiled.stderr,
            ),
        })
    }

    /// The command as the user gave it, to run in their own folder.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }

    /// The command for another folder. A word that names a file here still names it there, unless
    /// it is the `input_file` that the folder provides.
    pub fn command_in(&self, folder: &Path, input_file: Option<&Path>) -> Command {
        let mut words = self
            .words
            .iter()
            .map(Path::new)
            .enumerate()
            .map(|(index, word)| {
                let is_on_path = index == 0 && word.components().count() == 1;
                let is_input = input_file
                    .is_some_and(|name| Path::new(".").join(name) == Path::new(".").join(word));
                let is_users_file =
                    self.source.is_none() && !is_on_path && !is_input && word.exists();
                path::absolute(word)
                    .ok()
                    .filter(|_| is_users_file)
                    .unwrap_or_else(|| word.into())
            });
        let mut command = Command::new(words.next().unwrap_or_default());
        command
            .args(words)
            .envs(self.env.iter().copied())
            .current_dir(folder);
        command
    }
}

/// Copies the source under the name that `javac` wants. The copy is UTF-8 with no byte-order
/// mark, so comments that Eclipse saved as CP949 do not stop it.
fn prepare_java(source: &str, scratch: &Path) -> anyhow::Result<(Vec<OsString>, Vec<OsString>)> {
    let (javac, java) = (tool(&["javac"])?, tool(&["java"])?);
    let source = source.trim_start_matches('\u{FEFF}');
    let java::Names { file, main_class } = java::names(source);
    fs::write(scratch.join(&file), source)?;
    let classes = &scratch.join("classes");
    fs::create_dir(classes)?;
    // Performance data would leave files behind, and the other two flags shorten start-up.
    let quick = [
        "-XX:-UsePerfData",
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
    ];
    Ok((
        words![
            javac,
            "-J-XX:-UsePerfData",
            "-encoding",
            "UTF-8",
            "-d",
            classes,
            Path::new(".").join(file)
        ],
        words![
            java,
            quick[0],
            quick[1],
            quick[2],
            "-DONLINE_JUDGE=1",
            "-cp",
            classes,
            main_class
        ],
    ))
}

/// The first of these that is on PATH.
fn tool(names: &[&str]) -> anyhow::Result<PathBuf> {
    let found = names.iter().find_map(|name| which::which(name).ok());
    found.with_context(|| {
        format!(
            "{} is not on PATH; install it, or give a command after --",
            names[0]
        )
    })
}
