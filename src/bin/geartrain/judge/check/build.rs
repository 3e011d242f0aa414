//! The first step of a check: from a source or a command to a program, or to a compile error.

use super::{Entry, Options};
use crate::judge::explain::findings::{Note, Outcome, Report};
use crate::judge::run::languages;
use crate::judge::run::program::Program;
use crate::judge::run::source::Source;
use crate::judge::run::workspace::Scratch;

pub enum Build {
    Ready(Box<Program>),
    Refused(Box<Report>),
}

pub fn build(entry: &Entry, scratch: &Scratch, options: &Options) -> anyhow::Result<Build> {
    let source = match entry {
        Entry::Source(path) => Source::read(path)?,
        Entry::Command(words) => {
            let program = Program::of_command(words.clone(), &scratch.path, options.limits);
            return Ok(Build::Ready(program.into()));
        }
    };
    // The format is not yet known, so the build allows for the largest limit.
    let allowed = options.problems.iter().map(|it| it.site.megabytes);
    let megabytes = options
        .limits
        .megabytes
        .or(allowed.max())
        .unwrap_or_default();
    let is_utf8 = str::from_utf8(&source.bytes).is_ok();

    let built = Program::of_source(source, &scratch.path, options.limits, megabytes);
    let rejection = match built? {
        Ok(program) => return Ok(Build::Ready(program.into())),
        Err(rejection) => rejection,
    };
    let message = rejection.message.as_deref().unwrap_or_default();
    let notes = [
        languages::says(message, |it| it.not_linked).then_some(Note::NotLinked),
        (!is_utf8).then_some(Note::NotUtf8),
    ];
    Ok(Build::Refused(Box::new(Report {
        assumed: None,
        fix: None,
        notes: notes.into_iter().flatten().collect(),
        outcome: Outcome::Rejected(rejection),
    })))
}
