//! The [`Reader`], which knows each format's order of counts, gears and moves, and hands out one
//! [`Case`] at a time.

use std::fmt;
use std::io::Read;

use super::error::quoted;
use super::gears::PackedGears;
use super::lexer::Lexer;
use super::moves::Moves;
use super::sequel::Sequel;
use super::token::Token;
use super::{
    Expected, Format, Found, GearPlace, Hint, MAX_GEARS, Options, ReadError, Remark, opening,
};
use crate::{Error, Gear, Move};

/// Reads the cases of one input, in constant memory however many moves they have.
///
/// It takes text as people paste and save it: any line ending or separator, UTF-16 with a
/// byte-order mark, `N` and `S` for poles, a title above. It buffers by itself. See the
/// [module](super) for an example.
pub struct Reader<R> {
    lexer: Lexer<R>,
    options: Options,
    format: Format,
    case_count: u64,
    cases_read: u64,
    moves: Moves,
}

/// One puzzle: its gears, already read, and its moves, still to come.
pub struct Case<'r, R> {
    reader: &'r mut Reader<R>,
    gears: PackedGears,
}

impl<R: Read> Reader<R> {
    /// Reads enough of `source` to know its format.
    ///
    /// # Errors
    ///
    /// If the options name an impossible shape, or the input does not start like a puzzle.
    pub fn new(source: R, mut options: Options) -> Result<Self, ReadError> {
        Gear::from_bits(0, options.teeth)?;
        match options.gears {
            Some(0) => return Err(Error::NoGears.into()),
            Some(gears) if gears > MAX_GEARS => return Err(ReadError::TooManyGears(gears)),
            _ => {}
        }
        if options.gears.is_some() || options.teeth != 8 {
            options.format.get_or_insert(Format::Boj14891);
        }
        let mut lexer = Lexer::new(source, options.plain_lines);
        opening::skip_titles(&mut lexer, options.teeth)?;
        let format = match options.format {
            Some(format) => format,
            None => opening::recognise(&mut lexer)?,
        };
        let mut reader = Self {
            lexer,
            options,
            format,
            case_count: 1,
            cases_read: 0,
            moves: Moves::default(),
        };
        if format == Format::Swea4013 {
            reader.case_count = reader.read_count(Expected::CaseCount, 1, u64::MAX)?;
        }
        Ok(reader)
    }

    /// The format, as given or recognised.
    pub fn format(&self) -> Format {
        self.format
    }

    /// How many cases the input says it has. Only [`Format::Swea4013`] has more than one.
    pub fn case_count(&self) -> u64 {
        self.case_count
    }

    /// Reads up to the moves of the next case. Unread moves of the case before are checked and
    /// skipped. Gives `None` after the last case, and after any error.
    ///
    /// # Errors
    ///
    /// If the source fails or the text is not a puzzle.
    pub fn next_case(&mut self) -> Result<Option<Case<'_, R>>, ReadError> {
        let gears = self.advance().inspect_err(|_| self.moves.failed = true)?;
        Ok(gears.map(|gears| Case {
            reader: self,
            gears,
        }))
    }

    /// Where text that follows the puzzle starts, once [`Self::next_case`] has given `None`.
    pub fn ignored_line(&self) -> Option<u64> {
        self.moves.ignored_line
    }

    fn advance(&mut self) -> Result<Option<PackedGears>, ReadError> {
        if self.moves.failed {
            return Ok(None);
        }
        if let Some(error) = self.moves.find_map(&mut self.lexer, Result::err) {
            return Err(error);
        }
        if self.cases_read == self.case_count {
            return Ok(None);
        }
        self.cases_read += 1;
        let mut error = match self.read_case() {
            Ok(gears) => return Ok(Some(gears)),
            Err(error) => error,
        };
        if self.format == Format::Swea4013 {
            error = error.with_remark(Remark::Case {
                number: self.cases_read,
                cases: self.case_count,
            });
        }
        // A format that has served for a whole case was recognised correctly.
        let guessed = self.options.format.is_none() && self.format != Format::Boj14891;
        let hint = (guessed && self.cases_read == 1).then_some(Hint::Format(self.format));
        error = error.or_hint(hint);
        if let ReadError::Syntax(error) = &mut error
            && let (Some(Hint::Teeth(teeth)), Expected::Gear(place)) =
                (error.hint, error.expected())
            && !self.may_all_have(teeth, place)
        {
            error.hint = None;
        }
        Err(error)
    }

    /// Whether every gear could have as many teeth as the one at this place, which was just refused.
    fn may_all_have(&mut self, teeth: usize, place: GearPlace) -> bool {
        if self.cases_read > 1 || place.number > 1 {
            return false;
        }
        // A person who is typing has not given the next gear yet.
        if place.gears == 1 || self.options.interactive {
            return true;
        }
        match PackedGears::read(&mut self.lexer, 1, teeth, None) {
            Err(ReadError::Syntax(next)) => !matches!(next.found(), Found::Gear(..)),
            _ => true,
        }
    }

    /// Reads up to the first move of a case, and gives its gears.
    fn read_case(&mut self) -> Result<PackedGears, ReadError> {
        let sequel = match (self.options.interactive, self.cases_read == self.case_count) {
            (true, _) => Sequel::Unseen,
            (false, true) => Sequel::EndOfPuzzle,
            (false, false) => Sequel::AnotherCase,
        };
        let count = self.options.gears.unwrap_or(4);
        let teeth = self.options.teeth;
        let lexer = &mut self.lexer;
        let hint = Some(Hint::Gears);
        match self.format {
            Format::Boj14891 => {
                let gears = PackedGears::read(lexer, count, teeth, hint)?;
                self.moves = Moves::read_count(lexer, count, teeth, hint, sequel)?;
                Ok(gears)
            }
            Format::Boj15662 => {
                let (count, gears) = self.read_counted_gears()?;
                self.moves = Moves::read_count(&mut self.lexer, count, teeth, None, sequel)?;
                Ok(gears)
            }
            Format::Swea4013 => {
                self.moves = Moves::read_count(lexer, count, teeth, None, sequel)?;
                PackedGears::read(lexer, count, teeth, hint)
            }
        }
    }

    /// Reads a gear count and that many gears. If they fall short, the count may be what is wrong.
    fn read_counted_gears(&mut self) -> Result<(usize, PackedGears), ReadError> {
        let count_token = self.lexer.peek(0)?.cloned();
        let count = self.read_gear_count()?;
        let lexer = &mut self.lexer;
        let is_guessed = self.options.format.is_none();
        let gears = PackedGears::read(lexer, count, self.options.teeth, None);
        let gears = gears.map_err(|error| match count_token {
            Some(token) if is_guessed && is_short_gear(&token, lexer.last_line) => {
                let first = GearPlace {
                    number: 1,
                    gears: 4,
                    teeth: 8,
                };
                let found = Found::Gear(quoted(&token.text), token.chars().count());
                ReadError::expected(token.at, Expected::Gear(first), found)
                    .with_remark(Remark::MayBeGearCount)
            }
            Some(token) => error.with_remark(Remark::GearCountOnLine(token.at.line)),
            None => error,
        })?;
        Ok((count, gears))
    }

    fn read_gear_count(&mut self) -> Result<usize, ReadError> {
        let count = match self.options.gears {
            Some(gears) => {
                let expected = Expected::GivenGearCount(gears);
                let count = self.read_count(expected, gears as u64, gears as u64);
                count.map_err(|error| error.or_hint(Some(Hint::Gears)))?
            }
            None => self.read_count(Expected::GearCount, 1, MAX_GEARS as u64)?,
        };
        Ok(count as usize)
    }

    fn read_count(&mut self, expected: Expected, least: u64, most: u64) -> Result<u64, ReadError> {
        let token = self.lexer.take_count(expected, self.options.teeth)?;
        let count = token.count().filter(|count| (least..=most).contains(count));
        count.ok_or_else(|| token.is_not(expected))
    }
}

/// A first gear that has lost a tooth or two reads as a huge gear count. That is what it was, if
/// the gears then end within the few lines that the other three would take.
fn is_short_gear(count: &Token, line_of_error: u64) -> bool {
    matches!(count.tooth_count(), Some(6 | 7)) && line_of_error <= count.at.line + 8
}

impl<'r, R: Read> Case<'r, R> {
    /// Its place in the input, from 1.
    pub fn number(&self) -> u64 {
        self.reader.cases_read
    }

    /// The gears, left to right.
    pub fn gears(&self) -> impl ExactSizeIterator<Item = Gear> + Clone {
        self.gears.iter()
    }

    /// How many moves the input says there are. It may be wrong, so do not allocate for it.
    pub fn move_count(&self) -> u64 {
        self.reader.moves.count()
    }

    /// Reads the moves as they are asked for. Each has a driver among [`Self::gears`].
    ///
    /// An error is the last item. Read to the end, since one move too many is an error too.
    #[inline]
    pub fn moves(self) -> impl Iterator<Item = Result<Move, ReadError>> + 'r {
        MoveStream(self.reader)
    }
}

struct MoveStream<'r, R>(&'r mut Reader<R>);

impl<R: Read> Iterator for MoveStream<'_, R> {
    type Item = Result<Move, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.find_map(Some)
    }

    // The trains drive a stream through this, the one loop that can both stop early and be
    // overridden. Reading and turning then share a loop whose state is all in registers.
    #[inline(always)]
    fn find_map<B, F: FnMut(Self::Item) -> Option<B>>(&mut self, visit: F) -> Option<B> {
        self.0.moves.find_map(&mut self.0.lexer, visit)
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Reader({}, after case {})", self.format, self.cases_read)
    }
}

impl<R> fmt::Debug for Case<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Case({})", self.reader.cases_read)
    }
}
