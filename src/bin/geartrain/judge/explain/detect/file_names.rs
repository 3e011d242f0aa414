//! Lists the names of files that a program may open, from its source and from its errors. Runs then
//! show which of them it does.

use std::path::{Path, PathBuf};

use crate::judge::explain::findings::Note;
use crate::judge::run::languages::{self, Language};
use crate::judge::run::source::Source;
use crate::judge::run::workspace::name_to_provide;
use crate::judge::scan::{self, Syntax, Token};

const MOST_NAMES: usize = 40;
const LONGEST_NAME: usize = 200;

/// Each string of the source that could be a relative name. Those with an ending come first.
pub fn in_source(source: &Source) -> Vec<PathBuf> {
    // A file of that name would take the place of the program's own code.
    let is_code = |name: &PathBuf| {
        let mut modules = source.modules.keys();
        Language::of(name).is_some()
            || modules.any(|it| it == name || it.with_extension("") == *name)
    };
    let mut names = Vec::new();
    for text in source
        .tokens()
        .iter()
        .filter(|it| !it.text.starts_with('/'))
        .filter_map(unescaped)
    {
        // One part after a slash is the end of a path such as `__dirname + "/input.txt"`.
        let tail = text.strip_prefix('/').filter(|tail| !tail.contains('/'));
        let is_short = (2..=LONGEST_NAME).contains(&text.len()) && !text.contains("dev/std");
        let name = relative(tail.unwrap_or(&text)).filter(|it| is_short && !is_code(it));
        names.extend(name.filter(|name| !names.contains(name) && names.len() < 10 * MOST_NAMES));
    }
    names.sort_by_key(|name| name.extension().is_none());
    names.truncate(MOST_NAMES);
    names
}

/// A note on the first path in the source at which we can provide nothing.
pub fn absolute_in(source: &Source) -> Option<Note> {
    source.tokens().iter().find_map(|token| {
        // A regular expression starts with a slash too, and an escape with a backslash.
        let path =
            unescaped(token).filter(|it| !token.text.starts_with('/') && !it.starts_with('\\'))?;
        let is_deep = path.matches(['/', '\\']).count() > 1 && !path.starts_with("/dev/std");
        let line = 1 + source.text[..token.start].matches('\n').count();
        (is_absolute(&path) && is_deep).then_some(Note::AbsolutePath { path, line })
    })
}

pub fn complains(stderr: &str) -> bool {
    // Java reports a refusal as a missing file too.
    languages::says(stderr, |it| it.missing_file) && !languages::says(stderr, |it| it.refused)
}

/// The file that an error says is missing.
pub fn in_complaint(stderr: &str) -> Option<PathBuf> {
    let name = |line: &str| {
        let after_exception = line.split_once("Exception: ");
        let after_exception =
            after_exception.map(|(_, rest)| rest.rsplit_once(" (").map_or(rest, |(name, _)| name));
        let has_quotes = line.contains(['\'', '"']);
        let between_colons = if has_quotes {
            None
        } else {
            line.rsplit(": ").nth(1)
        };
        let quotes_alone = Syntax {
            line_comment: "\n",
            has_block_comments: false,
            ..Syntax::LIKE_C
        };
        let quoted = || {
            scan::tokens(line, &quotes_alone)
                .iter()
                .rev()
                .find_map(unescaped)
        };
        relative(
            &after_exception
                .or(between_colons)
                .map(String::from)
                .or_else(quoted)?,
        )
    };
    stderr.lines().filter(|line| complains(line)).find_map(name)
}

fn unescaped(token: &Token<'_>) -> Option<String> {
    Some(token.unquoted()?.replace("\\\\", "\\"))
}

fn relative(path: &str) -> Option<PathBuf> {
    if is_absolute(path) {
        return None;
    }
    name_to_provide(Path::new(path))
}

/// Whether a path is absolute on any platform, since a source may have been written on another.
fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\'])
        || path
            .get(1..3)
            .is_some_and(|root| [":/", ":\\"].contains(&root))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(name: &str, text: &str) -> Source {
        Source::new(
            Path::new(name),
            Language::of(Path::new(name)).unwrap(),
            text.into(),
        )
    }

    #[test]
    fn each_short_relative_name_is_offered_and_only_a_path_is_called_absolute() {
        let text = r#"f("utf8", "./res/(4013) 자석.in", "r", "/dev/stdin", here + "/in.txt", "a.js",
            "../../../up.txt", /\s+/, "\n\n", "D:\\a\\b")"#;
        let source = source("a.js", text);
        assert_eq!(
            in_source(&source),
            ["res/(4013) 자석.in", "in.txt", "utf8"].map(PathBuf::from)
        );
        let Some(Note::AbsolutePath { path, line }) = absolute_in(&source) else {
            panic!()
        };
        assert_eq!((&*path, line), (r"D:\a\b", 2));
    }

    #[test]
    fn each_runtime_names_the_file_that_is_missing() {
        for complaint in [
            "FileNotFoundError: [Errno 2] No such file or directory: 'in (1).txt'",
            "Exception in thread \"main\" java.io.FileNotFoundException: in (1).txt (No such file or directory)",
            "Error: ENOENT: no such file or directory, open './in (1).txt'",
            "cat: in (1).txt: No such file or directory",
        ] {
            assert_eq!(in_complaint(complaint).unwrap(), Path::new("in (1).txt"));
        }
        assert_eq!(in_complaint("ENOENT: open '/home/me/input.txt'"), None);
    }

    #[test]
    fn a_missing_module_or_class_is_no_missing_file() {
        assert!(complains(
            "Os { code: 2, kind: NotFound, message: \"파일이 없습니다\" }"
        ));
        assert!(!complains("ModuleNotFoundError: No module named 'numpy'"));
        assert!(!complains("java.lang.ClassNotFoundException: Main"));
    }
}
