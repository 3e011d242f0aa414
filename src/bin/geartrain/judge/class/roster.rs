//! Finds the students of a class, and the solutions of each. A student is a folder directly under
//! the class, or a loose file there. Nobody is left out in silence.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::ensure;
use encoding_rs::EUC_KR;
use ignore::gitignore::GitignoreBuilder;
use unicode_normalization::UnicodeNormalization;

use super::project::solutions_among;
use crate::judge::run::imports::Reach;
use crate::judge::run::languages::{Language, has_extension};
use crate::output::error::{OrSay, Worded};
use crate::output::file::{is_hidden, number_of};
use crate::output::lang::Lang;
use crate::output::terminal;

/// `--save` names a fix with this and a number.
pub const FIX_STEM: &str = "fixed";

/// A file in one of these gets a row that says how to judge it. Other files are skipped.
const OTHER_LANGUAGES: &[&str] = &[
    "cs", "d", "dart", "go", "hs", "ipynb", "kt", "lua", "ml", "pas", "php", "pl", "r", "rb",
    "scala", "swift", "ts", "vb",
];

/// A loose file in one of these is a student's work too, though it cannot be judged as it is.
const ARCHIVES: &[&str] = &["zip", "7z", "rar", "tar", "gz", "tgz", "egg", "alz"];

/// A Python environment is a folder with a `pyvenv.cfg`, and these beside that.
const PARTS_OF_AN_ENVIRONMENT: [&str; 6] = ["bin", "scripts", "lib", "lib64", "include", "share"];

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
    pub skipped_files: Vec<PathBuf>,
}

#[derive(Clone)]
pub struct Submission {
    /// The student's folder, or the file itself if it is loose.
    pub student: PathBuf,
    pub student_name: String,
    /// The solution, or the student's folder if that holds none.
    pub file: PathBuf,
    pub reach: Reach,
    pub no_solution: Option<NoSolution>,
}

impl Submission {
    /// The one file of a check that is not of a class.
    pub fn alone(file: &Path, reach: Reach) -> Self {
        Self {
            student: file.into(),
            student_name: readable(file),
            file: file.into(),
            reach,
            no_solution: None,
        }
    }

    /// Whether the student could have put a file in the folder that has this real path.
    pub fn could_write_in(&self, folder: &Path) -> bool {
        let is_a_folder = self.student.is_dir() && !self.student.is_symlink();
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
        // A loose file lies in the class's own folder, beside whatever else was handed in with it.
        folder == real(&self.student.with_file_name("."))
            || (is_a_folder && folder.starts_with(real(&self.student)))
    }
}

/// What a student has handed in that is no solution.
#[derive(Clone, Debug, thiserror::Error)]
#[error("no solution")]
pub enum NoSolution {
    /// A link could lead to a file of the teacher's, whose lines a report would then quote.
    Link,
    Archive,
    /// Sources that are hidden, or that the class's ignore files name.
    IgnoredSources(Vec<String>),
    /// Sources with the name that `--save` gives a fix.
    OnlyFixes(Vec<String>),
    OtherFiles(Vec<String>),
}

/// A path as people would write it. macOS stores a Hangul syllable as several letters, and a Korean
/// archive that is unpacked on Linux leaves its names in CP949.
pub fn readable(path: &Path) -> String {
    let name = |bytes: &[u8]| {
        let korean = || EUC_KR.decode_without_bom_handling_and_without_replacement(bytes);
        let text = str::from_utf8(bytes).ok().map(Cow::from).or_else(korean);
        text.map_or_else(
            || bytes.escape_ascii().to_string(),
            |text| text.nfc().collect(),
        )
    };
    let names = path
        .as_os_str()
        .as_encoded_bytes()
        .split(|&byte| byte == b'/');
    names.map(name).collect::<Vec<_>>().join("/")
}

impl Roster {
    /// Each path is a class's folder, or one student's file. The folder that reports are `saved_in` is no
    /// student, unless it holds a solution.
    pub fn of(paths: &[PathBuf], saved_in: Option<&Path>) -> anyhow::Result<Self> {
        let mut roster = Self::default();
        for path in paths {
            // Several paths come of a pattern such as `class/*`, which matches a student's links too.
            if paths.len() > 1 && path.is_symlink() {
                roster.add(path, path, path, Some(NoSolution::Link));
            } else if path.is_dir() {
                roster.add_class(path)?;
            } else {
                roster.add_loose(path, path);
            }
        }
        if let Some(Ok(saved_in)) = saved_in.map(Path::canonicalize) {
            let is_ours =
                |it: &Submission| it.student.canonicalize().is_ok_and(|it| it == saved_in);
            roster
                .submissions
                .retain(|it| it.no_solution.is_none() || !is_ours(it));
        }
        Ok(roster)
    }

    /// The one folder that holds every solution, if there are several. That is likelier a class that was
    /// unpacked one level down than a class of one student.
    pub fn only_folder(&self) -> Option<&Path> {
        let (first, others) = self.submissions.split_first()?;
        let is_only = !others.is_empty() && others.iter().all(|it| it.student == first.student);
        (is_only && first.student.is_dir()).then_some(&first.student)
    }

    fn add(&mut self, student: &Path, name: &Path, file: &Path, no_solution: Option<NoSolution>) {
        self.submissions.push(Submission {
            student: student.into(),
            student_name: readable(name),
            file: file.strip_prefix(".").unwrap_or(file).into(),
            reach: Reach::Within(student.into()),
            no_solution,
        });
    }

    /// A file that is in no student's folder is its own student, and is judged alone.
    fn add_loose(&mut self, file: &Path, name: &Path) {
        let only_a_fix = is_a_fix(file).then(|| NoSolution::OnlyFixes(vec![readable(name)]));
        self.add(file, name, file, only_a_fix);
    }

    fn add_class(&mut self, class: &Path) -> anyhow::Result<()> {
        let listing = fs::read_dir(class).and_then(|all| all.map(|it| Ok(it?.path())).collect());
        let mut entries: Vec<PathBuf> = listing.or_say(|lang| lang.cannot_read(class))?;
        entries.retain(|entry| !is_hidden(entry) && !is_tool_folder(entry));
        entries.sort_by_cached_key(|it| readable(it));

        let mut sources = files_under(class, true);
        // Only the teacher's rules count, since a student's own could hide a wrong solution.
        let mut rules = GitignoreBuilder::new(class);
        for name in [".gitignore", ".ignore"] {
            rules.add(class.join(name));
        }
        let rules = rules.build()?;
        let is_ignored = |file: &Path| {
            let name = file.strip_prefix(class).unwrap_or(file);
            rules.matched_path_or_any_parents(name, false).is_ignore()
        };
        sources.retain(|file| !is_ignored(file));
        let mut links = sources.clone();
        links.retain(|file| file.is_symlink() && (file.is_dir() || is_source(file)));
        sources.retain(|file| is_source(file) && file.is_file());
        let is_archive = |entry: &PathBuf| entry.is_file() && has_extension(entry, ARCHIVES);
        ensure!(
            !sources.is_empty() || !links.is_empty() || entries.iter().any(is_archive),
            Worded::new(|lang| lang.holds_no_source(class))
        );

        for entry in &entries {
            let name = Path::new(entry.file_name().unwrap_or_default());
            if links.contains(entry) {
                self.add(entry, name, entry, Some(NoSolution::Link));
            } else if entry.is_dir() && !entry.is_symlink() && !is_only_an_environment(entry) {
                self.add_folder(entry, name, &sources, &links)?;
            } else if is_archive(entry) {
                self.add(entry, name, entry, Some(NoSolution::Archive));
            } else if sources.contains(entry) {
                self.add_loose(entry, name);
            } else {
                self.skipped_files.push(entry.clone());
            }
        }
        Ok(())
    }

    /// Adds a row for each solution in a student's folder, and for each link that leaves it.
    fn add_folder(
        &mut self,
        folder: &Path,
        name: &Path,
        sources: &[PathBuf],
        links: &[PathBuf],
    ) -> io::Result<()> {
        let real_folder = folder.canonicalize()?;
        let stays = |file: &Path| {
            file.canonicalize()
                .is_ok_and(|it| it.starts_with(&real_folder))
        };
        let own = Vec::from_iter(
            sources
                .iter()
                .filter(|it| it.starts_with(folder) && stays(it) && !is_a_fix(it)),
        );
        let leaving = Vec::from_iter(
            links
                .iter()
                .filter(|it| it.starts_with(folder) && !stays(it)),
        );

        for file in solutions_among(&own, &Reach::Within(folder.into())) {
            self.add(folder, name, file, None);
        }
        for link in &leaving {
            self.add(folder, name, link, Some(NoSolution::Link));
        }
        if own.is_empty() && leaving.is_empty() {
            self.add(folder, name, folder, Some(NoSolution::in_folder(folder)));
        }
        Ok(())
    }
}

impl NoSolution {
    fn in_folder(folder: &Path) -> Self {
        let files = files_under(folder, false);
        let names = |is_listed: fn(&Path) -> bool| -> Vec<String> {
            let listed = files.iter().filter(|file| is_listed(file));
            listed
                .map(|file| readable(file.strip_prefix(folder).unwrap_or(file)))
                .collect()
        };
        let sources = names(|file| is_source(file) && !is_a_fix(file));
        let fixes = names(is_a_fix);
        if !sources.is_empty() {
            Self::IgnoredSources(sources)
        } else if !fixes.is_empty() {
            Self::OnlyFixes(fixes)
        } else {
            Self::OtherFiles(names(|file| !is_hidden(file)))
        }
    }
}

/// This lists a link but does not follow it, and leaves out what is in a tool's folder.
fn files_under(folder: &Path, skips_hidden: bool) -> Vec<PathBuf> {
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(false).hidden(skips_hidden);
    walk.filter_entry(|it| !is_tool_folder(it.path()) && it.file_name() != ".git");
    let mut files = Vec::new();
    for entry in walk.build() {
        match entry {
            Ok(entry) => {
                files.extend(Some(entry.into_path()).filter(|it| it.is_file() || it.is_symlink()))
            }
            Err(error) => terminal::warn(Lang::of_the_user().unreadable_folder(&error)),
        }
    }
    files.sort_by_cached_key(|it| PathBuf::from(readable(it)));
    files
}

fn is_source(file: &Path) -> bool {
    Language::of(file).is_some() || has_extension(file, OTHER_LANGUAGES)
}

fn is_tool_folder(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let is_of_an_environment = PARTS_OF_AN_ENVIRONMENT
        .iter()
        .any(|part| name.eq_ignore_ascii_case(part))
        && path.with_file_name("pyvenv.cfg").exists();
    is_of_an_environment || TOOL_FOLDERS.iter().any(|folder| name == *folder)
}

/// A fix is our work, so it is never anyone's solution.
fn is_a_fix(file: &Path) -> bool {
    is_source(file) && number_of(file, FIX_STEM.as_ref()).is_some()
}

/// Whether a folder holds a Python environment and nothing else.
fn is_only_an_environment(folder: &Path) -> bool {
    let mut files = files_under(folder, false);
    files.retain(|file| !is_hidden(file));
    !files.is_empty() && files.iter().all(|file| file.ends_with("pyvenv.cfg"))
}
