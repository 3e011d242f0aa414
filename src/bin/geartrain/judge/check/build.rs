//! The first step of a check: from a source or a command to a program, or to a compile error.

use super::{Entry, Options};
use crate::judge::explain::findings::{Note, Outcome, Report};
use crate::judge::explain::line::Named;
use crate::judge::explain::refusal;
use crate::judge::run::executable::Executable;
use crate::judge::run::source::Source;
use crate::judge::run::toolchain::Toolchain;
use crate::judge::run::workspace::Scratch;
use crate::judge::run::{imports, languages};

/// A command has no toolchain. A source that does not compile gets its report at once.
pub fn build(
    entry: &Entry,
    scratch: &Scratch,
    options: &Options,
) -> anyhow::Result<Result<(Executable, Option<Toolchain>), Report>> {
    let source = match entry {
        Entry::Source(path, reach) => imports::read(path, reach)?,
        Entry::Command(words) => {
            let program = Executable::of_command(words.clone(), options.limits, &scratch.path);
            return Ok(Ok((program, None)));
        }
    };
    scratch.ensure_listable()?;
    let rejection = match Toolchain::find(&source, &options.access, options.limits, &scratch.path)?
    {
        (toolchain, Ok(program)) => return Ok(Ok((program, Some(toolchain)))),
        (_, Err(rejection)) => rejection,
    };
    let message = rejection.message.as_deref().unwrap_or_default();
    let named = Named {
        source: &source,
        name: &rejection.main_file,
    };
    let refusal = match options.access.is_confined() {
        true => refusal::in_message(named, message),
        false => None,
    };
    let mut clangs_words = source.language.messages.refused_by_clang_alone.iter();
    let error = message
        .lines()
        .nth(languages::first_compile_error(message).unwrap_or(0))
        .unwrap_or_default();
    let is_misread =
        str::from_utf8(&source.bytes).is_err() && languages::says(error, |it| it.bad_encoding);
    let is_not_linked = languages::says(message, |it| it.not_linked);
    let notes = [
        refusal.map(Note::Refused),
        out_of_reach(&source, message),
        only_in_visual_studio(&source, error).or(is_not_linked.then_some(Note::NotLinked)),
        clangs_words
            .any(|words| message.contains(words))
            .then_some(Note::GccTakesIt),
        is_misread.then_some(Note::NotUtf8),
    ];
    Ok(Err(Report {
        assumed: None,
        fix: None,
        notes: notes.into_iter().flatten().collect(),
        outcome: Outcome::Rejected(rejection),
    }))
}

/// A note on a function that this line of a compiler's says is missing.
fn only_in_visual_studio(source: &Source, error: &str) -> Option<Note> {
    let functions = source.language.messages.only_in_visual_studio;
    let mut words = error.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    // A linker on macOS puts an underscore before each name.
    let named = |word: &str| {
        functions
            .iter()
            .find(|it| it.0 == word.trim_start_matches('_'))
    };
    let &(function, standard) = words.find_map(named)?;
    Some(Note::OnlyInVisualStudio(function, standard))
}

/// A note on a module that was not copied, if this error says that it is missing.
pub fn out_of_reach(source: &Source, error: &str) -> Option<Note> {
    let lines = error
        .lines()
        .filter(|line| languages::says(line, |it| it.missing_module));
    // A compiler starts its line with the name of the source.
    let said = lines.map(|line| line.split_once("error: ").map_or(line, |(_, said)| said));
    let words = || {
        said.clone()
            .flat_map(|it| it.split(|it: char| it.is_whitespace() || "'\"`/.:;".contains(it)))
    };
    let mut modules = source.out_of_reach.iter();
    let named = modules.find(|it| words().any(|word| it.file_stem() == Some(word.as_ref())));
    named.cloned().map(Note::OutOfReach)
}
