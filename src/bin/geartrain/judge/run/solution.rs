//! A program that is ready to run, and its limits. It keeps a workspace and its wardens for each
//! test that is running at once, and uses them again for later tests.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use super::languages::{self, Language, Recipe};
use super::runner::Launch;
use super::warden::{MOST_STDOUT_BYTES, Mode, Request, Warden, can_confine};
use super::workspace::{Workspace, name_to_provide};
use super::{Ending, Files, NamedFile, Run, Setup};
use crate::judge::pool::locked;
use crate::problem::Test;

/// Limits that replace the judge's.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Option<Duration>,
    pub megabytes: Option<u64>,
    /// Without this, the stack may take all the memory.
    pub stack_megabytes: Option<u64>,
}

pub struct Solution {
    pub recipe: Recipe,
    pub limits: Limits,
    language: &'static Language,
    /// A command may name files in the user's folder, so it runs there unless it is given files.
    is_command: bool,
    /// Whether the kernel keeps the program from changing any file outside its workspace.
    pub is_confined: bool,
    scratch: PathBuf,
    idle: Mutex<Vec<Station>>,
}

/// All that one running test needs.
struct Station {
    workspace: Workspace,
    for_new_processes: Option<Warden>,
    for_the_runtime: Option<Warden>,
    tests_in_the_runtime: usize,
}

impl Solution {
    pub fn new(
        recipe: Recipe,
        language: &'static Language,
        scratch: &Path,
        limits: Limits,
    ) -> Self {
        Self {
            recipe,
            limits,
            language,
            is_command: false,
            is_confined: false,
            scratch: scratch.into(),
            idle: Mutex::default(),
        }
    }

    pub fn of_command(run: Vec<OsString>, scratch: &Path, limits: Limits) -> Self {
        let env = languages::settings_to_remove(&languages::COMMAND);
        let recipe = Recipe {
            run,
            env,
            ..Recipe::default()
        };
        Self {
            is_command: true,
            ..Self::new(recipe, &languages::COMMAND, scratch, limits)
        }
    }

    /// Another program in the same language, which is confined if this one is.
    pub fn with_recipe(&self, recipe: Recipe, limits: Limits) -> Self {
        Self {
            is_confined: self.is_confined,
            ..Self::new(recipe, self.language, &self.scratch, limits)
        }
    }

    /// The same program in workspaces of its own, for [`Self::with_file`] to write over. It is
    /// confined where the kernel can do that. An edit is only screened there, so one runtime may
    /// run any number of tests.
    pub fn for_edits(&self) -> Self {
        let recipe = Recipe {
            tests_a_runtime: None,
            ..self.recipe.clone()
        };
        Self {
            is_confined: can_confine(),
            ..self.with_recipe(recipe, self.limits)
        }
    }

    /// The program with this file written into its folder before each test.
    pub fn with_file(&self, file: NamedFile) -> impl Launch {
        WithFile(self, file)
    }

    pub fn time_limit(&self, test: &Test) -> Duration {
        let seconds = self.language.seconds_on(test.problem.site.host);
        self.limits.time.unwrap_or(Duration::from_secs(seconds))
    }

    pub fn megabytes(&self, test: &Test) -> u64 {
        self.limits.megabytes.unwrap_or(test.problem.site.megabytes)
    }

    fn request(&self, test: &Test, setup: &Setup<'_>, workspace: &Workspace) -> Request {
        // Output that follows an imitated exit can be cut from standard output, but not from a file.
        let could_mislead = self.recipe.imitates_exit && setup.files.output.is_some();
        let reuse = self
            .recipe
            .reuse
            .as_ref()
            .filter(|_| setup.reuse && !could_mislead);
        let has_own_folder = !self.is_command || !setup.files.inputs.is_empty();
        let (limit, megabytes) = (
            self.time_limit(test),
            self.megabytes(test) + self.language.spare_megabytes,
        );
        Request {
            mode: reuse.map_or(Mode::Run, |_| Mode::Reuse),
            words: match self.is_command && has_own_folder {
                true => for_another_folder(&self.recipe.run, setup.files),
                false => reuse.unwrap_or(&self.recipe.run).clone(),
            },
            env: self.recipe.env.clone(),
            folder: has_own_folder.then(|| workspace.folder.clone().into()),
            confined_to: self.is_confined.then(|| workspace.top().into()),
            input: test.input(),
            time: setup.patience.map_or(limit, |patience| patience.min(limit)),
            memory: megabytes << 20,
            stack: self.limits.stack_megabytes.unwrap_or(megabytes) << 20,
        }
    }

    fn ask(&self, station: &mut Station, request: &Request) -> anyhow::Result<Run> {
        let mut slot = &mut station.for_new_processes;
        if request.mode == Mode::Reuse {
            slot = &mut station.for_the_runtime;
            if Some(station.tests_in_the_runtime) == self.recipe.tests_a_runtime {
                (*slot, station.tests_in_the_runtime) = (None, 0);
            }
            station.tests_in_the_runtime += 1;
        }
        let mut warden = slot
            .take()
            .map_or_else(|| Warden::start(&self.scratch), Ok)?;
        let run = warden.ask(request)?;
        *slot = Some(warden).filter(Warden::is_on_duty);
        Ok(run)
    }

    /// Makes a run read as it would on a judge, which has no temporary folder of ours.
    fn tidy(&self, run: &mut Run, files: &Files, folder: &Path) {
        let says = |words: &&str| run.stderr.contains(words);
        if matches!(run.ending, Ending::Failed { .. })
            && self.language.messages.out_of_memory.iter().any(says)
        {
            run.ending = Ending::OutOfMemory;
        }
        let plain = folder.join("").to_string_lossy().into_owned();
        let quoted = plain.replace('\\', r"\\");
        run.stderr = run.stderr.replace(&plain, "").replace(&quoted, "");
        if let Some(Ok(bytes)) = files
            .output
            .as_ref()
            .map(|name| fs::read(folder.join(name)))
        {
            let kept = bytes.len().min(MOST_STDOUT_BYTES as usize);
            run.stdout = String::from_utf8_lossy(&bytes[..kept]).into();
        }
    }
}

struct WithFile<'w>(&'w Solution, NamedFile);

impl Launch for WithFile<'_> {
    fn launch(&self, test: &Test, setup: &Setup<'_>) -> anyhow::Result<Run> {
        self.0.run(test, setup, Some(&self.1))
    }
}

impl Launch for Solution {
    fn launch(&self, test: &Test, setup: &Setup<'_>) -> anyhow::Result<Run> {
        self.run(test, setup, None)
    }
}

impl Solution {
    fn run(&self, test: &Test, setup: &Setup<'_>, file: Option<&NamedFile>) -> anyhow::Result<Run> {
        let idle = locked(&self.idle).pop();
        let mut station = match idle.filter(|it| it.workspace.suits(setup.files)) {
            Some(station) => station,
            None => Station {
                workspace: Workspace::new(&self.scratch)?,
                for_new_processes: None,
                for_the_runtime: None,
                tests_in_the_runtime: 0,
            },
        };
        let (own_files, request) = (
            &self.recipe.test_files,
            self.request(test, setup, &station.workspace),
        );
        station
            .workspace
            .fill(own_files, setup.files, &request.input)?;
        if let Some((name, bytes)) = file {
            fs::write(station.workspace.folder.join(name), bytes)?;
        }

        let mut run = self.ask(&mut station, &request)?;
        run.is_cut_short = run.ending == Ending::OutOfTime && request.time < self.time_limit(test);
        self.tidy(&mut run, setup.files, &station.workspace.folder);
        // A folder that cannot be emptied is not used again.
        if let Ok(written) = station.workspace.empty(setup.files, own_files) {
            run.written = written;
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
        let absolute = path::absolute(path)
            .ok()
            .filter(|_| !is_on_path && !is_input && path.exists());
        absolute.map_or_else(|| word.clone(), PathBuf::into_os_string)
    };
    words.iter().enumerate().map(moved).collect()
}
