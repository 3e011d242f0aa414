//! A program that is ready to run. It turns a test into a request for a warden, and keeps a
//! [`Station`] for each test that is running at once.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::access::Access;
use super::languages::{self, Recipe};
use super::limits::{Limits, Stack};
use super::runner::Launch;
use super::source::Source;
use super::station::Station;
use super::warden::{MOST_FILE_BYTES, MOST_STDOUT_BYTES, Mode, Request, Warden};
use super::workspace::{Workspace, name_to_provide, top_of};
use super::{Ending, Files, NamedFile, Run, Setup};
use crate::judge::pool::locked;
use crate::problem::{Problem, Test};

/// A clone shares the workspaces, and any runtimes that wait in them.
#[derive(Clone)]
pub struct Executable {
    /// The source of a command is empty.
    pub source: Arc<Source>,
    pub recipe: Arc<Recipe>,
    pub limits: Limits,
    /// The build with sanitizers, if the language has them and this compiler has them too.
    pub sanitized: Option<Arc<Self>>,
    pub access: Arc<Access>,
    /// This is set for a run that should say where it goes wrong, as [`Request`] tells.
    pub shows_memory_map: bool,
    /// The file that makes this program one edit of another. It is written before each test.
    edit: Option<NamedFile>,
    scratch: PathBuf,
    idle: Arc<Mutex<Vec<Station>>>,
}

impl Executable {
    pub fn new(
        source: Source,
        recipe: Recipe,
        access: Access,
        limits: Limits,
        scratch: &Path,
    ) -> Self {
        Self {
            source: source.into(),
            recipe: recipe.into(),
            limits,
            sanitized: None,
            access: access.into(),
            shows_memory_map: false,
            edit: None,
            scratch: scratch.into(),
            idle: Arc::default(),
        }
    }

    /// A command is the user's own, and so has the user's rights.
    pub fn of_command(run: Vec<OsString>, limits: Limits, scratch: &Path) -> Self {
        let source = Source::new(Path::new(""), &languages::COMMAND, Vec::new());
        let recipe = Recipe {
            run,
            ..Recipe::default()
        };
        Self::new(source, recipe, Access::of_the_user(), limits, scratch)
    }

    pub fn is_command(&self) -> bool {
        self.recipe.compile.is_empty()
    }

    pub fn time_limit(&self, problem: &Problem) -> Duration {
        self.limits.time(self.source.language, problem)
    }

    pub fn megabytes(&self, problem: &Problem) -> u64 {
        self.limits.megabytes(self.source.language, problem)
    }

    /// The same program with no limit on its stack but that of its memory.
    pub fn with_roomy_stack(&self) -> Self {
        self.with_limits(Limits {
            stack: Stack::Roomy,
            ..self.limits
        })
    }

    pub fn with_limits(&self, limits: Limits) -> Self {
        Self {
            limits,
            ..self.clone()
        }
    }

    /// The same program in workspaces of its own, which [`Self::edited`] may write over.
    pub fn set_apart(&self) -> Self {
        Self {
            idle: Arc::default(),
            ..self.clone()
        }
    }

    /// The program that this file makes of it: another script, or the switch to an edit.
    pub fn edited(&self, file: NamedFile) -> Self {
        Self {
            edit: Some(file),
            ..self.clone()
        }
    }

    fn request(&self, test: &Test, setup: &Setup<'_>, workspace: &Workspace) -> Request {
        let language = self.source.language;
        let recipe = &self.recipe;
        // Output that follows an imitated exit can be cut from standard output, but not from a file.
        let could_mislead = recipe.imitates_exit && setup.files.output.is_some();
        let may_reuse = setup.reuse && !could_mislead;
        let reuse = if may_reuse {
            recipe.reuse.as_ref()
        } else {
            None
        };
        // A command may name files in the user's folder, so it runs there unless it is given files.
        let has_own_folder = !self.is_command() || !setup.files.inputs.is_empty();
        let limit = self.time_limit(&test.problem);
        let stack = self.limits.stack_megabytes(language, &test.problem);
        let (heap, memory) = self.limits.heap_and_process(language, &test.problem);

        let mut words = match self.is_command() && has_own_folder {
            true => for_another_folder(&recipe.run, setup.files),
            false => reuse.unwrap_or(&recipe.run).clone(),
        };
        words.splice(1..1, (language.limit_flags)(heap, stack));
        Request {
            mode: reuse.map_or(Mode::Run, |_| Mode::Reuse),
            words,
            env: recipe.env.clone(),
            folder: has_own_folder.then(|| workspace.folder.clone().into()),
            input: test.input(),
            time: setup.patience.map_or(limit, |patience| patience.min(limit)),
            memory: memory << 20,
            stack: stack.unwrap_or(memory) << 20,
            shows_memory_map: self.shows_memory_map,
        }
    }

    fn start_warden(&self, workspace: &Workspace) -> anyhow::Result<Warden> {
        let confinement = self.access.confinement(top_of(&workspace.folder));
        let variables = self.access.variables(self.source.language.settings);
        Warden::start(&self.scratch, confinement, &variables)
    }

    /// Makes a run read as it would on a judge, which has no temporary folder of ours.
    fn tidy(&self, run: &mut Run, files: &Files, folder: &Path) {
        let says = |words: &&str| run.stderr.contains(words);
        if matches!(run.ending, Ending::Failed { .. })
            && self.source.language.messages.out_of_memory.iter().any(says)
        {
            run.ending = Ending::OutOfMemory;
        }
        let plain = folder.join("").to_string_lossy().into_owned();
        let quoted = plain.replace('\\', r"\\");
        run.stderr = run.stderr.replace(&plain, "").replace(&quoted, "");
        if let Some(name) = &files.output
            && let Ok(file) = File::open(folder.join(name))
        {
            let mut bytes = Vec::new();
            let _ = file.take(MOST_STDOUT_BYTES).read_to_end(&mut bytes);
            run.stdout = String::from_utf8_lossy(&bytes).into();
        }
    }
}

impl Launch for Executable {
    fn launch(&self, test: &Test, setup: &Setup<'_>) -> anyhow::Result<Run> {
        let idle = locked(&self.idle).pop();
        let mut station = match idle.filter(|it| it.workspace.suits(setup.files)) {
            Some(station) => station,
            None => Station::new(&self.scratch)?,
        };
        let own_files = &self.recipe.test_files;
        let request = self.request(test, setup, &station.workspace);
        station
            .workspace
            .fill(own_files, setup.files, &request.input)?;
        if let Some((name, bytes)) = &self.edit {
            fs::write(station.workspace.folder.join(name), bytes)?;
        }

        // An edit is only screened, so one runtime may run any number of those.
        let tests_a_runtime = if self.edit.is_none() {
            self.recipe.tests_a_runtime
        } else {
            None
        };
        let mut run = station.ask(&request, tests_a_runtime, |it| self.start_warden(it))?;
        run.is_cut_short =
            run.ending == Ending::OutOfTime && request.time < self.time_limit(&test.problem);
        self.tidy(&mut run, setup.files, &station.workspace.folder);
        if let Ending::UsedUp(_) = run.ending {
            // Dropping the station frees all that the program took.
            return Ok(run);
        }
        // A folder that cannot be emptied is not used again.
        if let Ok(written) = station
            .workspace
            .empty(setup.files, own_files, &request.input)
        {
            // Only some runtimes let the limit on a file's size end them.
            if written.iter().any(|&(_, bytes)| bytes >= MOST_FILE_BYTES) {
                run.ending = Ending::TooMuchOutput;
            }
            run.written = written.into_iter().map(|(name, _)| name).collect();
            locked(&self.idle).push(station);
        }
        Ok(run)
    }
}

/// A word of a command that names a file here still names it there, unless it is provided there.
fn for_another_folder(words: &[OsString], files: &Files) -> Vec<OsString> {
    let moved = |(index, word): (usize, &OsString)| {
        let path = Path::new(word);
        let is_on_path = index == 0 && path.components().count() == 1;
        let is_input = name_to_provide(path).is_some_and(|name| files.inputs.contains(&name));
        if is_on_path || is_input || !path.exists() {
            return word.clone();
        }
        path::absolute(path).map_or_else(|_| word.clone(), PathBuf::into_os_string)
    };
    words.iter().enumerate().map(moved).collect()
}
