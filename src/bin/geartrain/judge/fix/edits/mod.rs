//! Lists the small edits of a source, the likeliest and most natural first.
//!
//! [`tokens`] changes one token, [`statements`] deletes, moves or adds one statement, and [`splice`]
//! lays such a statement out as its author would. Each gives an edit an *oddness*: 1 is a slip that
//! people make every day, and 7 is an edit that hardly anyone would write.

mod splice;
mod statements;
mod tokens;

use std::collections::HashSet;
use std::ops::Range;

use super::names::Names;
use super::outline::Outline;
use crate::judge::explain::findings::Stage;
use crate::judge::run::languages::{BlockStyle, Editing};
use crate::judge::run::source::Source;
use crate::judge::scan::TokenKind;

/// No budget would be enough for more, and listing them would take long itself.
const MOST_EDITS: usize = 20_000;

#[derive(Clone)]
pub struct Edit {
    /// They are in the order of the source, and do not overlap.
    pub replacements: Vec<Replacement>,
    pub is_of_debug_prints: bool,
    /// The lowest is tried first.
    pub rank: i32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Replacement {
    pub bytes: Range<usize>,
    pub with: Vec<u8>,
    /// Whether both the old and the new text are whole statements that declare nothing.
    pub is_whole: bool,
}

/// What the stages found, which decides what is tried first.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub stage: Option<Stage>,
    pub crash_line: Option<usize>,
    pub has_debug_lines: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    /// A comparison, or a size.
    Bound,
    OtherToken,
    /// It makes a variable start anew.
    Reset,
    OtherStatement,
}

struct Editor<'e, 't> {
    source: &'e Source,
    rules: &'e Editing,
    outline: &'e Outline<'t>,
    names: &'e Names<'e, 't>,
    hints: Hints,
    /// The statements after this token come after the last one that reads the input.
    last_read: usize,
    edits: Vec<Edit>,
}

pub fn all<'t>(
    source: &Source,
    outline: &Outline<'t>,
    names: &Names<'_, 't>,
    hints: Hints,
) -> Vec<Edit> {
    let Some(rules) = &source.language.editing else {
        return Vec::new();
    };
    let mut editor = Editor {
        source,
        rules,
        outline,
        names,
        hints,
        last_read: 0,
        edits: Vec::new(),
    };
    let loops = (0..outline.statements.len())
        .filter(|&it| outline.is_loop(it) && outline.statements[it].bodies.len() == 1);
    let last_reading_loop = loops.filter(|&it| editor.reads_input(it)).max();
    editor.last_read = last_reading_loop.map_or(0, |it| outline.statements[it].tokens.end);

    statements::of_debug_prints(&mut editor);
    tokens::in_directives(&mut editor);
    tokens::of_sizes(&mut editor);
    for statement in 0..outline.statements.len() {
        if editor.edits.len() < MOST_EDITS && !editor.is_untouchable(statement) {
            tokens::edit(&mut editor, statement);
            statements::edit(&mut editor, statement);
        }
    }
    let (mut edits, mut seen) = (editor.edits, HashSet::new());
    edits.sort_by_key(|edit| edit.rank);
    edits.retain(|edit| seen.insert(edit.replacements.clone()));
    edits
}

impl Edit {
    pub fn applied_to(&self, bytes: &[u8]) -> Vec<u8> {
        spliced(bytes, 0..bytes.len(), &self.replacements)
    }
}

/// This part of the bytes, with replacements that all lie within it.
pub fn spliced(bytes: &[u8], part: Range<usize>, replacements: &[Replacement]) -> Vec<u8> {
    let (mut edited, mut from) = (Vec::new(), part.start);
    for replacement in replacements {
        edited.extend([&bytes[from..replacement.bytes.start], &replacement.with].concat());
        from = replacement.bytes.end;
    }
    edited.extend(&bytes[from..part.end]);
    edited
}

impl Editor<'_, '_> {
    fn add(&mut self, oddness: i32, sort: Sort, mut replacements: Vec<Replacement>) {
        replacements.sort_by_key(|it| (it.bytes.start, it.bytes.end));
        if replacements
            .windows(2)
            .any(|pair| pair[0].bytes.end > pair[1].bytes.start)
        {
            return;
        }
        let start = replacements[0].bytes.start;
        let line = || self.source.text[..start].matches('\n').count() + 1;
        let scoring_starts = self
            .outline
            .tokens
            .get(self.last_read)
            .map_or(0, |it| it.start);
        let is_suspected = match self.hints.stage {
            _ if self.hints.crash_line.is_some_and(|crash| crash == line()) => true,
            None if self.hints.crash_line.is_some() => sort == Sort::Bound,
            Some(Stage::Output | Stage::Score) => start >= scoring_starts,
            Some(Stage::Sequence | Stage::Cases) => sort == Sort::Reset,
            Some(Stage::Size) => sort == Sort::Bound,
            Some(Stage::Turn | Stage::Contact | Stage::Cascade) | None => false,
        };
        self.edits.push(Edit {
            replacements,
            is_of_debug_prints: false,
            rank: 2 * oddness - if is_suspected { 3 } else { 0 },
        });
    }

    fn is_python(&self) -> bool {
        self.rules.block_style == BlockStyle::Indentation
    }

    fn reads_input(&self, statement: usize) -> bool {
        let mut tokens = self.outline.statements[statement].tokens.clone();
        tokens.any(|it| {
            self.rules
                .readers
                .iter()
                .any(|reader| self.outline.text(it).starts_with(reader))
        })
    }

    /// Whether it imports a module or opens a file. An edit of that could reach another file.
    fn is_untouchable(&self, statement: usize) -> bool {
        let tokens = self
            .outline
            .own_tokens(statement)
            .map(|it| self.outline.tokens[it]);
        let mut words = tokens
            .filter(|it| it.kind == TokenKind::Word)
            .map(|it| it.text.to_lowercase());
        let openers = self.source.language.openers;
        words.any(|word| {
            ["import", "using", "package", "require"].contains(&&*word)
                || openers.iter().any(|it| word.contains(it))
        })
    }
}
