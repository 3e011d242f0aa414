//! What a rule can ask of the place where its pattern was found.

use super::pattern::{Found, LOGICAL};
use crate::judge::explain::findings::Stage;
use crate::judge::fix::names::Role;
use crate::judge::scan::is_keyword;

const COMPARISONS: [&str; 8] = ["<", "<=", ">", ">=", "==", "!=", "===", "!=="];

/// Whether a symbol works on values. It does not in a stream, a prefix, a declaration or a type, and
/// a product of two numbers is only a constant.
pub(super) fn is_operator(it: &Found<'_>) -> bool {
    let editor = it.editor;
    let at = it.target().start;
    let first_word = it.editor.first_word();
    let is_number = |token: usize| editor.outline.text(token).parse::<u64>().is_ok();
    match it.text() {
        "*" | "/" | "%" if is_number(at.wrapping_sub(1)) && is_number(at + 1) => false,
        "<<" | ">>" if ["cin", "cout", "std"].contains(&first_word) => false,
        "-" | "&" | "*" => follows_a_value(it),
        "=" => {
            !["for", "if", "while"].contains(&first_word)
                && editor.names.declared_by(editor.statement).is_none()
        }
        "<" | ">" | ">>" => !is_in_type(it),
        _ => true,
    }
}

/// Whether it is one of the angle brackets of a type such as `vector<int>`.
fn is_in_type(it: &Found<'_>) -> bool {
    let (step, partner) = if it.text() == "<" {
        (1, '>')
    } else {
        (-1, '<')
    };
    let text = |distance: isize| {
        it.editor
            .outline
            .text(it.target().start.wrapping_add_signed(distance * step))
    };
    let is_part = |text: &str| {
        (text.starts_with(char::is_alphabetic) && !is_keyword(text)) || [",", "::"].contains(&text)
    };
    (1..8)
        .map(text)
        .find(|text| !is_part(text))
        .is_some_and(|end| end.starts_with(partner))
}

pub(super) fn follows_a_value(it: &Found<'_>) -> bool {
    it.editor.outline.follows_a_value(it.target().start)
}

pub(super) fn follows_a_type(it: &Found<'_>) -> bool {
    it.before().starts_with(char::is_alphabetic) || [">", ">>"].contains(&it.before())
}

pub(super) fn starts_statement(it: &Found<'_>) -> bool {
    it.first() == it.editor.own_tokens[0]
}

pub(super) fn is_in_condition(it: &Found<'_>) -> bool {
    it.editor
        .condition()
        .is_some_and(|tokens| tokens.contains(&it.first()))
}

/// Whether its expression ends with it.
pub(super) fn is_last(it: &Found<'_>) -> bool {
    let next = it.editor.outline.tokens.get(it.target().end);
    let ends_line = next.is_none_or(|next| next.starts_line);
    ends_line
        || [")", ",", "]", ";", "}", ":"].contains(&it.after())
        || LOGICAL.contains(&it.after())
}

pub(super) fn is_whole_value(it: &Found<'_>) -> bool {
    is_last(it) && ["(", ",", "=", "+=", "-=", "|=", "{", "return"].contains(&it.before())
}

/// Whether a term can be added to it with no brackets.
pub(super) fn is_term(it: &Found<'_>) -> bool {
    (is_last(it) || COMPARISONS.contains(&it.after()))
        && !["<<", "**", "*", "%", "/"].contains(&it.before())
}

/// Whether it is an exponent, or a value to which nothing has been added.
pub(super) fn is_first_term(it: &Found<'_>) -> bool {
    (is_term(it) && !["+", "-"].contains(&it.before())) || ["<<", "**"].contains(&it.before())
}

pub(super) fn is_a_clause(it: &Found<'_>) -> bool {
    let starts = LOGICAL.contains(&it.before()) || ["(", "if", "while"].contains(&it.before());
    starts && is_last(it) && is_in_condition(it)
}

pub(super) fn is_lone(it: &Found<'_>) -> bool {
    it.target().len() == 1
}

pub(super) fn is_lone_container(it: &Found<'_>) -> bool {
    is_lone(it) && it.editor.names.role_at(it.target().start) == Some(Role::Container)
}

pub(super) fn is_lone_number(it: &Found<'_>) -> bool {
    is_lone(it) && !is_lone_container(it)
}

pub(super) fn is_undefined(it: &Found<'_>) -> bool {
    it.editor.hints.undefined_name() == Some(it.text())
}

pub(super) fn is_read(it: &Found<'_>) -> bool {
    !is_lone(it) && is_plain_reading(it)
}

pub(super) fn is_a_path(it: &Found<'_>) -> bool {
    it.text().starts_with(['"', '\'', '`']) && it.text().contains(['/', ':'])
}

pub(super) fn is_a_bare_sum(it: &Found<'_>) -> bool {
    let has = |sign: &str| {
        it.target()
            .any(|token| it.editor.outline.text(token) == sign)
    };
    (has("+") || has("-")) && !has("%") && !has(":")
}

/// The first token and the last of what was found.
fn ends<'f>(it: &Found<'f>) -> [&'f str; 2] {
    [it.text(), it.editor.outline.text(it.target().end - 1)]
}

pub(super) fn may_be_strings(it: &Found<'_>) -> bool {
    let is_primitive = |text: &str| {
        text.starts_with(|it: char| it.is_ascii_digit() || it == '\'') || text == "null"
    };
    let outline = it.editor.outline;
    let calls_for_a_character = it.target().any(|token| outline.text(token) == "charAt");
    !ends(it).into_iter().any(is_primitive) && !calls_for_a_character
}

pub(super) fn are_the_contacts(it: &Found<'_>) -> bool {
    let mesh = it.editor.hints.problem.mesh;
    let teeth = ends(it).map(|text| text.parse().ok());
    teeth == [Some(mesh.right), Some(mesh.left)] || teeth == [Some(mesh.left), Some(mesh.right)]
}

pub(super) fn is_a_power(it: &Found<'_>) -> bool {
    let operator = it.editor.outline.text(it.target().start + 1);
    it.target().len() == 3
        && [",", "<<", "**"].contains(&operator)
        && ends(it).iter().any(|it| ["1", "2"].contains(it))
}

pub(super) fn are_alike(it: &Found<'_>) -> bool {
    let [one, other] = ends(it);
    it.editor.names.are_alike(one, other)
}

/// Whether two names are read, or passed, one after the other.
pub(super) fn are_listed(it: &Found<'_>) -> bool {
    it.target().len() <= 4 && [",", ">>"].contains(&it.editor.outline.text(it.target().start + 1))
}

/// Another name in its place would move a side effect, and such an edit passes only by accident. The step
/// of a `for` is an exception, since `i++` for `j++` is a common slip.
pub(super) fn is_updated(it: &Found<'_>) -> bool {
    const STEPS: [&str; 2] = ["++", "--"];
    const UPDATES: [&str; 10] = ["+=", "-=", "*=", "/=", "%=", "^=", "|=", "&=", "<<=", ">>="];

    let outline = it.editor.outline;
    let is_changed = |name: usize| {
        let before = outline.text(name.wrapping_sub(1));
        let after = outline.text(name + 1);
        STEPS.contains(&before) || STEPS.contains(&after) || UPDATES.contains(&after)
    };
    let ends = [it.target().start, it.target().end - 1];
    it.editor.first_word() != "for" && ends.into_iter().any(is_changed)
}

pub(super) fn passes_a_container(it: &Found<'_>) -> bool {
    let role = |token: usize| it.editor.names.role_at(token);
    role(it.first()) == Some(Role::Function) && role(it.first() + 2) == Some(Role::Container)
}

pub(super) fn is_last_branch(it: &Found<'_>) -> bool {
    it.after() != "if"
}

pub(super) fn has_else(it: &Found<'_>) -> bool {
    it.editor
        .own_tokens
        .iter()
        .any(|&token| it.editor.outline.text(token) == "else")
}

pub(super) fn is_loop(it: &Found<'_>) -> bool {
    it.editor.outline.is_loop(it.editor.statement)
}

/// The loops of the cases, of the moves and of a walk all do several things.
pub(super) fn is_busy_loop(it: &Found<'_>) -> bool {
    let is_busy = |&body: &usize| it.editor.outline.blocks[body].statements.len() > 1;
    is_loop(it) && it.editor.bodies().first().is_some_and(is_busy)
}

pub(super) fn is_if_in_loop(it: &Found<'_>) -> bool {
    let outline = it.editor.outline;
    let mut owners = outline.owners(outline.statements[it.editor.statement].parent);
    it.editor.first_word() == "if"
        && !it.editor.bodies().is_empty()
        && owners.any(|owner| outline.is_loop(owner))
}

pub(super) fn is_plain_reading(it: &Found<'_>) -> bool {
    it.editor.bodies().is_empty() && it.editor.reads_input(it.editor.statement)
}

pub(super) fn defines_a_function(it: &Found<'_>) -> bool {
    it.editor.outline.is_in_function(it.editor.bodies()[0])
}

pub(super) fn imports_sys(it: &Found<'_>) -> bool {
    is_import_of_sys(it, it.editor.statement)
}

pub(super) fn has_sys(it: &Found<'_>) -> bool {
    (0..it.editor.outline.statements.len()).any(|statement| is_import_of_sys(it, statement))
}

fn is_import_of_sys(it: &Found<'_>, statement: usize) -> bool {
    let outline = it.editor.outline;
    outline.first_word(statement) == "import"
        && outline
            .own_tokens(statement)
            .any(|token| outline.text(token) == "sys")
}

pub(super) fn recursion_is_too_deep(it: &Found<'_>) -> bool {
    it.editor
        .hints
        .crash
        .as_ref()
        .is_some_and(|(_, message)| message.contains("RecursionError"))
}

pub(super) fn output_is_wrong(it: &Found<'_>) -> bool {
    it.editor.hints.stage == Some(Stage::Output)
}
