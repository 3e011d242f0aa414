//! Messages on standard error, and the styles that all output shares.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path};

use anstream::ColorChoice;
use anstyle::{AnsiColor, Style};
use geartrain::format::{Hint, ReadError};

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

pub fn note(message: impl Display) {
    labelled(BOLD, "note", message);
}

pub fn warn(message: impl Display) {
    labelled(NOTABLE, "warning", message);
}

pub fn report(error: &anyhow::Error) {
    labelled(BAD, "error", escaped(&format!("{error:#}")));
    if let Some(flag) = helpful_flag(error) {
        help(flag);
    }
}

pub fn help(message: impl Display) {
    labelled(BOLD, "help", message);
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

/// The flag that would get past an error from the library, which knows no flags.
fn helpful_flag(error: &anyhow::Error) -> Option<String> {
    if let Some(geartrain::Error::ScoreOverflow(_)) = error.downcast_ref() {
        return Some("pass --score count".into());
    }
    let ReadError::Syntax(error) = error.downcast_ref()? else {
        return None;
    };
    Some(match error.hint()? {
        Hint::Gears => "if the puzzle has another number of gears, pass --gears N".into(),
        Hint::Teeth(teeth) => format!("if every gear is like this one, pass --teeth {teeth}"),
        Hint::Format(format) => format!("this was read as {format}; if it is not, pass --format"),
        _ => return None,
    })
}

pub fn labelled(style: Style, label: &str, message: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}
