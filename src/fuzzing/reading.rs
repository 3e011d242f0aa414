//! Compares the reader with itself: with and without its fast path, and however reads are split.

use std::fmt::Debug;
use std::io::{self, Read};

use crate::differential::mismatch::abridged;
use crate::format::{self, Format, Options, ReadError, Reader, SyntaxError};
use crate::{Gear, Move};

/// Reads any bytes under several options, and checks that:
///
/// - the result is a puzzle or a located error;
/// - it is the same without the fast path, and when the bytes arrive in pieces;
/// - a puzzle that was read is written and read back equal.
///
/// # Errors
///
/// The first difference.
pub fn check_reader(bytes: &[u8]) -> Result<(), String> {
    let any = Options::default();
    for options in [
        any,
        any.format(Format::Boj15662).teeth(3),
        any.format(Format::Swea4013).gears(2),
        any.gears(9).teeth(1),
        any.gears(10).teeth(17),
        any.teeth(64),
    ] {
        check_with(bytes, options)?;
    }
    check_moves_alone(bytes)
}

pub(super) fn check_with(bytes: &[u8], options: Options) -> Result<(), String> {
    let read = |source: &mut dyn Read, plain_lines: bool| {
        let mut options = options;
        options.plain_lines = plain_lines;
        read_all(source, options)
    };
    let reading = agree(bytes, &options, read)?;
    let (Some(format), Ok(_)) = (reading.format, &reading.result) else {
        return Ok(());
    };
    let mut written = Vec::new();
    format::write(&mut written, format, reading.cases.clone()).expect("it was readable");
    let again = read_all(&mut written.as_slice(), options);
    let result = Ok(None);
    same(
        "once written",
        bytes,
        &options,
        &again,
        &Parsed { result, ..reading },
    )
}

pub(super) fn check_moves_alone(bytes: &[u8]) -> Result<(), String> {
    let read = |source: &mut dyn Read, plain_lines: bool| {
        format::read_moves_alone(source, plain_lines).map_err(located)
    };
    agree(bytes, &"moves alone", read).map(drop)
}

/// Everything that a reader gave, up to its error if there was one.
#[derive(Debug, PartialEq)]
struct Parsed {
    /// On success, this is the line of any ignored text.
    result: Result<Option<u64>, SyntaxError>,
    format: Option<Format>,
    cases: Vec<(Vec<Gear>, Vec<Move>)>,
}

fn read_all(source: &mut dyn Read, options: Options) -> Parsed {
    let mut format = None;
    let mut cases = Vec::new();
    let read = || {
        let mut reader = Reader::new(source, options)?;
        format = Some(reader.format());
        while let Some(case) = reader.next_case()? {
            let gears = case.gears().collect();
            let mut moves = Vec::new();
            let error = case
                .moves()
                .find_map(|mv| mv.map(|mv| moves.push(mv)).err());
            cases.push((gears, moves));
            error.map_or(Ok(()), Err)?;
        }
        Ok(reader.ignored_line())
    };
    let result = read().map_err(located);
    Parsed {
        result,
        format,
        cases,
    }
}

fn located(error: ReadError) -> SyntaxError {
    match error {
        ReadError::Syntax(error) if error.line() >= 1 && error.column() >= 1 => *error,
        _ => panic!("an error without a place: {error}"),
    }
}

fn agree<T: PartialEq + Debug>(
    bytes: &[u8],
    options: &dyn Debug,
    read: impl Fn(&mut dyn Read, bool) -> T,
) -> Result<T, String> {
    let general = read(&mut { bytes }, false);
    same(
        "by the fast path",
        bytes,
        options,
        &read(&mut { bytes }, true),
        &general,
    )?;
    for longest in [1, 41] {
        let in_pieces = read(&mut Pieces { bytes, longest }, true);
        same("in pieces", bytes, options, &in_pieces, &general)?;
    }
    Ok(general)
}

fn same<T: PartialEq + Debug>(
    how: &str,
    bytes: &[u8],
    options: &dyn Debug,
    actual: &T,
    expected: &T,
) -> Result<(), String> {
    if actual == expected {
        return Ok(());
    }
    let bytes = abridged(&bytes.escape_ascii().to_string());
    let [actual, expected] = [actual, expected].map(|reading| abridged(&format!("{reading:?}")));
    Err(format!(
        "b\"{bytes}\" with {options:?}\nreads {how} as {actual}\nand otherwise as {expected}"
    ))
}

/// Gives its bytes in pieces whose lengths the bytes themselves choose, so a fuzzer can steer them.
struct Pieces<'b> {
    bytes: &'b [u8],
    longest: usize,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let choice = self.bytes.len() + self.bytes.last().map_or(0, |&byte| usize::from(byte));
        let length = buffer.len().min(1 + choice * 7 % self.longest);
        self.bytes.read(&mut buffer[..length])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &[u8] = &[b'1'; 200];

    #[test]
    fn a_fast_path_that_reads_otherwise_is_caught() {
        let mismatch = agree(b"1\n", &"no options", |_, plain_lines| plain_lines).unwrap_err();
        assert_eq!(
            mismatch.to_string(),
            "b\"1\\n\" with \"no options\"\nreads by the fast path as true\nand otherwise as false"
        );
    }

    #[test]
    fn a_reader_that_needs_whole_reads_is_caught_whatever_length_it_trips_on() {
        for fatal in [1, 8, 15, 41] {
            let survives = |source: &mut dyn Read, _| {
                let reads = std::iter::repeat_with(|| source.read(&mut [0; 1000]).unwrap());
                reads.take_while(|&length| length > 0).all(|it| it != fatal)
            };
            let is_caught = |length: usize| agree(&TEXT[..length], &(), survives).is_err();
            assert!((100..200).any(is_caught), "{fatal}");
        }
    }
}
