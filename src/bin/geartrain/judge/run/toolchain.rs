//! Finds the compiler or interpreter that takes a source, and builds that source or edits of it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread::{self, ScopedJoinHandle};
use std::{fs, io};

use anyhow::{bail, ensure};

use super::access::Access;
use super::executable::Executable;
use super::health::{self, Symptom};
use super::languages::{Job, Language, Purpose, Recipe};
use super::limits::Limits;
use super::source::Source;
use super::warden::{Mode, Request, Warden};
use super::workspace::{make_runnable, new_folder, top_of};
use super::{Ending, Obstacle, Resource, Run, tool};
use crate::judge::pool::locked;
use crate::problem::Test;

#[derive(Clone)]
pub struct Toolchain {
    language: &'static Language,
    tool: PathBuf,
    dialect: &'static str,
    access: Access,
    limits: Limits,
    scratch: PathBuf,
    /// Holds every build, and is all that a confined compiler may write.
    builds: PathBuf,
    /// Starts a compiler that does build after build, if the first build made one.
    reusable_compiler: Option<Request>,
    idle_compilers: Arc<Mutex<Vec<Warden>>>,
}

/// What came of a build that ran: its result, or the compiler's refusal.
pub type Built<T = Executable> = Result<T, Rejection>;

/// The compiler's refusal of a source.
pub struct Rejection {
    /// A compiler that did not finish leaves no message.
    pub message: Option<String>,
    /// The name by which the message refers to the source.
    pub main_file: String,
}

impl Toolchain {
    /// Tries each tool on `PATH`, and each dialect, until one builds the source. A refusal counts
    /// only from a tool that can build an empty program in that dialect.
    pub fn find(
        source: &Source,
        access: &Access,
        limits: Limits,
        scratch: &Path,
    ) -> anyhow::Result<(Self, Built)> {
        let language = source.language;
        let on_path = |name: &&'static str| access.tools_named(name);
        let mut first_broken = None;
        for found in language.tools.names.iter().flat_map(on_path) {
            let (tool, access) = tool::behind(found, language, access, scratch);
            let toolchain = Self {
                language,
                tool,
                dialect: language.dialects[0],
                access: access.with(source.packages.clone()),
                limits,
                scratch: scratch.into(),
                builds: new_folder(scratch)?,
                reusable_compiler: None,
                idle_compilers: Arc::default(),
            };
            let symptom = match toolchain.in_any_dialect(source) {
                Ok(Ok(found)) => return Ok(found),
                Ok(Err(symptom)) => symptom,
                Err(error) => Symptom::of_no_start(&error.downcast()?),
            };
            // A tool that works for the user is not skipped in silence.
            let works = |it: Self| it.build_empty().is_ok_and(|built| built.is_ok());
            let needs_rights = toolchain.unconfined().is_some_and(works);
            ensure!(!needs_rights, Obstacle::ToolNeedsRights(toolchain.tool));
            first_broken = first_broken.or(Some((toolchain, symptom)));
        }
        bail!(match first_broken {
            Some((toolchain, symptom)) => toolchain.why_broken(symptom),
            None => Obstacle::NoTool(&language.tools),
        })
    }

    fn in_any_dialect(&self, source: &Source) -> anyhow::Result<Result<(Self, Built), Symptom>> {
        let mut refusals = Vec::new();
        for &dialect in self.language.dialects {
            let mut toolchain = Self {
                dialect,
                ..self.clone()
            };
            match toolchain.build(source)? {
                Ok(executable) => {
                    toolchain.reusable_compiler = executable.recipe.reusable_compiler.clone();
                    return Ok(Ok((toolchain, Ok(executable))));
                }
                Err(rejection) => refusals.push((toolchain, rejection)),
            }
        }
        // The dialect that the source was written in has the least to complain of.
        let length = |message: &String| message.lines().count();
        refusals.sort_by_key(|(_, it)| it.message.as_ref().map_or(usize::MAX, length));
        let mut symptoms = Vec::new();
        for (toolchain, rejection) in refusals {
            match toolchain.build_empty()? {
                Ok(_) => return Ok(Ok((toolchain, Err(rejection)))),
                Err(symptom) => symptoms.push(symptom),
            }
        }
        Ok(Err(symptoms.swap_remove(0)))
    }

    /// Builds a source as its judge would. A build with the sanitizers is needed whatever the
    /// verdict, so where the language has them it is made at the same time.
    pub fn build(&self, source: &Source) -> anyhow::Result<Built> {
        if self.language.has_implicit_imports() && !source.modules.is_empty() {
            let alone = Source::new(&source.path, self.language, source.bytes.clone());
            if let Ok(executable) = self.build(&alone)? {
                return Ok(Ok(executable));
            }
        }
        thread::scope(|scope| {
            let sanitize = || self.build_for(Purpose::Sanitizing, source).ok()?.ok();
            let sanitized = self
                .language
                .has_sanitizers
                .then(|| thread::Builder::new().spawn_scoped(scope, sanitize));
            let mut built = self.build_for(Purpose::Judging, source)?;
            if let Ok(executable) = &mut built {
                // With no thread to spare, it is made afterwards.
                let finished = |thread: io::Result<ScopedJoinHandle<'_, _>>| match thread {
                    Ok(thread) => thread.join().ok()?,
                    Err(_) => sanitize(),
                };
                executable.sanitized = sanitized.and_then(finished).map(Arc::new);
            }
            Ok(built)
        })
    }

    pub fn build_for(&self, purpose: Purpose, source: &Source) -> anyhow::Result<Built> {
        let folder = new_folder(&self.builds)?;
        let recipe = (self.language.recipe)(&Job {
            source,
            tool: &self.tool,
            dialect: self.dialect,
            purpose,
            folder: &folder,
        });
        for (name, bytes) in recipe.build_files.iter().chain(&recipe.test_files) {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&folder))?;
            fs::write(path, bytes)?;
        }

        let compiled = match self.ask_a_reused_compiler(&recipe, &folder) {
            Some(compiled) => compiled,
            None => self.start_warden()?.ask(&Request {
                env: recipe.env.clone(),
                folder: Some(folder.clone().into()),
                ..Request::for_a_tool(recipe.compile.clone())
            })?,
        };
        let message = match compiled.ending {
            Ending::Clean => {
                let program = Path::new(&recipe.run[0]);
                if program.starts_with(&folder) {
                    make_runnable(program)?;
                }
                let source = source.clone();
                let access = self.access.with([top_of(&folder).into()]);
                return Ok(Ok(Executable::new(
                    source,
                    recipe,
                    access,
                    self.limits,
                    &self.scratch,
                )));
            }
            Ending::OutOfTime | Ending::OutOfMemory | Ending::UsedUp(Resource::Memory) => None,
            Ending::Failed { .. } | Ending::TooMuchOutput | Ending::UsedUp(_) => {
                let message = compiled.stdout + &compiled.stderr;
                let message = message.replace(&*folder.join("").to_string_lossy(), "");
                let lines = message.split_inclusive('\n');
                Some(lines.filter(|line| !is_about_our_flags(line)).collect())
            }
        };
        let main_file = recipe.main_file;
        Ok(Err(Rejection { message, main_file }))
    }

    /// A failure on the very first test may be no fault of the program's, so an empty one is tried.
    pub fn ensure_it_runs(&self, test: &Test) -> anyhow::Result<()> {
        let symptom_of = |toolchain: &Self| match toolchain.build_empty()? {
            Ok(empty) => health::of_running(&empty, test),
            Err(symptom) => Ok(Some(symptom)),
        };
        let Some(symptom) = symptom_of(self)? else {
            return Ok(());
        };
        if let Some(unconfined) = self.unconfined() {
            let needs_rights = symptom_of(&unconfined)?.is_none();
            ensure!(!needs_rights, Obstacle::ToolNeedsRights(self.tool.clone()));
        }
        bail!(self.why_broken(symptom))
    }

    /// The same toolchain with the user's own rights, which only an empty program may be given.
    fn unconfined(&self) -> Option<Self> {
        self.access.is_confined().then(|| Self {
            access: self.access.unconfined(),
            reusable_compiler: None,
            ..self.clone()
        })
    }

    /// Builds a program that does nothing, and so can fail only through its tools.
    fn build_empty(&self) -> anyhow::Result<Result<Executable, Symptom>> {
        let path = Path::new("empty").with_extension(self.language.extensions[0]);
        let source = Source::new(&path, self.language, self.language.empty_program.into());
        let built = self.build_for(Purpose::Judging, &source)?;
        Ok(built.map_err(|it| Symptom::of_message(it.message.as_deref())))
    }

    /// Says why a tool cannot build or run even an empty program.
    fn why_broken(&self, symptom: Symptom) -> Obstacle {
        let tools = &self.language.tools;
        let tool = self.tool.clone();
        let version = tool::version(&tool, self.language, &self.access, &self.scratch);
        match version.filter(|version| version[..] < *tools.oldest) {
            Some(version) => Obstacle::OldTool {
                tools,
                tool,
                version,
            },
            None => Obstacle::BrokenTool {
                tools,
                tool,
                symptom,
                address_space: health::address_space_limit(),
            },
        }
    }

    fn start_warden(&self) -> anyhow::Result<Warden> {
        let variables = self.access.variables(self.language.settings);
        Warden::start(
            &self.scratch,
            self.access.confinement(&self.builds),
            &variables,
        )
    }

    /// Returns `None` if there is no such compiler, or if it does not work.
    fn ask_a_reused_compiler(&self, recipe: &Recipe, folder: &Path) -> Option<Run> {
        let arguments = recipe.compile[1..].iter().map(|word| &**word);
        let lines = [folder.as_os_str()].into_iter().chain(arguments);
        let request = Request {
            mode: Mode::Reuse,
            input: lines.map(|line| format!("{}\n", line.display())).collect(),
            ..self.reusable_compiler.clone()?
        };
        let idle = locked(&self.idle_compilers).pop();
        let mut warden = idle.or_else(|| self.start_warden().ok())?;
        let run = warden.ask(&request).ok()?;
        locked(&self.idle_compilers).push(warden);
        // A crash of the runtime's own has no error in a source to show for it.
        Some(run)
            .filter(|run| run.ending == Ending::Clean || run.stderr.contains(&recipe.main_file))
    }
}

/// After any error, GCC lists the flags of ours that it does not know, under a heading.
fn is_about_our_flags(line: &str) -> bool {
    line.contains("-Wno-") || ["At top level:", "At global scope:"].contains(&line.trim_end())
}
