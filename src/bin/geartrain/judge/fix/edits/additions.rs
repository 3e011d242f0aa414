//! Edits that write a statement which the source does not have, such as a `break` or a reset.

use super::Editor;
use super::Odds::{self, Common, Everyday, Occasional, Rare, Remote};
use super::splice::Slot;
use crate::judge::fix::hints::Change;
use crate::judge::fix::names::Role;

/// A mark is tried for each pair of a function's parameters, so only this many are taken.
const MOST_PARAMETERS: usize = 4;

pub(super) fn edit(editor: &mut Editor<'_, '_>) {
    let (outline, statement) = (editor.outline, editor.statement);
    let parent = outline.statements[statement].parent;
    if outline.is_loop(statement) {
        resets(editor);
        steps(editor);
    } else if outline.first_word(statement) == "if"
        && outline.owners(parent).any(|owner| outline.is_loop(owner))
    {
        stops(editor);
    } else if outline.statements[statement].bodies.is_empty() && editor.reads_input(statement) {
        count_from_zero(editor);
    }
}

/// Adds an import, or raises a limit, for a script that crashes.
pub(super) fn at_the_top_of_the_file(editor: &mut Editor<'_, '_>) {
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

/// Marks the gear that a function is called for, or in Python makes one of its variables global.
pub(super) fn at_the_top_of_a_function(editor: &mut Editor<'_, '_>) {
    let (outline, names, statement) = (editor.outline, editor.names, editor.statement);
    let block = outline.statements[statement].bodies[0];
    if !outline.is_in_function(block) {
        return;
    }
    let (top, outer) = (Slot { block, index: 0 }, names.in_scope_at(statement));
    let in_header = names.among(outline.own_tokens(statement)).into_iter();
    let numbers = in_header.filter(|name| names.role(name) == Some(Role::Number));
    let parameters: Vec<&str> = numbers.take(MOST_PARAMETERS).collect();
    // A mark is spelt as the author spells truth, since C may have no `true`.
    let spelling = outline.tokens.iter().find_map(|token| match token.text {
        "True" | "False" => Some("True"),
        "true" | "false" | "bool" | "boolean" => Some("true"),
        _ => None,
    });
    let values = [&[spelling.unwrap_or("1")], &parameters[..]].concat();
    for name in &names.among(outline.blocks[block].tokens.clone()) & &outer {
        if editor.is_python() && names.role(name) != Some(Role::Function) {
            add(editor, Occasional, Change::Other, top, "global NAME", name);
        }
        for index in parameters.iter().filter(|_| names.dimensions(name) == 1) {
            for value in values.iter().filter(|&value| value != index) {
                let mark = format!("NAME[{index}] = {value}");
                add(editor, Rare, Change::Stop, top, &mark, name);
            }
        }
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

/// Ends the body of a `while` by moving on a number, or a queue, that its condition tests.
fn steps(editor: &mut Editor<'_, '_>) {
    let (outline, names, statement) = (editor.outline, editor.names, editor.statement);
    let ("while", &[block]) = (
        outline.first_word(statement),
        &outline.statements[statement].bodies[..],
    ) else {
        return;
    };
    let index = outline.blocks[block].statements.len();
    let end = Slot { block, index };
    for name in names.among(outline.own_tokens(statement)) {
        let templates: &[&str] = match names.role(name) {
            Some(Role::Number) => &["NAME -= 1", "NAME += 1"],
            Some(Role::Container) if names.dimensions(name) == 0 => &["NAME.pop()"],
            _ => &[],
        };
        for template in templates {
            add(editor, Rare, Change::Stop, end, template, name);
        }
    }
}
