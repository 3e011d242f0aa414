//! Edits that change one token: a constant, an operator, a sign or a name.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Editor, Replacement, Sort};
use crate::judge::fix::names::{Role, is_keyword};
use crate::judge::scan::TokenKind;

/// Any token of a group can take another's place. The pairs that are confused most come first.
const SIBLINGS: &[(i32, &str)] = &[
    (1, "< <="),
    (1, "> >="),
    (1, "== !="),
    (1, "=== !=="),
    (2, "< >"),
    (2, "<= >="),
    (2, "+ -"),
    (2, "++ --"),
    (2, "+= -="),
    (2, "&& ||"),
    (2, "and or"),
    (2, "break continue"),
    (2, "true false"),
    (2, "True False"),
    (2, "'0' '1'"),
    (2, "\"0\" \"1\""),
    (3, "<< >>"),
    (3, "<<= >>="),
    (3, "& | ^"),
    (3, "* / %"),
    (3, "* <<"),
    (3, "+ *"),
    (4, "< <= > >= == !="),
    (4, "+= *="),
    (4, "|= &= ^="),
    (4, "if while"),
];
/// The numbers that this puzzle is made of.
const LIKELY_NUMBERS: [i64; 8] = [0, 1, 2, 3, 4, 6, 7, 8];

pub(super) fn edit(editor: &mut Editor<'_, '_>, statement: usize) {
    let outline = editor.outline;
    let is_definition =
        !outline.statements[statement].bodies.is_empty() && !outline.is_control(statement);
    if is_definition {
        return;
    }
    let parent = outline.statements[statement].parent;
    let mut nearby = editor.names.among(outline.own_tokens(statement));
    let mut in_scope = editor
        .names
        .in_scope(parent, editor.names.position(statement));
    in_scope.extend(&nearby);
    nearby.extend(
        outline
            .owners(parent)
            .take(1)
            .flat_map(|it| editor.names.among(outline.own_tokens(it))),
    );
    // What reads the input is seldom wrong in a program that gets as far as an answer.
    let is_reading =
        outline.statements[statement].bodies.is_empty() && editor.reads_input(statement);
    let declared = editor.names.declared_by(statement).unwrap_or(0);
    let (start, first_word) = (
        outline.statements[statement].tokens.start,
        outline.first_word(statement),
    );
    let is_stream = ["cin", "cout", "std"].contains(&first_word);
    let is_global = editor.rules.switch.is_some() && !outline.is_in_function(parent);

    for token in outline
        .own_tokens(statement)
        .filter(|&it| it > declared || declared == 0)
    {
        let mut here = TokenEditor {
            editor,
            token,
            is_in_condition: ["if", "while"].contains(&first_word),
            extra_oddness: if is_reading { 2 } else { 0 },
        };
        match (outline.tokens[token].kind, here.editor.names.role_at(token)) {
            (TokenKind::Number, _) => here.number(),
            (TokenKind::Quoted, _) => here.quoted(),
            // Outside every function, each edit takes a build of its own, so only numbers get one.
            _ if is_global => {}
            (_, Some(role)) => {
                let (name, names) = (outline.text(token), here.editor.names);
                for other in in_scope
                    .iter()
                    .filter(|it| **it != name && names.are_alike(it, name))
                {
                    here.replace(
                        if nearby.contains(other) || role == Role::Function {
                            3
                        } else {
                            5
                        },
                        other,
                    );
                }
                if token > start && first_word != "cin" {
                    here.around_name(role);
                }
            }
            (_, None)
                if token == start
                    && first_word == "if"
                    && outline.statements[statement].bodies.len() > 1 => {}
            (_, None) if is_stream && ["<<", ">>"].contains(&outline.text(token)) => {}
            (_, None) => here.operator(),
        }
    }
}

/// Changes each number that is given a name by `#define`.
pub(super) fn in_directives(editor: &mut Editor<'_, '_>) {
    for token in editor
        .source
        .tokens()
        .iter()
        .filter(|it| it.is_in_directive)
    {
        for (oddness, other) in token.text.parse().map(other_numbers).unwrap_or_default() {
            editor.add(
                oddness,
                Sort::Bound,
                vec![replacement(token.span(), &other.to_string())],
            );
        }
    }
}

/// Raises a size wherever it is written, since several arrays often share one.
pub(super) fn of_sizes(editor: &mut Editor<'_, '_>) {
    let mut places: BTreeMap<u32, Vec<Range<usize>>> = BTreeMap::new();
    for token in &editor.outline.tokens {
        if let Ok(size @ 100..) = token.text.parse() {
            places.entry(size).or_default().push(token.span());
        }
    }
    for (size, spans) in places.into_iter().filter(|(_, spans)| spans.len() > 1) {
        for larger in [u64::from(size) + 1, 1001]
            .into_iter()
            .filter(|&it| it > size.into())
        {
            let replacements = spans
                .iter()
                .map(|it| replacement(it.clone(), &larger.to_string()));
            editor.add(2, Sort::Bound, replacements.collect());
        }
    }
}

fn other_numbers(number: i64) -> Vec<(i32, i64)> {
    // A mask gains a bit, a weight doubles, and tooth 2 is taken for tooth 6.
    let mut others = vec![
        (2, number + 1),
        (2, number - 1),
        (if number.abs() == 1 { 2 } else { 5 }, -number),
        (4, 2 * number + 1),
        (4, 2 * number),
    ];
    others.extend(
        [(2, 8 - number)]
            .into_iter()
            .filter(|_| matches!(number, 1 | 2 | 6 | 7)),
    );
    others.extend(
        [(3, 10 * number), (4, 1001)]
            .into_iter()
            .filter(|_| number >= 10),
    );
    others.extend(
        LIKELY_NUMBERS
            .into_iter()
            .chain([-1])
            .map(|other| (if other == 0 { 3 } else { 4 }, other)),
    );
    others.retain(|&(_, other)| other != number);
    others
}

fn replacement(bytes: Range<usize>, with: &str) -> Replacement {
    let (with, is_whole) = (with.into(), false);
    Replacement {
        bytes,
        with,
        is_whole,
    }
}

/// One token that is being edited.
struct TokenEditor<'s, 'e, 't> {
    editor: &'s mut Editor<'e, 't>,
    token: usize,
    extra_oddness: i32,
    is_in_condition: bool,
}

impl<'t> TokenEditor<'_, '_, 't> {
    fn text(&self, offset: isize) -> &'t str {
        self.editor
            .outline
            .text(self.token.wrapping_add_signed(offset))
    }

    /// Whether the token at this offset is a sign, with no value before it to subtract from.
    fn is_sign(&self, offset: isize) -> bool {
        let before = self
            .editor
            .outline
            .tokens
            .get(self.token.wrapping_add_signed(offset - 1));
        let ends_value = before.is_some_and(|it| {
            it.nesting() < 0 || (it.kind != TokenKind::Symbol && !is_keyword(it.text))
        });
        self.text(offset) == "-" && !ends_value
    }

    fn replace(&mut self, oddness: i32, with: &str) {
        self.replace_span(oddness, self.editor.outline.tokens[self.token].span(), with);
    }

    fn replace_span(&mut self, oddness: i32, bytes: Range<usize>, with: &str) {
        let is_bound = self.text(0).starts_with(['<', '>'])
            || self.text(0).parse::<u64>().is_ok_and(|it| it >= 10);
        let sort = if is_bound {
            Sort::Bound
        } else {
            Sort::OtherToken
        };
        self.editor.add(
            oddness + self.extra_oddness,
            sort,
            vec![replacement(bytes, with)],
        );
    }

    fn number(&mut self) {
        let (tokens, text) = (&self.editor.outline.tokens, self.text(0));
        let (radix, digits) = match text.split_at_checked(2) {
            Some(("0x" | "0X", digits)) => (16, digits),
            Some(("0b", digits)) => (2, digits),
            _ => (10, text),
        };
        let Ok(size) = u32::from_str_radix(digits, radix).map(i64::from) else {
            return;
        };
        let (first, number) = match self.is_sign(-1) {
            true => (self.token - 1, -size),
            false => (self.token, size),
        };
        let (bytes, is_term) = (
            tokens[first].start..tokens[self.token].span().end,
            ["+", "-"].contains(&self.text(-1)) && first == self.token,
        );
        if is_term {
            // Dropping a term reads better than adding 0.
            self.replace_span(2, tokens[self.token - 2].span().end..bytes.end, "");
        }
        for (oddness, other) in other_numbers(number)
            .into_iter()
            .filter(|it| !is_term || it.1 > 0)
        {
            let text = match radix {
                16 if other >= 0 => format!("0x{other:X}"),
                2 if other >= 0 => format!("0b{other:b}"),
                _ => other.to_string(),
            };
            self.replace_span(oddness, bytes.clone(), &text);
        }
        if self.text(-1).ends_with('=') && self.text(-1).len() > 1 && size <= 1 {
            self.replace_span(2, bytes, &format!("'{number}'"));
        }
    }

    /// A longer string is left alone, since it may be a path. Only a prompt is taken out.
    fn quoted(&mut self) {
        self.operator();
        let inner = self.editor.outline.tokens[self.token]
            .unquoted()
            .unwrap_or_default();
        if ["0", "1"].contains(&inner) {
            self.replace(2, inner);
        } else if (self.text(-2), self.text(-1), self.text(1)) == ("input", "(", ")") {
            self.replace(-1, "");
        }
    }

    fn operator(&mut self) {
        let (outline, text) = (self.editor.outline, self.text(0));
        let this = outline.tokens[self.token];
        let next_start = outline
            .tokens
            .get(self.token + 1)
            .map_or(this.span().end, |it| it.start);
        if ["!", "not"].contains(&text) || self.is_sign(0) {
            return self.replace_span(2, this.start..next_start, "");
        } else if self.is_in_type() {
            return;
        }
        for &(oddness, group) in SIBLINGS.iter().chain(self.editor.rules.siblings) {
            if group.split(' ').any(|it| it == text) {
                group
                    .split(' ')
                    .filter(|it| *it != text)
                    .for_each(|other| self.replace(oddness, other));
            }
        }
        let is_after_declared = outline
            .tokens
            .get(self.token.wrapping_sub(2))
            .is_some_and(|it| {
                it.kind == TokenKind::Word && !outline.tokens[self.token - 1].starts_line
            });
        match text {
            "=" if is_after_declared => {}
            // The slip of writing `=` for `==` compiles only in a condition.
            "=" if self.is_in_condition => self.replace(2, "=="),
            "=" => self.replace(3, "+="),
            "+=" | "-=" => self.replace(3, "="),
            _ => {}
        }
    }

    /// Whether it is one of the angle brackets of a type such as `vector<int>`.
    fn is_in_type(&self) -> bool {
        let step = if self.text(0) == "<" { 1 } else { -1 };
        let is_part = |text: &str| {
            text.starts_with(char::is_alphabetic) && !is_keyword(text)
                || [",", "::"].contains(&text)
        };
        let other_end = (1..8)
            .map(|it| self.text(it * step))
            .find(|it| !is_part(it));
        let is_paired =
            other_end.is_some_and(|it| it.starts_with(if step == 1 { '>' } else { '<' }));
        ["<", ">", ">>"].contains(&self.text(0)) && is_paired
    }

    /// Gives a name a sign, a `not` or a term of 1.
    fn around_name(&mut self, role: Role) {
        let (outline, before) = (self.editor.outline, self.text(-1));
        let this = outline.tokens[self.token];
        let mut last = self.token;
        while outline.text(last + 1) == "[" {
            last = outline.closer(last + 1);
        }
        let (after, end) = (outline.text(last + 1), outline.tokens[last].span().end);
        let is_changed = ["=", "+=", "-=", "*=", "++", "--", "in", "of"].contains(&after)
            || ["++", "--", "&", "for"].contains(&before);
        let is_whole = |text: &str, ends: &[&str]| ends.contains(&text);
        let ends_line = outline.tokens.get(last + 1).is_none_or(|it| it.starts_line);
        if is_changed || this.starts_line && before != "," || role == Role::Function || after == "."
        {
            return;
        }
        if is_whole(before, &["(", "&&", "||", "if", "and", "or"])
            && is_whole(after, &[")", "&&", "||", ":", "and", "or"])
        {
            self.replace_span(
                4,
                this.start..this.start,
                if self.editor.is_python() { "not " } else { "!" },
            );
        }
        if role == Role::Container && last == self.token {
            return;
        }
        let stands_alone = is_whole(
            before,
            &["(", ",", "[", "=", "{", "<", "<=", ">", ">=", "=="],
        ) && (ends_line
            || is_whole(after, &[")", ",", "]", ";", "}", ":", "&&", "and"]));
        if before != "-" {
            let is_value = stands_alone && !is_whole(before, &["[", "<", "<=", ">", ">="]);
            self.replace_span(if is_value { 2 } else { 6 }, this.start..this.start, "-");
        }
        let space = if self.editor.source.text.contains(" + 1")
            || self.editor.source.text.contains(" - 1")
        {
            " "
        } else {
            ""
        };
        for sign in ["+", "-"] {
            if is_whole(before, &["<<", "**"]) {
                let name = &self.editor.source.text[this.start..end];
                self.replace_span(
                    3,
                    this.start..end,
                    &format!("({name}{space}{sign}{space}1)"),
                );
            }
            self.replace_span(
                if stands_alone { 3 } else { 6 },
                end..end,
                &format!("{space}{sign}{space}1"),
            );
        }
    }
}
