//! Edits that delete, move or repeat a statement, or that reverse a loop. To re-indent a statement is
//! to move it into or out of the block beside it.

use std::ops::Range;

use super::Odds::{self, Occasional, Rare, Remote};
use super::splice::Slot;
use super::{Editor, replacement};
use crate::judge::fix::change::Change;
use crate::judge::fix::names::Role;

/// A statement is not moved or copied past more statements than this, unless it is a reset.
const FARTHEST: usize = 12;

pub(super) fn edit(editor: &mut Editor<'_, '_>) {
    let outline = editor.outline;
    let statement = editor.statement;
    let word = outline.first_word(statement);
    // Without its `return`, a function would not compile, and the error would be on another line.
    let is_needed = editor.editing.switch.is_some()
        && word == "return"
        && outline.statements[statement].tokens.len() > 2;
    if is_needed || ["case", "default"].contains(&word) {
        return;
    }
    let deletion = editor.deletion(statement, outline.is_alone(statement));
    if deletion.is_whole {
        editor.add(
            if names_a_reader(editor) {
                Remote
            } else {
                Odds::Deletion
            },
            Change::Other,
            &format!("delete {word}"),
            vec![deletion],
        );
    }
    match word {
        "global" | "nonlocal" | "import" | "from" => return,
        "for" => reverse(editor),
        _ => {}
    }
    for slot in slots_within_reach(editor) {
        move_to(editor, slot);
        copy_to(editor, slot);
    }
}

/// Whether the statement is like `input = sys.stdin.readline`. Deleting that hides a stray newline, where
/// `.strip()` shows it.
fn names_a_reader(editor: &Editor<'_, '_>) -> bool {
    let makes_a_call = editor
        .own_tokens
        .iter()
        .any(|&it| editor.outline.text(it) == "(");
    editor.is_python() && editor.reads_input(editor.statement) && !makes_a_call
}

/// The places in the same function that are near enough, and that have the names which the statement uses.
fn slots_within_reach(editor: &Editor<'_, '_>) -> Vec<Slot> {
    let outline = editor.outline;
    let names = editor.names;
    let statement = editor.statement;
    let home = outline.statements[statement].parent;
    let is_reset = is_reset(editor, statement);
    // A name that is not in scope before the statement is one that it declares itself.
    let needed =
        &names.among(outline.statements[statement].tokens.clone()) & &names.in_scope_at(statement);
    let is_outside = |&block: &usize| {
        outline.definition_around(block) == outline.definition_around(home)
            && outline.owners(block).all(|owner| owner != statement)
    };
    let follows_a_jump = |slot: &Slot| {
        let before = outline.blocks[slot.block].statements[..slot.index].last();
        before.is_some_and(|&before| {
            ["return", "break", "continue"].contains(&outline.first_word(before))
        })
    };
    (0..outline.blocks.len())
        .filter(|block| is_outside(block) && !editor.is_full())
        .flat_map(|block| {
            (0..=outline.blocks[block].statements.len()).map(move |index| Slot { block, index })
        })
        .filter(|&slot| {
            distance(editor, slot).unsigned_abs() <= if is_reset { 5 * FARTHEST } else { FARTHEST }
        })
        .filter(|slot| {
            !follows_a_jump(slot) && needed.is_subset(&names.in_scope(slot.block, slot.index))
        })
        .collect()
}

fn move_to(editor: &mut Editor<'_, '_>, slot: Slot) {
    let outline = editor.outline;
    let names = editor.names;
    let statement = editor.statement;
    let home = outline.statements[statement].parent;
    let tokens = &outline.statements[statement].tokens;
    let declared = names.declared_by(statement);
    let stays = slot.block == home && distance(editor, slot) == 0;
    // A declaration is worth moving only if it sets something, and it must still reach its uses.
    let can_move = declared.is_none_or(|name| {
        let sets = outline.text(name + 1) == "=" || names.role_at(name) == Some(Role::Container);
        let mut uses = (tokens.end..outline.blocks[home].tokens.end)
            .filter(|&token| outline.text(token) == outline.text(name));
        sets && uses.all(|token| {
            (place(editor, slot)..outline.blocks[slot.block].tokens.end).contains(&token)
        })
    });
    if !stays
        && can_move
        && let Some(moved) = editor.insertion(slot, &editor.lines_of(tokens), declared.is_none())
    {
        let (odds, change) = match distance(editor, slot).unsigned_abs() {
            _ if is_reset(editor, statement) && tops_a_loop(editor, slot) => {
                (Occasional, Change::Reset)
            }
            0 | 1 if !outline.is_alone(statement) => (Occasional, Change::Order),
            0..=4 => (Rare, Change::Order),
            _ => (Remote, Change::Order),
        };
        let deletion = editor.deletion(statement, outline.is_alone(statement));
        editor.add(
            odds,
            change,
            &action(editor, "move", slot),
            vec![deletion, moved],
        );
    }
}

/// The copy of a declaration is an assignment.
fn copy_to(editor: &mut Editor<'_, '_>, slot: Slot) {
    let outline = editor.outline;
    let names = editor.names;
    let statement = editor.statement;
    let mut tokens = outline.statements[statement].tokens.clone();
    if let Some(name) = names.declared_by(statement) {
        let is_assignable = outline.text(name + 1) == "=" && outline.text(name + 2) != "{";
        if !is_assignable
            || !names
                .in_scope(slot.block, slot.index)
                .contains(outline.text(name))
        {
            return;
        }
        tokens.start = name;
    }
    let next = outline.blocks[slot.block].statements.get(slot.index);
    // A second walk needs its variables set again, just as the first did.
    let starts_a_loop =
        tops_a_loop(editor, slot) || next.is_some_and(|&next| outline.is_loop(next));
    let (odds, change): (Odds, _) = match is_reset(editor, statement) {
        true if starts_a_loop => (Occasional, Change::Reset),
        _ if distance(editor, slot).unsigned_abs() <= FARTHEST => (Remote, Change::Other),
        _ => return,
    };
    if let Some(copy) = editor.insertion(slot, &editor.lines_of(&tokens), true) {
        editor.add(odds, change, &action(editor, "copy", slot), vec![copy]);
    }
}

fn action(editor: &Editor<'_, '_>, verb: &str, slot: Slot) -> String {
    let word = editor.outline.first_word(editor.statement);
    let depth = editor.outline.owners(slot.block).count();
    format!(
        "{verb} {word} by {} to depth {depth}",
        distance(editor, slot)
    )
}

fn tops_a_loop(editor: &Editor<'_, '_>, slot: Slot) -> bool {
    let owner = editor.outline.blocks[slot.block].owner;
    slot.index == 0 && owner.is_some_and(|owner| editor.outline.is_loop(owner))
}

/// The token that would follow a statement in this slot.
fn place(editor: &Editor<'_, '_>, slot: Slot) -> usize {
    let block = &editor.outline.blocks[slot.block];
    let next = block.statements.get(slot.index);
    next.map_or(block.tokens.end, |&next| {
        editor.outline.statements[next].tokens.start
    })
}

/// How many statements start between the one that is being edited and a slot. It is negative for a
/// slot that comes first.
fn distance(editor: &Editor<'_, '_>, slot: Slot) -> isize {
    let statements = &editor.outline.statements;
    let place = place(editor, slot);
    let tokens = &statements[editor.statement].tokens;
    let starts_before =
        |token: usize| statements.partition_point(|it| it.tokens.start < token) as isize;
    starts_before(place)
        - starts_before(if place <= tokens.start {
            tokens.start
        } else {
            tokens.end
        })
}

/// Whether all that a statement does is to set or to empty a variable.
fn is_reset(editor: &Editor<'_, '_>, statement: usize) -> bool {
    let outline = editor.outline;
    let sets =
        |token: usize| ["=", "memset", "fill", "clear", "assign"].contains(&outline.text(token));
    match outline.statements[statement].bodies[..] {
        _ if editor.reads_input(statement) => false,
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

/// Makes a counting loop take the same values in the opposite order.
fn reverse(editor: &mut Editor<'_, '_>) {
    let outline = editor.outline;
    let source = editor.source;
    let header: Vec<usize> = outline.own_tokens(editor.statement).collect();
    let find = |texts: &[&str]| {
        header
            .iter()
            .copied()
            .find(|&token| texts.contains(&outline.text(token)))
    };
    let text =
        |tokens: Range<usize>| (!tokens.is_empty()).then(|| &source.text[outline.span(&tokens)]);
    let reversed = || {
        if editor.is_python() {
            let values = find(&["in"])? + 1..*header.last()?;
            let with = format!("reversed({})", text(values.clone())?);
            return Some(vec![replacement(outline.span(&values), with)]);
        }
        let equals = find(&["="])?;
        let semicolon = find(&[";"])?;
        let comparison = find(&["<", "<=", ">", ">="])?;
        let bound_end = (comparison..*header.last()?).find(|&token| outline.text(token) == ";")?;
        let first = text(equals + 1..semicolon)?;
        let bound = text(comparison + 1..bound_end)?;
        let step = find(&["++", "--"])?;
        let (back, reaches, opposite) = if outline.text(step) == "++" {
            (-1, ">=", "--")
        } else {
            (1, "<=", "++")
        };
        let last = match bound.parse::<i64>() {
            _ if outline.text(comparison).ends_with('=') => bound.into(),
            Ok(number) => number.saturating_add(back).to_string(),
            Err(_) => format!("{bound} {} 1", &opposite[..1]),
        };
        Some(vec![
            replacement(outline.span(&(equals + 1..semicolon)), last),
            replacement(outline.tokens[comparison].span(), reaches),
            replacement(outline.span(&(comparison + 1..bound_end)), first),
            replacement(outline.tokens[step].span(), opposite),
        ])
    };
    editor.add(
        Occasional,
        Change::Order,
        "reverse",
        reversed().unwrap_or_default(),
    );
}
