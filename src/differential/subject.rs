//! [`Subject`] is the trait that an implementation needs in order to be checked.

use super::Scope;
use crate::{Direction, Gear, Mesh, Move, Score};

/// An implementation of the puzzle, to be compared with the oracle by [`check`](super::check()).
///
/// Three methods are required. Each of the others that you write is compared too. The gears and
/// moves that they are given are always valid, and within [`Self::SCOPE`].
pub trait Subject: Sized {
    /// The scenarios that it handles. A solution of Baekjoon 14891 says [`Scope::STANDARD`], and adds
    /// `.moves(0..=100)` if it has room for no more.
    const SCOPE: Scope = Scope::ANY;

    /// Makes a train of these gears, left to right.
    fn start(gears: &[Gear], mesh: Mesh) -> Self;

    /// Plays one move.
    fn turn(&mut self, mv: Move);

    /// The gears as they stand, left to right.
    fn gears(&self) -> Vec<Gear>;

    /// The index and direction of each gear that a move would turn, left to right. `None` leaves
    /// this unchecked.
    fn cascade(&self, mv: Move) -> Option<Vec<(usize, Direction)>> {
        let _ = mv;
        None
    }

    /// The score as it stands. `None` leaves this unchecked. It is never asked for a weighted
    /// score of more than [`Score::MAX_WEIGHTED_GEARS`] gears.
    fn score(&self, score: Score) -> Option<u128> {
        let _ = score;
        None
    }

    /// Plays many moves in one call, for a subject that has another way to do that.
    fn play(&mut self, moves: &[Move]) {
        moves.iter().for_each(|&mv| self.turn(mv));
    }
}
