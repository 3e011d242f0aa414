//! The temporary folders of a check: one [`Scratch`] for all of it, and in that a [`Workspace`] for
//! each test that is running.

use std::io::{self, Write};
use std::path::{self, Component, Path, PathBuf};
use std::{env, fs};

use anyhow::ensure;
use tempfile::TempDir;

use super::{Files, NamedFile, Obstacle, Resource};

/// A program or a compiler runs two levels down, so that `../../input.txt` is still ours.
pub(super) const LEVELS: [&str; 2] = ["of", "test"];
/// With less than this free, a compiler or a program may have failed for want of room.
const LEAST_ROOM: usize = 4 << 20;

/// Dropping it removes the folder.
pub struct Scratch {
    /// The path as a program will spell it in its errors. On macOS the usual one goes through a link.
    pub path: PathBuf,
    _folder: TempDir,
}

impl Scratch {
    pub fn new() -> anyhow::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("geartrain-").tempdir();
        let folder = folder.map_err(|why| Obstacle::NoScratch(env::temp_dir(), why.kind()))?;
        let path = match cfg!(windows) {
            true => path::absolute(folder.path())?,
            false => folder.path().canonicalize()?,
        };
        Ok(Self {
            path,
            _folder: folder,
        })
    }

    /// Python and Java are given lists of folders, which a colon in a name would split.
    pub fn ensure_listable(&self) -> anyhow::Result<()> {
        let is_listable = env::join_paths([&self.path]).is_ok();
        ensure!(is_listable, Obstacle::ScratchHasColon(env::temp_dir()));
        Ok(())
    }

    /// A program is not told when its output is lost, so a failure counts only if there was room.
    pub fn ensure_room(&self) -> anyhow::Result<()> {
        let file = tempfile::tempfile_in(&self.path);
        let written = file.and_then(|mut file| file.write_all(&vec![1; LEAST_ROOM]));
        let is_full = |error: io::Error| {
            matches!(
                error.kind(),
                io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded
            )
        };
        ensure!(
            !written.is_err_and(is_full),
            Obstacle::Lacks(Resource::Disk)
        );
        Ok(())
    }
}

/// Marks a file in the scratch folder as a program, which a confined linker may not do itself.
#[cfg(unix)]
pub(super) fn make_runnable(file: &Path) -> Result<(), Obstacle> {
    use nix::unistd::{AccessFlags, access};
    use std::os::unix::fs::PermissionsExt;

    let is_marked = fs::set_permissions(file, fs::Permissions::from_mode(0o700)).is_ok();
    if is_marked && access(file, AccessFlags::X_OK).is_err() {
        return Err(Obstacle::ScratchRunsNothing(env::temp_dir()));
    }
    Ok(())
}

#[cfg(not(unix))]
pub(super) fn make_runnable(_: &Path) -> Result<(), Obstacle> {
    Ok(())
}

/// Makes an empty folder that lasts as long as `scratch`.
pub(super) fn new_folder(scratch: &Path) -> io::Result<PathBuf> {
    let mut folder = tempfile::tempdir_in(scratch)?.keep();
    folder.extend(LEVELS);
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// The folder that holds all the levels of a [`new_folder`].
pub(super) fn top_of(folder: &Path) -> &Path {
    folder.ancestors().nth(LEVELS.len()).unwrap_or(folder)
}

pub(super) struct Workspace {
    pub folder: PathBuf,
    /// Files that a runtime has left open, which Windows will write over but not remove.
    held: Vec<PathBuf>,
}

/// What a program has written, in the folders above its own too, must not take room from later tests.
impl Drop for Workspace {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(top_of(&self.folder));
    }
}

impl Workspace {
    pub fn new(scratch: &Path) -> io::Result<Self> {
        let folder = new_folder(scratch)?;
        let held = Vec::new();
        Ok(Self { folder, held })
    }

    /// Whether all that is left in it will be written over.
    pub fn suits(&self, files: &Files) -> bool {
        self.held.iter().all(|name| files.inputs.contains(name))
    }

    /// Writes the program's own files if they are missing, and the input under each of its names.
    pub fn fill(&self, own: &[NamedFile], files: &Files, input: &str) -> io::Result<()> {
        for (name, bytes) in own {
            let path = self.path_of(name);
            if !path.exists() {
                fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
                fs::write(path, bytes)?;
            }
        }
        // These names are guesses, and one that cannot be made is only a wrong guess.
        let parents = files.inputs.iter().filter_map(|name| name.parent());
        for name in parents.chain(files.folders.iter().map(PathBuf::as_path)) {
            let _ = fs::create_dir_all(self.folder.join(name));
        }
        for name in &files.inputs {
            let _ = fs::write(self.folder.join(name), input);
        }
        Ok(())
    }

    /// The path of a name from [`name_to_provide`], with no `..` in it.
    fn path_of(&self, name: &Path) -> PathBuf {
        let mut path = self.folder.clone();
        for part in name.components() {
            match part {
                Component::ParentDir => drop(path.pop()),
                _ => path.push(part),
            }
        }
        path
    }

    /// Returns the name and the size of each file that the program wrote. The folder stays, since a
    /// runtime may be in it.
    pub fn empty(
        &mut self,
        files: &Files,
        kept: &[NamedFile],
        input: &str,
    ) -> io::Result<Vec<(PathBuf, u64)>> {
        let holds_the_input = |name: &&PathBuf| {
            let path = self.folder.join(name);
            let has_its_size = path
                .metadata()
                .is_ok_and(|it| it.len() == input.len() as u64);
            has_its_size && fs::read(path).is_ok_and(|bytes| bytes == input.as_bytes())
        };
        let unchanged: Vec<&PathBuf> = files.inputs.iter().filter(holds_the_input).collect();
        let mut provided = files.inputs.iter().chain(&files.folders);
        let goes_up = provided.any(|name| name.starts_with(".."));

        let mut found = Vec::new();
        let kept = kept.iter().map(|(name, _)| self.path_of(name));
        let kept: Vec<PathBuf> = kept.chain([self.folder.clone()]).collect();
        clear(
            if goes_up {
                top_of(&self.folder)
            } else {
                &self.folder
            },
            &kept,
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
        let held = found.iter().filter(|(path, _)| path.exists());
        self.held = held.filter_map(|(path, _)| name(path)).collect();
        let named = found
            .iter()
            .filter_map(|(path, size)| Some((name(path)?, *size)));
        let mut names: Vec<_> = named
            .filter(|(name, _)| !unchanged.contains(&name))
            .collect();
        names.sort();
        Ok(names)
    }
}

/// The name in its plainest form, if a file of that name stays within a workspace.
pub fn name_to_provide(path: &Path) -> Option<PathBuf> {
    plainest(path).filter(|name| !name.starts_with("../".repeat(LEVELS.len() + 1)))
}

/// A relative name with no `.` in it, and with `..` only at its start.
fn plainest(path: &Path) -> Option<PathBuf> {
    let mut name = PathBuf::new();
    let mut levels_up = 0;
    for part in path.components() {
        match part {
            Component::Normal(_) => name.push(part),
            Component::ParentDir => levels_up += usize::from(!name.pop()),
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    name.file_name()?;
    Some(Path::new(&"../".repeat(levels_up)).join(name))
}

/// Removes all that is under a folder except what is `kept` or held, and adds each file and its size
/// to `found`.
fn clear(folder: &Path, kept: &[PathBuf], found: &mut Vec<(PathBuf, u64)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let (path, kind) = entry.and_then(|entry| Ok((entry.path(), entry.file_type()?)))?;
        if kind.is_dir() {
            clear(&path, kept, found)?;
            if !kept.contains(&path) && fs::read_dir(&path)?.next().is_none() {
                fs::remove_dir(path)?;
            }
        } else if !kept.contains(&path) {
            let size = path.symlink_metadata()?.len();
            match fs::remove_file(&path) {
                Err(_) if kind.is_file() => drop(fs::File::options().write(true).open(&path)?),
                removed => removed?,
            }
            found.extend(kind.is_file().then_some((path, size)));
        }
    }
    Ok(())
}
