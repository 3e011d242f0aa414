//! Messages on standard error, and the styles that all output shares.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path};

use anstream::ColorChoice;
use anstyle::{AnsiColor, Style};

use super::lang::Lang;

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();

/// Buffered standard output that keeps styles only at a terminal, and without `NO_COLOR`.
pub fn styled_stdout() -> impl Write {
    // This one sees the console itself, so on Windows it turns the colour mode on.
    let choice = match anstream::AutoStream::auto(io::stdout()).current_choice() {
        ColorChoice::AlwaysAnsi => ColorChoice::AlwaysAnsi,
        _ => ColorChoice::Never,
    };
    // anstream writes the text between two styles by itself, so the buffer must sit under it.
    let buffered: Box<dyn Write> = Box::new(io::BufWriter::new(io::stdout()));
    anstream::AutoStream::new(buffered, choice)
}

/// The word that starts a message.
#[derive(Clone, Copy)]
pub enum Heading {
    Error,
    Warning,
    Note,
    Help,
}

pub fn error(message: &str) {
    say(BAD, Heading::Error, escaped(message));
}

pub fn warn(message: impl Display) {
    say(NOTABLE, Heading::Warning, message);
}

pub fn note(message: impl Display) {
    say(BOLD, Heading::Note, message);
}

pub fn help(message: impl Display) {
    say(BOLD, Heading::Help, message);
}

fn say(style: Style, heading: Heading, message: impl Display) {
    let heading = Lang::of_the_user().heading(heading);
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{heading}:{style:#} {message}");
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let error = error.downcast_ref::<io::Error>();
    error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Makes other people's text safe to print: it can neither move the cursor nor hide itself.
pub fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for letter in text.chars() {
        match letter {
            '\n' | '\t' | '"' | '\'' | '\\' => safe.push(letter),
            _ => safe.extend(letter.escape_debug()),
        }
    }
    safe
}

/// A path as one word of a command that the user may paste, so that no shell obeys a part of it.
pub fn as_shell_word(path: &Path) -> String {
    let path = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    shlex::try_quote(&path).unwrap_or_default().into()
}
