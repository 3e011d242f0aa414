//! The edit that deletes debug prints. However many there are, they count as one edit.

use super::{Editor, Odds};
use crate::judge::fix::change::Change;

/// For each statement that prints, deletes all the others, and any loop or `if` that only held them.
pub(super) fn all_but_one(editor: &mut Editor<'_, '_>) {
    let outline = editor.outline;
    let all = 0..editor.outline.statements.len();
    let prints = all
        .clone()
        .filter(|&statement| editor.hints.has_debug_lines && is_print(editor, statement));
    for kept in prints.rev().collect::<Vec<_>>() {
        let goes = |statement: usize| {
            let holds_kept = outline.statements[statement]
                .tokens
                .contains(&outline.statements[kept].tokens.start);
            !holds_kept && only_prints(editor, statement)
        };
        let is_outermost = |&statement: &usize| {
            goes(statement)
                && !outline
                    .owners(outline.statements[statement].parent)
                    .any(goes)
        };
        let deletion = |statement: usize| {
            let block = &outline.blocks[outline.statements[statement].parent].statements;
            editor.deletion(
                statement,
                block[0] == statement && block.iter().copied().all(goes),
            )
        };
        let deletions = all.clone().filter(is_outermost).map(deletion).collect();
        editor.add(Odds::Deletion, Change::Other, "debug", deletions);
    }
}

fn is_print(editor: &Editor<'_, '_>, statement: usize) -> bool {
    let outline = editor.outline;
    let start: String = outline
        .own_tokens(statement)
        .take(5)
        .map(|token| outline.text(token))
        .collect();
    outline.statements[statement].bodies.is_empty()
        && editor
            .editing
            .printers
            .iter()
            .any(|printer| start.starts_with(printer))
}

fn only_prints(editor: &Editor<'_, '_>, statement: usize) -> bool {
    let outline = editor.outline;
    let bodies = outline.statements[statement].bodies.iter();
    let mut inner = bodies
        .flat_map(|&body| &outline.blocks[body].statements)
        .peekable();
    let holds_only_prints =
        inner.peek().is_some() && inner.all(|&inner| only_prints(editor, inner));
    is_print(editor, statement)
        || (outline.is_control(statement) && holds_only_prints && !editor.reads_input(statement))
}
