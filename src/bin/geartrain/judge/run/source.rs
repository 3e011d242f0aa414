//! A source file, and the files near it that it [`imports`](super::imports).
//!
//! Everything is built and run from copies. A program that names a file by its own location, or by
//! the location of one of its modules, therefore never reaches the user's own files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::Obstacle;
use super::languages::{COMMAND, Language};
use crate::judge::scan::{self, Token};
use crate::output::error::OrSay;
use crate::output::lang::Lang;

/// This is twice what Baekjoon takes.
const MOST_BYTES: u64 = 1 << 20;

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub language: &'static Language,
    pub bytes: Vec<u8>,
    /// The bytes as text, with every offset kept. Each byte that is not UTF-8 becomes `_`.
    pub text: String,
    /// Headers, classes and modules, by their paths from the source's folder.
    pub modules: BTreeMap<PathBuf, Vec<u8>>,
    /// The files that it seems to import, but that are not its student's own.
    pub out_of_reach: Vec<PathBuf>,
    /// The folder of its packages, which is too large to copy.
    pub packages: Option<PathBuf>,
}

impl Source {
    /// Reads the file alone.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let language = Language::of(path);
        ensure!(
            language.is_some() || !path.is_file(),
            Obstacle::UnknownLanguage(path.into())
        );
        Ok(Self::new(
            path,
            language.unwrap_or(&COMMAND),
            small_file(path)?,
        ))
    }

    pub fn new(path: &Path, language: &'static Language, bytes: Vec<u8>) -> Self {
        Self {
            path: path.into(),
            language,
            text: text_of(&bytes),
            bytes,
            modules: BTreeMap::new(),
            out_of_reach: Vec::new(),
            packages: None,
        }
    }

    /// The same file with other contents.
    pub fn with_bytes(&self, bytes: Vec<u8>) -> Self {
        Self {
            text: text_of(&bytes),
            bytes,
            ..self.clone()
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
}

pub(super) fn small_file(path: &Path) -> anyhow::Result<Vec<u8>> {
    let unreadable = |lang: Lang| lang.cannot_read(path);
    let metadata = fs::metadata(path).or_say(unreadable)?;
    ensure!(metadata.is_file(), Obstacle::NotAFile(path.into()));
    ensure!(
        metadata.len() <= MOST_BYTES,
        Obstacle::TooLarge(path.into())
    );
    Ok(fs::read(path).or_say(unreadable)?)
}

pub(super) fn text_of(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks
        .map(|chunk| chunk.valid().to_owned() + &"_".repeat(chunk.invalid().len()))
        .collect()
}
