//! Edits of one statement: it is deleted, moved, repeated or given an `else break`, or a loop gets
//! a reset at its top. To re-indent a statement is to move it into or out of the block beside it.

use std::ops::Range;

use super::splice::Slot;
use super::{Editor, Sort};
use crate::judge::fix::names::Role;
use crate::judge::run::languages::BlockStyle;

/// A statement is not moved or copied past more statements than this, unless it is a reset.
const FARTHEST: usize = 12;

pub(super) fn edit(editor: &mut Editor<'_, '_>, statement: usize) {
    let (outline, parent) = (editor.outline, editor.outline.statements[statement].parent);
    let has_top_level_code = editor.rules.switch.is_none();
    if !has_top_level_code && !outline.is_in_function(parent) {
        return;
    }
    let word = outline.first_word(statement);
    if outline.is_loop(statement) {
        resets(editor, statement);
    }
    if word == "if" && outline.owners(parent).any(|it| outline.is_loop(it)) {
        stops(editor, statement);
    }

    if outline.statements[statement].bodies.is_empty() && editor.reads_input(statement) {
        count_from_zero(editor, statement);
    }

    let is_definition =
        !outline.statements[statement].bodies.is_empty() && !outline.is_control(statement);
    let is_label = ["case", "default", "global", "nonlocal"].contains(&word);
    let is_sealed = (statement..outline.statements.len())
        .take_while(|&it| {
            outline.statements[it].tokens.end <= outline.statements[statement].tokens.end
        })
        .any(|it| editor.is_untouchable(it));
    // Without its `return`, a function would not compile, and the error would be on another line.
    let is_needed =
        !has_top_level_code && word == "return" && outline.statements[statement].tokens.len() > 2;
    if is_definition || is_label || is_needed || is_sealed || editor.reads_input(statement) {
        return;
    }
    let is_alone = outline.blocks[parent].statements.len() == 1;
    if editor.names.declared_by(statement).is_none() {
        let deletion = editor.deletion(statement, is_alone);
        editor.add(
            if is_alone { 5 } else { 3 },
            Sort::OtherStatement,
            vec![deletion],
        );
    }
    moves_and_copies(editor, statement, is_alone);
}

fn moves_and_copies(editor: &mut Editor<'_, '_>, statement: usize, is_alone: bool) {
    let (outline, names) = (editor.outline, editor.names);
    let tokens = &outline.statements[statement].tokens;
    let home = Slot {
        block: outline.statements[statement].parent,
        index: names.position(statement),
    };
    let declared = names.declared_by(statement);
    // It needs the names that were in scope where it stood. Any other, it declares itself.
    let needed = &names.among(tokens.clone()) & &names.in_scope(home.block, home.index);
    let (lines, is_reset) = (editor.lines_of(tokens), is_reset(editor, statement));
    let assignment = match declared {
        Some(name) => (outline.text(name + 1) == "=" && outline.text(name + 2) != "{")
            .then(|| editor.lines_of(&(name..tokens.end))),
        None => Some(lines.clone()),
    };

    let is_use =
        |token: &usize| declared.is_some_and(|name| outline.text(name) == outline.text(*token));
    let uses: Vec<usize> = (tokens.end..outline.blocks[home.block].tokens.end)
        .filter(is_use)
        .collect();
    // A declaration is worth moving only if it sets something.
    let is_movable = declared.is_none_or(|name| {
        outline.text(name + 1) == "=" || names.role_at(name) == Some(Role::Container)
    });

    let definition = outline.definition_around(home.block);
    for block in (0..outline.blocks.len()).filter(|&it| outline.definition_around(it) == definition)
    {
        if outline.owners(block).any(|owner| owner == statement) {
            continue;
        }
        for index in 0..=outline.blocks[block].statements.len() {
            let slot = Slot { block, index };
            let distance = distance(editor, tokens, slot);
            if (distance > FARTHEST && !is_reset)
                || !needed.is_subset(&names.in_scope(block, index))
            {
                continue;
            }
            let follows_a_jump = index > 0
                && ["return", "break", "continue"]
                    .contains(&outline.first_word(outline.blocks[block].statements[index - 1]));
            if follows_a_jump {
                continue;
            }
            let tops_a_loop = index == 0
                && outline.blocks[block]
                    .owner
                    .is_some_and(|it| outline.is_loop(it));
            let (oddness, sort) = match distance {
                _ if is_reset && tops_a_loop => (3, Sort::Reset),
                0 => (3, Sort::OtherStatement),
                1..=4 => (4, Sort::OtherStatement),
                _ => (5, Sort::OtherStatement),
            };
            let stays = block == home.block && (home.index..=home.index + 1).contains(&index);
            if let Some(mut moved) =
                editor
                    .insertion(slot, &lines, declared.is_none())
                    .filter(|_| {
                        !stays
                            && is_movable
                            && uses.iter().all(|it| {
                                (place(editor, slot)..outline.blocks[block].tokens.end).contains(it)
                            })
                    })
            {
                let deletion = editor.deletion(statement, is_alone);
                moved.is_whole &= deletion.is_whole;
                editor.add(oddness + i32::from(is_alone), sort, vec![deletion, moved]);
            }
            let is_declared_there = declared
                .is_none_or(|name| names.in_scope(block, index).contains(outline.text(name)));
            if let Some(copy) = assignment
                .as_ref()
                .filter(|_| is_declared_there)
                .and_then(|it| editor.insertion(slot, it, true))
            {
                // A second walk needs its variables set again just as the first did.
                let precedes_a_loop = outline.blocks[block]
                    .statements
                    .get(index)
                    .is_some_and(|&it| outline.is_loop(it));
                let oddness = if is_reset && precedes_a_loop {
                    3
                } else {
                    oddness + 2 - i32::from(is_reset)
                };
                editor.add(oddness, sort, vec![copy]);
            }
        }
    }
}

/// The token that would follow a statement in this slot.
fn place(editor: &Editor<'_, '_>, slot: Slot) -> usize {
    let block = &editor.outline.blocks[slot.block];
    block
        .statements
        .get(slot.index)
        .map_or(block.tokens.end, |&it| {
            editor.outline.statements[it].tokens.start
        })
}

/// How many statements start between a statement and a slot.
fn distance(editor: &Editor<'_, '_>, tokens: &Range<usize>, slot: Slot) -> usize {
    let (statements, place) = (&editor.outline.statements, place(editor, slot));
    let starts_before = |token: usize| statements.partition_point(|it| it.tokens.start < token);
    match place <= tokens.start {
        true => starts_before(tokens.start) - starts_before(place),
        false => starts_before(place).saturating_sub(starts_before(tokens.end)),
    }
}

/// Whether all that it does is to set or to empty a variable.
fn is_reset(editor: &Editor<'_, '_>, statement: usize) -> bool {
    let outline = editor.outline;
    let sets =
        |token: usize| ["=", "memset", "fill", "clear", "assign"].contains(&outline.text(token));
    match outline.statements[statement].bodies[..] {
        [] => {
            outline.own_tokens(statement).any(sets) || editor.names.declared_by(statement).is_some()
        }
        [body] => {
            outline.is_loop(statement)
                && matches!(outline.blocks[body].statements[..], [only] if is_reset(editor, only))
        }
        _ => false,
    }
}

/// Makes an `if` within a loop end that loop, when its condition fails or after one of its bodies.
fn stops(editor: &mut Editor<'_, '_>, statement: usize) {
    let outline = editor.outline;
    let has_else = outline
        .own_tokens(statement)
        .any(|it| outline.text(it) == "else");
    if !has_else && !outline.statements[statement].bodies.is_empty() {
        editor.add(
            2,
            Sort::OtherStatement,
            vec![editor.with_else(statement, "break")],
        );
    }
    let stop = [if editor.is_python() {
        "break"
    } else {
        "break;"
    }
    .into()];
    for &block in &outline.statements[statement].bodies {
        let slot = Slot {
            block,
            index: outline.blocks[block].statements.len(),
        };
        if let Some(insertion) = editor.insertion(slot, &stop, true) {
            editor.add(4, Sort::OtherStatement, vec![insertion]);
        }
    }
}

/// The input numbers gears from 1, so a number that has just been read may need 1 taken off.
fn count_from_zero(editor: &mut Editor<'_, '_>, statement: usize) {
    let (block, names) = (editor.outline.statements[statement].parent, editor.names);
    let slot = Slot {
        block,
        index: names.position(statement) + 1,
    };
    let read = names.among(editor.outline.own_tokens(statement));
    for name in read
        .into_iter()
        .filter(|it| names.role(it) == Some(Role::Number))
    {
        let line = format!("{name} -= 1{}", if editor.is_python() { "" } else { ";" });
        if let Some(insertion) = editor.insertion(slot, &[line.into()], true) {
            editor.add(2, Sort::OtherStatement, vec![insertion]);
        }
    }
}

/// Empties a container, or sets a number to 0, at the top of a loop that changes it.
fn resets(editor: &mut Editor<'_, '_>, statement: usize) {
    let Some(&block) = editor.outline.statements[statement].bodies.first() else {
        return;
    };
    let outside = editor.names.in_scope(
        editor.outline.statements[statement].parent,
        editor.names.position(statement),
    );
    let is_inner = editor
        .outline
        .owners(block)
        .filter(|&it| editor.outline.is_loop(it))
        .count()
        > 2;
    for name in outside {
        let (oddness, templates) = match editor.names.role(name) {
            Some(Role::Container) => (4, editor.rules.resets),
            Some(Role::Number) if editor.rules.block_style == BlockStyle::Indentation => {
                (5, &["NAME = 0"][..])
            }
            Some(Role::Number) => (5, &["NAME = 0;"][..]),
            Some(Role::Function) | None => continue,
        };
        for template in templates {
            let lines = [template.replace("NAME", name).into()];
            if let Some(insertion) = editor.insertion(Slot { block, index: 0 }, &lines, true) {
                editor.add(oddness + i32::from(is_inner), Sort::Reset, vec![insertion]);
            }
        }
    }
}

/// Deletes every statement that only prints, except one. That counts as one edit.
pub(super) fn of_debug_prints(editor: &mut Editor<'_, '_>) {
    let (outline, all) = (editor.outline, 0..editor.outline.statements.len());
    let prints: Vec<usize> = all.clone().filter(|&it| is_print(editor, it)).collect();
    for &kept in prints
        .iter()
        .rev()
        .filter(|_| editor.hints.has_debug_lines)
        .collect::<Vec<_>>()
    {
        let holds_kept = |it: usize| {
            outline.statements[it]
                .tokens
                .contains(&outline.statements[kept].tokens.start)
        };
        let goes = |it: usize| only_prints(editor, it) && !holds_kept(it);
        let outermost = all
            .clone()
            .filter(|&it| goes(it) && !outline.owners(outline.statements[it].parent).any(goes));
        let deletion = |it: usize| {
            let block = &outline.blocks[outline.statements[it].parent].statements;
            editor.deletion(it, block[0] == it && block.iter().copied().all(goes))
        };
        let deletions: Vec<_> = outermost.map(deletion).collect();
        let before = editor.edits.len();
        if !deletions.is_empty() {
            editor.add(-2, Sort::OtherStatement, deletions);
        }
        editor.edits[before..]
            .iter_mut()
            .for_each(|it| it.is_of_debug_prints = true);
    }
}

fn is_print(editor: &Editor<'_, '_>, statement: usize) -> bool {
    let outline = editor.outline;
    let start: String = outline
        .own_tokens(statement)
        .take(5)
        .map(|it| outline.text(it))
        .collect();
    outline.statements[statement].bodies.is_empty()
        && editor.rules.printers.iter().any(|it| start.starts_with(it))
}

fn only_prints(editor: &Editor<'_, '_>, statement: usize) -> bool {
    let outline = editor.outline;
    let bodies = outline.statements[statement].bodies.iter();
    let inner: Vec<usize> = bodies
        .flat_map(|&it| outline.blocks[it].statements.clone())
        .collect();
    is_print(editor, statement)
        || (outline.is_control(statement)
            && !inner.is_empty()
            && !editor.reads_input(statement)
            && inner.into_iter().all(|it| only_prints(editor, it)))
}
