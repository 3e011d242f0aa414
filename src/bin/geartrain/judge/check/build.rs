//! The first step of a check: from a source or a command to a program, or to a compile error.

use super::{Entry, Options};
use crate::judge::explain::findings::{Note, Outcome, Report};
use crate::judge::run::languages;
use crate::judge::run::program::Program;
use crate::judge::run::source::Source;
use crate::judge::run::workspace::Scratch;

/// A source that does not compile gets its report at once.
pub fn build(
    entry: &Entry,
    scratch: &Scratch,
    options: &Options,
) -> anyhow::Result<Result<Program, Report>> {
    let source = match entry {
        Entry::Source(path) => Source::read(path)?,
        Entry::Command(words) => {
            let program = Program::of_command(words.clone(), &scratch.path, options.limits);
            return Ok(Ok(program));
        }
    };
    // The format is not yet known, so the build allows for the largest limit.
    let allowed = options.problems.iter().map(|it| it.site.megabytes);
    let megabytes = options
        .limits
        .megabytes
        .or(allowed.max())
        .unwrap_or_default();
    let messages = &source.language.messages;
    let is_utf8 = str::from_utf8(&source.bytes).is_ok();

    let built = Program::of_source(source, &scratch.path, options.limits, megabytes);
    let rejection = match built? {
        Ok(program) => return Ok(Ok(program)),
        Err(rejection) => rejection,
    };
    let message = rejection.message.as_deref().unwrap_or_default();
    let notes = [
        languages::says(message, |it| it.not_linked).then_some(Note::NotLinked),
        messages
            .refused_by_clang_alone
            .iter()
            .any(|words| message.contains(words))
            .then_some(Note::GccTakesIt),
        (!is_utf8).then_some(Note::NotUtf8),
    ];
    Ok(Err(Report {
        assumed: None,
        fix: None,
        notes: notes.into_iter().flatten().collect(),
        outcome: Outcome::Rejected(rejection),
    }))
}
