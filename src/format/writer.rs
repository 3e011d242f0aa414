//! Writes puzzles exactly as the judges do.

use std::io::{self, Write};

use super::Format;
use crate::{Gear, Move};

/// Writes cases, each a pair of gears and moves, as a judge would: LF line ends, single spaces
/// and a final newline. It streams in small writes, so give it a buffered `out`.
///
/// ```
/// use geartrain::format::{self, Format};
/// use geartrain::{Direction, Move};
///
/// let gears = ["01100100".parse()?, "11010001".parse()?];
/// let moves = [Move::new(1, Direction::CounterClockwise)];
/// let mut text = Vec::new();
/// format::write(&mut text, Format::Boj15662, [(gears, moves)])?;
/// assert_eq!(text, b"2\n01100100\n11010001\n1\n2 -1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of `out`. [`io::ErrorKind::InvalidInput`] for a number of cases that the format cannot
/// hold, a case with no gears, gears of mixed sizes, or a move whose driver is not among them.
pub fn write<G, M>(
    mut out: impl Write,
    format: Format,
    cases: impl IntoIterator<Item = (G, M), IntoIter: ExactSizeIterator>,
) -> io::Result<()>
where
    G: IntoIterator<Item = Gear, IntoIter: ExactSizeIterator>,
    M: IntoIterator<Item = Move, IntoIter: ExactSizeIterator>,
{
    let cases = cases.into_iter();
    match (format, cases.len()) {
        (Format::Swea4013, count @ 1..) => writeln!(out, "{count}")?,
        (_, 1) => {}
        (_, count) => return Err(invalid(format!("{format} cannot hold {count} cases"))),
    }
    // One input has one tooth count, in all its cases.
    let mut teeth = None;
    let mut same_size = |gear: Gear| match (*teeth.get_or_insert(gear.teeth), gear.teeth) {
        (expected, found) if expected == found => Ok(gear),
        (expected, found) => Err(invalid(crate::Error::ToothCount { expected, found })),
    };
    for (gears, moves) in cases {
        let gears = gears.into_iter();
        let moves = moves.into_iter();
        let gear_count = gears.len();
        if gear_count == 0 {
            return Err(invalid(crate::Error::NoGears));
        }
        if format == Format::Swea4013 {
            writeln!(out, "{}", moves.len())?;
            for gear in gears {
                write_spaced(&mut out, same_size(gear)?)?;
            }
        } else {
            if format == Format::Boj15662 {
                writeln!(out, "{gear_count}")?;
            }
            for gear in gears {
                writeln!(out, "{}", same_size(gear)?)?;
            }
            writeln!(out, "{}", moves.len())?;
        }
        for mv in moves {
            let mv = mv.checked(gear_count).map_err(invalid)?;
            writeln!(out, "{} {}", mv.driver + 1, mv.direction.sign())?;
        }
    }
    Ok(())
}

fn write_spaced(out: &mut impl Write, gear: Gear) -> io::Result<()> {
    for (tooth, pole) in gear.poles().enumerate() {
        write!(out, "{}{pole}", if tooth == 0 { "" } else { " " })?;
    }
    writeln!(out)
}

fn invalid(reason: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, reason)
}
