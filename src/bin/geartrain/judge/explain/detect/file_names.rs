//! Guesses which files a program opens. Runs then show which guess is right.

use std::path::{Path, PathBuf};

use crate::judge::run::Files;
use crate::judge::run::language::Language;
use crate::judge::run::solution::name_to_provide;

const MOST_GUESSES: usize = 8;
const OPENERS: &str = "open file fstream path stream reader";
const WRITERS: &str = "\"w\" \"w+ \"wb\" \"wt\" \"wx\" 'w' 'w+ 'wb' 'wt' \"a\" 'a' stdout ofstream write outputstream printstream create(";
const COMPLAINTS: [&str; 8] = [
    "Not a directory",
    "Is a directory",
    "ENOTDIR",
    "FileNotFound",
    "NoSuchFile",
    "ENOENT",
    "No such file",
    "kind: NotFound",
];

/// The files that a source seems to read, and the folders that it seems to write in.
pub fn in_source(source: &str) -> Files {
    let mut files = Files::default();
    for (literal, is_written) in paths_in(source) {
        // One part after a slash is the end of a path such as `__dirname + "/input.txt"`.
        let tail = literal.strip_prefix('/').filter(|tail| !tail.contains('/'));
        match relative(tail.unwrap_or(&literal)) {
            Some(name) if is_written => files.folders.extend(name.parent().map(PathBuf::from)),
            Some(name) if !files.inputs.contains(&name) => files.inputs.push(name),
            _ => {}
        }
    }
    files.inputs.truncate(MOST_GUESSES);
    files
}

/// A path that we can neither provide nor keep the program from.
pub fn absolute_in(source: &str) -> Option<String> {
    let mut paths = paths_in(source).map(|(path, _)| path);
    paths.find(|path| is_absolute(path) && path.matches(['/', '\\']).count() > 1)
}

pub fn complains(stderr: &str) -> bool {
    COMPLAINTS
        .iter()
        .any(|complaint| stderr.contains(complaint))
}

/// The file that an error says is missing.
pub fn in_complaint(stderr: &str) -> Option<PathBuf> {
    stderr
        .lines()
        .filter(|line| complains(line))
        .find_map(|line| {
            let by_java = line
                .split_once("Exception: ")
                .map(|(_, rest)| rest.rsplit_once(" (").map_or(rest, |(name, _)| name));
            let by_shell = line
                .rsplit(": ")
                .nth(1)
                .filter(|_| !line.contains(['\'', '"']));
            let quoted = || literals(line).last().map(|(_, literal)| literal);
            relative(&by_java.or(by_shell).map(String::from).or_else(quoted)?)
        })
}

/// Each string that may be a path, and whether it seems to be written to.
fn paths_in(source: &str) -> impl Iterator<Item = (String, bool)> {
    let statements = source
        .split(['\n', ';'])
        .filter(|line| !line.trim_start().starts_with("#include"));
    statements.flat_map(|statement| {
        let has_any = |text: &str, words: &str| {
            words
                .split(' ')
                .any(|word| text.to_lowercase().contains(word))
        };
        let is_written = has_any(statement, WRITERS);
        literals(statement).filter_map(move |(start, literal)| {
            let ending = literal.rsplit_once('.').map_or("", |(_, ending)| ending);
            let has_ending = (1..=5).contains(&ending.len())
                && ending.chars().all(|it| it.is_ascii_alphabetic());
            // After a comma comes a mode or an encoding.
            let is_first = !statement[..start].trim_end().ends_with(',');
            let is_opened = is_first && literal.len() > 1 && has_any(&statement[..start], OPENERS);
            let is_code = Language::of(Path::new(&literal)).is_some() || ending == "json";
            let is_path = !is_code && !literal.contains(['%', '{']) && !literal.contains("dev/std");
            (is_path && (has_ending || is_opened)).then_some((literal, is_written))
        })
    })
}

/// Each quoted string of a line, and where it starts.
fn literals(line: &str) -> impl Iterator<Item = (usize, String)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + line[from..].find(['"', '\'', '`'])?;
        let (literal, _) = line[start + 1..].split_once(&line[start..=start])?;
        from = start + literal.len() + 2;
        Some((start, literal.replace("\\\\", "\\")))
    })
}

fn relative(path: &str) -> Option<PathBuf> {
    name_to_provide(Path::new(path)).filter(|_| !is_absolute(path))
}

/// On any platform, since a source may have been written on another.
fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\'])
        || path
            .get(1..3)
            .is_some_and(|root| [":/", ":\\"].contains(&root))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_names_what_it_reads_and_not_what_it_writes() {
        let files = in_source(
            r#"#include "mine.h"
            freopen("./res/(4013) 자석.in", "r", stdin); freopen("out/answer.txt", "w", stdout);
            sys.stdin = open('sample'); printf("%d.txt"); require("./rules.js")
            fs.readFileSync(linux ? "/dev/stdin" : __dirname + "/input.txt");
            new File("C:\\Users\\me\\input.txt"); open("../../../far.txt")"#,
        );
        assert_eq!(
            files.inputs,
            ["res/(4013) 자석.in", "sample", "input.txt"].map(PathBuf::from)
        );
        assert_eq!(files.folders, [PathBuf::from("out")]);
        assert_eq!(
            absolute_in(r#"open("/dev/stdin"); open("D:\\a\\b")"#).unwrap(),
            r"D:\a\b"
        );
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
