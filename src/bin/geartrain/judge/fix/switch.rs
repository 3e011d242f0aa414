//! Builds hundreds of edits into one program, since a build for each would take far too long.
//!
//! Each edit gets a number, and the program reads from a file which number to obey. An edit of a
//! statement, or of a condition, becomes a choice between it and the original:
//!
//! ```text
//! { if (edit() == 7) { top -= d; } else if (number == 8) { top += -d; } else { top += d; } }
//! while (edit() == 9 ? (i >= 0) : (i > 0))
//! ```
//!
//! Each choice stands on lines of its own. So when the compiler rejects a line, the edit that owns
//! it is dropped and the rest are built again. `edit()` also counts its calls, and so ends a loop
//! that an edit has made endless.

use std::collections::BTreeMap;
use std::ops::Range;

use super::edits::{Edit, spliced};
use super::names::Names;
use super::outline::Outline;
use crate::judge::run::languages::Switch;

/// Each choice copies its fork, so a longer one would fill a build with a few edits.
const LONGEST_FORK: usize = 4_000;

/// A part of the source that can be chosen at run time.
#[derive(Clone, PartialEq, Eq)]
struct Fork {
    bytes: Range<usize>,
    is_expression: bool,
}

/// What one edit puts at one fork.
#[derive(Clone, PartialEq)]
pub struct Choice {
    fork: Fork,
    text: Vec<u8>,
}

impl Choice {
    /// Whether the choice leaves out an assignment to this name that the original has.
    pub fn loses_assignment(&self, name: &str, original: &[u8]) -> bool {
        let assigns = |code: &[u8]| {
            String::from_utf8_lossy(code)
                .replace(' ', "")
                .matches(&format!("{name}="))
                .count()
        };
        assigns(&self.text) < assigns(&original[self.fork.bytes.clone()])
    }

    /// The choice at the same fork that changes nothing.
    pub fn unchanged(&self, original: &[u8]) -> Self {
        Self {
            fork: self.fork.clone(),
            text: original[self.fork.bytes.clone()].into(),
        }
    }

    /// About how much the choice adds to a build.
    pub fn size(&self) -> usize {
        24 + self
            .text
            .iter()
            .filter(|byte| !byte.is_ascii_whitespace())
            .count()
    }
}

pub struct Forks(Vec<Fork>);

impl Forks {
    pub fn of(outline: &Outline<'_>, names: &Names<'_, '_>, switch: &Switch) -> Self {
        let fork = |tokens: Range<usize>, is_expression: bool| {
            (!tokens.is_empty()).then(|| Fork {
                bytes: outline.span(&tokens),
                is_expression,
            })
        };
        let mut forks = Vec::new();
        for (index, block) in outline.blocks.iter().enumerate() {
            let is_code = outline.is_in_function(index);
            let is_of_cases = block
                .owner
                .is_some_and(|owner| outline.first_word(owner) == "switch");
            if is_code && !is_of_cases {
                forks.extend(fork(block.tokens.clone(), false));
            }
            for &statement in &block.statements {
                let tokens = outline.statements[statement].tokens.clone();
                let word = outline.first_word(statement);
                let is_declaration = names.declared_by(statement).is_some();
                let is_constant = tokens
                    .clone()
                    .take(2)
                    .any(|token| outline.text(token).starts_with("const"));
                if is_code && !is_declaration && !["case", "default"].contains(&word) {
                    forks.extend(fork(tokens, false));
                }
                if is_code || (switch.reaches_globals && !is_constant) {
                    forks.extend(
                        expressions(outline, statement, is_declaration)
                            .into_iter()
                            .filter_map(|tokens| fork(tokens, true)),
                    );
                }
            }
        }
        forks.retain(|fork| fork.bytes.len() <= LONGEST_FORK);
        forks.sort_by_key(|fork| fork.bytes.len());
        Self(forks)
    }

    /// Returns `None` for an edit that no fork holds, which needs a build of its own.
    pub fn choices(&self, edit: &Edit, bytes: &[u8]) -> Option<Vec<Choice>> {
        let around = |start: usize, end: usize| {
            self.0
                .iter()
                .find(|fork| fork.bytes.start <= start && end <= fork.bytes.end)
                .cloned()
        };
        // Each fork comes with the index of the first replacement that it holds.
        let mut forks: Vec<(Fork, usize)> = Vec::new();
        for (mut first, replacement) in edit.replacements.iter().enumerate() {
            let bytes = replacement.bytes.clone();
            let is_expression = false;
            let mut fork = match replacement.is_whole {
                true => Fork {
                    bytes,
                    is_expression,
                },
                false => around(bytes.start, bytes.end)?,
            };
            // Forks that overlap give way to one that holds them both.
            while let Some((earlier, its_first)) =
                forks.pop_if(|(earlier, _)| earlier.bytes.end > fork.bytes.start)
            {
                fork = around(
                    earlier.bytes.start.min(fork.bytes.start),
                    earlier.bytes.end.max(fork.bytes.end),
                )?;
                first = its_first;
            }
            forks.push((fork, first));
        }
        let ends = forks
            .iter()
            .skip(1)
            .map(|&(_, first)| first)
            .chain([edit.replacements.len()]);
        let choice = |((fork, first), end): (&(Fork, usize), usize)| Choice {
            fork: fork.clone(),
            text: spliced(bytes, fork.bytes.clone(), &edit.replacements[*first..end]),
        };
        Some(forks.iter().zip(ends).map(choice).collect())
    }
}

/// The condition of an `if` or a loop, and the first value of each variable that is declared.
fn expressions(outline: &Outline<'_>, statement: usize, is_declaration: bool) -> Vec<Range<usize>> {
    let tokens = outline.statements[statement].tokens.clone();
    let word = outline.first_word(statement);
    let header = tokens.start + 2..outline.closer(tokens.start + 1);
    let parts = |tokens: Range<usize>, dividers: &[&str]| {
        let mut parts = Vec::new();
        let mut start = tokens.start;
        let mut at = tokens.start;
        while at < tokens.end {
            if dividers.contains(&outline.text(at)) {
                parts.push(std::mem::replace(&mut start, at + 1)..at);
            }
            at = outline.closer(at) + 1;
        }
        parts
    };
    let values = |tokens: Range<usize>| {
        let value = |part: Range<usize>| {
            Some(part.clone().find(|&it| outline.text(it) == "=")? + 1..part.end)
        };
        let values = parts(tokens, &[",", ";"]).into_iter().filter_map(value);
        let listed = |value: Range<usize>| match outline.text(value.start) {
            "{" => parts(value.start + 1..value.end, &[",", "}"]),
            _ => vec![value],
        };
        let mut values: Vec<Range<usize>> = values.flat_map(listed).collect();
        values.retain(|value| outline.text(value.start) != "{");
        values
    };
    match (word, &parts(header.clone(), &[";"])[..]) {
        // Java knows that nothing follows a `while (true)`, but not if its condition is a choice.
        ("while", _) if outline.text(header.start) == "true" => Vec::new(),
        ("if" | "while", _) => vec![header],
        ("for", [start, condition]) => {
            [values(start.start..start.end + 1), vec![condition.clone()]].concat()
        }
        _ if is_declaration => values(tokens),
        _ => Vec::new(),
    }
}

/// A source that holds many edits.
pub struct Combined {
    pub bytes: Vec<u8>,
    /// The number of the edit that each line belongs to, for the lines that belong to one.
    pub owners: BTreeMap<usize, usize>,
    line: usize,
}

impl Combined {
    /// Each choice comes with the number of its edit.
    pub fn of(original: &[u8], switch: &Switch, mut choices: Vec<(usize, &Choice)>) -> Self {
        // A fork comes before those within it, and an insertion before what it is inserted at.
        let order = |fork: &Fork| {
            (
                fork.bytes.start,
                !fork.bytes.is_empty() || fork.is_expression,
                usize::MAX - fork.bytes.end,
                fork.is_expression,
            )
        };
        choices.sort_by_key(|(_, choice)| order(&choice.fork));
        let mut forks = choices
            .chunk_by(|one, other| one.1.fork == other.1.fork)
            .peekable();

        let mut combined = Self {
            bytes: Vec::new(),
            owners: BTreeMap::new(),
            line: 1,
        };
        let start = if original.starts_with("\u{FEFF}".as_bytes()) {
            3
        } else {
            0
        };
        combined.push(switch.before.as_bytes());
        combined.part(original, start..original.len(), &mut forks, switch);
        combined.push(switch.after.as_bytes());
        combined
    }

    fn push(&mut self, bytes: &[u8]) {
        self.line += bytes.iter().filter(|&&byte| byte == b'\n').count();
        self.bytes.extend(bytes);
    }

    /// Writes a part of the original, with each fork in it turned into its choices.
    fn part<'c>(
        &mut self,
        original: &[u8],
        part: Range<usize>,
        forks: &mut std::iter::Peekable<impl Iterator<Item = &'c [(usize, &'c Choice)]>>,
        switch: &Switch,
    ) {
        let mut from = part.start;
        while let Some(choices) = forks.next_if(|it| it[0].1.fork.bytes.start < part.end) {
            let Fork {
                bytes,
                is_expression,
            } = &choices[0].1.fork;
            if bytes.start < from || bytes.end > part.end {
                continue;
            }
            self.push(&original[from..bytes.start]);
            let [open, test, then, otherwise, close] = match is_expression {
                true => ["(", "", " ? (", ") :", ")"],
                false => ["{", "if (", ") {", "} else", "}"],
            };
            for (index, &(number, choice)) in choices.iter().enumerate() {
                let asked = if index == 0 {
                    switch.counting_call
                } else {
                    switch.number
                };
                let open = if index == 0 { open } else { "" };
                self.push(format!("\n{open}{test}{asked} == {number}{then}").as_bytes());
                let first_line = self.line;
                self.push(&choice.text);
                self.owners
                    .extend((first_line..=self.line).map(|line| (line, number)));
                self.push(otherwise.as_bytes());
            }
            self.push(format!("\n{open}").as_bytes());
            self.part(original, bytes.clone(), forks, switch);
            self.push(close.repeat(2).as_bytes());
            from = bytes.end;
        }
        self.push(&original[from..part.end]);
    }
}
