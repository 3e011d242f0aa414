//! Puts an error into words, in either language.

use std::io;

use geartrain::format::{Hint, ReadError};

use super::lang::Lang;

/// An error from code that does not know who will read it: a person, or a program that takes JSON.
#[derive(Debug, thiserror::Error)]
#[error("{english}")]
pub struct Worded {
    english: String,
    korean: String,
}

impl Worded {
    pub fn new(words: impl Fn(Lang) -> String) -> Self {
        Self {
            english: words(Lang::English),
            korean: words(Lang::Korean),
        }
    }

    pub fn text(&self, lang: Lang) -> &str {
        match lang {
            Lang::English => &self.english,
            Lang::Korean => &self.korean,
        }
    }
}

pub trait OrSay<T> {
    /// On failure, says what could not be done, and then why.
    fn or_say(self, what: impl Fn(Lang) -> String) -> Result<T, Worded>;
}

impl<T> OrSay<T> for io::Result<T> {
    fn or_say(self, what: impl Fn(Lang) -> String) -> Result<T, Worded> {
        self.map_err(|why| Worded::new(|lang| format!("{}: {}", what(lang), lang.io_error(&why))))
    }
}

/// The words for the cause of an error, without any context around it.
pub fn describe(error: &anyhow::Error, lang: Lang) -> String {
    if let Some(worded) = error.downcast_ref::<Worded>() {
        return worded.text(lang).into();
    }
    if let Some(error) = error.downcast_ref() {
        return lang.io_error(error);
    }
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(ReadError::Io(error)), _) => lang.io_error(error),
        (Some(ReadError::Syntax(error)), _) => lang.syntax_error(error),
        (Some(ReadError::Train(error)), _) | (_, Some(error)) => lang.train_error(error),
        _ => error.root_cause().to_string(),
    }
}

/// The flag that would get past an error from the library, which knows no flags.
pub fn helpful_flag(error: &anyhow::Error, lang: Lang) -> Option<String> {
    if let Some(geartrain::Error::ScoreOverflow(_)) = error.downcast_ref() {
        return Some(lang.pass_score_count());
    }
    let ReadError::Syntax(error) = error.downcast_ref()? else {
        return None;
    };
    match error.hint()? {
        Hint::Gears => Some(lang.pass_gears()),
        Hint::Teeth(teeth) => Some(lang.pass_teeth(teeth)),
        Hint::Format(format) => Some(lang.pass_format(format)),
        _ => None,
    }
}
