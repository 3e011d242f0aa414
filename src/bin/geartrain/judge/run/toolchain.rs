//! Finds the compiler or interpreter that takes a source, and builds that source or edits of it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::bail;

use super::languages::{self, Env, Job, Language, Purpose, Recipe};
use super::source::Source;
use super::warden::{CannotStart, Mode, Request, Warden};
use super::workspace::new_folder;
use super::{Ending, Obstacle, Run};
use crate::judge::pool::locked;

const COMPILE_TIME: Duration = Duration::from_secs(120);
const COMPILE_MEMORY: u64 = 4 << 30;

#[derive(Clone)]
pub struct Toolchain {
    language: &'static Language,
    tool: PathBuf,
    dialect: &'static str,
    scratch: PathBuf,
    /// Some programs have the size of their heap or their stack fixed when they are built.
    memory: u64,
    /// The command that starts a reusable compiler, if the first build made one.
    reusable: Option<(Vec<OsString>, Env)>,
    idle_compilers: Arc<Mutex<Vec<Warden>>>,
}

/// What came of a build that ran: its result, or the compiler's refusal.
pub type Built<T = Recipe> = Result<T, Rejection>;

/// The compiler's refusal of a source.
pub struct Rejection {
    /// A compiler that did not finish leaves no message.
    pub message: Option<String>,
    /// The name by which the message refers to the source.
    pub main_file: String,
}

impl Toolchain {
    /// Tries each tool on `PATH`, and each dialect, until one builds the source. A refusal counts
    /// only from a tool that can build a trivial program in that dialect.
    pub fn find(
        source: &Source,
        purpose: Purpose,
        scratch: &Path,
        memory: u64,
    ) -> anyhow::Result<(Self, Built)> {
        let language = source.language;
        let on_path = |name: &&'static str| which::which_all(*name).into_iter().flatten();
        let mut first_broken = None;
        for tool in language.tools.names.iter().flat_map(on_path) {
            let toolchain = Self {
                language,
                tool,
                dialect: "",
                scratch: scratch.into(),
                memory,
                reusable: None,
                idle_compilers: Arc::default(),
            };
            match toolchain.in_any_dialect(source, purpose) {
                Ok(Some(found)) => return Ok(found),
                Err(error) if !error.is::<CannotStart>() => return Err(error),
                Ok(None) | Err(_) => first_broken = first_broken.or(Some(toolchain)),
            }
        }
        bail!(first_broken.map_or(Obstacle::NoTool(&language.tools), |it| it.why_broken()))
    }

    fn in_any_dialect(
        &self,
        source: &Source,
        purpose: Purpose,
    ) -> anyhow::Result<Option<(Self, Built)>> {
        let mut refusals = Vec::new();
        for &dialect in self.language.dialects {
            let mut toolchain = Self {
                dialect,
                ..self.clone()
            };
            match toolchain.build(source, purpose)? {
                Ok(recipe) => {
                    if recipe.prints_its_interpreter {
                        toolchain.tool = recipe.run[0].clone().into();
                    }
                    toolchain.reusable = recipe.reusable_compiler.clone();
                    return Ok(Some((toolchain, Ok(recipe))));
                }
                Err(rejection) => refusals.push((toolchain, rejection)),
            }
        }
        // The dialect that the source was written in has the least to complain of.
        let length = |Rejection { message, .. }: &Rejection| {
            message
                .as_ref()
                .map_or(usize::MAX, |text| text.lines().count())
        };
        refusals.sort_by_key(|(_, rejection)| length(rejection));
        for (toolchain, rejection) in refusals {
            if toolchain.build_trivial(purpose)?.is_some() {
                return Ok(Some((toolchain, Err(rejection))));
            }
        }
        Ok(None)
    }

    pub fn build(&self, source: &Source, purpose: Purpose) -> anyhow::Result<Built> {
        let folder = new_folder(&self.scratch)?;
        let mut recipe = (self.language.recipe)(&Job {
            path: &source.path,
            bytes: &source.bytes,
            tokens: &source.tokens(),
            modules: &source.modules,
            mentions: &|words| source.mentions(words),
            tool: &self.tool,
            dialect: self.dialect,
            purpose,
            memory: self.memory.max(32 << 20),
            folder: &folder,
        });
        for (name, bytes) in recipe.build_files.iter().chain(&recipe.test_files) {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&folder))?;
            fs::write(path, bytes)?;
        }
        recipe
            .env
            .splice(..0, languages::settings_to_remove(self.language));

        let place = (!recipe.prints_its_interpreter).then_some(&*folder);
        let compiled = match self.ask_a_reused_compiler(&recipe, &folder) {
            Some(compiled) => compiled,
            None => Warden::start(&self.scratch)?.ask(&request(
                recipe.compile.clone(),
                recipe.env.clone(),
                place,
            ))?,
        };
        let message = match compiled.ending {
            Ending::Clean => {
                if recipe.prints_its_interpreter {
                    for words in recipe.reuse.iter_mut().chain([&mut recipe.run]) {
                        words[0] = compiled.stdout.trim().into();
                    }
                }
                return Ok(Ok(recipe));
            }
            Ending::OutOfTime | Ending::OutOfMemory => None,
            Ending::Failed { .. } | Ending::TooMuchOutput => {
                let message = compiled.stdout + &compiled.stderr;
                let message = message.replace(&*folder.join("").to_string_lossy(), "");
                Some(
                    message
                        .split_inclusive('\n')
                        .filter(|line| !is_about_our_flags(line))
                        .collect(),
                )
            }
        };
        let main_file = recipe.main_file;
        Ok(Err(Rejection { message, main_file }))
    }

    /// Builds a program that does nothing, and so can fail only through its tools.
    pub fn build_trivial(&self, purpose: Purpose) -> anyhow::Result<Option<Recipe>> {
        let path = self
            .scratch
            .join("trivial")
            .with_extension(self.language.extensions[0]);
        let source = Source::new(&path, self.language, self.language.trivial.into());
        Ok(self.build(&source, purpose)?.ok())
    }

    /// Says why a tool cannot build or run even a trivial program.
    pub fn why_broken(&self) -> Obstacle {
        let (tools, tool) = (&self.language.tools, self.tool.clone());
        match self.version().filter(|version| version[..] < *tools.oldest) {
            Some(version) => Obstacle::OldTool {
                tools,
                tool,
                version,
            },
            None => Obstacle::BrokenTool { tools, tool },
        }
    }

    /// The first two numbers of the first word like `3.11.7` that the tool says of itself.
    fn version(&self) -> Option<Vec<u32>> {
        let words = vec![self.tool.clone().into(), self.language.version_flag.into()];
        let said = Warden::start(&self.scratch)
            .ok()?
            .ask(&request(words, Vec::new(), None))
            .ok()?;
        let said = (said.ending == Ending::Clean).then_some(said.stdout + &said.stderr)?;
        let numbers = |word: &str| -> Option<Vec<u32>> {
            let (major, rest) = word.trim_start_matches('v').split_once('.')?;
            Some(vec![
                major.parse().ok().filter(|&it| it > 0)?,
                rest.split('.').next()?.parse().ok()?,
            ])
        };
        said.split_whitespace().find_map(numbers)
    }

    /// Returns `None` if there is no such compiler, or if it does not work.
    fn ask_a_reused_compiler(&self, recipe: &Recipe, folder: &Path) -> Option<Run> {
        let (words, env) = self.reusable.clone()?;
        let lines = [folder.as_os_str()]
            .into_iter()
            .chain(recipe.compile[1..].iter().map(|word| &**word));
        let idle = locked(&self.idle_compilers).pop();
        let mut warden = idle.or_else(|| Warden::start(&self.scratch).ok())?;
        let run = warden
            .ask(&Request {
                mode: Mode::Reuse,
                input: lines.map(|line| format!("{}\n", line.display())).collect(),
                ..request(words, [recipe.env.clone(), env].concat(), Some(folder))
            })
            .ok()?;
        locked(&self.idle_compilers).push(warden);
        // A crash of the runtime's own has no error in a source to show for it.
        Some(run)
            .filter(|run| run.ending == Ending::Clean || run.stderr.contains(&recipe.main_file))
    }
}

fn request(words: Vec<OsString>, env: Env, folder: Option<&Path>) -> Request {
    Request {
        mode: Mode::Compile,
        words,
        env,
        folder: folder.map(OsString::from),
        confined_to: None,
        input: String::new(),
        time: COMPILE_TIME,
        memory: COMPILE_MEMORY,
        stack: 8 << 20,
    }
}

/// After any error, GCC lists the flags of ours that it does not know, under a heading.
fn is_about_our_flags(line: &str) -> bool {
    line.contains("-Wno-") || ["At top level:", "At global scope:"].contains(&line.trim_end())
}
