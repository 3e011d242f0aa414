//! What each name in capitals stands for in a rule.

use std::collections::BTreeSet;
use std::ops::Range;

use super::pattern::Found;
use crate::judge::fix::names::Role;

/// Each nearby array is tried with each nearby index, so only this many brackets are looked at.
const MOST_NEARBY: usize = 12;
/// A mark is tried for each pair of a function's parameters, so only this many are taken.
const MOST_PARAMETERS: usize = 4;

pub(super) fn values(found: &Found<'_>, name: &str) -> Vec<String> {
    let editor = found.editor;
    let problem = found.editor.hints.problem;
    match name {
        "TEETH" => vec![problem.teeth.to_string()],
        "MASK" => vec![(u64::MAX >> (64 - problem.teeth)).to_string()],
        // These are the ends of a train whose gears are numbered from 0 or from 1.
        "BOUND" => {
            let mut bounds = Vec::from(["> 0", ">= 0", "> 1"].map(String::from));
            if problem.fewest_gears == problem.gears {
                bounds.extend([problem.gears - 1, problem.gears].map(|end| format!("< {end}")));
            } else {
                let counts = variables(found, "NUMBER").into_iter();
                bounds.extend(counts.flat_map(|it| [format!("< {it} - 1"), format!("< {it}")]));
            }
            bounds
        }
        // The `else` of `d == 1` gets `d == -1`, since a gear may also stay still.
        "OPPOSITE" => {
            let text = editor.condition().map_or("", |it| code(found, it));
            Vec::from_iter(match (text.strip_suffix("-1"), text.strip_suffix('1')) {
                (Some(rest), _) => Some(format!("{rest}1")),
                (None, Some(rest)) => Some(format!("{rest}-1")),
                (None, None) => text.contains('>').then(|| text.replace('>', "<")),
            })
        }
        _ => pieces(found, name).into_iter().map(String::from).collect(),
    }
}

/// The values that stand as they are in the rule or in the source.
fn pieces<'f>(found: &Found<'f>, name: &str) -> Vec<&'f str> {
    let outline = found.editor.outline;
    let names = found.editor.names;
    let is_subscript =
        |&at: &usize| outline.text(at) == "[" && names.role_at(at + 1) == Some(Role::Number);
    let subscripts = found.target().filter(is_subscript);
    match name {
        "FOUND" => vec![found.text()],
        "OTHER" => found.choices().into(),
        "SEPARATOR" => vec![r#""\n""#, r#"" ""#],
        "UNDEFINED" => Vec::from_iter(found.editor.hints.undefined_name()),
        "INDEXER" => subscripts.map(|at| outline.text(at + 1)).collect(),
        "SUBSCRIPT" => Vec::from_iter(subscripts.map(|at| code(found, at..outline.closer(at) + 1))),
        "SUM_NEARBY" | "INDEX_NEARBY" | "ARRAY_NEARBY" => Vec::from_iter(nearby(found, name)),
        "PARAMETER" => Vec::from_iter(
            variables(found, "NUMBER_HERE")
                .into_iter()
                .take(MOST_PARAMETERS),
        ),
        // A mark is a parameter, or truth as the author spells it, since C may have no `true`.
        "MARK" => {
            let truth = outline.tokens.iter().find_map(|token| match token.text {
                "True" | "False" => Some("True"),
                "true" | "false" | "bool" | "boolean" => Some("true"),
                _ => None,
            });
            [vec![truth.unwrap_or("1")], pieces(found, "PARAMETER")].concat()
        }
        _ => Vec::from_iter(variables(found, name)),
    }
}

/// The values that are names which the program defines.
fn variables<'f>(found: &Found<'f>, name: &str) -> BTreeSet<&'f str> {
    let editor = found.editor;
    let old = found.text();
    let outline = editor.outline;
    let names = editor.names;
    let in_scope = &editor.in_scope;
    let here = || names.among(editor.own_tokens.iter().copied());
    let outer = || &names.among(outline.blocks[editor.bodies()[0]].tokens.clone()) & in_scope;
    // In a loop's header, or for a function, any name is as likely as those of the header above.
    let near = || {
        let above = outline
            .owners(outline.statements[editor.statement].parent)
            .take(1);
        let is_any_near =
            outline.is_loop(editor.statement) || names.role(old) == Some(Role::Function);
        let others = names.among(above.flat_map(|it| outline.own_tokens(it)));
        &here() | if is_any_near { in_scope } else { &others }
    };
    let is = |name: &str, role: Role| names.role(name) == Some(role);
    let (mut all, is_kept): (_, &dyn Fn(&str) -> bool) = match name {
        "NUMBER" => (in_scope.clone(), &|it| is(it, Role::Number)),
        "CONTAINER" => (in_scope.clone(), &|it| is(it, Role::Container)),
        "NUMBER_HERE" => (here(), &|it| is(it, Role::Number)),
        "QUEUE_HERE" => (here(), &|it| {
            is(it, Role::Container) && names.dimensions(it) == 0
        }),
        "ANY_NAME" => (in_scope | &here(), &|_| true),
        "NEAR_NAME" => (near(), &|it| names.are_alike(old, it)),
        "FAR_NAME" => (in_scope - &near(), &|it| names.are_alike(old, it)),
        "OUTER_VARIABLE" => (outer(), &|it| !is(it, Role::Function)),
        "OUTER_ARRAY" => (outer(), &|it| names.dimensions(it) == 1),
        _ => unreachable!("nothing is called ${name}"),
    };
    all.retain(|it| is_kept(it));
    all
}

/// The arrays or the indices that this statement, the one before it or the header above it uses.
fn nearby<'f>(found: &Found<'f>, name: &str) -> BTreeSet<&'f str> {
    let outline = found.editor.outline;
    let names = found.editor.names;
    let statement = found.editor.statement;
    let block = &outline.blocks[outline.statements[statement].parent];
    let earlier = block.statements[..names.position(statement)].last();
    let near = [Some(statement), earlier.copied(), block.owner];
    let tokens = near.iter().flatten().flat_map(|&it| outline.own_tokens(it));
    let part = |bracket: usize| {
        let array = bracket.checked_sub(1)?;
        let index = bracket + 1..outline.closer(bracket);
        if name == "ARRAY_NEARBY" {
            let is_flat =
                names.role_at(array).is_some() && names.dimensions(outline.text(array)) == 1;
            return is_flat.then(|| outline.text(array));
        }
        let fewest_tokens = if name == "SUM_NEARBY" { 2 } else { 1 };
        (index.len() >= fewest_tokens && !index.contains(&found.first()))
            .then(|| code(found, index))
    };
    let brackets = tokens.filter(|&at| outline.text(at) == "[");
    brackets.take(MOST_NEARBY).filter_map(part).collect()
}

fn code<'f>(found: &Found<'f>, tokens: Range<usize>) -> &'f str {
    &found.editor.source.text[found.editor.outline.span(&tokens)]
}
