//! Edits within one token, which no pattern of tokens can say: another number, or other text in a string.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Odds::{self, Common, Occasional, Rare, Remote};
use super::{Editor, replacement};
use crate::judge::explain::findings::Stage;
use crate::judge::fix::change::Change;
use crate::judge::fix::names::Role;
use crate::judge::scan::TokenKind;

pub(super) fn edit(editor: &mut Editor<'_, '_>) {
    let declared = editor.names.declared_by(editor.statement);
    for token in editor
        .own_tokens
        .clone()
        .into_iter()
        .filter(|&it| Some(it) > declared)
    {
        match editor.outline.tokens[token].kind {
            TokenKind::Number => number(editor, token),
            TokenKind::Quoted => string(editor, token),
            TokenKind::Word | TokenKind::Symbol => {}
        }
    }
}

/// Changes each number that is given a name by `#define`.
pub(super) fn in_directives(editor: &mut Editor<'_, '_>) {
    for token in editor
        .source
        .tokens()
        .iter()
        .filter(|token| token.is_in_directive)
    {
        let others = token
            .text
            .parse()
            .map(|number| other_numbers(editor, number));
        for (odds, change, other) in others.unwrap_or_default() {
            editor.add(
                odds,
                change,
                "define",
                vec![replacement(token.span(), other.to_string())],
            );
        }
    }
}

fn replace(
    editor: &mut Editor<'_, '_>,
    odds: Odds,
    change: Change,
    bytes: Range<usize>,
    with: &str,
) {
    let old = &editor.source.text[bytes.clone()];
    // Changing `1` to `-1` in one place is the twin of changing `-1` to `1` in another.
    let is_negation = old.trim_start_matches('-') == with.trim_start_matches('-');
    let action = if is_negation {
        "negate".into()
    } else {
        format!("{old} to {with}")
    };
    editor.add(odds, change, &action, vec![replacement(bytes, with)]);
}

fn other_numbers(editor: &Editor<'_, '_>, number: i64) -> Vec<(Odds, Change, i64)> {
    let mesh = editor.hints.problem.mesh;
    let teeth = editor.hints.problem.teeth as i64;
    let contacts = [mesh.right as i64, mesh.left as i64];
    let mut others = vec![(Common, number + 1), (Common, number - 1), (Occasional, 0)];
    if number.abs() == 1 {
        others.push((Common, -number));
    }
    // A step forward is taken for one back, and the left contact for the right.
    if [1, teeth - 1].contains(&number) || contacts.contains(&number) {
        others.push((Common, teeth - number));
    }
    others.extend(
        [1, 3, 4, teeth - 1, teeth, -1, 2 * number]
            .into_iter()
            .chain(contacts)
            .map(|other| (Rare, other)),
    );
    // A string needs room for its end, and an array for the largest input.
    let sizes = [
        (Occasional, teeth + 1),
        (Occasional, 1001),
        (Rare, 100 * number),
    ];
    others.extend(
        sizes
            .into_iter()
            .filter(|&(_, size)| number >= teeth - 1 && size > number),
    );
    let mut seen = BTreeSet::from([number]);
    others.retain(|&(_, other)| seen.insert(other));
    let change = |other: i64| match other {
        _ if other == -number => Change::Sign,
        _ if other > teeth => Change::Bound,
        _ if contacts.contains(&other) => Change::Contact,
        _ => Change::Other,
    };
    others
        .into_iter()
        .map(|(odds, other)| (odds, change(other), other))
        .collect()
}

/// The masks of all the teeth, and of the last alone, if a literal can hold them.
fn masks(teeth: usize) -> impl Iterator<Item = i64> {
    let masks = [u64::MAX >> (64 - teeth), 1 << (teeth - 1)];
    masks.into_iter().filter_map(|mask| mask.try_into().ok())
}

fn number(editor: &mut Editor<'_, '_>, token: usize) {
    let outline = editor.outline;
    let text = editor.outline.text(token);
    let (radix, digits) = match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, text),
    };
    let Ok(size) = u32::from_str_radix(digits, radix).map(i64::from) else {
        return;
    };
    let before = outline.text(token.wrapping_sub(1));
    let is_negative = before == "-" && !outline.follows_a_value(token - 1);
    let is_term = ["+", "-"].contains(&before) && !is_negative;
    let bytes = outline.span(&(token - usize::from(is_negative)..token + 1));
    let mut others = other_numbers(editor, if is_negative { -size } else { size });
    let is_a_mask = ["&", "&="].contains(&before) || outline.text(token + 1) == "&";
    if is_a_mask {
        let masks = masks(editor.hints.problem.teeth).filter(|&mask| mask != size);
        others.splice(..0, masks.map(|mask| (Common, Change::Term, mask)));
    }
    for (mut odds, change, other) in others {
        // A number that only switches its operator off comes after every number of the puzzle's.
        let does_nothing = matches!(
            (before, other),
            ("*" | "/", 1) | ("|" | "^" | "<<" | ">>", 0)
        );
        if does_nothing || (is_a_mask && other == -1) {
            odds = Remote;
        }
        let text = match radix {
            // A rule drops a term, which reads better than adding 0.
            _ if is_term && other <= 0 => continue,
            // A large size here would only make a test false for good, or a remainder do nothing.
            _ if change == Change::Bound && ["==", "===", "%"].contains(&before) => continue,
            16 if other >= 0 => format!("0x{other:X}"),
            2 if other >= 0 => format!("0b{other:b}"),
            _ => other.to_string(),
        };
        replace(editor, odds, change, bytes.clone(), &text);
    }
    // A program for trains of any length often began as one for four gears.
    let problem = editor.hints.problem;
    if problem.fewest_gears < problem.gears && (3..=4).contains(&size) {
        let in_scope = editor.in_scope.clone().into_iter();
        for name in in_scope.filter(|name| editor.names.role(name) == Some(Role::Number)) {
            let end = format!("{name}{}", if size == 3 { " - 1" } else { "" });
            replace(editor, Occasional, Change::Bound, bytes.clone(), &end);
        }
    }
}

fn string(editor: &mut Editor<'_, '_>, token: usize) {
    let this = editor.outline.tokens[token];
    let inner = this.unquoted().unwrap_or_default().trim_end_matches('$');
    let start = this.span().end - this.text.trim_start_matches(['"', '\'', '`']).len();
    if editor.reads_input(editor.statement) {
        for (old, new) in [("%d", "%1d"), ("%c", " %c"), (" ", "")] {
            for (at, _) in inner.match_indices(old) {
                replace(
                    editor,
                    Common,
                    Change::Text,
                    start + at..start + at + old.len(),
                    new,
                );
            }
        }
    }
    if editor.hints.stage != Some(Stage::Output) {
        return;
    }
    for gap in gaps(inner) {
        for text in ["", " ", "#", "\\n"]
            .into_iter()
            .filter(|&text| text != &inner[gap.clone()])
        {
            replace(
                editor,
                Occasional,
                Change::Text,
                start + gap.start..start + gap.end,
                text,
            );
        }
    }
}

/// The text of a format string before, between and after its placeholders, such as `%d` and `{}`.
fn gaps(text: &str) -> Vec<Range<usize>> {
    let mut gaps = Vec::new();
    let mut from = 0;
    while let Some(start) = text[from..].find(['%', '{']).map(|at| from + at)
        && let Some(length) = text[start..].find(['d', 's', 'u', '}'])
    {
        gaps.push(from..start);
        from = start + length + 1;
    }
    gaps.push(from..text.len());
    gaps
}
