//! Reads a source file, and the files beside it that it uses.
//!
//! Everything is built and run from copies. A program that names a file by its own location, or by
//! the location of one of its modules, therefore never reaches the user's own files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::Obstacle;
use super::languages::{Language, has_extension};
use super::workspace::name_to_provide;
use crate::judge::scan::{self, Token, TokenKind};

/// This is twice what Baekjoon takes.
const MOST_BYTES: u64 = 1 << 20;
const MOST_MODULES: usize = 100;

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub language: &'static Language,
    pub bytes: Vec<u8>,
    /// The bytes as text, with every offset kept. It has `_` for each byte that is not UTF-8.
    pub text: String,
    /// Headers, classes and modules, by their paths from the source's folder.
    pub modules: BTreeMap<PathBuf, Vec<u8>>,
}

impl Source {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let mut source = Self::read_alone(path)?;
        source.find_modules();
        Ok(source)
    }

    /// Reads the file without its modules.
    pub fn read_alone(path: &Path) -> anyhow::Result<Self> {
        let unreadable = || format!("cannot read {path:?}");
        let metadata = fs::metadata(path).with_context(unreadable)?;
        ensure!(metadata.is_file(), Obstacle::NotAFile(path.into()));
        let language = Language::of(path).ok_or_else(|| Obstacle::UnknownLanguage(path.into()))?;
        ensure!(
            metadata.len() <= MOST_BYTES,
            Obstacle::TooLarge(path.into())
        );

        Ok(Self::new(
            path,
            language,
            fs::read(path).with_context(unreadable)?,
        ))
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
        let marks = self.language.entry_marks;
        marks == ["main("] && !self.mentions(marks)
    }

    /// Whether its code, or that of a module, has one of these runs of tokens, such as `os.fork`.
    pub fn mentions(&self, phrases: &[&str]) -> bool {
        let syntax = &self.language.syntax;
        let spelt = |text: &str| -> String {
            let tokens = scan::tokens(text, syntax);
            let words = tokens.iter().map(|it| it.unquoted().unwrap_or(it.text));
            words
                .map(|word| format!("\0{}\0", word.trim_start_matches("node:")))
                .collect()
        };
        let mut files = self.modules.values().chain([&self.bytes]);
        files.any(|bytes| {
            let code = spelt(&text_of(bytes));
            phrases.iter().any(|phrase| code.contains(&spelt(phrase)))
        })
    }

    /// The text of a line, which counts from 1.
    pub fn line(&self, number: usize) -> Option<String> {
        let text = String::from_utf8_lossy(&self.bytes);
        Some(text.lines().nth(number.checked_sub(1)?)?.trim().into())
    }

    /// Takes every file of the language that some word or string of the code could name. One too
    /// many does no harm, so no language's rules for imports need to be known.
    fn find_modules(&mut self) {
        let home = self.path.parent().unwrap_or(Path::new("")).to_owned();
        let own_name = PathBuf::from(self.path.file_name().unwrap_or_default());
        let mut unread = vec![(PathBuf::new(), self.text.clone())];
        while let Some((folder, text)) = unread.pop() {
            let tokens = scan::tokens(&text, &self.language.syntax);
            let words = tokens
                .iter()
                .filter(|it| it.kind == TokenKind::Word)
                .map(|it| it.text);
            let words: BTreeSet<&str> = words.chain(["__init__", "index", "mod"]).collect();
            let strings = tokens.iter().filter_map(Token::unquoted);
            let names = words
                .iter()
                .copied()
                .chain(strings.filter(|it| !it.is_empty()));

            // A folder that is named may be a package, whose files are named by further words.
            let mut paths: BTreeSet<PathBuf> = names.map(|name| folder.join(name)).collect();
            paths.extend(words.iter().map(PathBuf::from));
            let mut level = paths.clone();
            for _ in 0..3 {
                level.retain(|it| name_to_provide(it).is_some() && home.join(it).is_dir());
                level = level
                    .iter()
                    .flat_map(|it| words.iter().map(|word| it.join(word)))
                    .collect();
                paths.extend(level.iter().cloned());
            }

            let extensions = self.language.module_extensions;
            let spellings = |path: PathBuf| match has_extension(&path, extensions) {
                true => vec![path],
                false => extensions
                    .iter()
                    .map(|it| path.with_extension(it))
                    .collect(),
            };
            for name in paths
                .into_iter()
                .flat_map(spellings)
                .filter_map(|it| name_to_provide(&it))
            {
                let is_new = name != own_name && !self.modules.contains_key(&name);
                let is_wanted = is_new && self.modules.len() < MOST_MODULES;
                if let Some(bytes) = is_wanted.then(|| small_file(&home.join(&name))).flatten() {
                    unread.push((name.parent().unwrap_or(&folder).into(), text_of(&bytes)));
                    self.modules.insert(name, bytes);
                }
            }
        }
    }
}

fn small_file(path: &Path) -> Option<Vec<u8>> {
    let metadata = fs::metadata(path).ok()?;
    (metadata.is_file() && metadata.len() <= MOST_BYTES).then(|| fs::read(path).ok())?
}

fn text_of(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks
        .map(|it| it.valid().to_owned() + &"_".repeat(it.invalid().len()))
        .collect()
}
