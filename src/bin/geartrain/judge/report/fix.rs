//! Shows a fix: as a compiler shows a suggestion, and as a unified diff.

use std::io::{self, Write};
use std::ops::Range;

use serde_json::{Value, json};
use similar::{DiffOp, DiffTag, TextDiff};

use super::excerpt::shortened;
use super::words::{Instruction, Label};
use crate::judge::explain::findings::{Fix, Fixed};
use crate::output::lang::Lang;
use crate::output::terminal::{BAD, GOOD, NOTABLE, escaped};

/// A changed line is shown whole up to this many characters. A longer one keeps a third of that on
/// each side of the change.
const LONG_LINE: usize = 150;

pub fn write(out: &mut impl Write, fix: &Fix, lang: Lang) -> io::Result<()> {
    write!(out, "{NOTABLE}{}:{NOTABLE:#} ", lang.label(Label::Fix))?;
    let Fix::Found(fixed) = fix else {
        return writeln!(out, "{}", escaped(&lang.no_fix(fix)));
    };
    let (original, edited) = texts(fixed);
    let diff = TextDiff::from_lines(&original, &edited);
    let [old, new] = [&original, &edited].map(|text| {
        text.trim_start_matches('\u{FEFF}')
            .split_inclusive('\n')
            .collect::<Vec<_>>()
    });
    writeln!(
        out,
        "{}",
        lang.fixed(&instructions(diff.ops(), &old, &new), fixed.tests)
    )?;

    let width = old.len().to_string().len();
    for (index, group) in diff.grouped_ops(1).iter().enumerate() {
        if index > 0 {
            writeln!(out, "  ...")?;
        }
        for (tag, gone, added) in group.iter().map(DiffOp::as_tag_tuple) {
            // A line that replaces another is shown beside it, under the same number.
            let are_paired = gone.len() == added.len();
            for (offset, line) in old[gone.clone()].iter().enumerate() {
                let number = gone.start + offset + 1;
                let row = match tag {
                    DiffTag::Equal => format!("| {}", escaped(&shortened(line.trim_end()))),
                    _ if are_paired => {
                        let partner = new[added.start + offset];
                        format!("{BAD}- {}{BAD:#}", around_change(line, partner))
                    }
                    _ => format!("{BAD}- {}{BAD:#}", escaped(&shortened(line.trim_end()))),
                };
                writeln!(out, "  {number:width$} {}", row.trim_end())?;
            }
            if tag == DiffTag::Equal {
                continue;
            }
            for (offset, line) in new[added].iter().enumerate() {
                let (number, text) = match are_paired {
                    true => (
                        (gone.start + offset + 1).to_string(),
                        around_change(line, old[gone.start + offset]),
                    ),
                    false => (String::new(), escaped(line.trim_end())),
                };
                writeln!(out, "  {number:>width$} {GOOD}+ {text}{GOOD:#}")?;
            }
        }
    }
    let note = fixed.note.iter().map(|note| escaped(&lang.note(note)));
    note.into_iter().try_for_each(|note| {
        writeln!(
            out,
            "{NOTABLE}{}:{NOTABLE:#} {note}",
            lang.label(Label::Note)
        )
    })
}

/// What the reader has to do, with lines that count from 1.
fn instructions(operations: &[DiffOp], old: &[&str], new: &[&str]) -> Vec<Instruction> {
    let changes = operations.iter().map(DiffOp::as_tag_tuple);
    let changes: Vec<_> = changes
        .filter(|change| change.0 != DiffTag::Equal)
        .collect();
    let numbers = |lines: &Range<usize>| lines.start + 1..=lines.end;
    let before = |lines: &Range<usize>| (lines.start < old.len()).then_some(lines.start + 1);
    if let [(DiffTag::Delete, gone, _), (DiffTag::Insert, place, added)]
    | [(DiffTag::Insert, place, added), (DiffTag::Delete, gone, _)] = &changes[..]
        && old[gone.clone()]
            .iter()
            .map(|line| line.trim())
            .eq(new[added.clone()].iter().map(|line| line.trim()))
    {
        return vec![Instruction::Move(numbers(gone), before(place))];
    }
    let instruction = |(tag, gone, added): &(DiffTag, Range<usize>, Range<usize>)| match tag {
        DiffTag::Insert => Instruction::Add(added.len(), before(gone)),
        DiffTag::Delete => Instruction::Delete(numbers(gone)),
        DiffTag::Replace | DiffTag::Equal => Instruction::Change(numbers(gone)),
    };
    changes.iter().map(instruction).collect()
}

/// A line, cut down to the part in which it differs from another if either is long.
fn around_change(line: &str, other: &str) -> String {
    let [line, other] = [line, other].map(|text| text.trim_end().chars().collect::<Vec<char>>());
    let same_start = line
        .iter()
        .zip(&other)
        .take_while(|(one, two)| one == two)
        .count();
    let ends = line[same_start..]
        .iter()
        .rev()
        .zip(other[same_start..].iter().rev());
    let same_end = ends.take_while(|(one, two)| one == two).count();
    let margin = if line.len().max(other.len()) > LONG_LINE {
        LONG_LINE / 3
    } else {
        usize::MAX
    };
    let front = same_start.saturating_sub(margin);
    let back = same_end.saturating_sub(margin);
    let dots = |cut: usize| if cut > 0 { "..." } else { "" };
    let kept: String = line[front..line.len() - back].iter().collect();
    format!("{}{}{}", dots(front), escaped(&kept), dots(back))
}

pub fn json(fix: Option<&Fix>) -> Value {
    let Some(Fix::Found(fixed)) = fix else {
        return Value::Null;
    };
    let (original, edited) = texts(fixed);
    let mut name = fixed.path.file_name().unwrap_or_default().to_string_lossy();
    // `patch` takes a name to end at its first space, unless a tab follows it.
    if name.contains(' ') {
        name += "\t";
    }
    let diff = TextDiff::from_lines(&original, &edited);
    // An insertion counts as the line that it pushes down.
    let changes = diff
        .ops()
        .iter()
        .filter(|change| change.tag() != DiffTag::Equal)
        .map(DiffOp::old_range);
    let lines: Vec<usize> = changes
        .flat_map(|lines| lines.start + 1..=lines.end.max(lines.start + 1))
        .collect();
    json!({"lines": lines, "diff": diff.unified_diff().header(&name, &name).to_string()})
}

/// A carriage return that stands alone would count as a line here, and nowhere else.
fn texts(fixed: &Fixed) -> (String, String) {
    let text = |bytes: &[u8]| {
        let parts: Vec<String> = String::from_utf8_lossy(bytes)
            .split("\r\n")
            .map(|part| part.replace('\r', " "))
            .collect();
        parts.join("\r\n")
    };
    (text(&fixed.original), text(&fixed.edited))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(fix: &Fix) -> String {
        let mut plain = anstream::StripStream::new(Vec::new());
        write(&mut plain, fix, Lang::English).unwrap();
        String::from_utf8(plain.into_inner()).unwrap()
    }

    fn shown_for(original: &str, edited: &str) -> String {
        shown(&Fix::Found(Fixed {
            path: "a".into(),
            original: original.into(),
            edited: edited.into(),
            tests: 9,
            note: None,
        }))
    }

    #[test]
    fn typing_in_what_is_shown_gives_the_saved_copy_for_every_edit() {
        for fix in crate::judge::fix::every_fix() {
            let Fix::Found(fixed) = &fix else {
                unreachable!()
            };
            let (original, edited) = texts(fixed);
            let shown = shown(&fix);
            let old: Vec<&str> = original.lines().collect();
            let mut typed: Vec<&str> = Vec::new();
            let mut copied = 0;
            for row in shown.lines().skip(1).filter(|&row| row != "  ...") {
                let (number, rest) = row.split_at(row.find(['|', '-', '+']).unwrap());
                if let Some(new) = rest.strip_prefix("+ ") {
                    typed.push(new);
                    continue;
                }
                let number: usize = number.trim().parse().unwrap();
                typed.extend(&old[copied..number - usize::from(rest.starts_with('-'))]);
                copied = number;
            }
            typed.extend(&old[copied..]);
            assert!(
                typed
                    .iter()
                    .map(|line| line.trim_end())
                    .eq(edited.lines().map(str::trim_end)),
                "{shown}"
            );
        }
    }

    #[test]
    fn the_sentence_says_whether_to_change_add_delete_or_move() {
        for (edited, sentence) in [
            ("a\nx\nc\nd\n", "change line 2"),
            ("a\nx\nb\nc\nd\n", "add a line before line 2"),
            ("a\nd\n", "delete lines 2 to 3"),
            ("b\nc\nd\n  a\n", "move line 1 to just after the last line"),
        ] {
            assert!(
                shown_for("a\nb\nc\nd\n", edited)
                    .starts_with(&format!("Fix: {sentence}, and it passes")),
                "{sentence}"
            );
        }
    }

    #[test]
    fn a_long_line_is_cut_around_the_change() {
        let line = |sign: &str| format!("{0}{sign}{0}", "a".repeat(400));
        let kept = "a".repeat(50);
        assert!(
            shown_for(&line("<"), &line("<="))
                .ends_with(&format!("  1 + ...{}<={kept}...\n", &kept[1..]))
        );
    }
}
