//! Edits for a gear that is turned in a copy, which is then thrown away.

use super::Odds::{Everyday, Occasional};
use super::{Editor, replacement};
use crate::judge::fix::hints::Change;
use crate::judge::fix::names::Role;
use crate::judge::scan::TokenKind;

/// Assigns a call that stands alone to its first argument, so `turn(a);` becomes `a = turn(a);`.
pub(super) fn keep_result(editor: &mut Editor<'_, '_>) {
    let (outline, names) = (editor.outline, editor.names);
    let function = outline.statements[editor.statement].tokens.start;
    let argument = function + 2;
    if names.role_at(function) == Some(Role::Function)
        && names.role_at(argument) == Some(Role::Container)
    {
        let span = outline.span(&(argument..outline.end_of_operand(argument)));
        let target = [&editor.source.bytes[span], b" = "].concat();
        let start = outline.tokens[function].start;
        let prefix = replacement(start..start, target);
        editor.add(Occasional, Change::Other, "keep", vec![prefix]);
    }
}

/// Makes a parameter that is a container, or the variable of a loop over one, a reference.
pub(super) fn by_reference(editor: &mut Editor<'_, '_>) {
    let (outline, names) = (editor.outline, editor.names);
    for name in outline.own_tokens(editor.statement).skip(1) {
        let before = outline.tokens[name - 1];
        let follows_a_type = before.kind == TokenKind::Word || [">", ">>"].contains(&before.text);
        let is_copy = match outline.text(name + 1) {
            ":" => outline.is_loop(editor.statement),
            "," | ")" => names.role_at(name) == Some(Role::Container),
            _ => false,
        };
        if follows_a_type && is_copy {
            let start = outline.tokens[name].start;
            let prefix = replacement(start..start, "&");
            editor.add(Everyday, Change::Other, "refer", vec![prefix]);
        }
    }
}
