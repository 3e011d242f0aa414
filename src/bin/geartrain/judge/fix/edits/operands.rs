//! Edits that wrap an operand in something, such as a sign or `- 1`, that drop such a wrapping, or
//! that put a nearby expression in a variable's place.
//!
//! An *operand* is a name with all the indices, calls and members that follow it.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Odds::{self, Common, Occasional, Rare};
use super::{Editor, replacement};
use crate::judge::explain::findings::Stage;
use crate::judge::fix::hints::Change;
use crate::judge::fix::names::Role;
use crate::judge::scan::{TokenKind, is_keyword};

const LOGICAL: [&str; 4] = ["&&", "||", "and", "or"];
const COMPARISONS: [&str; 8] = ["<", "<=", ">", ">=", "==", "!=", "===", "!=="];
/// Each nearby array is tried with each nearby index, so only this many brackets are looked at.
const MOST_BORROWED: usize = 12;

pub(super) fn edit(editor: &mut Editor<'_, '_>) {
    let (outline, statement) = (editor.outline, editor.statement);
    let start = editor
        .names
        .declared_by(statement)
        .unwrap_or(outline.statements[statement].tokens.start);
    for token in outline.own_tokens(statement).filter(|&token| token > start) {
        let before = outline.text(token - 1);
        let is_word = outline.tokens[token].kind == TokenKind::Word
            && (!is_keyword(outline.text(token)) || outline.text(token + 1) == ".");
        let is_target = [".", "::", "->", "++", "--", "&", "for", "new"].contains(&before)
            || outline.follows_a_value(token)
            || editor.names.is_declared_at(statement, token);
        if is_word && !is_target && outline.first_word(statement) != "cin" {
            wrap_operand(editor, token..outline.end_of_operand(token));
        }
        keep_in_range(editor, token);
        drop_from(editor, token);
    }
}

/// `X` in the template stands for these tokens.
fn wrap(
    editor: &mut Editor<'_, '_>,
    odds: Odds,
    change: Change,
    tokens: &Range<usize>,
    template: &str,
) {
    let (span, source) = (editor.outline.span(tokens), editor.source);
    let is_spaced = source.text.contains(" = ") || editor.is_python();
    let spelt = if is_spaced {
        template.into()
    } else {
        // The author leaves no spaces around operators, but a space within a string must stay.
        let (code, string) = template.split_at(template.find('"').unwrap_or(template.len()));
        code.replace(' ', "") + string
    };
    let (before, after) = spelt.split_once('X').expect("every template has an X");
    let with = [
        before.as_bytes(),
        &source.bytes[span.clone()],
        after.as_bytes(),
    ]
    .concat();
    editor.add(odds, change, template, vec![replacement(span, with)]);
}

fn wrap_operand(editor: &mut Editor<'_, '_>, tokens: Range<usize>) {
    let (outline, statement) = (editor.outline, editor.statement);
    let (before, after) = (outline.text(tokens.start - 1), outline.text(tokens.end));
    let role = editor.names.role_at(tokens.start);
    let is_changed = ["=", "+=", "-=", "*=", "++", "--", "in", "of"].contains(&after);
    if is_changed || (tokens.len() == 1 && role.is_none_or(|role| role == Role::Function)) {
        return;
    }
    let ends_line = outline
        .tokens
        .get(tokens.end)
        .is_none_or(|next| next.starts_line);
    let is_last =
        ends_line || [")", ",", "]", ";", "}", ":"].contains(&after) || LOGICAL.contains(&after);
    let is_value = is_last && ["(", ",", "=", "+=", "-=", "{", "return"].contains(&before);
    let is_term =
        (is_last || COMPARISONS.contains(&after)) && !["<<", "**", "*", "%", "/"].contains(&before);
    // What has just been read most often needs another type, or 1 taken off.
    let is_read = tokens.len() > 1
        && outline.statements[statement].bodies.is_empty()
        && editor.reads_input(statement);

    // A compiler has already checked the type of a lone name, but an array may still need copying.
    let is_aliased = role == Some(Role::Container) && before == "=";
    let may_convert = tokens.len() > 1 || is_aliased || editor.rules.switch.is_none();
    for &conversion in editor.rules.conversions.iter().filter(|_| may_convert) {
        let bracketed = format!("({conversion})");
        let template = if is_term || !conversion.contains(' ') {
            conversion
        } else {
            &bracketed
        };
        wrap(
            editor,
            if is_read { Common } else { Rare },
            Change::Text,
            &tokens,
            template,
        );
    }
    if role == Some(Role::Container) && tokens.len() == 1 {
        return;
    }
    if is_value {
        wrap(editor, Common, Change::Sign, &tokens, "-X");
    }
    if is_last && tokens.len() == 1 && !editor.is_full() {
        borrow(editor, tokens.start);
    }
    let is_a_clause =
        (LOGICAL.contains(&before) || ["(", "if", "while"].contains(&before)) && is_last;
    if is_a_clause && ["if", "while"].contains(&outline.first_word(statement)) {
        wrap(
            editor,
            Rare,
            Change::Other,
            &tokens,
            if editor.is_python() { "not X" } else { "!X" },
        );
    }
    for template in if is_term {
        ["X - 1", "X + 1"]
    } else {
        ["(X - 1)", "(X + 1)"]
    } {
        let is_usual = (is_term && !["+", "-"].contains(&before)) || ["<<", "**"].contains(&before);
        wrap(
            editor,
            if is_usual { Occasional } else { Rare },
            Change::Term,
            &tokens,
            template,
        );
    }
    if editor.hints.stage == Some(Stage::Output) && ["<<", "+", "("].contains(&before) {
        let separator = if is_last { "\\n" } else { " " };
        let template = format!("X {} \"{separator}\"", before.replace('(', "+"));
        wrap(editor, Common, Change::Text, &tokens, &template);
    }
}

/// Replaces a variable with an index, or an element, made of the arrays and indices that its statement,
/// the statement before it or the header above it uses: `turn[start]` with `turn[i + 1]`, or `d` with
/// `turn[i]`.
fn borrow(editor: &mut Editor<'_, '_>, variable: usize) {
    let (outline, names, statement) = (editor.outline, editor.names, editor.statement);
    let block = &outline.blocks[outline.statements[statement].parent];
    let earlier = block.statements[..names.position(statement)].last();
    let near = [Some(statement), earlier.copied(), block.owner];
    let tokens = near
        .into_iter()
        .flatten()
        .flat_map(|near| outline.own_tokens(near));
    let (mut indices, mut arrays, mut parts) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for bracket in tokens
        .filter(|&token| outline.text(token) == "[")
        .take(MOST_BORROWED)
    {
        let index = bracket + 1..outline.closer(bracket);
        let array = bracket
            .checked_sub(1)
            .filter(|&array| names.role_at(array).is_some());
        if !index.is_empty() && !index.contains(&variable) {
            let text = &editor.source.text[outline.span(&index)];
            indices.insert(text);
            parts.extend((index.len() > 1).then(|| text.to_owned()));
        }
        arrays.extend(array.map(|array| outline.text(array)));
    }
    for array in arrays
        .into_iter()
        .filter(|array| names.dimensions(array) == 1)
    {
        parts.extend(indices.iter().map(|index| format!("{array}[{index}]")));
    }
    for part in parts {
        let change = replacement(outline.tokens[variable].span(), &*part);
        editor.add(Rare, Change::Other, &part, vec![change]);
    }
}

/// Takes a sum in an index modulo the teeth, or keeps a sum before `%` from being negative.
fn keep_in_range(editor: &mut Editor<'_, '_>, bracket: usize) {
    let (outline, teeth) = (editor.outline, editor.hints.problem.teeth);
    let inside = bracket + 1..outline.closer(bracket);
    let has = |sign: &str| inside.clone().any(|token| outline.text(token) == sign);
    match (outline.text(bracket), outline.text(inside.end + 1)) {
        ("[", _) if (has("+") || has("-")) && !has("%") && !has(":") => wrap(
            editor,
            Rare,
            Change::Term,
            &inside,
            &format!("(X) % {teeth}"),
        ),
        ("(", "%") if !inside.is_empty() => wrap(
            editor,
            Occasional,
            Change::Term,
            &inside,
            &format!("X + {teeth}"),
        ),
        _ => {}
    }
}

/// Drops what starts at this token: a sign, a term, a method call, a clause, a string or an `else`.
fn drop_from(editor: &mut Editor<'_, '_>, token: usize) {
    let outline = editor.outline;
    let (text, next) = (outline.text(token), outline.text(token + 1));
    let is_printed_text = outline.tokens[token].kind == TokenKind::Quoted
        && editor.hints.stage == Some(Stage::Output);
    let (odds, change, end) = match text {
        "!" | "not" => (Common, Change::Other, token + 1),
        "-" if !outline.follows_a_value(token) => (Common, Change::Sign, token + 1),
        "+" | "-"
            if outline
                .tokens
                .get(token + 1)
                .is_some_and(|next| next.kind != TokenKind::Word) =>
        {
            (Common, Change::Term, outline.end_of_operand(token + 1))
        }
        "+" | "-" | "*" | "%" if outline.follows_a_value(token) => {
            (Rare, Change::Term, outline.end_of_operand(token + 1))
        }
        "." if outline.text(token + 2) == "(" && editor.rules.switch.is_none() => {
            (Occasional, Change::Text, outline.closer(token + 2) + 1)
        }
        "else" if next == "if" => (Common, Change::Order, token + 1),
        _ if LOGICAL.contains(&text) => (Rare, Change::Other, end_of_clause(editor, token + 1)),
        _ if is_printed_text && [",", "<<", "+"].contains(&next) => {
            (Common, Change::Text, token + 2)
        }
        _ if is_printed_text && (outline.text(token - 1), next) == ("(", ")") => {
            (Odds::Everyday, Change::Text, token + 1)
        }
        _ => return,
    };
    let (Some(last), Some(following)) = (
        outline.tokens.get(end - 1),
        outline.tokens.get(end).or(outline.tokens.last()),
    ) else {
        return;
    };
    // The space that goes with it is the one on the side where no value stands.
    let bytes = match outline.follows_a_value(token) && text != "else" {
        true => outline.tokens[token - 1].span().end..last.span().end,
        false => outline.tokens[token].start..following.start.max(last.span().end),
    };
    let action = format!("drop {text} {}", if end > token + 1 { next } else { "" });
    editor.add(odds, change, &action, vec![replacement(bytes, "")]);
}

fn end_of_clause(editor: &Editor<'_, '_>, mut token: usize) -> usize {
    let outline = editor.outline;
    while outline.tokens.get(token).is_some_and(|this| {
        this.nesting() >= 0
            && !LOGICAL.contains(&this.text)
            && ![";", ":", "?"].contains(&this.text)
            && !this.starts_line
    }) {
        token = outline.closer(token) + 1;
    }
    token
}
