//! A [`Scenario`] is one input of a comparison. Its text is in [`notation`](super::notation).

use std::ops::Range;

use super::calls::{self, Call, CallWithMoves};
use super::draws::Draws;
use crate::engine::Gearing;
use crate::{DynTrain, Error, Gear, Mesh, Move};

/// Gears of one size, a mesh that fits them, and moves that name them.
///
/// It displays as text that parses back. Moves are written as the judges write them, and `x3`
/// repeats what stands between it and the comma before:
///
/// ```
/// use geartrain::differential::Scenario;
///
/// let text = "mesh 0,1; gears 11, 01 10 x50; moves 1 -1, 101 1 x9";
/// let scenario: Scenario = text.parse()?;
/// assert_eq!((scenario.gears().len(), scenario.moves().len()), (101, 10));
/// assert_eq!(scenario.to_string(), text);
/// # Ok::<(), geartrain::Error>(())
/// ```
///
/// Moves that repeat together stand in brackets, as in `moves [1 1, 2 -1] x50`. A text may stand for
/// up to 10,000,000 gears, moves and calls in all.
///
/// A scenario can also say which calls of a [`Subject`](super::Subject) play the moves, and what is
/// asked in between. [`check`](super::check()) prints a failure in this form if it needs an order:
///
/// ```
/// use geartrain::differential::Scenario;
///
/// let text = "mesh 0,1; gears 01 11; calls turn(1 1); score(Count); play(); \
///             cascade(2 -1) gears() x5; play(2 1 x9, 1 -1); score(Weighted)";
/// let scenario: Scenario = text.parse()?;
/// assert_eq!(scenario.moves().len(), 11);
/// assert_eq!(scenario.to_string(), text);
/// # Ok::<(), geartrain::Error>(())
/// ```
///
/// `Debug` gives the same text. `{:?}` cuts it short if it would flood a log, and `{:#?}`, which
/// cargo-fuzz prints, never does.
///
/// # Generated scenarios
///
/// quickcheck's scenarios are generated. Each is one draw from each of seven independent axes:
///
/// | Axis | Its levels |
/// |---|---|
/// | Gears | Four, or near a power of two up to 2¹², or near 2¹⁶ |
/// | Teeth | Eight, or near a power of two up to 64 |
/// | Mesh | The judges', or teeth that are the same, opposite, at the ends or anywhere |
/// | The pattern of the teeth | Unrelated, equal, special, or engaged in stretches or throughout |
/// | Moves | Near a power of two up to 2¹⁶ |
/// | Their rhythm | Varied or sweeping, one move, a short cycle, or one move around a long rest of two gears |
/// | The order of calls | Plain moves, one `play`, `turn` with or without `cascade`, or a mix |
///
/// A size that is near a power of two is one less, the same, one more, or anything short of double. A
/// draw that would take long to compare is kept less often, and the slowest are never kept.
///
/// No cascade is longer than 4,502 gears, so any thread can give it to the [`oracle`](crate::oracle).
///
/// # A fuzzer's bytes
///
/// All but one input in 80 are read *literally*, as calls, so that the fuzzer can steer them:
///
/// | Bytes | What they are |
/// |---|---|
/// | From the start | The teeth of each gear in turn, as a little-endian number of whole bytes |
/// | Up to 32 more | A call each. Its lowest five bits are a move, and its highest three the method. |
/// | The last | Below 128, the judges' shape and mesh. Otherwise it gives the gear count, up to 16, and the three bytes before it give the tooth count and the mesh. |
///
/// An input of up to four bytes is only the teeth of a 4×8 train. A list of calls that plays no move
/// is given one, and every list ends by asking for the scores and the teeth.
///
/// A hash picks the inputs that are not read literally, and each of those seeds a generated scenario.
///
/// `arbitrary_take_rest`, which `fuzz_target!` calls, reads up to 512 bytes. `arbitrary` first takes a
/// length from the end, as a slice does, and leaves the other bytes for the next value. Later releases
/// may read bytes otherwise, so keep a scenario's text and not its bytes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Scenario {
    pub(crate) gears: Vec<Gear>,
    pub(crate) mesh: Mesh,
    pub(crate) moves: Vec<Move>,
    /// Between them, the calls take every move. A scenario of plain moves has none.
    pub(super) calls: Option<Vec<Call>>,
}

impl Scenario {
    /// Makes a scenario.
    ///
    /// # Errors
    ///
    /// Those of [`DynTrain::new`], or [`Error::NoSuchGear`].
    pub fn new(gears: Vec<Gear>, mesh: Mesh, moves: Vec<Move>) -> Result<Self, Error> {
        Self::of_valid(gears, mesh, moves).checked()
    }

    pub(super) const fn of_valid(gears: Vec<Gear>, mesh: Mesh, moves: Vec<Move>) -> Self {
        Self {
            gears,
            mesh,
            moves,
            calls: None,
        }
    }

    pub(super) fn checked(self) -> Result<Self, Error> {
        let gearing = Gearing::new(self.gears.first().ok_or(Error::NoGears)?.teeth, self.mesh)?;
        for &gear in &self.gears {
            gearing.word(gear)?;
        }
        for mv in self.moves.iter().copied().chain(self.cascades()) {
            mv.checked(self.gears.len())?;
        }
        Ok(self)
    }

    /// The gears before the first move.
    pub fn gears(&self) -> &[Gear] {
        &self.gears
    }

    /// Which teeth touch.
    pub const fn mesh(&self) -> Mesh {
        self.mesh
    }

    /// The moves, in order. In a scenario of calls, they are those of each `turn` and `play`.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The train before the first move.
    pub fn train(&self) -> DynTrain {
        DynTrain::new(self.gears.iter().copied(), self.mesh).expect("a scenario is valid")
    }

    pub(crate) fn teeth(&self) -> usize {
        self.gears[0].teeth
    }

    pub(crate) const fn holds_calls(&self) -> bool {
        self.calls.is_some()
    }

    /// Each call with its moves. A scenario of plain moves has none.
    pub(super) fn each_call(&self) -> impl Iterator<Item = CallWithMoves<'_>> {
        calls::with_moves(self.calls.as_deref().unwrap_or_default(), &self.moves)
    }

    /// The moves that its calls only ask about.
    pub(super) fn cascades(&self) -> impl Iterator<Item = Move> {
        self.calls.iter().flatten().filter_map(|call| match *call {
            Call::Cascade(mv) => Some(mv),
            _ => None,
        })
    }

    /// The same train with other calls.
    pub(super) fn with_calls<'s>(&self, others: impl Iterator<Item = CallWithMoves<'s>>) -> Self {
        let mut calls = Vec::new();
        let mut moves = Vec::new();
        for (call, taken) in others {
            calls.push(call);
            moves.extend(taken);
        }
        Self {
            calls: Some(calls),
            ..Self::of_valid(self.gears.clone(), self.mesh, moves)
        }
    }

    /// The same calls on another train, with each move changed to suit it. Nothing is checked.
    pub(super) fn moved_to(
        &self,
        gears: Vec<Gear>,
        mesh: Mesh,
        change: impl Fn(Move) -> Move,
    ) -> Self {
        let mut calls = self.calls.clone();
        for call in calls.iter_mut().flatten() {
            if let Call::Cascade(mv) = call {
                *mv = change(*mv);
            }
        }
        let moves = self.moves.iter().copied().map(change).collect();
        Self {
            gears,
            mesh,
            moves,
            calls,
        }
    }

    /// The same scenario, ended after `count` moves if it has more.
    pub(super) fn first_moves(&self, count: usize) -> Self {
        if self.moves.len() <= count {
            return self.clone();
        }
        if self.calls.is_none() {
            return Self::of_valid(self.gears.clone(), self.mesh, self.moves[..count].to_vec());
        }
        let mut room = count;
        self.with_calls(self.each_call().map_while(|(call, moves)| {
            if room == 0 {
                return None;
            }
            let moves = &moves[..moves.len().min(room)];
            room -= moves.len();
            match call {
                Call::Play(_) => Some((Call::Play(moves.len()), moves)),
                _ => Some((call, moves)),
            }
        }))
    }

    /// Cuts moves out, along with the calls that lie wholly among them.
    pub(super) fn without_moves(mut self, cut: Range<usize>) -> Self {
        let mut played = 0;
        if let Some(calls) = &mut self.calls {
            calls.retain_mut(|call| {
                let own = played..played + call.moves();
                played = own.end;
                if own.is_empty() {
                    return own.start <= cut.start || own.start >= cut.end;
                }
                let lost = own.start.max(cut.start)..own.end.min(cut.end);
                if let Call::Play(count) = call {
                    *count -= lost.len();
                }
                lost.len() < own.len()
            });
        }
        self.moves.drain(cut);
        self
    }

    /// Choices that are the same for equal scenarios. The start of a long scenario tells it apart well
    /// enough.
    pub(crate) fn draws(&self) -> Draws<'static> {
        let word_of = |mv: &Move| 2 * mv.driver as u64 + mv.direction as u64;
        let gears = self.gears.iter().take(64).map(|gear| gear.bits);
        let moves = self.moves.iter().take(64).map(word_of);
        let sizes = [self.gears.len(), self.teeth(), self.moves.len()].map(|size| size as u64);
        Draws::seeded_by(gears.chain(moves).chain(sizes))
    }
}
