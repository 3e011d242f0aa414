//! The calls that a subject can get.

use crate::{Direction, Move, Score};

/// The simplest move, which every train allows.
pub(super) const FIRST_MOVE: Move = Move::new(0, Direction::Clockwise);

/// One call of a [`Subject`](super::Subject)'s method. `Turn` and `Play` take the scenario's next
/// moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Call {
    Turn,
    /// A call of `play` with this many moves.
    Play(usize),
    Gears,
    Score(Score),
    Cascade(Move),
}

/// A call, and the moves that it takes.
pub(super) type CallWithMoves<'s> = (Call, &'s [Move]);

impl Call {
    pub(super) const fn moves(self) -> usize {
        match self {
            Self::Turn => 1,
            Self::Play(count) => count,
            Self::Gears | Self::Score(_) | Self::Cascade(_) => 0,
        }
    }

    /// Whether it asks a question, and changes nothing.
    pub(super) const fn is_question(self) -> bool {
        !matches!(self, Self::Turn | Self::Play(_))
    }

    pub(super) const fn reads_every_gear(self) -> bool {
        matches!(self, Self::Gears | Self::Score(_))
    }
}

/// Deals the moves out to the calls that take them.
pub(super) fn with_moves<'s>(
    calls: &'s [Call],
    mut moves: &'s [Move],
) -> impl Iterator<Item = CallWithMoves<'s>> {
    calls.iter().map(move |&call| {
        let (taken, rest) = moves.split_at(call.moves());
        moves = rest;
        (call, taken)
    })
}

/// Asks all that can be asked: the scores, the cascade of a move if one is given, and the teeth. The
/// teeth come last, since listing them is the likeliest to make a lazy subject catch up.
pub(super) fn questions(mv: Option<&Move>) -> impl Iterator<Item = Call> + use<> {
    let scores = [Score::Count, Score::Weighted].map(Call::Score);
    let cascade = mv.copied().map(Call::Cascade);
    scores.into_iter().chain(cascade).chain([Call::Gears])
}
