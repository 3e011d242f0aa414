//! Turns what a rule puts into text.
//!
//! A hole of the pattern, such as `$a`, stands for what was found there. A name in capitals stands for
//! each of its [`values`] in turn. Round brackets around the whole are left out where the place needs
//! none, and spaces are left out if the author writes none.

use std::collections::BTreeSet;

use super::conditions::{is_term, is_whole_value};
use super::pattern::Found;
use crate::judge::fix::names::Role;

/// Each nearby array is tried with each nearby index, so only this many brackets are looked at.
const MOST_NEARBY: usize = 12;
/// A mark is tried for each pair of a function's parameters, so only this many are taken.
const MOST_PARAMETERS: usize = 4;

/// Each template that comes of giving the names in capitals their values.
pub(super) fn choices(found: &Found<'_, '_, '_>, template: &str) -> Vec<String> {
    let is_of_name = |it: char| it.is_ascii_uppercase() || it == '_';
    let mut all = vec![template.to_owned()];
    let names = template
        .split('$')
        .skip(1)
        .filter_map(|rest| rest.split(|it| !is_of_name(it)).next());
    for name in names
        .filter(|name| !name.is_empty())
        .collect::<BTreeSet<&str>>()
    {
        let (values, name) = (values(found, name), format!("${name}"));
        let with_each =
            |text: &String| Vec::from_iter(values.iter().map(|value| text.replace(&name, value)));
        all = all.iter().flat_map(with_each).collect();
    }
    all
}

/// The text that takes the place of what was found.
pub(super) fn filled(found: &Found<'_, '_, '_>, mut template: &str) -> Vec<u8> {
    let (outline, source) = (found.editor.outline, found.editor.source);
    let is_sum = !template.contains(['<', '&']);
    if let Some(inner) = template
        .strip_prefix('(')
        .and_then(|it| it.strip_suffix(')'))
        && (is_whole_value(found) || (is_sum && is_term(found)))
    {
        template = inner;
    }
    let mut parts = template.split('$');
    let mut text = found
        .editor
        .spaced(parts.next().unwrap_or_default())
        .into_bytes();
    for part in parts {
        let (name, rest) = part.split_at(
            part.find(|it: char| !it.is_ascii_lowercase())
                .unwrap_or(part.len()),
        );
        let name = format!("${name}");
        text.extend(match found.hole(&name) {
            // A gap keeps the spaces at its ends.
            Some(gap) if name == "$gap" => {
                &source.bytes
                    [outline.tokens[gap.start - 1].span().end..outline.tokens[gap.end].start]
            }
            Some(hole) => &source.bytes[outline.span(&hole)],
            // A name of the source's own can have a `$` in it.
            None => name.as_bytes(),
        });
        text.extend(found.editor.spaced(rest).bytes());
    }
    text
}

fn values(found: &Found<'_, '_, '_>, name: &str) -> Vec<String> {
    let editor = found.editor;
    let (outline, names, problem) = (editor.outline, editor.names, editor.hints.problem);
    let listed = |names: &mut dyn Iterator<Item = &str>| names.map(String::from).collect();
    let here = || names.among(editor.own_tokens.iter().copied());
    let with_role = |all: BTreeSet<&'_ str>, role: Role| -> Vec<String> {
        let picked = all
            .into_iter()
            .filter(|name| names.role(name) == Some(role));
        picked.map(String::from).collect()
    };
    let outer =
        || &names.among(outline.blocks[editor.bodies()[0]].tokens.clone()) & &editor.in_scope;
    let subscripts = || {
        let brackets = found.target().filter(|&at| outline.text(at) == "[");
        brackets.filter(|&at| names.role_at(at + 1) == Some(Role::Number))
    };
    match name {
        "FOUND" => vec![found.text().into()],
        "OTHER" => listed(&mut found.choices().iter().copied()),
        "TEETH" => vec![problem.teeth.to_string()],
        "MASK" => vec![(u64::MAX >> (64 - problem.teeth)).to_string()],
        "SEPARATOR" => vec![r#""\n""#.into(), r#"" ""#.into()],
        "UNDEFINED" => listed(&mut editor.hints.undefined_name().into_iter()),
        "NUMBER" => with_role(editor.in_scope.clone(), Role::Number),
        "CONTAINER" => with_role(editor.in_scope.clone(), Role::Container),
        "NUMBER_HERE" => with_role(here(), Role::Number),
        "QUEUE_HERE" => with_role(here(), Role::Container)
            .into_iter()
            .filter(|it| names.dimensions(it) == 0)
            .collect(),
        "ANY_NAME" => listed(&mut editor.in_scope.union(&here()).copied()),
        "NEAR_NAME" | "FAR_NAME" => {
            let owner = outline.blocks[outline.statements[editor.statement].parent].owner;
            let near =
                &here() | &names.among(owner.into_iter().flat_map(|it| outline.own_tokens(it)));
            let is_any_near = outline.is_loop(editor.statement)
                || names.role(found.text()) == Some(Role::Function);
            let alike = editor
                .in_scope
                .union(&near)
                .filter(|other| names.are_alike(found.text(), other));
            listed(
                &mut alike
                    .filter(|other| (is_any_near || near.contains(*other)) == (name == "NEAR_NAME"))
                    .copied(),
            )
        }
        "SUM_NEARBY" | "INDEX_NEARBY" | "ARRAY_NEARBY" => nearby(found, name),
        "INDEXER" => listed(&mut subscripts().map(|at| outline.text(at + 1))),
        "SUBSCRIPT" => listed(
            &mut subscripts()
                .map(|at| &editor.source.text[outline.span(&(at..outline.closer(at) + 1))]),
        ),
        // These are the ends of a train whose gears are numbered from 0 or from 1.
        "BOUND" => {
            let ends: Vec<String> = match problem.fewest_gears == problem.gears {
                true => vec![(problem.gears - 1).to_string(), problem.gears.to_string()],
                false => values(found, "NUMBER")
                    .into_iter()
                    .flat_map(|it| [format!("{it} - 1"), it])
                    .collect(),
            };
            let starts = ["> 0", ">= 0", "> 1"].map(String::from);
            starts
                .into_iter()
                .chain(ends.iter().map(|end| format!("< {end}")))
                .collect()
        }
        // The `else` of `d == 1` gets `d == -1`, since a gear may also stay still.
        "OPPOSITE" => {
            let text = editor
                .condition()
                .map_or("", |tokens| &editor.source.text[outline.span(&tokens)]);
            Vec::from_iter(match text.strip_suffix('1') {
                Some(rest) => Some(
                    rest.strip_suffix('-')
                        .map_or(format!("{rest}-1"), |rest| format!("{rest}1")),
                ),
                None => text.contains('>').then(|| text.replace('>', "<")),
            })
        }
        "OUTER_VARIABLE" => listed(
            &mut outer()
                .into_iter()
                .filter(|it| names.role(it) != Some(Role::Function)),
        ),
        "OUTER_ARRAY" => listed(&mut outer().into_iter().filter(|it| names.dimensions(it) == 1)),
        "PARAMETER" => with_role(here(), Role::Number)
            .into_iter()
            .take(MOST_PARAMETERS)
            .collect(),
        // A mark is a parameter, or truth as the author spells it, since C may have no `true`.
        "MARK" => {
            let truth = outline.tokens.iter().find_map(|token| match token.text {
                "True" | "False" => Some("True"),
                "true" | "false" | "bool" | "boolean" => Some("true"),
                _ => None,
            });
            [
                vec![truth.unwrap_or("1").into()],
                values(found, "PARAMETER"),
            ]
            .concat()
        }
        _ => unreachable!("nothing is called ${name}"),
    }
}

/// The arrays and the indices that this statement, the one before it or the header above it uses.
fn nearby(found: &Found<'_, '_, '_>, name: &str) -> Vec<String> {
    let (outline, names, statement) = (
        found.editor.outline,
        found.editor.names,
        found.editor.statement,
    );
    let block = &outline.blocks[outline.statements[statement].parent];
    let earlier = block.statements[..names.position(statement)].last();
    let near = [Some(statement), earlier.copied(), block.owner]
        .into_iter()
        .flatten();
    let brackets = near
        .flat_map(|near| outline.own_tokens(near))
        .filter(|&at| outline.text(at) == "[");
    let part = |bracket: usize| {
        let (index, array) = (
            bracket + 1..outline.closer(bracket),
            bracket.checked_sub(1)?,
        );
        if name == "ARRAY_NEARBY" {
            let is_flat =
                names.role_at(array).is_some() && names.dimensions(outline.text(array)) == 1;
            return is_flat.then(|| outline.text(array));
        }
        let is_wanted =
            index.len() > usize::from(name == "SUM_NEARBY") && !index.contains(&found.first());
        is_wanted.then(|| &found.editor.source.text[outline.span(&index)])
    };
    let parts: BTreeSet<&str> = brackets.take(MOST_NEARBY).filter_map(part).collect();
    parts.into_iter().map(String::from).collect()
}
