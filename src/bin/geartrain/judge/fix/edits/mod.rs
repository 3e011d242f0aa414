//! Lists the small edits of a source, the likeliest and most natural first.
//!
//! Most are rows of one table of [`rules`]. Besides those, [`literals`] changes a number or a string,
//! [`statements`] deletes, moves or repeats a statement, and [`prints`] deletes debug prints. [`splice`]
//! lays statements out as the author would. A slip is often copied, so each edit is also made at all
//! its *twin* places at once.

mod apply;
mod conditions;
#[cfg(test)]
mod examples;
mod literals;
mod pattern;
mod prints;
mod rules;
mod splice;
mod statements;
mod template;
#[cfg(test)]
pub(super) mod tests;
mod values;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use super::hints::Hints;
use super::names::Names;
use super::outline::Outline;
use crate::judge::fix::change::Change;
use crate::judge::run::languages::{BlockStyle, Editing};
use crate::judge::run::source::Source;
use crate::judge::scan::{TokenKind, is_keyword};
use apply::RuleSet;
use rules::Tables;

/// No budget would be enough to try more than these.
const MOST_EDITS: usize = 20_000;
const MOST_NEW_BYTES: usize = 4 << 20;

/// How often people make the slip that an edit fixes. The value is the edit's rank before any hint.
#[derive(Clone, Copy, PartialEq)]
enum Odds {
    /// A deletion is tried before any edit that a hint favours. So an edit that merely disables a
    /// statement is never the one that is shown.
    Deletion = -9,
    Everyday = 2,
    Common = 4,
    Occasional = 6,
    Rare = 8,
    Remote = 10,
}

#[derive(Clone)]
pub struct Edit {
    /// The replacements are in the order of the source, and do not overlap.
    pub replacements: Vec<Replacement>,
    pub change: Change,
    /// The lowest rank is tried first.
    pub rank: i32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Replacement {
    pub bytes: Range<usize>,
    pub with: Vec<u8>,
    /// Whether both the old and the new text are whole statements, which declare nothing that is used.
    pub is_whole: bool,
}

struct Editor<'e, 't> {
    source: &'e Source,
    editing: &'e Editing,
    outline: &'e Outline<'t>,
    names: &'e Names<'e, 't>,
    hints: &'e Hints,
    /// The statement that is being edited.
    statement: usize,
    /// Its tokens that are in none of its bodies.
    own_tokens: Vec<usize>,
    /// The names that it can use.
    in_scope: BTreeSet<&'t str>,
    edits: Vec<Edit>,
    new_bytes: usize,
    /// The edits that do the same thing in places that look alike, by a description of both.
    twins: BTreeMap<(Likeness, String), Vec<usize>>,
    /// How many edits of each description the statement has had.
    counts: BTreeMap<String, usize>,
}

/// How two places look alike. The value is what that adds to the rank of their shared edit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    SameShapeOfStatement = 2,
    SameNeighbours = 3,
}

/// Listing stops early once `is_late` says so.
pub fn all<'t>(
    source: &Source,
    editing: &Editing,
    outline: &Outline<'t>,
    names: &Names<'_, 't>,
    hints: &Hints,
    is_late: &dyn Fn() -> bool,
) -> Vec<Edit> {
    by_tables(
        &rules::TABLES,
        source,
        editing,
        outline,
        names,
        hints,
        is_late,
    )
}

fn by_tables<'t>(
    tables: &Tables<'_>,
    source: &Source,
    editing: &Editing,
    outline: &Outline<'t>,
    names: &Names<'_, 't>,
    hints: &Hints,
    is_late: &dyn Fn() -> bool,
) -> Vec<Edit> {
    let mut editor = Editor {
        source,
        editing,
        outline,
        names,
        hints,
        statement: 0,
        own_tokens: vec![0],
        in_scope: BTreeSet::new(),
        edits: Vec::new(),
        new_bytes: 0,
        twins: BTreeMap::new(),
        counts: BTreeMap::new(),
    };
    if outline.statements.is_empty() {
        return Vec::new();
    }
    let in_statements = RuleSet::of(tables.in_statements, source.language);
    let in_definitions = RuleSet::of(tables.in_definitions, source.language);
    prints::all_but_one(&mut editor);
    RuleSet::of(tables.in_the_file, source.language).apply(&mut editor);
    literals::in_directives(&mut editor);
    for statement in (0..outline.statements.len()).take_while(|_| !is_late()) {
        editor.statement = statement;
        editor.counts = BTreeMap::new();
        editor.own_tokens = outline.own_tokens(statement).collect();
        editor.in_scope = names.in_scope_at(statement);
        if outline.is_definition(statement) {
            in_definitions.apply(&mut editor);
            continue;
        }
        literals::edit(&mut editor);
        // Outside every function, a compiled language has only declarations.
        if source.language.is_script || outline.is_in_function(outline.statements[statement].parent)
        {
            in_statements.apply(&mut editor);
            statements::edit(&mut editor);
        }
    }

    let Editor {
        mut edits, twins, ..
    } = editor;
    for ((likeness, _), group) in twins.into_iter().filter(|(_, group)| group.len() > 1) {
        let rank = group
            .iter()
            .map(|&twin| edits[twin].rank)
            .fold(i32::MAX, i32::min);
        let replacements = group
            .iter()
            .flat_map(|&twin| edits[twin].replacements.clone());
        edits.extend(Edit::new(
            replacements.collect(),
            edits[group[0]].change,
            rank + likeness as i32,
        ));
    }
    let mut seen = HashSet::new();
    edits.sort_by_key(|edit| edit.rank);
    edits.retain(|edit| seen.insert(edit.replacements.clone()));
    edits
}

impl Edit {
    /// Returns `None` if there is no replacement, or if two overlap.
    fn new(mut replacements: Vec<Replacement>, change: Change, rank: i32) -> Option<Self> {
        replacements.sort_by_key(|it| (it.bytes.start, it.bytes.end));
        let are_apart = replacements
            .windows(2)
            .all(|pair| pair[0].bytes.end <= pair[1].bytes.start);
        (are_apart && !replacements.is_empty()).then_some(Self {
            replacements,
            change,
            rank,
        })
    }

    pub fn applied_to(&self, bytes: &[u8]) -> Vec<u8> {
        spliced(bytes, 0..bytes.len(), &self.replacements)
    }
}

/// This part of the bytes, with replacements that all lie within it.
pub fn spliced(bytes: &[u8], part: Range<usize>, replacements: &[Replacement]) -> Vec<u8> {
    let mut edited = Vec::new();
    let mut from = part.start;
    for replacement in replacements {
        edited.extend([&bytes[from..replacement.bytes.start], &replacement.with].concat());
        from = replacement.bytes.end;
    }
    edited.extend(&bytes[from..part.end]);
    edited
}

/// A replacement within a statement.
fn replacement(bytes: Range<usize>, with: impl Into<Vec<u8>>) -> Replacement {
    Replacement {
        bytes,
        with: with.into(),
        is_whole: false,
    }
}

impl<'t> Editor<'_, 't> {
    /// Edits with the same `action` do the same thing, and so may be twins.
    fn add(&mut self, odds: Odds, change: Change, action: &str, replacements: Vec<Replacement>) {
        if self.is_full() {
            return;
        }
        let Some(mut edit) = Edit::new(replacements, change, odds as i32) else {
            return;
        };
        let bytes = &edit.replacements[0].bytes;
        if odds != Odds::Deletion {
            edit.rank -= self.hints.suspicion(change, bytes.start);
        }

        let tokens = &self.outline.tokens;
        let look = |token: usize| {
            tokens.get(token).map_or("", |token| {
                if token.kind == TokenKind::Symbol {
                    token.text
                } else {
                    "value"
                }
            })
        };
        let before = tokens
            .partition_point(|token| token.start < bytes.start)
            .wrapping_sub(1);
        let after = tokens.partition_point(|token| token.start < bytes.end);
        let earlier = self.counts.entry(action.into()).or_default();
        *earlier += 1;
        let length = self.outline.own_tokens(self.statement).count();
        let keyword = Some(self.outline.first_word(self.statement)).filter(|word| is_keyword(word));
        for key in [
            (
                Likeness::SameShapeOfStatement,
                format!("{action} {keyword:?} {length} {earlier}"),
            ),
            (
                Likeness::SameNeighbours,
                format!("{action} {} {}", look(before), look(after)),
            ),
        ] {
            self.twins.entry(key).or_default().push(self.edits.len());
        }
        self.new_bytes += edit
            .replacements
            .iter()
            .map(|it| it.with.len())
            .sum::<usize>();
        self.edits.push(edit);
    }

    fn first_word(&self) -> &'t str {
        self.outline.first_word(self.statement)
    }

    fn bodies(&self) -> &[usize] {
        &self.outline.statements[self.statement].bodies
    }

    /// The tokens of the first condition of an `if` or a `while`.
    fn condition(&self) -> Option<Range<usize>> {
        let body = self.outline.blocks[*self.bodies().first()?].tokens.start;
        let first = self.outline.statements[self.statement].tokens.start;
        let tokens = first + if self.is_python() { 1 } else { 2 }..body.checked_sub(1)?;
        (["if", "while"].contains(&self.first_word()) && !tokens.is_empty()).then_some(tokens)
    }

    fn is_full(&self) -> bool {
        self.edits.len() >= MOST_EDITS || self.new_bytes >= MOST_NEW_BYTES
    }

    fn is_python(&self) -> bool {
        self.editing.block_style == BlockStyle::Indentation
    }

    fn reads_input(&self, statement: usize) -> bool {
        let mut tokens = self.outline.statements[statement].tokens.clone();
        let is_reader = |text: &str| {
            self.editing
                .readers
                .iter()
                .any(|reader| text.starts_with(reader))
        };
        tokens.any(|token| is_reader(self.outline.text(token)))
    }
}
