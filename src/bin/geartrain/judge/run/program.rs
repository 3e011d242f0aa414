//! Turns a source file or a command into something that can be run.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::Context;

use super::language::{self, Language, Recipe};
use super::warden::{self, Request, Task, Warden};
use super::{Ending, java};

const COMPILE_TIME: Duration = Duration::from_secs(120);
const COMPILE_MEMORY: u64 = 4 << 30;

#[derive(Clone)]
pub struct Program {
    pub language: &'static Language,
    pub run: Vec<OsString>,
    pub reuse: Option<Vec<OsString>>,
    pub env: Vec<(OsString, OsString)>,
    /// `None` for a command, which may name files in the user's folder.
    pub source: Option<Source>,
}

#[derive(Clone)]
pub struct Source {
    pub bytes: Vec<u8>,
    /// Its name in the messages of a crash.
    pub traced_as: String,
    /// The compiler or interpreter that took it.
    pub tool: PathBuf,
    is_copied: bool,
}

/// The compiler's refusal of a source.
pub struct Rejection {
    /// `None` if it did not finish.
    pub message: Option<String>,
    pub is_utf8: bool,
}

/// Why a source cannot be judged, through no fault of its author's.
#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("unknown language")]
    UnknownLanguage(PathBuf),
    #[error("no working {tool}")]
    NoTool {
        tool: &'static str,
        home: &'static str,
        /// One that is on PATH, but cannot build and run even a trivial program.
        broken: Option<PathBuf>,
    },
}

impl Obstacle {
    pub fn no_tool(language: &Language, broken: Option<PathBuf>) -> Self {
        let (tool, home) = (language.tools[0], language.home);
        Self::NoTool { tool, home, broken }
    }
}

/// What to build, and where.
#[derive(Clone, Copy)]
pub struct Build<'b> {
    pub path: &'b Path,
    pub scratch: &'b Path,
    /// For a runtime's heap, and for a stack that is sized at link time.
    pub memory: u64,
    pub sanitized: bool,
}

impl Program {
    /// Its source, if each test's folder needs a copy.
    pub fn copy(&self) -> Option<&Source> {
        self.source.as_ref().filter(|source| source.is_copied)
    }

    pub fn with_smaller_stack(&self) -> Option<Self> {
        let ((large, small), mut smaller) = (self.language.smaller_stack?, self.clone());
        *smaller.run.iter_mut().find(|word| *word == large)? = small.into();
        Some(smaller)
    }

    pub fn from_command(run: Vec<OsString>) -> Self {
        Self {
            language: &language::COMMAND,
            run,
            reuse: None,
            env: Vec::new(),
            source: None,
        }
    }
}

impl Build<'_> {
    pub fn run(self) -> anyhow::Result<Result<Program, Rejection>> {
        let path = self.path;
        let bytes = fs::read(path).with_context(|| format!("cannot read {path:?}"))?;
        let language = Language::of(path).ok_or_else(|| Obstacle::UnknownLanguage(path.into()))?;
        let on_path = |name: &&'static str| which::which_all(*name).into_iter().flatten();
        let mut broken = None;
        for tool in language.tools.iter().flat_map(on_path) {
            match self.with_tool(language, &tool, &bytes) {
                Ok(Some(outcome)) => return Ok(outcome),
                Err(error) if !error.is::<warden::CannotStart>() => return Err(error),
                Ok(None) | Err(_) => broken = broken.or(Some(tool)),
            }
        }
        Err(Obstacle::no_tool(language, broken).into())
    }

    /// `None` if the tool refuses even a trivial program.
    fn with_tool(
        self,
        language: &'static Language,
        tool: &Path,
        bytes: &[u8],
    ) -> anyhow::Result<Option<Result<Program, Rejection>>> {
        let mut refusals = Vec::new();
        for recipe in language.recipes {
            match self.compile(language, recipe, tool, bytes)? {
                Ok(program) => return Ok(Some(Ok(program))),
                Err(message) => refusals.push((recipe, message)),
            }
        }
        // The dialect that it was written in has the least to complain of, among those that the
        // tool knows.
        refusals.sort_by_key(|(_, it)| it.as_ref().map_or(usize::MAX, |it| it.lines().count()));
        for (recipe, message) in refusals {
            if self.trivial(language, recipe, tool)?.is_some() {
                let is_utf8 = str::from_utf8(bytes).is_ok();
                return Ok(Some(Err(Rejection { message, is_utf8 })));
            }
        }
        Ok(None)
    }

    /// A program that does nothing, if this tool can build one.
    pub fn trivial(
        self,
        language: &'static Language,
        recipe: &Recipe,
        tool: &Path,
    ) -> anyhow::Result<Option<Program>> {
        let path = &self
            .scratch
            .join(format!("trivial.{}", language.endings[0]));
        let bytes = language.trivial.as_bytes();
        fs::write(path, bytes)?;
        let built = Build { path, ..self }.compile(language, recipe, tool, bytes)?;
        Ok(built.ok())
    }

    /// The inner error is the compiler's message, if it finished.
    fn compile(
        self,
        language: &'static Language,
        recipe: &Recipe,
        tool: &Path,
        bytes: &[u8],
    ) -> anyhow::Result<Result<Program, Option<String>>> {
        let folder = tempfile::tempdir_in(self.scratch)?.keep();
        fs::create_dir(folder.join("classes"))?;
        for (name, text) in language.helpers {
            fs::write(folder.join(name), text)?;
        }
        if let Some(name) = recipe.copy {
            fs::write(folder.join(name), bytes)?;
        }
        let text = String::from_utf8_lossy(bytes);
        let (mut file, mut class) = (path::absolute(self.path)?, String::new());
        let mut compiled_in = folder.clone();
        if let Some(names) = language.names {
            // As UTF-8 with no byte-order mark, so that comments saved as CP949 do not stop it.
            let text = text.trim_start_matches('\u{FEFF}');
            let names = names(text);
            (file, class) = (Path::new(".").join(names.file), names.main_class);
            fs::write(folder.join(&file), text)?;
        } else if cfg!(windows) && language.needs_ascii_path && !file.as_os_str().is_ascii() {
            // From its own folder, its headers need no path.
            compiled_in = file.parent().unwrap_or(&folder).into();
            file = folder.join("Main").with_extension(language.endings[0]);
            fs::write(&file, bytes)?;
        }

        let mut blanks = Blanks(vec![
            ("tool", tool.into()),
            ("tools", tool.parent().unwrap_or(tool).into()),
            ("build", folder.clone().into()),
            (
                "binary",
                folder
                    .join("solution")
                    .with_extension(env::consts::EXE_EXTENSION)
                    .into(),
            ),
            ("source", file.clone().into()),
            ("entry", java::entry(&class).into()),
            ("class", class.into()),
            ("bytes", self.memory.max(32 << 20).to_string().into()),
        ]);
        let mut words = blanks.command(recipe.compile);
        words.extend(
            blanks.command(
                language
                    .sanitizers
                    .filter(|_| self.sanitized)
                    .unwrap_or_default(),
            ),
        );
        let env = language
            .env
            .iter()
            .map(|&(name, value)| blanks.variable(name, value));
        let env = env.collect::<anyhow::Result<Vec<_>>>()?;
        let compiled = Warden::start(self.scratch)?.ask(&Request {
            task: Task::Compile,
            words,
            env: env.clone(),
            folder: Some(compiled_in.into()),
            input: String::new(),
            time: COMPILE_TIME,
            memory: COMPILE_MEMORY,
            stack: 0,
        })?;
        match compiled.ending {
            Ending::Clean => blanks.0.push(("said", compiled.stdout.trim().into())),
            Ending::OutOfTime | Ending::OutOfMemory => return Ok(Err(None)),
            Ending::Failed { .. } | Ending::TooMuchOutput => {
                let message = compiled.stdout + &compiled.stderr;
                let ours = folder.join("");
                return Ok(Err(Some(message.replace(&*ours.to_string_lossy(), ""))));
            }
        }

        let can_reuse = !language
            .needs_new_process
            .iter()
            .any(|word| text.contains(word));
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        Ok(Ok(Program {
            language,
            run: blanks.command(recipe.run),
            reuse: recipe
                .reuse
                .filter(|_| can_reuse)
                .map(|reuse| blanks.command(reuse)),
            env,
            source: Some(Source {
                bytes: bytes.into(),
                traced_as: recipe.copy.unwrap_or(&name).into(),
                tool: tool.into(),
                is_copied: recipe.copy.is_some(),
            }),
        }))
    }
}

/// What each `{name}` of a [`Recipe`] stands for.
struct Blanks(Vec<(&'static str, OsString)>);

impl Blanks {
    fn command(&self, template: &str) -> Vec<OsString> {
        let here = template
            .split_whitespace()
            .filter_map(|word| match word.split_once(':') {
                Some(("windows", word)) => cfg!(windows).then_some(word),
                Some(("unix", word)) => cfg!(unix).then_some(word),
                _ => Some(word),
            });
        here.map(|word| self.word(word)).collect()
    }

    fn word(&self, template: &str) -> OsString {
        let value = |name: &str| {
            self.0
                .iter()
                .find(|blank| blank.0 == name)
                .expect("it is a known blank")
        };
        let parts = template.split(['{', '}']).enumerate();
        parts
            .map(|(index, part)| {
                if index % 2 == 0 {
                    OsStr::new(part)
                } else {
                    &value(part).1
                }
            })
            .collect()
    }

    /// A search path keeps the user's own folders after ours.
    fn variable(&self, name: &str, template: &str) -> anyhow::Result<(OsString, OsString)> {
        let value = match env::var_os(name).filter(|_| name.ends_with("PATH")) {
            Some(own) => env::join_paths(
                [self.word(template).into()]
                    .into_iter()
                    .chain(env::split_paths(&own)),
            )?,
            None => self.word(template),
        };
        Ok((name.into(), value))
    }
}
