//! Reads the moves of one case, and checks that they end where their count says.

use std::io::Read;

use super::lexer::Lexer;
use super::plain::MoveLines;
use super::sequel::Sequel;
use super::{Expected, Hint, ReadError, Remark, direction};
use crate::Move;

#[derive(Default)]
pub(super) struct Moves {
    gears: usize,
    teeth: usize,
    count: u64,
    unread: u64,
    /// The line of the count.
    line: u64,
    /// Whether the count could be one gear more than was expected.
    spells_gear: bool,
    too_many_gears: Option<Hint>,
    sequel: Sequel,
    plain: MoveLines,
    pub(super) failed: bool,
    /// Where text after the puzzle starts.
    pub(super) ignored_line: Option<u64>,
}

impl Moves {
    pub(super) fn read_count<R: Read>(
        lexer: &mut Lexer<R>,
        gears: usize,
        teeth: usize,
        too_many_gears: Option<Hint>,
        sequel: Sequel,
    ) -> Result<Self, ReadError> {
        let token = lexer.take_count(Expected::MoveCount, teeth)?;
        let spells_gear = teeth > 1 && token.tooth_count() == Some(teeth);
        let is_gear = spells_gear && token.chars().next() == Some('0');
        let count = match token.count() {
            Some(count) if !is_gear => count,
            _ if spells_gear => {
                return Err(token.is_not(Expected::MoveCount).or_hint(too_many_gears));
            }
            _ => return Err(token.is_not(Expected::WholeMoveCount)),
        };
        Ok(Self {
            gears,
            teeth,
            count,
            unread: count,
            line: token.at.line,
            spells_gear,
            too_many_gears,
            sequel,
            ..Self::default()
        })
    }

    pub(super) fn count(&self) -> u64 {
        self.count
    }

    /// Hands moves to `visit` until it returns something or they run out.
    #[inline(always)]
    pub(super) fn find_map<R: Read, B>(
        &mut self,
        lexer: &mut Lexer<R>,
        mut visit: impl FnMut(Result<Move, ReadError>) -> Option<B>,
    ) -> Option<B> {
        loop {
            let (taken, found) = self.plain.read(
                lexer.plain_bytes(),
                self.unread,
                #[inline(always)]
                |mv| visit(Ok(mv)),
            );
            lexer.take_plain_lines(taken);
            self.unread -= taken.lines;
            if found.is_some() {
                return found;
            }
            if let Some(found) = visit(self.next_from_tokens(lexer).transpose()?) {
                return Some(found);
            }
        }
    }

    #[cold]
    fn next_from_tokens<R: Read>(
        &mut self,
        lexer: &mut Lexer<R>,
    ) -> Result<Option<Move>, ReadError> {
        let outcome = match self.unread {
            0 => self.check_sequel(lexer).map(|()| None),
            _ => self.read_move(lexer).map(Some),
        };
        outcome.map_err(|error| {
            self.unread = 0;
            self.sequel = Sequel::Unseen;
            self.failed = true;
            let remark = Remark::MoveCount {
                line: self.line,
                count: self.count,
            };
            // The first of a gear's spaced teeth reads as a count of 0 or 1.
            let on_its_line =
                matches!(&error, ReadError::Syntax(error) if error.line() == self.line);
            let was_gear = self.spells_gear || (on_its_line && self.count <= 1);
            let hint = if was_gear { self.too_many_gears } else { None };
            error.with_remark(remark).or_hint(hint)
        })
    }

    fn read_move<R: Read>(&mut self, lexer: &mut Lexer<R>) -> Result<Move, ReadError> {
        let number = self.count - self.unread + 1;
        let gears = self.gears;

        let expected = Expected::Driver { number, gears };
        let token = lexer.take(expected)?;
        let driver = token
            .count()
            .filter(|driver| (1..=gears as u64).contains(driver));
        let driver = driver.ok_or_else(|| token.is_not(expected))?;

        let expected = Expected::Direction(number);
        let direction = direction::read(lexer, expected, self.sequel == Sequel::Unseen)?;

        self.unread -= 1;
        if let Some(ending) = lexer.start_plain_lines() {
            self.plain = MoveLines::new(gears, ending);
        }
        Ok(Move::new(driver as usize - 1, direction))
    }

    fn check_sequel<R: Read>(&mut self, lexer: &mut Lexer<R>) -> Result<(), ReadError> {
        let ignored = std::mem::take(&mut self.sequel).check(lexer, self.gears, self.teeth)?;
        self.ignored_line = self.ignored_line.or(ignored);
        Ok(())
    }
}

/// Reads a move count and moves for the longest train there can be, without its gears. That lets
/// a few bytes of fuzz input reach seven-digit gear numbers.
#[cfg(feature = "fuzzing")]
pub(crate) fn read_moves_alone(
    source: impl Read,
    plain_lines: bool,
) -> Result<Vec<Move>, ReadError> {
    let mut lexer = Lexer::new(source, plain_lines);
    let mut moves = Moves::read_count(&mut lexer, super::MAX_GEARS, 8, None, Sequel::EndOfPuzzle)?;
    std::iter::from_fn(|| moves.find_map(&mut lexer, Some)).collect()
}
