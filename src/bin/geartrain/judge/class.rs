//! Finds the solutions of a class, and checks them side by side.

use std::ops::ControlFlow::{Break, Continue};
use std::path::{Component, Path, PathBuf};

use anyhow::ensure;

use super::check::{self, Entry, OnProgress, Options};
use super::explain::findings::Report;
use super::pool;
use super::run::languages::{Language, has_extension};
use super::run::trial::Verdict;
use super::run::warden;

pub struct Row {
    pub file: PathBuf,
    /// An error is why it could not be judged.
    pub report: anyhow::Result<Report>,
}

impl Row {
    pub fn verdict(&self) -> Option<Verdict> {
        self.report.as_ref().ok().map(Report::verdict)
    }
}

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
                            || has_extension(&file, OTHER_LANGUAGES)) =>
                {
                    files.push(file.strip_prefix(".").unwrap_or(&file).into())
                }
                Ok(_) => {}
                Err(error) => crate::output::terminal::warn(error),
            }
        }
        ensure!(files.len() > before, "{path:?} holds no source file");
    }
    Ok(files)
}

/// Hands each row to `show` in the order of the files, as soon as those before it are done.
pub fn check_all(
    files: &[PathBuf],
    options: &Options,
    progress: OnProgress<'_>,
    mut show: impl FnMut(&Row) + Send,
) -> Vec<Row> {
    let workers = options.jobs.min(files.len());
    let options = &Options {
        jobs: options.jobs / workers,
        ..options.clone()
    };
    let work = |file: &PathBuf| {
        let report = check::check(&Entry::Source(file.clone()), options, progress);
        let file = file.clone();
        match warden::was_interrupted() {
            true => Break(None),
            false => Continue(Some(Row { file, report })),
        }
    };
    let mut rows = Vec::new();
    pool::in_order(workers, files.iter(), work, |row| {
        rows.extend(row.inspect(&mut show))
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
