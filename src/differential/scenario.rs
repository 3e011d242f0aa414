//! A [`Scenario`] is one input of a comparison. Its text is in [`notation`](super::notation).

use std::ops::Range;

use super::calls::{self, Call, Step};
use crate::engine::Shape;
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
/// quickcheck's scenarios are generated. Most have a few gears and up to 200 moves, and the rest are
/// built to reach an edge:
///
/// - gears of one pole, with one odd tooth, or that repeat;
/// - gear counts and tooth counts at and beside each power of two, up to 4,096 gears;
/// - thousands of varied moves, or over 65,536 moves one way;
/// - over 65,536 gears.
///
/// No cascade is longer than 4,502 gears, so any thread can give it to the [`oracle`](crate::oracle).
///
/// # A fuzzer's bytes
///
/// All but one input in 60 are read *literally*, as calls, so that the fuzzer can steer them:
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
        let shape = Shape::new(self.gears.first().ok_or(Error::NoGears)?.teeth, self.mesh)?;
        for &gear in &self.gears {
            shape.word(gear)?;
        }
        for play in self.moves.iter().copied().chain(self.cascades()) {
            play.checked(self.gears.len())?;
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
    pub(super) fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        calls::steps(self.calls.as_deref().unwrap_or_default(), &self.moves)
    }

    /// The moves that its calls only ask about.
    pub(super) fn cascades(&self) -> impl Iterator<Item = Move> {
        self.calls.iter().flatten().filter_map(|call| match *call {
            Call::Cascade(play) => Some(play),
            _ => None,
        })
    }

    /// The same train with these calls.
    pub(super) fn with_steps<'s>(&self, steps: impl Iterator<Item = Step<'s>>) -> Self {
        let mut moves = Vec::new();
        let calls = steps
            .inspect(|step| moves.extend(step.1))
            .map(|step| step.0)
            .collect();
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
        let changed = |call: &Call| match *call {
            Call::Cascade(play) => Call::Cascade(change(play)),
            other => other,
        };
        Self {
            calls: self
                .calls
                .as_ref()
                .map(|calls| calls.iter().map(changed).collect()),
            ..Self::of_valid(
                gears,
                mesh,
                self.moves.iter().copied().map(&change).collect(),
            )
        }
    }

    /// Cuts moves out, along with the calls that lie wholly among them.
    pub(super) fn without_moves(mut self, cut: Range<usize>) -> Self {
        let mut played = 0;
        self.calls.iter_mut().for_each(|calls| {
            calls.retain_mut(|call| {
                let own = played..played + call.moves();
                let lost = own
                    .end
                    .min(cut.end)
                    .saturating_sub(own.start.max(cut.start));
                played = own.end;
                if let Call::Play(count) = call {
                    *count -= lost;
                }
                match own.is_empty() {
                    true => own.start <= cut.start || own.start >= cut.end,
                    false => lost < own.len(),
                }
            })
        });
        self.moves.drain(cut);
        self
    }

    /// About how much work it is to compare.
    pub(super) fn cost(&self) -> usize {
        let steps = self
            .moves
            .len()
            .max(self.calls.as_ref().map_or(0, Vec::len) / 2);
        cost_of_a_move(self.gears.len(), self.teeth()).saturating_mul(steps + 1)
    }
}

/// The unit is the work of comparing one tooth. Each gear and each move has an overhead besides.
pub(super) const fn cost_of_a_move(gears: usize, teeth: usize) -> usize {
    64 + gears * (teeth + 8)
}
