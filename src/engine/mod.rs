//! The fast code behind both trains, and the choice between its parts.
//!
//! | Module | Used for | Cost of a move |
//! |---|---|---|
//! | [`sweep`] | short trains | O(N), with no branch |
//! | [`table`] | long sequences on trains with few states | one load |
//! | [`walk`] | a longer `Train` | O(cascade) |
//! | [`blocks`], on [`planes`] and [`tree`] | a longer `DynTrain` | O(T log N), amortised |
//!
//! A *word* is one gear: bit `i` is set when tooth `i` is south.

mod blocks;
mod gearing;
mod planes;
mod sweep;
pub(crate) mod table;
mod tree;
mod walk;

pub(crate) use blocks::Blocks;
pub(crate) use gearing::Gearing;

use crate::{Cascade, Error, Move};

/// The most gears for which touching them all beats a mispredicted branch.
pub(crate) const SHORT_TRAIN: usize = 8;

// These are forced inline so that a `Train`'s N and T reach the loops as constants.

#[inline(always)]
pub(crate) fn cascade(words: &[u64], gearing: Gearing, mv: Move) -> Cascade {
    if words.len() <= SHORT_TRAIN {
        sweep::cascade(words, gearing, mv)
    } else {
        walk::cascade(words, gearing, mv)
    }
}

#[inline(always)]
pub(crate) fn turn(words: &mut [u64], gearing: Gearing, mv: Move) -> Cascade {
    if words.len() <= SHORT_TRAIN {
        sweep::turn(words, gearing, mv)
    } else {
        walk::turn(words, gearing, mv)
    }
}

/// Plays move by move until that has cost about as much as building a table would. A stream of
/// unknown length therefore never takes much over twice the time of the better choice.
#[inline(always)]
pub(crate) fn play<E: From<Error>>(
    words: &mut [u64],
    gearing: Gearing,
    moves: impl Iterator<Item = Result<Move, E>>,
) -> Result<(), E> {
    let warm_up = table::break_even(words.len(), gearing).unwrap_or(u64::MAX);
    play_with_table_after(warm_up, words, gearing, moves)
}

#[inline(always)]
pub(crate) fn play_with_table_after<E: From<Error>>(
    warm_up: u64,
    words: &mut [u64],
    gearing: Gearing,
    mut moves: impl Iterator<Item = Result<Move, E>>,
) -> Result<(), E> {
    for _ in 0..warm_up {
        let Some(mv) = moves.next() else {
            return Ok(());
        };
        turn(words, gearing, mv?.checked(words.len())?);
    }
    table::play(words, gearing, moves)
}

/// Checks each move and hands it to `visit`, for as long as that asks for more.
///
/// It is built on `find_map` because the reader overrides that with a tighter loop than `next`.
#[inline(always)]
fn visit_moves<E: From<Error>>(
    moves: &mut impl Iterator<Item = Result<Move, E>>,
    gears: usize,
    mut visit: impl FnMut(Move) -> bool,
) -> Result<(), E> {
    let stop = moves.find_map(
        #[inline(always)]
        |mv| match mv.and_then(|mv| Ok(mv.checked(gears)?)) {
            Ok(mv) => (!visit(mv)).then_some(Ok(())),
            Err(error) => Some(Err(error)),
        },
    );
    stop.unwrap_or(Ok(()))
}

/// The moves as a stream, once every one of them is known to have a driver.
pub(crate) fn all_or_none(
    moves: &[Move],
    gears: usize,
) -> Result<impl Iterator<Item = Result<Move, Error>>, Error> {
    for mv in moves {
        mv.checked(gears)?;
    }
    Ok(moves.iter().copied().map(Ok))
}
