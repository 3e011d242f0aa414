//! Finds the files that a source imports or includes, in one way for every language: a module is a
//! file whose path is made of names that stand on the import lines.
//!
//! That can take a file too many, which does no harm, since it is only copied beside the source.

use std::collections::BTreeSet;
use std::fs;
use std::path::{self, Path, PathBuf};

use super::languages::Language;
use super::source::{Source, small_file, text_of};
use super::workspace::LEVELS;
use crate::judge::scan::{self, TokenKind};

const MOST_MODULES: usize = 100;

/// Which files count as a student's own, and so may be copied beside the source.
#[derive(Clone)]
pub enum Reach {
    /// Those in the student's folder in a class. A loose file there has only itself.
    Within(PathBuf),
    /// Those in the source's own folder, or in its Java packages.
    Beside,
    Anywhere,
}

/// What the import lines of a source and of its modules say.
#[derive(Default)]
struct Names {
    parts: BTreeSet<String>,
    /// How far above the source a path may start.
    levels_up: usize,
}

/// Reads a source together with its modules.
pub fn read(path: &Path, reach: &Reach) -> anyhow::Result<Source> {
    let mut source = Source::read(path)?;
    let language = source.language;
    let real = path.canonicalize()?;
    let home = path::absolute(path)?
        .parent()
        .unwrap_or(path)
        .canonicalize()?;
    let package = package_of(&source);
    let levels_up = if home.ends_with(&package) {
        package.iter().count()
    } else {
        0
    };
    let root = home.ancestors().nth(levels_up);
    let own_folder = match reach {
        Reach::Within(folder) => folder.canonicalize()?,
        Reach::Beside => root.unwrap_or(&home).into(),
        Reach::Anywhere => PathBuf::new(),
    };
    let is_own = |file: &PathBuf| file.starts_with(&own_folder);
    let packages = home
        .ancestors()
        .filter_map(|it| it.join("node_modules").canonicalize().ok());
    source.packages = packages.into_iter().find(|it| it.is_dir() && is_own(it));

    let mut names = Names {
        levels_up: package.iter().count(),
        ..Names::default()
    };
    let mut seen = BTreeSet::from([real]);
    let mut unread = vec![source.text.clone()];
    while !unread.is_empty() {
        unread
            .drain(..)
            .for_each(|text| names.learn(&text, language));
        for (name, file) in names.files(&home, language) {
            if seen.len() > MOST_MODULES || !seen.insert(file.clone()) {
                continue;
            } else if !is_own(&file) {
                source.out_of_reach.push(name);
            } else if let Ok(bytes) = small_file(&file) {
                unread.push(text_of(&bytes));
                source.modules.insert(name, bytes);
            }
        }
    }
    Ok(source)
}

/// The folders that a Java source's `package` line names.
fn package_of(source: &Source) -> PathBuf {
    let tokens = source.tokens();
    let is_package = |line: &&[scan::Token<'_>]| line[0].text == "package";
    let line = scan::lines(&tokens)
        .next()
        .filter(is_package)
        .unwrap_or_default();
    let words = line
        .iter()
        .skip(1)
        .filter(|token| token.kind == TokenKind::Word);
    words.map(|token| token.text).collect()
}

impl Names {
    fn learn(&mut self, text: &str, language: &Language) {
        let tokens = scan::tokens(text, &language.syntax);
        let is_import = |line: &&[scan::Token<'_>]| {
            language.has_implicit_imports() || scan::mentions(line, language.import_words)
        };
        for token in scan::lines(&tokens).filter(is_import).flatten() {
            let path = token.unquoted().unwrap_or(token.text);
            self.levels_up = self.levels_up.max(path.matches("../").count());
            let stems = path
                .split('/')
                .filter_map(|part| Some(part.rsplit_once('.')?.0));
            self.parts
                .extend(path.split('/').chain(stems).map(String::from));
        }
    }

    /// Each file that these names spell, by its path from `home` and by its real path. The nearest
    /// come first.
    fn files(&self, home: &Path, language: &Language) -> Vec<(PathBuf, PathBuf)> {
        let is_named = |path: &str| {
            path.rsplit('/')
                .next()
                .is_some_and(|it| self.parts.contains(it))
        };
        let tops = (0..=self.levels_up.min(LEVELS.len())).rev();
        let mut folders: Vec<String> = tops.map(|up| "../".repeat(up)).collect();
        let mut listed = BTreeSet::new();
        let mut files = Vec::new();
        while let Some(folder) = folders.pop() {
            let real = home.join(&folder).canonicalize().unwrap_or_default();
            let is_new = listed.len() < MOST_MODULES && listed.insert(real.clone());
            if !is_new {
                continue;
            }
            for entry in fs::read_dir(real).into_iter().flatten().flatten() {
                let name = format!("{folder}{}", entry.file_name().display());
                let mut stems = language
                    .module_endings
                    .iter()
                    .filter_map(|it| name.strip_suffix(it));
                if is_named(&name) && entry.path().is_dir() {
                    folders.push(name + "/");
                } else if stems.any(is_named) {
                    files.extend(entry.path().canonicalize().map(|real| (name.into(), real)));
                }
            }
        }
        files
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first file is the source. Each file that it should take has `+` before its name.
    #[track_caller]
    fn assert_modules(files: &[(&str, &str)]) {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join("a/b").join(name.trim_start_matches('+'));
        fs::create_dir_all(path("")).unwrap();
        for (name, text) in files {
            fs::create_dir_all(path(name).parent().unwrap()).unwrap();
            fs::write(path(name), text).unwrap();
        }
        let wanted = files.iter().filter_map(|(name, _)| name.strip_prefix('+'));
        let found = read(&path(files[0].0), &Reach::Anywhere)
            .unwrap()
            .modules
            .into_keys();
        assert_eq!(
            BTreeSet::from_iter(found),
            wanted.map(PathBuf::from).collect()
        );
    }

    #[test]
    fn a_module_is_a_file_that_is_imported_and_not_one_that_is_merely_named() {
        assert_modules(&[
            (
                "main.py",
                "import sys, one\nfrom pack import (\n two)\ngear = 'gear.py'",
            ),
            ("+one.py", "if 1: import pack.three"),
            ("+pack/__init__.py", "from . import four"),
            ("+pack/two.py", "from .five import *"),
            ("+pack/three.py", ""),
            ("+pack/four.py", ""),
            ("+pack/five.py", ""),
            ("gear.py", ""),
            ("x.py", ""),
        ]);
        assert_modules(&[
            (
                "main.c",
                "#include <math.h>\n#include \"../one.h\"\nint gear;",
            ),
            ("+../one.h", "#include \"two.c\""),
            ("+../two.c", ""),
            ("gear.h", ""),
        ]);
        assert_modules(&[
            (
                "main.js",
                "import a from './one.mjs'; require('./pack'); gear('gear')",
            ),
            ("+one.mjs", ""),
            ("+pack/index.js", "require('../two')"),
            ("+two.json", ""),
            ("gear.js", ""),
        ]);
        assert_modules(&[
            ("main.rs", "mod one; fn gear() {}"),
            ("+one.rs", "pub mod two;"),
            ("+one/two/mod.rs", ""),
            ("gear.rs", ""),
        ]);
        assert_modules(&[
            (
                "Main.java",
                "package a.b; import a.c.One; import d.*; import java.util.Queue; class Node { Two t; Three u; Queue q = e.Four.make(); }",
            ),
            ("+../c/One.java", ""),
            ("+Two.java", ""),
            ("+../../d/Three.java", ""),
            ("+../../e/Four.java", ""),
            ("Other.java", ""),
        ]);
    }
}
