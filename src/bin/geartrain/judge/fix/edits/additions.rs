//! Edits that write a statement which the source does not have: a `break`, a reset, or an import.

use super::Editor;
use super::Odds::{self, Common, Everyday, Rare, Remote};
use super::splice::Slot;
use crate::judge::fix::hints::Change;
use crate::judge::fix::names::Role;

pub(super) fn edit(editor: &mut Editor<'_, '_>) {
    let (outline, statement) = (editor.outline, editor.statement);
    let parent = outline.statements[statement].parent;
    if outline.is_loop(statement) {
        resets(editor);
    } else if outline.first_word(statement) == "if"
        && outline.owners(parent).any(|owner| outline.is_loop(owner))
    {
        stops(editor);
    } else if outline.statements[statement].bodies.is_empty() && editor.reads_input(statement) {
        count_from_zero(editor);
    }
}

/// Adds an import, or raises a limit, for a script that crashes.
pub(super) fn at_the_top(editor: &mut Editor<'_, '_>) {
    let (hints, top) = (editor.hints, Slot { block: 0, index: 0 });
    let message = hints.crash.as_ref().map_or("", |(_, message)| message);
    for (_, lines) in editor
        .rules
        .first_lines
        .iter()
        .filter(|(symptom, _)| message.contains(symptom))
    {
        add(
            editor,
            Everyday,
            Change::Other,
            top,
            lines,
            hints.undefined_name().unwrap_or_default(),
        );
    }
}

/// Writes a template for this name into a slot. The template leaves out any `;`.
fn add(
    editor: &mut Editor<'_, '_>,
    odds: Odds,
    change: Change,
    slot: Slot,
    template: &str,
    name: &str,
) {
    let text = template.replace("NAME", name) + if editor.is_python() { "" } else { ";" };
    let lines: Vec<Vec<u8>> = text.lines().map(Vec::from).collect();
    let insertion = editor.insertion(slot, &lines, true);
    editor.add(odds, change, &text, insertion.into_iter().collect());
}

/// Makes an `if` within a loop end that loop, when its condition fails or after one of its bodies.
fn stops(editor: &mut Editor<'_, '_>) {
    let (outline, statement) = (editor.outline, editor.statement);
    let bodies = &outline.statements[statement].bodies;
    if !bodies.is_empty()
        && outline
            .own_tokens(statement)
            .all(|token| outline.text(token) != "else")
    {
        editor.add(
            Common,
            Change::Stop,
            "else break",
            vec![editor.with_else_break(statement)],
        );
    }
    for &block in bodies {
        let index = outline.blocks[block].statements.len();
        add(
            editor,
            Rare,
            Change::Stop,
            Slot { block, index },
            "break",
            "",
        );
    }
}

/// The input numbers gears from 1, so a number that has just been read may need 1 taken off.
fn count_from_zero(editor: &mut Editor<'_, '_>) {
    let (outline, names, statement) = (editor.outline, editor.names, editor.statement);
    let after = Slot {
        block: outline.statements[statement].parent,
        index: names.position(statement) + 1,
    };
    for name in names.among(outline.own_tokens(statement)) {
        if names.role(name) == Some(Role::Number) {
            add(editor, Common, Change::Term, after, "NAME -= 1", name);
        }
    }
}

/// Empties a container, or zeroes or negates a number, at the top of a loop.
fn resets(editor: &mut Editor<'_, '_>) {
    let (outline, statement) = (editor.outline, editor.statement);
    // The loops that need one are those of the cases, the moves and the walk, which all do several things.
    let bodies = outline.statements[statement].bodies.iter();
    for &block in bodies
        .take(1)
        .filter(|&&body| outline.blocks[body].statements.len() > 1)
    {
        let top = Slot { block, index: 0 };
        for name in editor.names_in_scope(Role::Container) {
            for template in editor.rules.resets {
                add(editor, Rare, Change::Reset, top, template, name);
            }
        }
        for name in editor.names_in_scope(Role::Number) {
            add(editor, Remote, Change::Reset, top, "NAME = 0", name);
            add(editor, Rare, Change::Sign, top, "NAME = -NAME", name);
        }
    }
}
