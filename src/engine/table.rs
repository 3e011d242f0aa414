//! Plays a long sequence on a small train with one load a move.
//!
//! Teeth never change, so a train is only ever its starting gears, each shifted by some steps.
//! Those shifts, read as the digits of a base-T number, are its *state*. A 4×8 train has
//! 8⁴ = 4,096 states and 8 moves. If turning gear 0 clockwise from the start also turns gear 1,
//! the table sends state `0o0000` to `0o0071`.
//!
//! Building it costs O(N² Tᴺ), so it saves time only after [`break_even`] moves. It makes ten million
//! moves on 4×8 about 3.3 times as quick.

use super::{Gearing, sweep};
use crate::{Direction, Error, Move};

const MOST_GEARS: usize = 4;
const MOST_STATES: usize = 4096;

/// The next state, by [`row`] and state. At 64 KiB it lives on the stack.
pub(crate) type Table = [[u16; MOST_STATES]; 2 * MOST_GEARS];

#[inline(always)]
pub(crate) const fn empty() -> Table {
    [[0; MOST_STATES]; 2 * MOST_GEARS]
}

/// How many single moves cost as much as building the table, or `None` if the shape has no table.
#[inline]
pub(crate) fn break_even(gears: usize, gearing: Gearing) -> Option<u64> {
    const MOVES_TO_CLEAR_THE_TABLE: usize = 256;
    const MOVES_TO_FILL_A_STATE: usize = 16;
    let states = (gears <= MOST_GEARS).then(|| state_count(gears, gearing))?;
    let moves = MOVES_TO_CLEAR_THE_TABLE + MOVES_TO_FILL_A_STATE * states;
    (states <= MOST_STATES).then_some(moves as u64)
}

/// Plays the moves on a shape that has a [`break_even`].
#[inline(never)] // keeps the table out of the stack frames of short sequences
pub(crate) fn play<E: From<Error>>(
    words: &mut [u64],
    gearing: Gearing,
    moves: impl Iterator<Item = Result<Move, E>>,
) -> Result<(), E> {
    let mut table = empty();
    fill(&mut table, words, gearing);
    play_from(0, &table, words, gearing, moves)
}

/// Plays the moves from any state. `words` are the gears that the table was filled for, and they
/// become the gears after the last move.
#[inline(always)]
pub(crate) fn play_from<E: From<Error>>(
    mut state: usize,
    table: &Table,
    words: &mut [u64],
    gearing: Gearing,
    mut moves: impl Iterator<Item = Result<Move, E>>,
) -> Result<(), E> {
    assert!(words.len() <= MOST_GEARS); // spares the loop a bounds check
    let outcome = super::visit_moves(&mut moves, words.len(), |mv| {
        state = usize::from(table[row(mv)][state]);
        true
    });

    for (word, shift) in words.iter_mut().zip(shifts(state, gearing)) {
        *word = gearing.shifted(*word, shift);
    }
    outcome
}

pub(crate) fn fill(table: &mut Table, start: &[u64], gearing: Gearing) {
    let mut words = [0; MOST_GEARS];
    let words = &mut words[..start.len()];
    for state in 0..state_count(start.len(), gearing) {
        let shifts = shifts(state, gearing);
        for (index, word) in words.iter_mut().enumerate() {
            *word = gearing.shifted(start[index], shifts[index]);
        }
        for driver in 0..start.len() {
            for direction in [Direction::Clockwise, Direction::CounterClockwise] {
                let mv = Move::new(driver, direction);
                let mut next = shifts;
                for (index, direction) in sweep::cascade(words, gearing, mv).turns() {
                    next[index] = gearing.add(next[index], gearing.step(direction));
                }
                let row = &mut table[row(mv)];
                row[state] = next.iter().rfold(0, |high, low| high * gearing.teeth + low) as u16;
            }
        }
    }
}

#[inline]
fn row(mv: Move) -> usize {
    2 * mv.driver + mv.direction as usize
}

#[inline]
fn state_count(gears: usize, gearing: Gearing) -> usize {
    gearing.teeth.pow(gears as u32)
}

fn shifts(state: usize, gearing: Gearing) -> [usize; MOST_GEARS] {
    std::array::from_fn(|index| state / state_count(index, gearing) % gearing.teeth)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Mesh;

    #[test]
    fn the_standard_train_has_a_table_and_larger_ones_do_not() {
        let has_table = |(gears, teeth)| {
            break_even(gears, Gearing::new(teeth, Mesh::new(0, 1)).unwrap()).is_some()
        };
        assert_eq!(
            [(4, 8), (4, 9), (5, 2)].map(has_table),
            [true, false, false]
        );
    }
}

#[cfg(test)]
mod every_cell;
