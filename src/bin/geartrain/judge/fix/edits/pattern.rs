//! Finds the pattern of a rule among the tokens of a statement. The legend of [`rules`](super::rules)
//! says how a pattern is written.

use std::ops::Range;

use super::Editor;
use crate::judge::fix::names::Role;
use crate::judge::scan::{TokenKind, is_keyword};

pub(super) const LOGICAL: [&str; 4] = ["&&", "||", "and", "or"];
/// Two tokens that are further apart than this are not swapped.
const LONGEST_GAP: usize = 24;

enum Part {
    AnyOf(Vec<&'static str>),
    Hole(&'static str),
}

pub(super) struct Pattern {
    parts: Vec<Part>,
    /// The parts that an edit replaces.
    target: Range<usize>,
}

/// One place where a pattern was found.
pub(super) struct Found<'f> {
    pub editor: &'f Editor<'f, 'f>,
    pattern: &'f Pattern,
    /// The token at which each part starts, and last the one after them all.
    starts: Vec<usize>,
}

impl Pattern {
    pub fn new(text: &'static str) -> Self {
        let mut parts = Vec::new();
        let mut target = 0..0;
        let mut words = text.split_whitespace();
        while let Some(mut word) = words.next() {
            target.start = if word.starts_with('«') {
                parts.len()
            } else {
                target.start
            };
            let mut choices = vec![word.trim_matches(['«', '»', '{', '}'])];
            let is_choice = word.contains('{');
            while is_choice && !word.contains('}') {
                word = words.next().expect("a choice is closed");
                choices.push(word.trim_end_matches(['»', '}']));
            }
            let is_hole = choices[0].starts_with('$');
            parts.push(if is_hole {
                Part::Hole(choices[0])
            } else {
                Part::AnyOf(choices)
            });
            target.end = if word.ends_with('»') || !text.contains('»') {
                parts.len()
            } else {
                target.end
            };
        }
        Self { parts, target }
    }

    /// Every place in the statement that is being edited.
    pub fn find_all<'f>(&'f self, editor: &'f Editor<'f, 'f>) -> Vec<Found<'f>> {
        let most = if self.parts.is_empty() { 1 } else { usize::MAX };
        let mut ways: Vec<Vec<usize>> = Vec::new();
        for first in editor.own_tokens.iter().take(most) {
            self.extend(editor, &mut vec![*first], &mut ways);
        }
        let found = |starts: Vec<usize>| Found {
            editor,
            pattern: self,
            starts,
        };
        ways.into_iter().map(found).collect()
    }

    /// Adds to `ways` each way in which the parts that have their `starts` can be followed by the rest.
    fn extend(&self, editor: &Editor<'_, '_>, starts: &mut Vec<usize>, ways: &mut Vec<Vec<usize>>) {
        let at = starts[starts.len() - 1];
        let ends = match self.parts.get(starts.len() - 1) {
            None => return ways.push(starts.clone()),
            Some(Part::Hole(_)) if editor.own_tokens.binary_search(&at).is_err() => return,
            Some(Part::AnyOf(choices)) if choices.contains(&editor.outline.text(at)) => {
                at + 1..at + 2
            }
            Some(Part::AnyOf(_)) => return,
            Some(Part::Hole(name)) => hole_ends(editor, name, at).unwrap_or_default(),
        };
        for end in ends {
            starts.push(end);
            self.extend(editor, starts, ways);
            starts.pop();
        }
    }
}

/// The tokens at which a hole that starts at this one can end.
fn hole_ends(editor: &Editor<'_, '_>, hole: &str, at: usize) -> Option<Range<usize>> {
    let outline = editor.outline;
    let names = editor.names;
    let statement = editor.statement;
    let token = outline.tokens[at];
    let before = outline.text(at.wrapping_sub(1));
    // Neither a type nor a name where it is declared is edited.
    let is_used = Some(at) > names.declared_by(statement) && !names.is_declared_at(statement, at);
    let is_word =
        token.kind == TokenKind::Word && (!is_keyword(token.text) || outline.text(at + 1) == ".");
    let is_literal =
        matches!(token.kind, TokenKind::Number | TokenKind::Quoted) || token.text == "(";
    let starts_value =
        (token.starts_line || !outline.follows_a_value(at)) && ![".", "::", "->"].contains(&before);
    let (fits, end) = match hole {
        "$word" => (is_word, at + 1),
        "$string" => (token.kind == TokenKind::Quoted, at + 1),
        "$n" | "$m" => (token.kind == TokenKind::Number && is_used, at + 1),
        "$name" | "$other" => {
            let is_name =
                names.role_at(at).is_some() || editor.hints.undefined_name() == Some(token.text);
            (
                is_name && (is_used || outline.is_definition(statement)),
                at + 1,
            )
        }
        // An operand is a name, a literal or a bracket, with all its indices, calls and members.
        "$a" | "$b" => (
            (is_word || is_literal) && starts_value && is_used,
            outline.end_of_operand(at),
        ),
        "$literal" => (is_literal, outline.end_of_operand(at)),
        // This is an operand that starts with a name, and whose value is read.
        "$x" => {
            let end = outline.end_of_operand(at);
            let is_changed = ["++", "--", "&", "for", "new"].contains(&before)
                || ["=", "+=", "-=", "*=", "++", "--", "in", "of"].contains(&outline.text(end))
                || outline.first_word(statement) == "cin";
            let is_value = end > at + 1 || names.role_at(at).is_some_and(|it| it != Role::Function);
            let is_first = at == outline.statements[statement].tokens.start;
            (
                is_word && starts_value && is_used && is_value && !is_changed && !is_first,
                end,
            )
        }
        "$arguments" => (token.text == "(", outline.closer(at) + 1),
        // This is all that stands within the bracket before it.
        "$inside" => (token.nesting() >= 0, outline.closer(at.checked_sub(1)?)),
        "$condition" => editor.condition().map(|it| (it.start == at, it.end))?,
        "$clause" => {
            let goes_on = |&at: &usize| {
                outline.tokens.get(at).is_some_and(|it| {
                    let is_end = LOGICAL.contains(&it.text) || [";", ":", "?"].contains(&it.text);
                    it.nesting() >= 0 && !is_end && !it.starts_line
                })
            };
            let mut operands = std::iter::successors(Some(at), |&at| Some(outline.closer(at) + 1));
            (true, operands.find(|at| !goes_on(at))?)
        }
        "$gap" => return Some(at + 1..at + LONGEST_GAP),
        _ => unreachable!("no hole is called {hole}"),
    };
    (fits && end > at).then_some(end..end + 1)
}

impl<'f> Found<'f> {
    /// The tokens that an edit replaces.
    pub fn target(&self) -> Range<usize> {
        self.starts[self.pattern.target.start]..self.starts[self.pattern.target.end]
    }

    /// The first token of all that was found.
    pub fn first(&self) -> usize {
        self.starts[0]
    }

    pub fn hole(&self, name: &str) -> Option<Range<usize>> {
        let is_it = |part: &Part| matches!(part, Part::Hole(hole) if *hole == name);
        let index = self.pattern.parts.iter().position(is_it)?;
        Some(self.starts[index]..self.starts[index + 1])
    }

    /// The tokens that could have stood at the start of the target.
    pub fn choices(&self) -> &[&'static str] {
        match self.pattern.parts.get(self.pattern.target.start) {
            Some(Part::AnyOf(choices)) => choices,
            _ => &[],
        }
    }

    /// The first token of the target.
    pub fn text(&self) -> &'f str {
        self.editor.outline.text(self.target().start)
    }

    pub fn before(&self) -> &'f str {
        self.editor
            .outline
            .text(self.target().start.wrapping_sub(1))
    }

    pub fn after(&self) -> &'f str {
        self.editor.outline.text(self.target().end)
    }
}
