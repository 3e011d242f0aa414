//! Finds the students of a class, and the solutions of each. A student is a folder directly under
//! the class, or a loose file there. Nobody is left out in silence.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use unicode_normalization::UnicodeNormalization;

use crate::judge::run::languages::{Language, has_extension};
use crate::judge::run::source::Source;

/// A file in one of these gets a row that says how to judge it. Other files are passed over.
const OTHER_LANGUAGES: &[&str] = &[
    "cs", "d", "dart", "go", "hs", "ipynb", "kt", "lua", "ml", "pas", "php", "pl", "r", "rb",
    "scala", "swift", "ts", "vb",
];

/// Tools make these folders, so nothing in them is a student's work.
const TOOL_FOLDERS: [&str; 6] = [
    "venv",
    "node_modules",
    "site-packages",
    "__pycache__",
    "__MACOSX",
    "CMakeFiles",
];

#[derive(Default)]
pub struct Roster {
    pub submissions: Vec<Submission>,
    /// The loose files that are no solution.
    pub passed_over: Vec<PathBuf>,
}

#[derive(Clone)]
pub struct Submission {
    /// The student's folder, or the file itself if it is loose.
    pub student: PathBuf,
    pub student_name: String,
    /// It is the student's folder if that holds no solution.
    pub file: PathBuf,
    pub no_solution: Option<NoSolution>,
}

impl Submission {
    /// A file that was named by itself, and so is its own student.
    pub fn alone(file: &Path) -> Self {
        Self {
            student: file.into(),
            student_name: composed(file),
            file: file.into(),
            no_solution: None,
        }
    }
}

/// What a student's folder holds in place of a solution.
#[derive(Clone, Debug, thiserror::Error)]
#[error("no solution")]
pub struct NoSolution {
    pub names: Vec<String>,
    /// Whether these are sources, which are hidden or which an ignore file names.
    pub are_ignored: bool,
}

/// A name as everyone but macOS spells it, with each Hangul syllable as one letter.
pub fn composed(path: &Path) -> String {
    path.to_string_lossy().nfc().collect()
}

impl Roster {
    /// Each path is a class's folder, or one student's file.
    pub fn of(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let mut roster = Self::default();
        for path in paths {
            match path.is_dir() {
                true => roster.add_class(path)?,
                false => roster.submissions.push(Submission::alone(path)),
            }
        }
        Ok(roster)
    }

    fn add(&mut self, student: &Path, name: &Path, file: &Path, no_solution: Option<NoSolution>) {
        self.submissions.push(Submission {
            student: student.into(),
            student_name: composed(name),
            file: file.strip_prefix(".").unwrap_or(file).into(),
            no_solution,
        });
    }

    fn add_class(&mut self, class: &Path) -> anyhow::Result<()> {
        let listing = fs::read_dir(class).and_then(|all| all.map(|it| Ok(it?.path())).collect());
        let mut entries: Vec<PathBuf> =
            listing.with_context(|| format!("cannot read {class:?}"))?;
        entries.retain(|it| !is_hidden(it) && !is_tool_folder(it));
        entries.sort_by_cached_key(|it| composed(it));

        let mut sources = files_under(class, true);
        for link in entries.iter().filter(|it| it.is_symlink() && it.is_dir()) {
            sources.extend(files_under(link, true));
        }
        sources.retain(|file| is_source(file));
        ensure!(!sources.is_empty(), "{class:?} holds no source file");
        let loose: Vec<&PathBuf> = sources.iter().filter(|it| entries.contains(it)).collect();
        let loose = Project::of(&loose);

        for entry in &entries {
            let name = Path::new(entry.file_name().unwrap_or_default());
            if !entry.is_dir() {
                match sources.contains(entry) && !loose.uses(entry) {
                    true => self.add(entry, name, entry, None),
                    false => self.passed_over.push(entry.clone()),
                }
                continue;
            }
            let mut own: Vec<&PathBuf> =
                sources.iter().filter(|it| it.starts_with(entry)).collect();
            let project = Project::of(&own);
            if own.iter().any(|file| project.starts_in(file)) {
                own.retain(|file| project.starts_in(file));
            }
            own.iter()
                .for_each(|file| self.add(entry, name, file, None));
            if own.is_empty() {
                self.add(entry, name, entry, Some(NoSolution::in_folder(entry)));
            }
        }
        Ok(())
    }
}

impl NoSolution {
    fn in_folder(folder: &Path) -> Self {
        let mut files = files_under(folder, false);
        let are_ignored = files.iter().any(|it| is_source(it));
        files.retain(|it| {
            if are_ignored {
                is_source(it)
            } else {
                !is_hidden(it)
            }
        });
        let name = |file: &PathBuf| composed(file.strip_prefix(folder).unwrap_or(file));
        let names = files.iter().map(name).collect();
        Self { names, are_ignored }
    }
}

/// Some sources that may use one another.
struct Project(Vec<Source>);

impl Project {
    fn of(files: &[&PathBuf]) -> Self {
        Self(
            files
                .iter()
                .filter_map(|file| Source::read_alone(file).ok())
                .collect(),
        )
    }

    /// Whether a program starts in this file. One that cannot be read is judged, which says why.
    fn starts_in(&self, file: &Path) -> bool {
        let Some(source) = self.0.iter().find(|it| it.path == file) else {
            return true;
        };
        let starts = source.mentions(source.language.entry_marks)
            || self.0.iter().any(|it| imports(source, it));
        starts && !self.0.iter().any(|other| imports(other, source))
    }

    /// Whether this file is no program, and another one names it.
    fn uses(&self, file: &Path) -> bool {
        let names =
            [file.file_stem(), file.file_name()].map(|it| it.unwrap_or_default().to_string_lossy());
        let Some(module) = self.0.iter().find(|it| it.path == file) else {
            return false;
        };
        let names_it = |other: &Source| match module.language.imports.is_empty() {
            true => other.path != file && other.mentions(&[&names[0], &names[1]]),
            false => imports(other, module),
        };
        !self.starts_in(file) && self.0.iter().any(names_it)
    }
}

fn imports(source: &Source, module: &Source) -> bool {
    let stem = module
        .path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let mut phrases = source
        .language
        .imports
        .iter()
        .map(|it| it.replace("NAME", &stem));
    let is_another = source.path != module.path && std::ptr::eq(source.language, module.language);
    // A large class has many pairs, so the plain search comes before the scanner.
    is_another && source.text.contains(&*stem) && phrases.any(|it| source.mentions(&[&it]))
}

/// With `is_filtered`, this leaves out what is hidden, ignored or in a tool's folder.
fn files_under(folder: &Path, is_filtered: bool) -> Vec<PathBuf> {
    let mut walk = ignore::WalkBuilder::new(folder);
    // Rules from above the folder are left out: a teacher may well ignore the class as a whole.
    walk.standard_filters(is_filtered)
        .parents(false)
        .git_global(false)
        .require_git(false);
    walk.filter_entry(|it| !is_tool_folder(it.path()) && it.file_name() != ".git");
    let mut files = Vec::new();
    for entry in walk.build() {
        match entry {
            Ok(entry) => files.extend(Some(entry.into_path()).filter(|it| it.is_file())),
            Err(error) => crate::output::terminal::warn(error),
        }
    }
    files.sort_by_cached_key(|it| PathBuf::from(composed(it)));
    files
}

fn is_source(file: &Path) -> bool {
    Language::of(file).is_some() || has_extension(file, OTHER_LANGUAGES)
}

fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_tool_folder(path: &Path) -> bool {
    TOOL_FOLDERS.iter().any(|name| path.ends_with(name)) || path.join("pyvenv.cfg").exists()
}
