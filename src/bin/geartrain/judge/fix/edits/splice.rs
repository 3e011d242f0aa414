//! Takes a statement out of a source, or puts one in, with the indentation and the line ends of the
//! code around it.

use std::ops::Range;

use super::{Editor, Replacement, replacement};

/// The place before the `index`th statement of a block, or after its last.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub block: usize,
    pub index: usize,
}

impl Editor<'_, '_> {
    /// The lines of these tokens, with any comment that ends the last. The indentation of the first
    /// line is taken off the others.
    pub(super) fn lines_of(&self, tokens: &Range<usize>) -> Vec<Vec<u8>> {
        let span = self.outline.span(tokens);
        let indent = self.indent_at(span.start);
        let end = if self.fills_its_lines(tokens) {
            self.line_end(span.end)
        } else {
            span.end
        };
        let lines = self.source.bytes[span.start..end]
            .trim_ascii_end()
            .split(|&byte| byte == b'\n');
        lines
            .map(|line| {
                line.strip_prefix(indent)
                    .unwrap_or(line)
                    .trim_ascii_end()
                    .into()
            })
            .collect()
    }

    /// `empties_block` tells that no other statement of its block is left.
    pub(super) fn deletion(&self, statement: usize, empties_block: bool) -> Replacement {
        let tokens = &self.outline.statements[statement].tokens;
        let span = self.outline.span(tokens);
        let is_bare = self.outline.blocks[self.outline.statements[statement].parent].is_bare;
        let (bytes, with) = match self.is_python() {
            true if empties_block => (span, "pass"),
            false if is_bare => (span, "{}"),
            _ if self.fills_its_lines(tokens) => {
                (self.line_start(span.start)..self.line_end(span.end), "")
            }
            _ if self.starts_line(tokens.end) => (span, ""),
            _ => (span.start..self.outline.tokens[tokens.end].start, ""),
        };
        Replacement {
            bytes,
            with: with.into(),
            is_whole: self.is_self_contained(statement),
        }
    }

    /// Whether the rest compiles without this statement: it declares nothing, or one unused name.
    fn is_self_contained(&self, statement: usize) -> bool {
        let outline = self.outline;
        self.names.declared_by(statement).is_none_or(|name| {
            let uses = outline
                .tokens
                .iter()
                .filter(|it| it.text == outline.text(name));
            let mut own = outline.own_tokens(statement);
            uses.count() == 1 && own.all(|token| outline.text(token) != ",")
        })
    }

    /// Returns `None` for a block that has no statement to go by.
    pub(super) fn insertion(
        &self,
        slot: Slot,
        lines: &[Vec<u8>],
        is_whole: bool,
    ) -> Option<Replacement> {
        let block = &self.outline.blocks[slot.block];
        let is_last = slot.index == block.statements.len();
        let beside = *block
            .statements
            .get(slot.index)
            .or(block.statements.last())?;
        let tokens = &self.outline.statements[beside].tokens;
        let span = self.outline.span(tokens);
        let line_break = self.line_break();
        let new_line = [line_break, self.indent_at(span.start)].concat();
        let indent = &new_line[line_break.len()..];
        let new = &lines.join(&new_line[..])[..];

        let (at, with) = if block.is_bare {
            return self.with_own_block(slot, lines, is_whole);
        } else if !is_last && self.starts_line(tokens.start) {
            (
                self.line_start(span.start),
                [indent, new, line_break].concat(),
            )
        } else if is_last && self.starts_line(tokens.end) {
            let end = self.line_end(span.end);
            let missing_break = if self.source.bytes[..end].ends_with(b"\n") {
                b""
            } else {
                line_break
            };
            (end, [missing_break, indent, new, line_break].concat())
        } else {
            // The line goes on, so the new statement ends its line in case it has a comment.
            (
                if is_last { span.end } else { span.start },
                [if is_last { b" " } else { &b""[..] }, new, &new_line].concat(),
            )
        };
        Some(Replacement {
            bytes: at..at,
            with,
            is_whole,
        })
    }

    /// Gives a body with no braces, or on the line of its header, a block that holds these lines too.
    fn with_own_block(&self, slot: Slot, lines: &[Vec<u8>], is_whole: bool) -> Option<Replacement> {
        let block = &self.outline.blocks[slot.block];
        let header_end = self.outline.tokens[block.tokens.start - 1].span().end;
        let body = self.outline.span(&block.tokens);
        let outer = [self.line_break(), self.indent_at(header_end)].concat();
        let (gap, inner) = match self.starts_line(block.tokens.start) {
            true => (
                self.source.bytes[header_end..body.start].to_vec(),
                [self.line_break(), self.indent_at(body.start)].concat(),
            ),
            false => {
                let inner = [
                    &outer[..],
                    if outer.ends_with(b"\t") {
                        b"\t"
                    } else {
                        b"    "
                    },
                ]
                .concat();
                (inner.clone(), inner)
            }
        };
        let old = &self.source.bytes[body.clone()];
        let new = &lines.join(&inner[..])[..];
        let statements = match slot.index {
            0 => [&gap, new, &inner, old].concat(),
            index if index == block.statements.len() => [&gap, old, &inner, new].concat(),
            _ => return None,
        };
        let with = if self.is_python() {
            statements
        } else {
            [b" {", &statements[..], &outer, b"}"].concat()
        };
        Some(Replacement {
            bytes: header_end..body.end,
            with,
            is_whole,
        })
    }

    /// Takes tokens out of a statement, with the space on the side where no value stands.
    pub(super) fn removal(&self, tokens: &Range<usize>) -> Replacement {
        let outline = self.outline;
        let span = self.outline.span(tokens);
        let bytes =
            match outline.follows_a_value(tokens.start) && outline.text(tokens.start) != "else" {
                true => outline.tokens[tokens.start - 1].span().end..span.end,
                false => {
                    span.start
                        ..outline
                            .tokens
                            .get(tokens.end)
                            .map_or(span.end, |next| next.start)
                }
            };
        replacement(bytes, "")
    }

    /// The code with no spaces around its operators, if the author leaves none.
    pub(super) fn spaced(&self, code: &str) -> String {
        let is_spaced = ["= ", "< ", "> "]
            .iter()
            .any(|it| self.source.text.contains(it));
        // A space within a string, or between two words, must stay.
        let (code, string) = code.split_at(code.find('"').unwrap_or(code.len()));
        match is_spaced || self.is_python() || code.contains("else") {
            true => code.to_owned() + string,
            false => code.replace(' ', "") + string,
        }
    }

    /// Gives the `if` that is being edited an `else` with this statement.
    pub(super) fn with_else(&self, code: &str) -> Replacement {
        let statement = self.statement;
        let code = code.as_bytes();
        let outline = self.outline;
        let tokens = &self.outline.statements[statement].tokens;
        let mut span = outline.span(tokens);
        let line_break = self.line_break();
        let new_line = [line_break, self.indent_at(span.start)].concat();
        let first_inside = outline.tokens.get(
            outline.blocks[outline.statements[statement].bodies[0]]
                .tokens
                .start,
        );
        let inner_gap = first_inside
            .filter(|token| token.starts_line)
            .map_or(" ".into(), |token| {
                [line_break, self.indent_at(token.start)].concat()
            });
        let rest_of_line = self.source.bytes[span.end..self.line_end(span.end)].trim_ascii_end();
        let addition = if self.is_python() {
            // A comment that ends the last line stays on it.
            span.end += rest_of_line.len();
            [&new_line[..], b"else:", &inner_gap, code].concat()
        } else if rest_of_line.is_empty() && outline.text(tokens.end - 1) != "}" {
            [&new_line[..], b"else ", code, b";"].concat()
        } else {
            [b" else ", code, b";"].concat()
        };
        // The whole statement is replaced, so that the `else` is never built without its `if`.
        let with = [&self.source.bytes[span.clone()], &addition].concat();
        Replacement {
            bytes: span,
            with,
            is_whole: true,
        }
    }

    fn fills_its_lines(&self, tokens: &Range<usize>) -> bool {
        self.starts_line(tokens.start) && self.starts_line(tokens.end)
    }

    fn starts_line(&self, token: usize) -> bool {
        self.outline
            .tokens
            .get(token)
            .is_none_or(|token| token.starts_line)
    }

    fn line_start(&self, offset: usize) -> usize {
        let text = &self.source.text[..offset];
        let mark = text.len() - text.trim_start_matches('\u{FEFF}').len();
        text.rfind('\n').map_or(mark, |end| end + 1)
    }

    fn line_end(&self, offset: usize) -> usize {
        let text = &self.source.text;
        text[offset..]
            .find('\n')
            .map_or(text.len(), |end| offset + end + 1)
    }

    fn indent_at(&self, offset: usize) -> &[u8] {
        let line = &self.source.bytes[self.line_start(offset)..offset];
        &line[..line.len() - line.trim_ascii_start().len()]
    }

    fn line_break(&self) -> &'static [u8] {
        if self.source.text[..self.line_end(0)].ends_with("\r\n") {
            b"\r\n"
        } else {
            b"\n"
        }
    }
}
