//! Guesses which files a program opens, from its source and from its errors. Runs then show which
//! guess is right.

use std::path::{Path, PathBuf};

use crate::judge::run::Files;
use crate::judge::run::languages::{self, Language, has_extension};
use crate::judge::run::source::Source;
use crate::judge::run::workspace::name_to_provide;
use crate::judge::scan::{self, Syntax, Token, TokenKind};

const MOST_GUESSES: usize = 8;
const WRITING_MODES: [&str; 8] = ["w", "w+", "wb", "wt", "wx", "wb+", "a", "a+"];

/// A string of the source that may be a file's name.
struct Mention {
    path: String,
    is_written: bool,
}

/// The files that a source seems to read, and the folders that it seems to write in.
pub fn in_source(source: &Source) -> Files {
    let mut files = Files::default();
    for Mention { path, is_written } in mentions(source) {
        // One part after a slash is the end of a path such as `__dirname + "/input.txt"`.
        let tail = path.strip_prefix('/').filter(|tail| !tail.contains('/'));
        match relative(tail.unwrap_or(&path)) {
            Some(name) if is_written => files.folders.extend(name.parent().map(PathBuf::from)),
            Some(name) if !files.inputs.contains(&name) => files.inputs.push(name),
            _ => {}
        }
    }
    files.inputs.truncate(MOST_GUESSES);
    files
}

/// A path that we can neither provide nor keep the program from.
pub fn absolute_in(source: &Source) -> Option<String> {
    let mut paths = mentions(source).into_iter().map(|it| it.path);
    paths.find(|path| is_absolute(path) && path.matches(['/', '\\']).count() > 1)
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
        let between_colons = line
            .rsplit(": ")
            .nth(1)
            .filter(|_| !line.contains(['\'', '"']));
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

fn mentions(source: &Source) -> Vec<Mention> {
    let (tokens, language) = (source.tokens(), source.language);
    let statements = tokens.chunk_by(|before, next| before.text != ";" && !next.starts_line);
    let mut mentions = Vec::new();
    for statement in statements.filter(|it| it.get(1).is_none_or(|second| second.text != "include"))
    {
        let path_at = |index: usize| Some((index, path(statement, index, language)?));
        let paths: Vec<(usize, String)> = (0..statement.len()).filter_map(path_at).collect();
        for (number, (index, path)) in paths.iter().enumerate() {
            // A statement may open two files, so each path is judged by its own part of it.
            let earlier = number
                .checked_sub(1)
                .and_then(|it| divide(statement, paths[it].0, *index));
            let later = paths
                .get(number + 1)
                .and_then(|next| divide(statement, *index, next.0));
            let own = &statement[earlier.unwrap_or(0)..later.unwrap_or(statement.len())];
            let has_mode = own
                .iter()
                .filter_map(Token::unquoted)
                .any(|it| WRITING_MODES.contains(&it));
            mentions.push(Mention {
                path: path.clone(),
                is_written: has_mode || has_any(own, language.writers),
            });
        }
    }
    mentions
}

/// The string at this index, if it has an extension or is the first thing that an opener is given.
fn path(statement: &[Token<'_>], index: usize, language: &Language) -> Option<String> {
    let (before, text) = (&statement[..index], unescaped(&statement[index])?);
    let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_name =
        (1..=5).contains(&extension.len()) && extension.chars().all(|it| it.is_ascii_alphabetic());
    // After a comma or a keyword's `=` comes a mode or an encoding.
    let is_first = before
        .last()
        .is_some_and(|it| ![",", "="].contains(&it.text));
    let is_opened = is_first && text.len() > 1 && has_any(before, language.openers);
    let is_code = Language::of(Path::new(&text)).is_some()
        || has_extension(Path::new(&text), &["h", "hpp", "json"]);
    let is_other = is_code || text.contains(['%', '{', '\n']) || text.contains("dev/std");
    (!is_other && (is_name || is_opened)).then_some(text)
}

/// The outermost comma or logical operator between two tokens.
fn divide(statement: &[Token<'_>], one: usize, other: usize) -> Option<usize> {
    let depths = (one..other).scan(0, |depth, index| {
        *depth += statement[index].nesting();
        Some((*depth, index))
    });
    let dividers = depths.filter(|&(_, index)| [",", "||", "&&"].contains(&statement[index].text));
    dividers.min().map(|(_, index)| index)
}

fn has_any(tokens: &[Token<'_>], parts: &[&str]) -> bool {
    let words = tokens.iter().filter(|it| it.kind == TokenKind::Word);
    words
        .map(|it| it.text.to_lowercase())
        .any(|word| parts.iter().any(|part| word.contains(part)))
}

fn unescaped(token: &Token<'_>) -> Option<String> {
    Some(token.unquoted()?.replace("\\\\", "\\"))
}

fn relative(path: &str) -> Option<PathBuf> {
    name_to_provide(Path::new(path)).filter(|_| !is_absolute(path))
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
    fn a_source_names_what_it_reads_and_not_what_it_writes() {
        for (name, text, input) in [
            (
                "a.c",
                r#"freopen("./res/(4013) 자석.in", "r", stdin); freopen("out/a.txt", "w", stdout);"#,
                "res/(4013) 자석.in",
            ),
            (
                "a.c",
                "#include \"my.def\"\nFILE *a = fopen(\"in.txt\", \"r\"), *b = fopen(\"out/a.txt\", \"w\");",
                "in.txt",
            ),
            (
                "a.c",
                r#"if (!fopen("out/a.txt", "w") || !fopen("in.txt", "r")) printf("%d.txt");"#,
                "in.txt",
            ),
            (
                "a.py",
                "with open('sample', encoding='utf8') as a, open('out/a', 'w') as b: # open('old')",
                "sample",
            ),
            (
                "a.js",
                r#"readFileSync(linux ? "/dev/stdin" : __dirname + "/in.txt"); require("./a.js"); writeFile("out/a")"#,
                "in.txt",
            ),
            (
                "a.java",
                r#"f(new File("in"), new FileWriter("out/a")); new File("C:\\a.txt"); new File("../../../a.txt");"#,
                "in",
            ),
        ] {
            let files = in_source(&source(name, text));
            assert_eq!(
                (files.inputs, files.folders),
                (vec![input.into()], vec!["out".into()]),
                "{text}"
            );
        }
        let absolute = absolute_in(&source("a.py", r#"open("/dev/stdin"); open("D:\\a\\b")"#));
        assert_eq!(absolute.unwrap(), r"D:\a\b");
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
