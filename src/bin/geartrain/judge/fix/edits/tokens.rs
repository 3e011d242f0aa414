//! Edits that replace one token, or swap two: a number, an operator, a name or the text of a string.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Odds::{self, Common, Everyday, Occasional, Rare, Remote};
use super::{Editor, replacement};
use crate::judge::explain::findings::Stage;
use crate::judge::fix::hints::Change;
use crate::judge::fix::names::Role;
use crate::judge::scan::{TokenKind, is_keyword};

/// Any token of a group can take another's place.
const SIBLINGS: &[(Odds, Change, &[&str])] = &[
    (Everyday, Change::Bound, &["< <=", "> >="]),
    (Everyday, Change::Other, &["== !=", "=== !=="]),
    (Common, Change::Bound, &["< >", "<= >="]),
    (Common, Change::Sign, &["+ -", "++ --", "+= -="]),
    (Common, Change::Stop, &["break continue"]),
    (
        Common,
        Change::Other,
        &[
            "&& ||",
            "and or",
            "true false",
            "True False",
            "'0' '1'",
            "\"0\" \"1\"",
        ],
    ),
    (
        Occasional,
        Change::Other,
        &[
            "<< >>", "<<= >>=", "& | ^", "* / %", "* ^ <<", "+ *", "= +=",
        ],
    ),
    (Rare, Change::Bound, &["< <= > >= == !=", "if while"]),
];
/// Two tokens that are further apart than this are not swapped.
const FARTHEST_SWAP: usize = 24;

pub(super) fn edit(editor: &mut Editor<'_, '_>) {
    let (outline, names, statement) = (editor.outline, editor.names, editor.statement);
    let is_global = editor.rules.switch.is_some()
        && !outline.is_in_function(outline.statements[statement].parent);
    let declared = names.declared_by(statement);
    let tokens: Vec<usize> = outline
        .own_tokens(statement)
        .filter(|&token| Some(token) > declared && !names.is_declared_at(statement, token))
        .collect();
    for (place, &token) in tokens.iter().enumerate() {
        match outline.tokens[token].kind {
            TokenKind::Number => number(editor, token),
            TokenKind::Quoted => string(editor, token),
            _ if is_global => {}
            _ if names.role_at(token).is_some()
                || editor.hints.undefined_name() == Some(outline.text(token)) =>
            {
                name(editor, token)
            }
            _ => operator(editor, token),
        }
        for &other in tokens[place + 1..]
            .iter()
            .take(FARTHEST_SWAP)
            .filter(|_| !is_global)
        {
            swap(editor, token, other);
        }
    }
}

/// Changes each number that is given a name by `#define`.
pub(super) fn in_directives(editor: &mut Editor<'_, '_>) {
    let source = editor.source;
    for token in source.tokens().iter().filter(|token| token.is_in_directive) {
        for (odds, change, other) in token
            .text
            .parse()
            .map(|number| other_numbers(editor, number))
            .unwrap_or_default()
        {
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
    let (mesh, teeth) = (editor.hints.problem.mesh, editor.hints.problem.teeth as i64);
    let contacts = [mesh.right as i64, mesh.left as i64];
    let mut others = vec![(Common, number + 1), (Common, number - 1), (Occasional, 0)];
    others.extend(
        [(Common, -number)]
            .into_iter()
            .filter(|_| number.abs() == 1),
    );
    // A step forward is taken for one back, and the left contact for the right.
    others.extend(
        [(Common, teeth - number)]
            .into_iter()
            .filter(|_| [1, teeth - 1].contains(&number) || contacts.contains(&number)),
    );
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

fn number(editor: &mut Editor<'_, '_>, token: usize) {
    let (outline, text) = (editor.outline, editor.outline.text(token));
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
    for (odds, change, other) in other_numbers(editor, if is_negative { -size } else { size }) {
        let text = match radix {
            // `operands` drops a term, which reads better than adding 0.
            _ if is_term && other <= 0 => continue,
            16 if other >= 0 => format!("0x{other:X}"),
            2 if other >= 0 => format!("0b{other:b}"),
            _ => other.to_string(),
        };
        replace(editor, odds, change, bytes.clone(), &text);
    }
    // A program for trains of any length often began as one for four gears.
    let problem = editor.hints.problem;
    if problem.fewest_gears < problem.gears && (3..=4).contains(&size) {
        for name in editor.names_in_scope(Role::Number) {
            let end = format!("{name}{}", if size == 3 { " - 1" } else { "" });
            replace(editor, Occasional, Change::Bound, bytes.clone(), &end);
        }
    }
    if ["==", "!=", "===", "!=="].contains(&before) && size <= 1 {
        replace(editor, Common, Change::Text, bytes, &format!("'{size}'"));
    }
}

fn string(editor: &mut Editor<'_, '_>, token: usize) {
    operator(editor, token);
    let this = editor.outline.tokens[token];
    let inner = this.unquoted().unwrap_or_default().trim_end_matches('$');
    let start = this.span().end - this.text.trim_start_matches(['"', '\'', '`']).len();
    if ["0", "1"].contains(&inner) {
        replace(editor, Common, Change::Text, this.span(), inner);
    } else if inner.contains(['/', ':']) && editor.rules.switch.is_none() {
        // A script can open its standard input as 0, in place of a file on its author's machine.
        replace(editor, Common, Change::Text, this.span(), "0");
    }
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
    for gap in gaps(inner)
        .into_iter()
        .filter(|_| editor.hints.stage == Some(Stage::Output))
    {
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
    let (mut gaps, mut from) = (Vec::new(), 0);
    while let Some(start) = text[from..].find(['%', '{']).map(|at| from + at)
        && let Some(length) = text[start..].find(['d', 's', 'u', '}'])
    {
        gaps.push(from..start);
        from = start + length + 1;
    }
    gaps.push(from..text.len());
    gaps
}

fn name(editor: &mut Editor<'_, '_>, token: usize) {
    let (outline, names, statement) = (editor.outline, editor.names, editor.statement);
    let (name, parent) = (outline.text(token), outline.statements[statement].parent);
    let own = names.among(outline.own_tokens(statement));
    let in_header = outline
        .owners(parent)
        .next()
        .map(|owner| names.among(outline.own_tokens(owner)));
    for other in (&names.in_scope_at(statement) | &own)
        .into_iter()
        .filter(|&other| other != name)
    {
        let is_near = own.contains(other) || in_header.iter().any(|header| header.contains(other));
        let odds = match names.role(name) {
            _ if editor.hints.undefined_name() == Some(name) => Common,
            _ if !names.are_alike(name, other) => continue,
            Some(Role::Function) => Occasional,
            _ if is_near || outline.is_loop(statement) => Occasional,
            _ => Remote,
        };
        replace(
            editor,
            odds,
            Change::Other,
            outline.tokens[token].span(),
            other,
        );
    }
}

fn operator(editor: &mut Editor<'_, '_>, token: usize) {
    let (outline, statement) = (editor.outline, editor.statement);
    let (text, first_word, span) = (
        outline.text(token),
        outline.first_word(statement),
        outline.tokens[token].span(),
    );
    let is_of_a_stream =
        ["<<", ">>"].contains(&text) && ["cin", "cout", "std"].contains(&first_word);
    let is_prefix = ["-", "&", "*"].contains(&text) && !outline.follows_a_value(token);
    let declares =
        text == "=" && (first_word == "for" || editor.names.declared_by(statement).is_some());
    let has_else = text == "if" && outline.statements[statement].bodies.len() > 1;
    if is_of_a_stream || is_prefix || declares || has_else || is_in_type(editor, token) {
        return;
    } else if text == "=" && ["if", "while"].contains(&first_word) {
        return replace(editor, Common, Change::Other, span, "==");
    }
    let mut seen = BTreeSet::from([text]);
    for &(odds, change, groups) in
        SIBLINGS
            .iter()
            .chain([&(Common, Change::Other, editor.rules.siblings)])
    {
        for group in groups
            .iter()
            .filter(|group| group.split(' ').any(|member| member == text))
        {
            for other in group.split(' ').filter(|&other| seen.insert(other)) {
                replace(editor, odds, change, span.clone(), other);
            }
        }
    }
}

/// Whether a token is one of the angle brackets of a type such as `vector<int>`.
fn is_in_type(editor: &Editor<'_, '_>, token: usize) -> bool {
    let text = |offset: isize| editor.outline.text(token.wrapping_add_signed(offset));
    let (step, partner) = if text(0) == "<" { (1, '>') } else { (-1, '<') };
    let is_part = |text: &str| {
        (text.starts_with(char::is_alphabetic) && !is_keyword(text)) || [",", "::"].contains(&text)
    };
    let other_end = (1..8)
        .map(|distance| text(distance * step))
        .find(|text| !is_part(text));
    ["<", ">", ">>"].contains(&text(0)) && other_end.is_some_and(|end| end.starts_with(partner))
}

fn swap(editor: &mut Editor<'_, '_>, one: usize, other: usize) {
    let (outline, names, mesh) = (editor.outline, editor.names, editor.hints.problem.mesh);
    let mut texts = [outline.text(one), outline.text(other)];
    let replacements = vec![
        replacement(outline.tokens[one].span(), texts[1]),
        replacement(outline.tokens[other].span(), texts[0]),
    ];
    texts.sort_unstable();
    let (odds, change) = match texts.map(str::parse::<usize>) {
        _ if texts[0] == texts[1] => return,
        [Ok(low), Ok(high)]
            if [low, high] == [mesh.right.min(mesh.left), mesh.right.max(mesh.left)] =>
        {
            (Common, Change::Contact)
        }
        [Ok(_), Ok(_)] => (Remote, Change::Other),
        // A power has its base and its exponent the wrong way round.
        [Ok(1 | 2), Err(_)]
            if other - one == 2 && [",", "<<", "**"].contains(&outline.text(one + 1)) =>
        {
            (Occasional, Change::Term)
        }
        _ if names.role_at(one).and(names.role_at(other)).is_none()
            || !names.are_alike(texts[0], texts[1]) =>
        {
            return;
        }
        // Names that are read, or passed, one after the other are the likeliest to be swapped.
        _ if other - one <= 3 && [",", ">>"].contains(&outline.text(one + 1)) => {
            (Occasional, Change::Other)
        }
        _ => (Remote, Change::Other),
    };
    editor.add(odds, change, &texts.join(" for "), replacements);
}
