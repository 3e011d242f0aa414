//! Cuts a stream of bytes into tokens that know their line and column.
//!
//! It reads no further than the character that ends the token it was asked for, so it never
//! waits at a terminal for a line that it does not need.

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::Position;
use super::plain::{LineEnd, Taken};
use super::token::{self, Token};
use super::{Expected, Found, MAX_TEXT_BYTES, ReadError};

const BUFFER_BYTES: usize = 64 * 1024;

pub(super) struct Lexer<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    source_ended: bool,
    buffer: Box<[u8]>,
    /// `buffer[next..filled]` is unread.
    next: usize,
    filled: usize,
    /// It equals `filled` while the fast path may take lines, and is otherwise 0.
    plain_end: usize,
    plain_allowed: bool,
    at: Position,
    line_bytes: usize,
    after_carriage_return: bool,
    peeked: VecDeque<Token>,
    /// The line of the token taken last.
    pub(super) last_line: u64,
}

impl<R: Read> Lexer<R> {
    pub(super) fn new(source: R, plain_allowed: bool) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        Self {
            source: decoder.utf8_passthru(true).strip_bom(true).build(source),
            source_ended: false,
            buffer: vec![0; BUFFER_BYTES].into(),
            next: 0,
            filled: 0,
            plain_end: 0,
            plain_allowed,
            at: Position { line: 1, column: 1 },
            line_bytes: 0,
            after_carriage_return: false,
            peeked: VecDeque::new(),
            last_line: 0,
        }
    }

    /// The token that comes `skip` tokens after the next one.
    pub(super) fn peek(&mut self, skip: usize) -> Result<Option<&Token>, ReadError> {
        while self.peeked.len() <= skip {
            let Some(token) = self.scan(None)? else { break };
            self.peeked.push_back(token);
        }
        Ok(self.peeked.get(skip))
    }

    /// Like `peek`, but it keeps to the line of the token taken last, and reads nothing past that.
    pub(super) fn peek_on_line(&mut self, skip: usize) -> Result<Option<&Token>, ReadError> {
        let line = self.last_line;
        while self.peeked.len() <= skip {
            let Some(token) = self.scan(Some(line))? else {
                break;
            };
            self.peeked.push_back(token);
        }
        Ok(self.peeked.get(skip).filter(|token| token.at.line == line))
    }

    /// Takes the next token. `expected` describes it, in case the input has ended.
    pub(super) fn take(&mut self, expected: Expected) -> Result<Token, ReadError> {
        self.peek(0)?;
        let ended = || ReadError::expected(self.at, expected, Found::End);
        let token = self.peeked.pop_front().ok_or_else(ended)?;
        self.last_line = token.at.line;
        Ok(token)
    }

    /// Takes the next token if it is on the same line as the last.
    pub(super) fn take_on_line(&mut self) -> Result<Option<Token>, ReadError> {
        let on_line = self.peek_on_line(0)?.is_some();
        Ok(on_line.then(|| self.peeked.pop_front()).flatten())
    }

    /// Takes a count. One with its thousands set apart is refused, since its parts could pass for
    /// a smaller count and whatever follows that.
    pub(super) fn take_count(
        &mut self,
        expected: Expected,
        teeth: usize,
    ) -> Result<Token, ReadError> {
        let mut count = self.take(expected)?;
        let is_group = |token: &&Token| token.chars().count() == 3 && token.count().is_some();
        if count.is_number()
            && count.chars().count() <= 3
            && let Some(group) = self.peek_on_line(0)?.filter(is_group).cloned()
        {
            let is_no_value = group.chars().next() == Some('0') && teeth != 3;
            if is_no_value || (group.after_comma && self.peek_on_line(1)?.is_none()) {
                count.text += if group.after_comma { "," } else { " " };
                count.text += &group.text;
                return Err(count.is_not(Expected::UnbrokenCount));
            }
        }
        Ok(count)
    }

    /// Steps over a common line ending after the last token, and opens [`Self::plain_bytes`].
    pub(super) fn start_plain_lines(&mut self) -> Option<LineEnd> {
        if !self.plain_allowed || !self.peeked.is_empty() {
            return None;
        }
        let ending = LineEnd::at_start_of(&self.buffer[self.next..self.filled])?;
        self.take_plain_lines(Taken {
            lines: 1,
            bytes: ending.len(),
        });
        self.at.column = 1;
        self.line_bytes = 0;
        self.plain_end = self.filled;
        Some(ending)
    }

    /// The unread bytes, from the start of a line. There are none once a token has been scanned.
    #[inline(always)]
    pub(super) fn plain_bytes(&self) -> &[u8] {
        self.buffer.get(self.next..self.plain_end).unwrap_or(&[])
    }

    #[inline(always)]
    pub(super) fn take_plain_lines(&mut self, taken: Taken) {
        self.next += taken.bytes;
        self.at.line += taken.lines;
    }

    fn scan(&mut self, only_line: Option<u64>) -> Result<Option<Token>, ReadError> {
        self.plain_end = 0;
        let mut after_comma = false;
        let mut after_soft_hyphen = false;
        loop {
            if only_line.is_some_and(|line| line != self.at.line) {
                return Ok(None);
            }
            match self.peek_char()? {
                Some((letter, bytes))
                    if token::separates(letter) || token::is_invisible(letter) =>
                {
                    after_comma = token::to_ascii(letter) == ',';
                    after_soft_hyphen |= letter == token::SOFT_HYPHEN;
                    after_soft_hyphen &= !token::ends_line(letter);
                    self.advance(letter, bytes);
                }
                Some(_) => break,
                None => return Ok(None),
            }
        }
        let start = self.line_bytes;
        let mut token = Token {
            text: String::new(),
            at: self.at,
            line_bytes: start,
            after_comma,
            after_soft_hyphen,
        };
        while let Some((letter, bytes)) = self.peek_char()?
            && !token::separates(letter)
        {
            if !token::is_invisible(letter) {
                token.text.push(letter);
            }
            self.advance(letter, bytes);
            token.line_bytes = self.line_bytes;
            if token.line_bytes - start > MAX_TEXT_BYTES {
                return Err(token.is_not(Expected::ShorterToken));
            }
        }
        Ok(Some(token))
    }

    fn advance(&mut self, letter: char, bytes: usize) {
        self.next += bytes;
        if token::ends_line(letter) {
            self.at.line += u64::from(!(self.after_carriage_return && letter == '\n'));
            self.at.column = 1;
            self.line_bytes = 0;
        } else {
            self.at.column += 1;
            self.line_bytes = self.line_bytes.saturating_add(bytes);
        }
        self.after_carriage_return = letter == '\r';
    }

    /// The next character and its length. Bytes that are not UTF-8 are U+FFFD, so that a title in
    /// another encoding is still a title.
    fn peek_char(&mut self) -> io::Result<Option<(char, usize)>> {
        loop {
            let unread = &self.buffer[self.next..self.filled];
            if let Some(byte) = unread.first().filter(|byte| byte.is_ascii()) {
                return Ok(Some((char::from(*byte), 1)));
            }
            if let Some(chunk) = unread[..unread.len().min(4)].utf8_chunks().next() {
                if let Some(letter) = chunk.valid().chars().next() {
                    return Ok(Some((letter, letter.len_utf8())));
                }
                let may_continue = chunk.invalid().len() == unread.len() && !self.source_ended;
                if !may_continue {
                    return Ok(Some((char::REPLACEMENT_CHARACTER, chunk.invalid().len())));
                }
            }
            if self.source_ended {
                return Ok(None);
            }
            self.refill()?;
        }
    }

    fn refill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.next..self.filled, 0);
        (self.next, self.filled) = (0, self.filled - self.next);
        match self.source.read(&mut self.buffer[self.filled..]) {
            Ok(0) => self.source_ended = true,
            Ok(bytes) => self.filled += bytes,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
