//! Shows a fix: as the lines that change, and as a unified diff.

use std::io::{self, Write};

use serde_json::{Value, json};
use similar::{Change, ChangeTag, DiffTag, TextDiff};

use super::excerpt::shortened;
use super::words::Label;
use crate::judge::explain::findings::Fix;
use crate::output::lang::Lang;
use crate::output::terminal::{BAD, GOOD, NOTABLE, escaped};

/// More changed lines than this would push the verdict off a small screen.
const MOST_LINES: usize = 14;

pub fn write(out: &mut impl Write, fix: &Fix, lang: Lang) -> io::Result<()> {
    write!(out, "{NOTABLE}{}:{NOTABLE:#} ", lang.label(Label::Fix))?;
    let (original, edited, tests) = match fix {
        Fix::Found {
            original,
            edited,
            tests,
            ..
        } => (text(original), text(edited), *tests),
        other => return writeln!(out, "{}", escaped(&lang.no_fix(other))),
    };
    let diff = TextDiff::from_lines(&original, &edited);
    writeln!(out, "{}", lang.fixed(&changed_lines(&diff), tests))?;

    let mut changes = Vec::new();
    for step in diff.ops().iter().filter(|it| it.tag() != DiffTag::Equal) {
        // A new line is numbered by the place in the original where it goes.
        let number = |it: &Change<&str>| {
            1 + it.old_index().unwrap_or_else(|| {
                step.old_range().start + it.new_index().unwrap_or(0) - step.new_range().start
            })
        };
        changes.extend(diff.iter_changes(step).map(|it| (number(&it), it)));
    }
    let indent = |line: &str| line.len() - line.trim_ascii_start().len();
    let shared_indent = changes
        .iter()
        .map(|(_, it)| indent(it.value()))
        .min()
        .unwrap_or(0);
    let width = changes
        .iter()
        .map(|(number, _)| number.to_string().len())
        .max()
        .unwrap_or(0);
    for (number, change) in changes.iter().take(MOST_LINES) {
        let style = if change.tag() == ChangeTag::Delete {
            BAD
        } else {
            GOOD
        };
        let line = escaped(&shortened(change.value()[shared_indent..].trim_end()));
        writeln!(
            out,
            "  {number:width$} {style}{} {line}{style:#}",
            change.tag()
        )?;
    }
    match changes.len().saturating_sub(MOST_LINES) {
        0 => Ok(()),
        hidden => writeln!(out, "  {}", lang.lines_left_out(hidden)),
    }
}

pub fn json(fix: Option<&Fix>) -> Value {
    let Some(Fix::Found {
        path,
        original,
        edited,
        ..
    }) = fix
    else {
        return Value::Null;
    };
    let (original, edited) = (text(original), text(edited));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let diff = TextDiff::from_lines(&original, &edited);
    json!({"lines": changed_lines(&diff), "diff": diff.unified_diff().header(&name, &name).to_string()})
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

/// The lines of the original that change, from 1. An insertion counts as the line that it
/// pushes down.
fn changed_lines(diff: &TextDiff<'_, '_, str>) -> Vec<usize> {
    let changes = diff
        .ops()
        .iter()
        .filter(|it| it.tag() != DiffTag::Equal)
        .map(|it| it.old_range());
    changes
        .flat_map(|lines| lines.start + 1..=lines.end.max(lines.start + 1))
        .collect()
}
