//! Turns what a rule puts into text.
//!
//! A hole of the pattern, such as `$a`, stands for what was found there. A name in capitals stands for
//! each of its [`values`] in turn. Round brackets around the whole are left out where the place needs
//! none, and spaces are left out if the author writes none.

use std::collections::BTreeSet;

use super::conditions::{is_term, is_whole_value};
use super::pattern::Found;
use super::values::values;

/// Each template that comes of giving the names in capitals their values.
pub(super) fn choices(found: &Found<'_>, template: &str) -> Vec<String> {
    let is_capital = |it: char| it.is_ascii_uppercase() || it == '_';
    let after_dollars = template.split('$').skip(1);
    let names = after_dollars.map(|rest| split_name(rest, is_capital).0);
    let mut all = vec![template.to_owned()];
    for name in BTreeSet::from_iter(names.filter(|name| !name.is_empty())) {
        let values = values(found, name);
        let name = format!("${name}");
        let pairs = all
            .iter()
            .flat_map(|text| values.iter().map(move |value| (text, value)));
        all = pairs
            .map(|(text, value)| text.replace(&name, value))
            .collect();
    }
    all
}

/// The text that takes the place of what was found.
pub(super) fn filled(found: &Found<'_>, template: &str) -> Vec<u8> {
    let editor = found.editor;
    let tokens = &found.editor.outline.tokens;
    let is_sum = !template.contains(['<', '&']);
    let inner = template
        .strip_prefix('(')
        .and_then(|it| it.strip_suffix(')'));
    let needs_no_brackets = is_whole_value(found) || (is_sum && is_term(found));
    let template = match inner {
        Some(inner) if needs_no_brackets => inner,
        _ => template,
    };
    let mut parts = template.split('$');
    let mut text = editor.spaced(parts.next().unwrap_or_default()).into_bytes();
    for part in parts {
        let (name, rest) = split_name(part, |it| it.is_ascii_lowercase());
        let name = format!("${name}");
        let span = found.hole(&name).map(|hole| match &*name {
            // A gap keeps the spaces at its ends.
            "$gap" => tokens[hole.start - 1].span().end..tokens[hole.end].start,
            _ => editor.outline.span(&hole),
        });
        // A name of the source's own can have a `$` in it.
        text.extend(span.map_or(name.as_bytes(), |it| &editor.source.bytes[it]));
        text.extend(editor.spaced(rest).bytes());
    }
    text
}

fn split_name(text: &str, is_in_name: fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.len() - text.trim_start_matches(is_in_name).len())
}
