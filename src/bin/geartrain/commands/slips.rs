//! Reports an error, with help for the slip in the arguments that may lie behind it.

use std::ffi::OsString;
use std::path::Path;

use clap::Command;
use clap::error::ContextKind;

use super::help;
use crate::judge::report::obstacle;
use crate::judge::run::languages::Language;
use crate::output::error::helpful_flag;
use crate::output::lang::Lang;
use crate::output::terminal::{self, as_shell_word, escaped};

/// With no command the first word is a file to solve, but it may have been meant otherwise.
pub fn report(error: &anyhow::Error, cli: &Command, arguments: &[OsString]) {
    let lang = Lang::of_the_user();
    let words = Vec::from_iter(arguments.iter().map(Path::new));
    if let Some(word) = words.get(words_of_lang(arguments))
        && let Some(command) = misspelt(cli, word)
    {
        terminal::error(&lang.neither_file_nor_command(word));
        return terminal::help(lang.similar_command(&command));
    }
    let usage = error.downcast_ref::<clap::Error>();
    // clap takes a second file for a subcommand.
    if let Some(extra) = usage.and_then(|it| it.get(ContextKind::InvalidSubcommand)) {
        if let Some(reordered) = with_the_command_first(cli, &words) {
            terminal::error(&lang.command_comes_first());
            return terminal::help(escaped(&lang.run_this(&reordered)));
        }
        terminal::error(&lang.one_input_at_a_time(&extra.to_string()));
    } else {
        match (usage, lang) {
            (Some(usage), Lang::English) => drop(usage.print()),
            (Some(usage), Lang::Korean) => help::report_in_korean(usage),
            (None, _) => terminal::error(&obstacle(error, lang)),
        }
    }
    if let Some(flag) = helpful_flag(error, lang) {
        terminal::help(flag);
    }
    let is_check = words.contains(&Path::new("check"));
    if !is_check && let Some(source) = words.iter().find(|word| Language::of(word).is_some()) {
        terminal::help(lang.to_judge(source));
    }
}

/// How many of the first arguments are `--lang` and its value.
pub fn words_of_lang(arguments: &[OsString]) -> usize {
    match arguments.first().and_then(|word| word.to_str()) {
        Some("--lang") => 2,
        Some(word) if word.starts_with("--lang=") => 1,
        _ => 0,
    }
}

/// The same arguments as a line to paste, if a subcommand stands among them.
fn with_the_command_first(cli: &Command, words: &[&Path]) -> Option<String> {
    let place = words
        .iter()
        .position(|word| cli.find_subcommand(word).is_some())?;
    let mut words = Vec::from_iter(words.iter().copied().map(as_shell_word));
    words[..=place].rotate_right(1);
    Some(words.join(" "))
}

/// The subcommand that a word is close to, if that word cannot be a file.
fn misspelt(cli: &Command, word: &Path) -> Option<String> {
    let text = word
        .to_str()
        .filter(|text| !text.contains(['.', '-']) && !word.exists())?;
    let names = cli.get_subcommands().map(Command::get_name);
    let likeness = |name: &&str| (strsim::jaro(text, name) * 100.0) as u32;
    let nearest = names.max_by_key(likeness)?;
    (71..100)
        .contains(&likeness(&nearest))
        .then(|| nearest.into())
}
