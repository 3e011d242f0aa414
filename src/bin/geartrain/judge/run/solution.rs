//! A program and the workspaces where it runs: for each test that is running, a folder and a warden.

use std::ffi::OsString;
use std::path::{self, Component, Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, io};

use super::program::Program;
use super::runner::Launch;
use super::warden::{MOST_STDOUT_BYTES, Request, Task, Warden};
use super::{Ending, Files, Run, Setup};
use crate::problem::Test;

/// Two levels, so that `../input.txt` and `../../input.txt` are still ours.
const TEST_FOLDER: &str = "of/test";

/// Limits that replace the judge's.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Option<Duration>,
    pub megabytes: Option<u64>,
    /// In place of all the memory.
    pub stack_megabytes: Option<u64>,
}

pub struct Solution<'s> {
    pub program: Program,
    pub scratch: &'s Path,
    pub limits: Limits,
    idle: Mutex<Vec<Workspace>>,
}

struct Workspace {
    folder: PathBuf,
    /// For new processes, and for the reused runtime.
    wardens: [Option<Warden>; 2],
    /// Files that the runtime has left open, which Windows will write over but not remove.
    held: Vec<PathBuf>,
}

impl<'s> Solution<'s> {
    pub fn new(program: Program, scratch: &'s Path, limits: Limits) -> Self {
        let idle = Mutex::default();
        Self {
            program,
            scratch,
            limits,
            idle,
        }
    }

    pub fn time_limit(&self, test: &Test) -> Duration {
        let seconds = self.program.language.seconds_on(test.problem.site.host);
        self.limits.time.unwrap_or(Duration::from_secs(seconds))
    }

    pub fn megabytes(&self, test: &Test) -> u64 {
        self.limits.megabytes.unwrap_or(test.problem.site.megabytes)
    }
}

impl Launch for Solution<'_> {
    fn launch(&self, test: &Test, setup: &Setup<'_>) -> anyhow::Result<Run> {
        let idle = self.idle.lock().expect("no worker panics").pop();
        let is_input = |name: &PathBuf| setup.files.inputs.contains(name);
        let idle = idle.filter(|workspace| workspace.held.iter().all(is_input));
        let mut workspace = idle.map_or_else(|| Workspace::new(self.scratch), Ok)?;
        let reuse = self.program.reuse.as_ref();
        let mut run = self.run_in(&mut workspace, test, setup, reuse.filter(|_| setup.reuse))?;
        // A folder that cannot be emptied is not used again.
        if let Ok(names) = workspace.empty(
            setup.files,
            self.program.copy().map(|source| &*source.traced_as),
        ) {
            run.written = names;
            self.idle.lock().expect("no worker panics").push(workspace);
        }
        Ok(run)
    }
}

impl Solution<'_> {
    fn run_in(
        &self,
        workspace: &mut Workspace,
        test: &Test,
        setup: &Setup<'_>,
        reuse: Option<&Vec<OsString>>,
    ) -> anyhow::Result<Run> {
        let Program {
            language, source, ..
        } = &self.program;
        let (input, files, folder) = (test.input(), setup.files, &workspace.folder);
        provide(folder, files, &input);
        if let Some(source) = self.program.copy() {
            let copy = folder.join(&source.traced_as);
            if !copy.exists() {
                fs::write(copy, &source.bytes)?;
            }
        }
        let has_own_folder = source.is_some() || !files.inputs.is_empty();
        let (limit, megabytes) = (
            self.time_limit(test),
            self.megabytes(test) + language.spare_megabytes,
        );
        let request = Request {
            task: if reuse.is_some() {
                Task::Reuse
            } else {
                Task::Run
            },
            words: match source {
                None if has_own_folder => for_another_folder(&self.program.run, files),
                _ => reuse.unwrap_or(&self.program.run).clone(),
            },
            env: self.program.env.clone(),
            folder: has_own_folder.then(|| folder.into()),
            input,
            time: setup.patience.map_or(limit, |patience| patience.min(limit)),
            memory: megabytes << 20,
            stack: self.limits.stack_megabytes.unwrap_or(megabytes) << 20,
        };

        let slot = &mut workspace.wardens[usize::from(reuse.is_some())];
        let mut warden = slot
            .take()
            .map_or_else(|| Warden::start(self.scratch), Ok)?;
        let mut run = warden.ask(&request)?;
        *slot = Some(warden).filter(Warden::is_on_duty);

        run.is_cut_short = run.ending == Ending::OutOfTime && request.time < limit;
        let says = |words: &&str| run.stderr.contains(words);
        if matches!(run.ending, Ending::Failed { .. }) && language.out_of_memory.iter().any(says) {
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
        Ok(run)
    }
}

impl Workspace {
    fn new(scratch: &Path) -> io::Result<Self> {
        let folder: PathBuf = tempfile::tempdir_in(scratch)?
            .keep()
            .join(TEST_FOLDER)
            .components()
            .collect();
        fs::create_dir_all(&folder)?;
        Ok(Self {
            folder,
            wardens: [None, None],
            held: Vec::new(),
        })
    }

    /// Returns the files that the program wrote. The folder stays, since a runtime may be in it.
    fn empty(&mut self, files: &Files, copy: Option<&str>) -> io::Result<Vec<PathBuf>> {
        let goes_up = files
            .inputs
            .iter()
            .chain(&files.folders)
            .any(|name| name.starts_with(".."));
        let top = self.folder.ancestors().nth(2).filter(|_| goes_up);
        let mut found = Vec::new();
        clear(
            top.unwrap_or(&self.folder),
            &self.folder.join(copy.unwrap_or_default()),
            &mut found,
        )?;
        let name = |path: &PathBuf| {
            let (up, above) = self
                .folder
                .ancestors()
                .enumerate()
                .find(|(_, above)| path.starts_with(above))?;
            Some(Path::new(&"../".repeat(up)).join(path.strip_prefix(above).ok()?))
        };
        let held = found.iter().filter(|path| path.exists());
        self.held = held.filter_map(name).collect();
        let mut names: Vec<PathBuf> = found
            .iter()
            .filter_map(name)
            .filter(|name| !files.inputs.contains(name))
            .collect();
        names.sort();
        Ok(names)
    }
}

/// The name without its `.` parts, if a file of that name stays within the workspace of a test.
pub fn name_to_provide(path: &Path) -> Option<PathBuf> {
    let name: PathBuf = path
        .components()
        .filter(|part| *part != Component::CurDir)
        .collect();
    let up = name
        .components()
        .take_while(|part| *part == Component::ParentDir)
        .count();
    let mut rest = name.components().skip(up).peekable();
    let stays =
        up <= 2 && rest.peek().is_some() && rest.all(|part| matches!(part, Component::Normal(_)));
    stays.then_some(name)
}

/// Names are guesses, and one that cannot be made is only a wrong guess.
fn provide(folder: &Path, files: &Files, input: &str) {
    let parents = files.inputs.iter().filter_map(|name| name.parent());
    for name in parents.chain(files.folders.iter().map(PathBuf::as_path)) {
        let _ = fs::create_dir_all(folder.join(name));
    }
    for name in &files.inputs {
        let _ = fs::write(folder.join(name), input);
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

/// Removes all that is under a folder except `kept` and held files, and adds each file to `found`.
fn clear(folder: &Path, kept: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let (path, kind) = entry.and_then(|entry| Ok((entry.path(), entry.file_type()?)))?;
        if kind.is_dir() {
            clear(&path, kept, found)?;
            if !kept.starts_with(&path) && fs::read_dir(&path)?.next().is_none() {
                fs::remove_dir(path)?;
            }
        } else if path != kept {
            match fs::remove_file(&path) {
                Err(_) if kind.is_file() => drop(fs::File::options().write(true).open(&path)?),
                removed => removed?,
            }
            found.extend(kind.is_file().then_some(path));
        }
    }
    Ok(())
}
