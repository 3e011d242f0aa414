//! Reads a source file, and the files beside it that it imports or includes.
//!
//! Everything is built and run from copies. A program that names a file by its own location, or by
//! the location of one of its modules, therefore never reaches the user's own files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::Obstacle;
use super::languages::{COMMAND, Language};
use super::workspace::plainest;
use crate::judge::scan::{self, Token};

/// This is twice what Baekjoon takes.
const MOST_BYTES: u64 = 1 << 20;
const MOST_MODULES: usize = 100;

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub language: &'static Language,
    pub bytes: Vec<u8>,
    /// The bytes as text, with every offset kept. Each byte that is not UTF-8 becomes `_`.
    pub text: String,
    /// Headers, classes and modules, by their paths from the source's folder.
    pub modules: BTreeMap<PathBuf, Vec<u8>>,
}

impl Source {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let language = Language::of(path);
        ensure!(
            language.is_some() || !path.is_file(),
            Obstacle::UnknownLanguage(path.into())
        );
        let bytes = small_file(path)?;
        let mut source = Self::new(path, language.unwrap_or(&COMMAND), bytes);
        source.find_modules();
        Ok(source)
    }

    pub fn new(path: &Path, language: &'static Language, bytes: Vec<u8>) -> Self {
        Self {
            path: path.into(),
            language,
            text: text_of(&bytes),
            bytes,
            modules: BTreeMap::new(),
        }
    }

    /// The same file with other contents.
    pub fn with_bytes(&self, bytes: Vec<u8>) -> Self {
        let modules = self.modules.clone();
        Self {
            modules,
            ..Self::new(&self.path, self.language, bytes)
        }
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        scan::tokens(&self.text, &self.language.syntax)
    }

    /// Whether its language starts a program at `main`, and it has none. Such a program crashes
    /// with any tool, and after any small edit.
    pub fn lacks_main(&self) -> bool {
        !self.language.is_script && !self.mentions(&["main"])
    }

    /// Whether the source, or one of its modules, has one of these words.
    pub fn mentions(&self, words: &[&str]) -> bool {
        let mut files = self.modules.values().chain([&self.bytes]);
        files.any(|bytes| {
            scan::mentions(&scan::tokens(&text_of(bytes), &self.language.syntax), words)
        })
    }

    /// The text of a line, which counts from 1.
    pub fn line(&self, number: usize) -> Option<String> {
        let text = String::from_utf8_lossy(&self.bytes);
        Some(text.lines().nth(number.checked_sub(1)?)?.trim().into())
    }

    /// Follows the imports of the source, and then those of each module that is found.
    fn find_modules(&mut self) {
        let home = self.path.parent().unwrap_or(Path::new(""));
        let own_name = PathBuf::from(self.path.file_name().unwrap_or_default());
        let mut tried = BTreeSet::from([own_name.clone()]);
        let mut unread = vec![(own_name, self.text.clone())];
        while let Some((importer, text)) = unread.pop() {
            let tokens = scan::tokens(&text, &self.language.syntax);
            let names = (self.language.imports)(&importer, &tokens);
            for name in names.iter().filter_map(|name| plainest(name)) {
                if self.modules.len() < MOST_MODULES
                    && tried.insert(name.clone())
                    && let Ok(bytes) = small_file(&home.join(&name))
                {
                    unread.push((name.clone(), text_of(&bytes)));
                    self.modules.insert(name, bytes);
                }
            }
        }
    }
}

fn small_file(path: &Path) -> anyhow::Result<Vec<u8>> {
    let unreadable = || format!("cannot read {path:?}");
    let metadata = fs::metadata(path).with_context(unreadable)?;
    ensure!(metadata.is_file(), Obstacle::NotAFile(path.into()));
    ensure!(
        metadata.len() <= MOST_BYTES,
        Obstacle::TooLarge(path.into())
    );
    fs::read(path).with_context(unreadable)
}

fn text_of(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks
        .map(|chunk| chunk.valid().to_owned() + &"_".repeat(chunk.invalid().len()))
        .collect()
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
        let found = Source::read(&path(files[0].0)).unwrap().modules.into_keys();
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
                "import sys, one as gear\nfrom pack import (\n two)\ngear = 'gear.py'",
            ),
            ("+one.py", "if 1: import pack.three"),
            ("+pack/__init__.py", "from . import four"),
            ("+pack/two.py", "from .five import x"),
            ("+pack/three.py", ""),
            ("+pack/four.py", ""),
            ("+pack/five.py", ""),
            ("gear.py", ""),
            ("x.py", ""),
        ]);
        assert_modules(&[
            (
                "main.c",
                "#include <gear.h>\n#include \"../one.h\"\nint gear;",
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
            ("main.rs", "mod one; mod gear {}"),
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
            ("Queue.java", ""),
            ("Node.java", ""),
        ]);
    }
}
