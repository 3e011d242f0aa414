//! Edits that make a branch run less often: a walk along the train stops at its end or at a gear where
//! it has been, or an `else` leaves a still gear alone.

use std::ops::Range;

use super::Odds::{Occasional, Rare};
use super::{Editor, replacement};
use crate::judge::fix::hints::Change;
use crate::judge::fix::names::Role;

pub(super) fn edit(editor: &mut Editor<'_, '_>) {
    let outline = editor.outline;
    let Some(condition) = condition(editor) else {
        return;
    };
    narrow_else(editor, &condition);
    let (and, not) = match editor.is_python() {
        true => ("and", "not "),
        false => ("&&", "!"),
    };
    let span = outline.span(&condition);
    let (bounds, containers) = (bounds(editor), editor.names_in_scope(Role::Container));
    for bracket in condition.filter(|&token| outline.text(token) == "[") {
        if editor.names.role_at(bracket + 1) != Some(Role::Number) {
            continue;
        }
        for bound in &bounds {
            let clause = format!("{} {bound} {and} ", outline.text(bracket + 1));
            let prefix = replacement(span.start..span.start, clause);
            editor.add(Occasional, Change::Bound, bound, vec![prefix]);
        }
        let index = &editor.source.text[outline.span(&(bracket..outline.closer(bracket) + 1))];
        for marks in &containers {
            let suffix = replacement(span.end..span.end, format!(" {and} {not}{marks}{index}"));
            editor.add(Rare, Change::Stop, marks, vec![suffix]);
        }
    }
}

/// Gives the `else` of `if (d == 1)` the condition `d == -1`, since a gear may also stay still.
fn narrow_else(editor: &mut Editor<'_, '_>, condition: &Range<usize>) {
    let (outline, source) = (editor.outline, editor.source);
    let mut own = outline.own_tokens(editor.statement);
    let Some(word) = own.find(|&token| outline.text(token) == "else") else {
        return;
    };
    if outline.text(word + 1) == "if" {
        return;
    }
    let text = &source.text[outline.span(condition)];
    let opposite = match text.strip_suffix('1') {
        Some(rest) => rest
            .strip_suffix('-')
            .map_or(format!("{rest}-1"), |rest| format!("{rest}1")),
        None if text.contains('>') => text.replace('>', "<"),
        None => return,
    };
    let with = match editor.is_python() {
        true => format!("elif {opposite}"),
        false => format!("else if ({opposite})"),
    };
    editor.add(
        Occasional,
        Change::Stop,
        "narrow",
        vec![replacement(outline.tokens[word].span(), with)],
    );
}

/// The tokens of the first condition of an `if` or a `while`.
fn condition(editor: &Editor<'_, '_>) -> Option<Range<usize>> {
    let (outline, statement) = (editor.outline, &editor.outline.statements[editor.statement]);
    let body = outline.blocks[*statement.bodies.first()?].tokens.start;
    let tokens =
        statement.tokens.start + if editor.is_python() { 1 } else { 2 }..body.checked_sub(1)?;
    (["if", "while"].contains(&outline.first_word(editor.statement)) && !tokens.is_empty())
        .then_some(tokens)
}

/// The ends of a train whose gears are numbered from 0 or from 1.
fn bounds(editor: &Editor<'_, '_>) -> Vec<String> {
    let (problem, mut bounds) = (
        editor.hints.problem,
        Vec::from(["> 0", ">= 0", "> 1"].map(String::from)),
    );
    if problem.fewest_gears == problem.gears {
        bounds.extend([problem.gears - 1, problem.gears].map(|end| format!("< {end}")));
    } else {
        for count in editor.names_in_scope(Role::Number) {
            bounds.extend([format!("< {count} - 1"), format!("< {count}")]);
        }
    }
    bounds
}
