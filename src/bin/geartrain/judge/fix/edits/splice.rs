//! Takes a statement out of a source, or puts one in, with the indentation and the line ends of the
//! code around it.

use std::ops::Range;

use super::{Editor, Replacement};

/// The place before the `index`th statement of a block, or after its last.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Slot {
    pub block: usize,
    pub index: usize,
}

impl Editor<'_, '_> {
    /// The text of these tokens, with the indentation of their first line taken off the others.
    pub(super) fn lines_of(&self, tokens: &Range<usize>) -> Vec<Vec<u8>> {
        let span = self.outline.span(tokens);
        let indent = self.indent_at(span.start);
        let lines = self.source.bytes[span].split(|&byte| byte == b'\n');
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
            _ if self.starts_line(tokens.start) && self.starts_line(tokens.end) => {
                (self.line_start(span.start)..self.line_end(span.end), "")
            }
            _ if self.starts_line(tokens.end) => (span, ""),
            _ => (span.start..self.outline.tokens[tokens.end].start, ""),
        };
        let is_whole = self.names.declared_by(statement).is_none();
        Replacement {
            bytes,
            with: with.into(),
            is_whole,
        }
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
        let (indent, old) = (self.indent_at(span.start), &self.source.bytes[span.clone()]);
        let new = lines.join(&[self.line_break(), indent].concat()[..]);

        let (bytes, with): (_, &[&[u8]]) = if block.is_bare {
            let [first, second] = if is_last { [old, &new] } else { [&new, old] };
            let with = match self.is_python() {
                true => [first, b"; ", second].concat(),
                false => [b"{ ", first, b" ", second, b" }"].concat(),
            };
            return Some(Replacement {
                bytes: span,
                with,
                is_whole,
            });
        } else if !is_last && self.starts_line(tokens.start) {
            let start = self.line_start(span.start);
            (start..start, &[indent, &new, self.line_break()])
        } else if is_last && self.starts_line(tokens.end) {
            let end = self.line_end(span.end);
            let missing_break = if self.source.bytes[..end].ends_with(b"\n") {
                b""
            } else {
                self.line_break()
            };
            (end..end, &[missing_break, indent, &new, self.line_break()])
        } else if is_last {
            (span.end..span.end, &[b" ", &new])
        } else {
            (
                span.start..span.start,
                &[&new, if self.is_python() { b"; " } else { b" " }],
            )
        };
        Some(Replacement {
            bytes,
            with: with.concat(),
            is_whole,
        })
    }

    /// Gives an `if` that has one body an `else` with this statement.
    pub(super) fn with_else(&self, statement: usize, word: &str) -> Replacement {
        let tokens = &self.outline.statements[statement].tokens;
        let span = self.outline.span(tokens);
        let (indent, line_break) = (self.indent_at(span.start), self.line_break());
        let with = match self.is_python() {
            true => {
                let first_inside = self.outline.blocks
                    [self.outline.statements[statement].bodies[0]]
                    .tokens
                    .start;
                let inner = self
                    .outline
                    .tokens
                    .get(first_inside)
                    .filter(|it| it.starts_line);
                let gap = inner.map_or(" ".into(), |it| {
                    [line_break, self.indent_at(it.start)].concat()
                });
                [line_break, indent, b"else:", &gap, word.as_bytes()].concat()
            }
            false if self.starts_line(tokens.end) && self.outline.text(tokens.end - 1) != "}" => {
                [line_break, indent, b"else ", word.as_bytes(), b";"].concat()
            }
            false => format!(" else {word};").into(),
        };
        // The whole statement is replaced, so that the `else` is never built without its `if`.
        let with = [&self.source.bytes[span.clone()], &with].concat();
        Replacement {
            bytes: span,
            with,
            is_whole: true,
        }
    }

    fn starts_line(&self, token: usize) -> bool {
        self.outline
            .tokens
            .get(token)
            .is_none_or(|it| it.starts_line)
    }

    fn line_start(&self, offset: usize) -> usize {
        let text = &self.source.text[..offset];
        let mark = if text.starts_with('\u{FEFF}') {
            '\u{FEFF}'.len_utf8()
        } else {
            0
        };
        text.rfind('\n').map_or(mark, |it| it + 1)
    }

    fn line_end(&self, offset: usize) -> usize {
        let text = &self.source.text;
        text[offset..]
            .find('\n')
            .map_or(text.len(), |it| offset + it + 1)
    }

    fn indent_at(&self, offset: usize) -> &[u8] {
        let line = &self.source.bytes[self.line_start(offset)..offset];
        &line[..line.len() - line.trim_ascii_start().len()]
    }

    fn line_break(&self) -> &'static [u8] {
        let first_line = &self.source.text[..self.line_end(0)];
        if first_line.ends_with("\r\n") {
            b"\r\n"
        } else {
            b"\n"
        }
    }
}
