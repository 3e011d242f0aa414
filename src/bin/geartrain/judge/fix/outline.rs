//! Splits a source into statements and blocks, by its braces or its indentation.
//!
//! This is no parser, and it knows no grammar beyond a few keywords. Where it goes wrong it only
//! proposes edits that do not build or do not pass, so it accepts any text.

use std::ops::Range;

use crate::judge::run::languages::BlockStyle;
use crate::judge::scan::{Token, TokenKind};

/// Deeper blocks than this are not split, so that no source overflows our stack.
const MOST_DEPTH: usize = 40;
const CONTROL_WORDS: [&str; 4] = ["if", "while", "for", "switch"];
const TYPE_WORDS: [&str; 5] = ["class", "struct", "namespace", "interface", "record"];

pub struct Outline<'t> {
    /// Directives are left out.
    pub tokens: Vec<Token<'t>>,
    pub statements: Vec<Statement>,
    /// The first is the whole file.
    pub blocks: Vec<Block>,
}

pub struct Statement {
    pub tokens: Range<usize>,
    /// The block that it stands in.
    pub parent: usize,
    pub bodies: Vec<usize>,
}

#[derive(Default)]
pub struct Block {
    /// They include its braces, if it has any.
    pub tokens: Range<usize>,
    pub statements: Vec<usize>,
    /// Only the whole file has none.
    pub owner: Option<usize>,
    /// Whether it follows its header with no braces, or in Python on the same line.
    pub is_bare: bool,
}

impl<'t> Outline<'t> {
    pub fn of(mut tokens: Vec<Token<'t>>, block_style: BlockStyle, text: &str) -> Self {
        tokens.retain(|token| !token.is_in_directive);
        let (statements, blocks) = (Vec::new(), Vec::new());
        let outline = Self {
            tokens,
            statements,
            blocks,
        };
        let mut splitter = Splitter {
            outline,
            block_style,
            text,
            at: 0,
            depth: 0,
        };
        splitter.block(None, false, |_| true);
        splitter.outline
    }

    pub fn text(&self, token: usize) -> &'t str {
        self.tokens.get(token).map_or("", |token| token.text)
    }

    pub fn first_word(&self, statement: usize) -> &'t str {
        self.text(self.statements[statement].tokens.start)
    }

    /// The bytes from the first of these tokens to the last.
    pub fn span(&self, tokens: &Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].span().end
    }

    /// The tokens of a statement that are in none of its bodies.
    pub fn own_tokens(&self, statement: usize) -> impl Iterator<Item = usize> {
        let Statement { tokens, bodies, .. } = &self.statements[statement];
        let is_own = |token: &usize| {
            !bodies
                .iter()
                .any(|&it| self.blocks[it].tokens.contains(token))
        };
        tokens.clone().filter(is_own)
    }

    /// The statements around a block, from the innermost.
    pub fn owners(&self, block: usize) -> impl Iterator<Item = usize> {
        let above = |&statement: &usize| self.blocks[self.statements[statement].parent].owner;
        std::iter::successors(self.blocks[block].owner, above)
    }

    pub fn is_loop(&self, statement: usize) -> bool {
        ["for", "while", "do"].contains(&self.first_word(statement))
    }

    /// Whether its bodies run where it stands, unlike those of a function or a class.
    pub fn is_control(&self, statement: usize) -> bool {
        let word = self.first_word(statement);
        CONTROL_WORDS.contains(&word) || ["do", "try", "with", "{"].contains(&word)
    }

    /// The function or class that a block is part of.
    pub fn definition_around(&self, block: usize) -> Option<usize> {
        self.owners(block).find(|&owner| !self.is_control(owner))
    }

    /// Whether a block is part of a function, and so holds statements and not only declarations.
    pub fn is_in_function(&self, block: usize) -> bool {
        let is_type = |it: usize| {
            self.own_tokens(it)
                .take_while(|&it| self.text(it) != "(")
                .any(|it| TYPE_WORDS.contains(&self.text(it)))
        };
        self.definition_around(block).is_some_and(|it| !is_type(it))
    }

    /// The token that closes the bracket at this one.
    pub fn closer(&self, opener: usize) -> usize {
        let mut depth = 0;
        let closes = |token: &usize| {
            depth += self.tokens[*token].nesting();
            depth <= 0
        };
        (opener..self.tokens.len())
            .find(closes)
            .unwrap_or(self.tokens.len() - 1)
    }
}

struct Splitter<'s, 't> {
    outline: Outline<'t>,
    block_style: BlockStyle,
    text: &'s str,
    at: usize,
    depth: usize,
}

impl<'t> Splitter<'_, 't> {
    fn next(&self) -> Option<Token<'t>> {
        self.outline.tokens.get(self.at).copied()
    }

    fn sees(&self, word: &str) -> bool {
        self.outline.text(self.at) == word
    }

    fn column(&self) -> usize {
        let before = &self.text[..self.next().map_or(0, |it| it.start)];
        before
            .rsplit('\n')
            .next()
            .map_or(0, |line| line.trim_start_matches('\u{FEFF}').len())
    }

    /// Takes statements for as long as the block `goes_on`.
    fn block(
        &mut self,
        owner: Option<usize>,
        is_bare: bool,
        mut goes_on: impl FnMut(&Self) -> bool,
    ) {
        let (block, start) = (self.outline.blocks.len(), self.at);
        self.outline.blocks.push(Block {
            owner,
            is_bare,
            ..Block::default()
        });
        owner
            .into_iter()
            .for_each(|it| self.outline.statements[it].bodies.push(block));
        self.depth += 1;
        while self.next().is_some() && goes_on(self) {
            let (statement, start) = (self.outline.statements.len(), self.at);
            self.outline.statements.push(Statement {
                tokens: start..start,
                parent: block,
                bodies: Vec::new(),
            });
            self.outline.blocks[block].statements.push(statement);
            match self.block_style {
                _ if self.depth > MOST_DEPTH => {}
                BlockStyle::Indentation => self.indented_statement(statement),
                BlockStyle::Braces | BlockStyle::BracesOrLines => self.braced_statement(statement),
            }
            self.at = self.at.clamp(start + 1, self.outline.tokens.len());
            self.outline.statements[statement].tokens.end = self.at;
        }
        self.depth -= 1;
        self.outline.blocks[block].tokens = start..self.at;
    }

    fn indented_statement(&mut self, statement: usize) {
        const HEADERS: [&str; 7] = ["if", "for", "while", "def", "class", "try", "with"];
        let (column, has_body) = (self.column(), HEADERS.contains(&self.outline.text(self.at)));
        loop {
            let (start, end) = (self.at, if has_body { ":" } else { ";" });
            while let Some(token) = self.next().filter(|it| self.at == start || !it.starts_line) {
                self.at = 1 + if token.nesting() > 0 {
                    self.outline.closer(self.at)
                } else {
                    self.at
                };
                if token.text == end {
                    break;
                }
            }
            match self.next().filter(|_| has_body) {
                None => return,
                Some(next) if next.starts_line => {
                    self.block(Some(statement), false, |it| it.column() > column)
                }
                Some(_) => self.block(Some(statement), true, |it| {
                    it.next().is_some_and(|it| !it.starts_line)
                }),
            }
            let has_clause = ["elif", "else", "except", "finally"]
                .iter()
                .any(|it| self.sees(it));
            if !has_clause || self.column() != column {
                return;
            }
        }
    }

    fn braced_statement(&mut self, statement: usize) {
        let word = self.outline.text(self.at);
        if word == "{" {
            self.body(statement);
        } else if CONTROL_WORDS.contains(&word) && self.outline.text(self.at + 1) == "(" {
            self.at = self.outline.closer(self.at + 1) + 1;
            self.body(statement);
            if word == "if" && self.sees("else") {
                self.at += 1;
                self.body(statement);
            }
        } else if word == "do" {
            self.at += 1;
            self.body(statement);
            self.plain_statement(statement);
        } else if ["case", "default"].contains(&word) || self.outline.text(self.at + 1) == ":" {
            let rest = self.outline.tokens[self.at..].iter();
            self.at += 1 + rest
                .take_while(|it| ![":", "->"].contains(&it.text))
                .count();
        } else {
            self.plain_statement(statement);
        }
    }

    fn body(&mut self, owner: usize) {
        let (block, start) = (self.outline.blocks.len(), self.at);
        if !self.sees("{") {
            return self.block(Some(owner), true, |it| it.at == start);
        }
        self.at += 1;
        self.block(Some(owner), false, |it| !it.sees("}"));
        self.at = self.outline.tokens.len().min(self.at + 1);
        self.outline.blocks[block].tokens = start..self.at;
    }

    /// Takes a statement up to its `;`, or a definition up to its last brace. The body of any
    /// function within it becomes a block.
    fn plain_statement(&mut self, statement: usize) {
        let (start, mut depth) = (self.at, 0);
        while let Some(token) = self.next() {
            if depth == 0 && self.at > start && (token.text == "}" || self.ends_with_line()) {
                return;
            } else if token.text == "{" && self.starts_code(start) {
                self.body(statement);
                let goes_on = [";", ",", ".", "catch", "finally"]
                    .iter()
                    .any(|it| self.sees(it));
                if depth == 0 && !goes_on {
                    return;
                }
                continue;
            }
            (depth, self.at) = (depth + token.nesting(), self.at + 1);
            if depth <= 0 && token.text == ";" {
                return;
            }
        }
    }

    /// Whether the brace that is next opens statements, and not a list of values.
    fn starts_code(&self, statement_start: usize) -> bool {
        let header = &self.outline.tokens[statement_start..self.at];
        let follows = |word: &str| header.last().is_some_and(|it| it.text == word);
        let has = |word: &str| header.iter().any(|it| it.text == word);
        [")", "=>", "->", "try", "finally", "const", "static"]
            .into_iter()
            .any(follows)
            || (!has("=") && TYPE_WORDS.into_iter().chain(["throws"]).any(has))
    }

    /// Whether JavaScript would put in a `;` before the next token.
    fn ends_with_line(&self) -> bool {
        let (last, next) = (
            self.outline.tokens[self.at - 1],
            self.outline.tokens[self.at],
        );
        let could_end = last.kind != TokenKind::Symbol
            || last.nesting() < 0
            || ["++", "--"].contains(&last.text);
        let could_start =
            next.kind == TokenKind::Word && !["catch", "finally"].contains(&next.text);
        self.block_style == BlockStyle::BracesOrLines
            && next.starts_line
            && could_end
            && could_start
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::judge::run::languages::Language;
    use crate::judge::scan;

    /// The first word of each statement, with its bodies in brackets.
    fn sketch(name: &str, text: &str) -> String {
        fn of(outline: &Outline<'_>, block: usize) -> String {
            let one = |&it: &usize| {
                let bodies = outline.statements[it].bodies.iter();
                bodies.fold(outline.first_word(it).to_owned(), |all, &body| {
                    format!("{all}[{}]", of(outline, body))
                })
            };
            outline.blocks[block]
                .statements
                .iter()
                .map(one)
                .collect::<Vec<_>>()
                .join(" ")
        }
        let language = Language::of(Path::new(name)).unwrap();
        let block_style = language.editing.as_ref().unwrap().block_style;
        of(
            &Outline::of(scan::tokens(text, &language.syntax), block_style, text),
            0,
        )
    }

    #[test]
    fn braces_indentation_and_line_ends_all_give_statements() {
        let c = "#include <x>\nint a[] = {1}; void f() { if (a) b(); else if (c) { d; e; } do g; while (h); for (;;) i; }";
        assert_eq!(sketch("a.c", c), "int void[if[b][if[d e]] do[g] for[i]]");
        let python = "def f(a,\n  b):\n    if a[1:]: b; c\n    else:\n        d = {1:\n2}\ne";
        assert_eq!(sketch("a.py", python), "def[if[b c][d]] e");
        let javascript = "let a = {b: 1}\nrl.on('x', () => { c\n d++\n })\n.on(e)\nf = 1 +\ng";
        assert_eq!(sketch("a.js", javascript), "let rl[c d] f");
    }
}
