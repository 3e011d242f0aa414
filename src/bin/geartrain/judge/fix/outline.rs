//! Splits a source into statements and blocks, by its braces or its indentation.
//!
//! This is no parser, and it knows no grammar beyond a few keywords. Where it goes wrong it only
//! proposes edits that do not build or do not pass, so it accepts any text.

use std::ops::Range;

use crate::judge::run::languages::BlockStyle;
use crate::judge::run::source::Source;
use crate::judge::scan::{self, Syntax, Token, TokenKind, is_keyword};

/// Deeper blocks than this are not split, so that no source overflows our stack.
const MOST_DEPTH: usize = 40;
const CONTROL_WORDS: [&str; 4] = ["if", "while", "for", "switch"];
const TYPE_WORDS: [&str; 5] = ["class", "struct", "namespace", "interface", "record"];

pub struct Outline<'t> {
    /// Directives are left out, and the code within a format string has tokens of its own.
    pub tokens: Vec<Token<'t>>,
    pub statements: Vec<Statement>,
    /// The first block is the whole file.
    pub blocks: Vec<Block>,
    /// The names that `#define` gives to the header of a loop.
    loop_macros: Vec<&'t str>,
}

pub struct Statement {
    pub tokens: Range<usize>,
    /// The block that the statement stands in.
    pub parent: usize,
    pub bodies: Vec<usize>,
}

#[derive(Default)]
pub struct Block {
    /// The tokens include any braces.
    pub tokens: Range<usize>,
    pub statements: Vec<usize>,
    /// The statement that has this block as a body. Only the whole file has no owner.
    pub owner: Option<usize>,
    /// Whether the block follows its header with no braces, or in Python on the same line.
    pub is_bare: bool,
}

impl<'t> Outline<'t> {
    pub fn of(source: &'t Source, block_style: BlockStyle) -> Self {
        let tokens = source.tokens();
        let defines_a_loop =
            |line: &&[Token<'_>]| line[0].is_in_directive && scan::mentions(line, &["for"]);
        let loop_macros = scan::lines(&tokens)
            .filter(defines_a_loop)
            .filter_map(|line| Some(line.get(2)?.text))
            .collect();
        let outline = Self {
            tokens: code_in(tokens, &source.language.syntax),
            statements: Vec::new(),
            blocks: Vec::new(),
            loop_macros,
        };
        let mut splitter = Splitter {
            outline,
            block_style,
            text: &source.text,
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
        let word = self.first_word(statement);
        ["for", "while", "do"].contains(&word) || self.loop_macros.contains(&word)
    }

    /// Whether its bodies run where it stands, unlike those of a function or a class.
    pub fn is_control(&self, statement: usize) -> bool {
        let word = self.first_word(statement);
        self.is_loop(statement) || ["if", "switch", "try", "with", "{"].contains(&word)
    }

    /// Whether a statement defines a function or a class.
    pub fn is_definition(&self, statement: usize) -> bool {
        !self.statements[statement].bodies.is_empty() && !self.is_control(statement)
    }

    /// Whether a statement is the only one in its block.
    pub fn is_alone(&self, statement: usize) -> bool {
        self.blocks[self.statements[statement].parent]
            .statements
            .len()
            == 1
    }

    /// Whether a value ends just before this token, so that a `-` here would subtract.
    pub fn follows_a_value(&self, token: usize) -> bool {
        let before = self.tokens.get(token.wrapping_sub(1));
        before.is_some_and(|before| {
            before.nesting() < 0 || (before.kind != TokenKind::Symbol && !is_keyword(before.text))
        })
    }

    /// The token after the operand that starts here, with all its indices, calls and members.
    pub fn end_of_operand(&self, start: usize) -> usize {
        let mut end = self.closer(start) + 1;
        loop {
            end = match self.text(end) {
                "[" | "(" if !self.tokens[end].starts_line => self.closer(end) + 1,
                "." | "->" | "::" if end + 1 < self.tokens.len() => end + 2,
                _ => return end,
            };
        }
    }

    /// The function or class that a block is part of.
    pub fn definition_around(&self, block: usize) -> Option<usize> {
        self.owners(block).find(|&owner| !self.is_control(owner))
    }

    /// Whether a block is part of a function, and so holds statements and not only declarations.
    pub fn is_in_function(&self, block: usize) -> bool {
        self.definition_around(block).is_some_and(|definition| {
            let words = self.own_tokens(definition).map(|token| self.text(token));
            words
                .take_while(|&word| word != "(")
                .all(|word| !TYPE_WORDS.contains(&word))
        })
    }

    /// The token that closes the bracket at this one. Any other token closes itself.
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

/// Drops the directives, and splits `f"#{a}"` and `` `#${a}` `` into pieces of string and of code.
fn code_in<'t>(tokens: Vec<Token<'t>>, syntax: &Syntax) -> Vec<Token<'t>> {
    let mut code: Vec<Token<'t>> = Vec::new();
    for mut token in tokens.into_iter().filter(|token| !token.is_in_directive) {
        let prefix = code
            .last_mut()
            .filter(|prefix| prefix.text == "f" && token.kind == TokenKind::Quoted);
        let is_format = prefix
            .map(|prefix| prefix.kind = TokenKind::Symbol)
            .is_some()
            || token.text.starts_with('`');
        while is_format
            && let Some(open) = token.text.find('{')
            && let Some(end) = token.text[open..].find('}').map(|close| open + close + 1)
        {
            code.push(Token {
                text: &token.text[..open],
                ..token
            });
            let inner = scan::tokens(&token.text[open..end], syntax).into_iter();
            code.extend(inner.map(|inner| Token {
                start: token.start + open + inner.start,
                starts_line: false,
                ..inner
            }));
            token = Token {
                text: &token.text[end..],
                start: token.start + end,
                starts_line: false,
                ..token
            };
        }
        code.push(token);
    }
    code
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
        let block = self.outline.blocks.len();
        let start = self.at;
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
            let statement = self.outline.statements.len();
            let start = self.at;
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
        let column = self.column();
        let has_body = HEADERS.contains(&self.outline.text(self.at));
        loop {
            let start = self.at;
            let end = if has_body { ":" } else { ";" };
            while let Some(token) = self.next().filter(|it| self.at == start || !it.starts_line) {
                self.at = self.outline.closer(self.at) + 1;
                if token.text == end {
                    break;
                }
            }
            if !has_body {
                return;
            }
            match self.next() {
                None => return,
                Some(next) if next.starts_line => {
                    self.block(Some(statement), false, |it| it.column() > column)
                }
                Some(_) => self.block(Some(statement), true, |splitter| {
                    splitter.next().is_some_and(|token| !token.starts_line)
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
        } else if (CONTROL_WORDS.contains(&word) || self.outline.loop_macros.contains(&word))
            && self.outline.text(self.at + 1) == "("
        {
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
        let block = self.outline.blocks.len();
        let start = self.at;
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
        let start = self.at;
        let mut depth = 0;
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
            depth += token.nesting();
            self.at += 1;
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
        // A function's parameters may be followed by the likes of `const` or a return type.
        let after_parameters = header
            .iter()
            .rposition(|token| token.text == ")")
            .and_then(|end| header.get(end + 1));
        [")", "=>", "->", "try", "finally", "static"]
            .into_iter()
            .any(follows)
            || after_parameters.is_some_and(|next| {
                ["->", "const", "noexcept", "mutable", "override", "throws"].contains(&next.text)
            })
            || (!has("=") && TYPE_WORDS.into_iter().any(has))
    }

    /// Whether JavaScript would put in a `;` before the next token.
    fn ends_with_line(&self) -> bool {
        let last = self.outline.tokens[self.at - 1];
        let next = self.outline.tokens[self.at];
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
    use super::*;
    use crate::judge::fix::edits::tests::source;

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
        let source = source(name, text);
        of(
            &Outline::of(
                &source,
                source.language.editing.as_ref().unwrap().block_style,
            ),
            0,
        )
    }

    #[test]
    fn braces_indentation_and_line_ends_all_give_statements() {
        let c = "#include <x>\nint a[] = {1}; void f() { if (a) b(); else if (c) { d; e; } do g; while (h); for (;;) i; }";
        assert_eq!(sketch("c", c), "int void[if[b][if[d e]] do[g] for[i]]");
        let python = "def f(a,\n  b):\n    if a[1:]: b; c\n    else:\n        d = {1:\n2}\ne";
        assert_eq!(sketch("py", python), "def[if[b c][d]] e");
        let javascript = "let a = {b: 1}\nrl.on('x', () => { c\n d++\n })\n.on(e)\nf = 1 +\ng";
        assert_eq!(sketch("js", javascript), "let rl[c d] f");
    }

    #[test]
    fn a_loop_macro_and_a_trailing_return_type_have_bodies() {
        let cpp = "#define rep(i, n) for (int i = 0; i < n; i++)\nauto f() -> pair<int, int> { rep(i, 4) a(); rep(j, 4) { b; } }";
        assert_eq!(sketch("cpp", cpp), "auto[rep[a] rep[b]]");
    }
}
