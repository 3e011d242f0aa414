//! Cuts down other people's text, such as a program's output, to what a report has room for.

use super::words::Label;
use crate::judge::run::languages;
use crate::judge::run::trial::{Trial, Verdict};
use crate::output::lang::Lang;
use crate::output::terminal::escaped;

const MOST_LINE_CHARS: usize = 200;
/// How much is kept of output that was cut off at the limit.
const FLOOD_SAMPLE_BYTES: usize = 1024;

pub fn actual(trial: &Trial) -> String {
    let stdout = trial.run.stdout.as_bytes();
    let is_flood = trial.verdict == Verdict::OutputLimit;
    let kept = if is_flood {
        stdout.len().min(FLOOD_SAMPLE_BYTES)
    } else {
        stdout.len()
    };
    String::from_utf8_lossy(&stdout[..kept]).into_owned()
}

/// Leaves out what a compiler says on its way to the first error, if that is long.
pub fn from_first_error(message: &str) -> String {
    let first = languages::first_compile_error(message).unwrap_or(0);
    let lines: Vec<&str> = message.lines().skip(first.saturating_sub(3)).collect();
    lines.join("\n")
}

/// Someone else's text, safe to print: some lines from its start and some from its end.
pub fn abridged(text: &str, (head, tail): (usize, usize), lang: Lang) -> Vec<String> {
    if text.trim().is_empty() {
        return vec![lang.label(Label::Nothing)];
    }
    let lines: Vec<&str> = text.lines().collect();
    let safe = |lines: &[&str]| -> Vec<String> {
        lines.iter().map(|line| escaped(&shortened(line))).collect()
    };
    match lines.len().saturating_sub(head + tail) {
        0 | 1 => safe(&lines),
        hidden => [
            safe(&lines[..head]),
            vec![lang.lines_left_out(hidden)],
            safe(&lines[head + hidden..]),
        ]
        .concat(),
    }
}

/// A line of the source, under its number.
pub fn quoted(number: usize, text: &str) -> String {
    format!("  {number} | {}", shortened(text))
}

pub fn shortened(line: &str) -> String {
    match line.char_indices().nth(MOST_LINE_CHARS) {
        Some((cut, _)) => format!("{} ...", &line[..cut]),
        None => line.into(),
    }
}
