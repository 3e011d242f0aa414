//! `geartrain check` on many solutions: finds them, and judges them side by side.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::ensure;

use crate::explain::{self, Entry, Options, Progress};
use crate::report::class::Row;
use crate::run::language::{Language, has_ending};
use crate::run::warden;

/// A file in one of these gets a row that says how to judge it. Other files are passed over.
const OTHER_LANGUAGES: &[&str] = &[
    "cs", "d", "dart", "go", "hs", "ipynb", "kt", "lua", "ml", "pas", "php", "pl", "r", "rb",
    "scala", "swift", "ts", "vb",
];

/// The files among these paths, and the sources under the folders that are not hidden or ignored.
pub fn sources(paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        // Rules from above the folder are left out: a teacher may well ignore the class as a whole.
        let mut walk = ignore::WalkBuilder::new(path);
        walk.parents(false)
            .git_global(false)
            .require_git(false)
            .sort_by_file_name(Ord::cmp);
        for entry in walk.build() {
            match entry.map(ignore::DirEntry::into_path) {
                Ok(file)
                    if file.is_file()
                        && (Language::of(&file).is_some()
                            || has_ending(&file, OTHER_LANGUAGES)) =>
                {
                    files.push(file.strip_prefix(".").unwrap_or(&file).into())
                }
                Ok(_) => {}
                Err(error) => crate::report::terminal::warn(error),
            }
        }
        ensure!(files.len() > before, "{path:?} holds no source file");
    }
    Ok(files)
}

/// Hands each row to `show` in the order of the files, as soon as those before it are done.
pub fn judge(
    files: &[PathBuf],
    options: &Options,
    progress: &(dyn Fn(Progress) + Sync),
    mut show: impl FnMut(&Row),
) -> Vec<Row> {
    let workers = options.jobs.min(files.len());
    let options = &Options {
        jobs: options.jobs / workers,
        ..options.clone()
    };
    let queue = &Mutex::new(files.iter().enumerate());
    let next = || {
        queue
            .lock()
            .expect("no worker panics")
            .next()
            .filter(|_| !warden::was_interrupted())
    };
    let (sender, finished) = mpsc::channel();
    let mut rows = Vec::new();
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, workers) {
            scope.spawn(move || {
                while let Some((index, file)) = next() {
                    let report = explain::examine(&Entry::Source(file.clone()), options, progress);
                    let file = file.clone();
                    let _ = sender.send((index, Row { file, report }));
                }
            });
        }
        let mut early = BTreeMap::new();
        for (index, row) in finished.iter().filter(|_| !warden::was_interrupted()) {
            early.insert(index, row);
            while let Some(row) = early.remove(&rows.len()) {
                show(&row);
                rows.push(row);
            }
        }
    });
    rows
}

/// A folder under `save` that is this file's alone.
pub fn own_folder(save: &Path, file: &Path) -> PathBuf {
    let parts = file.components().filter_map(|part| match part {
        Component::Normal(name) => Some(name),
        Component::ParentDir => Some("_".as_ref()),
        Component::CurDir | Component::RootDir | Component::Prefix(_) => None,
    });
    save.join(parts.collect::<PathBuf>())
}
