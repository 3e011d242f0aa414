//! Reads a fuzzer's bytes as they stand, in the layout that [`Scenario`] documents.
//!
//! libFuzzer steers in two ways, and both need this. It keeps an input that reaches new code and
//! changes it a little, which helps only if a small change of bytes is a small change of scenario.
//! And when the subject compares two numbers, it pastes one over the other in the input, which helps
//! only if the teeth stand there whole and side by side.

use super::{MOST_LITERAL_CALLS, MOST_LITERAL_GEARS};
use crate::differential::Scenario;
use crate::differential::calls::{self, Call, FIRST_MOVE};
use crate::differential::draws::Draws;
use crate::gear::low_bits;
use crate::{Direction, Gear, Mesh, Move, Score};

/// One input in this many seeds the generator. Its scenarios are so much longer than the literal ones
/// that they still get at least half of the time.
const ODDS_OF_NOISE: usize = 80;
pub(super) const MOST_BYTES: usize = 512;

pub(crate) enum Input<'b> {
    Literal(Literal<'b>),
    Noise(Draws<'static>),
}

impl<'b> Input<'b> {
    /// A hash of all the bytes decides how they are read. If one byte decided, the fuzzer would learn to
    /// set it for the generator, which reaches the most code, and would have no time left to steer.
    pub(crate) fn of(bytes: &'b [u8], can_be_literal: bool) -> Self {
        let bytes = &bytes[..bytes.len().min(MOST_BYTES)];
        let mut noise = Draws::seeded_by(bytes.iter().map(|&byte| byte.into()));
        match can_be_literal && !noise.one_in(ODDS_OF_NOISE) {
            true => Self::Literal(Literal(bytes)),
            false => Self::Noise(noise),
        }
    }
}

/// The bytes that are still unread. Past their end come zeros.
pub(crate) struct Literal<'b>(&'b [u8]);

impl Literal<'_> {
    fn byte(&mut self) -> usize {
        self.0.split_off_first().map_or(0, |&byte| byte.into())
    }

    /// Takes the last byte, to choose the shape or the mesh. An input of up to four bytes gives zero
    /// and keeps them all: libFuzzer starts with such inputs, and a 4×8 train needs four bytes.
    fn choice(&mut self) -> usize {
        if self.0.len() <= 4 {
            return 0;
        }
        self.0.split_off_last().map_or(0, |&byte| byte.into())
    }

    /// The last byte asks for the judges' shape and mesh, or else picks one of 128 others.
    pub(crate) fn other_shape(&mut self) -> Option<usize> {
        self.choice().checked_sub(128)
    }

    pub(crate) fn any_scenario(mut self) -> Scenario {
        let Some(choice) = self.other_shape() else {
            return self.scenario(4, 8, Mesh::DEFAULT);
        };
        let teeth = match self.choice() {
            any @ 0..128 => 1 + any % Gear::MAX_TEETH,
            whole_bytes => 8 << (whole_bytes % 4),
        };
        self.of_shape(1 + choice % MOST_LITERAL_GEARS, teeth)
    }

    /// Two bytes give the mesh. Zeros give the judges' mesh, where that fits.
    pub(crate) fn of_shape(mut self, count: usize, teeth: usize) -> Scenario {
        let [right, left] =
            [Mesh::DEFAULT.right, Mesh::DEFAULT.left].map(|usual| (usual + self.choice()) % teeth);
        self.scenario(count, teeth, Mesh::new(right, left))
    }

    pub(crate) fn scenario(mut self, count: usize, teeth: usize, mesh: Mesh) -> Scenario {
        let gear = |_| {
            let bytes = (0..teeth)
                .step_by(8)
                .map(|start| (self.byte() as u64) << start);
            Gear {
                bits: bytes.sum::<u64>() & low_bits(teeth),
                teeth,
            }
        };
        let gears: Vec<Gear> = (0..count).map(gear).collect();
        let bytes = &self.0[..self.0.len().min(MOST_LITERAL_CALLS)];
        let mut calls = Vec::with_capacity(2 * bytes.len() + 10);
        let mut moves = Vec::with_capacity(bytes.len() + 1);
        for &byte in bytes {
            let is_odd = byte % 2 == 1;
            let driver = usize::from(byte) / 2 % MOST_LITERAL_GEARS % count;
            let mv = Move::new(driver, Direction::Clockwise.opposite_if(is_odd));
            match (byte >> 5, calls.last_mut()) {
                (0, _) => calls.extend([Call::Turn, Call::Gears]),
                (1, _) => calls.push(Call::Turn),
                (2, _) => calls.extend([Call::Cascade(mv), Call::Turn]),
                (3, Some(Call::Play(count))) => *count += 1,
                (3 | 4, _) => calls.push(Call::Play(1)),
                (5, _) => calls.push(Call::Cascade(mv)),
                (6, _) => calls.push(Call::Score(
                    [Score::Count, Score::Weighted][usize::from(is_odd)],
                )),
                _ => calls.push([Call::Gears, Call::Play(0)][usize::from(is_odd)]),
            }
            moves.extend((byte >> 5 < 5).then_some(mv));
        }
        if moves.is_empty() {
            // The fuzzer may have found teeth that one method fails on, so every method should see them
            // before they move. Only one of `turn` and `play` can, and the teeth's parity picks it.
            let souths = gears
                .iter()
                .fold(0, |all, gear| all ^ gear.bits)
                .count_ones();
            calls.extend(calls::questions(Some(&FIRST_MOVE)));
            calls.push([Call::Turn, Call::Play(1)][souths as usize % 2]);
            moves.push(FIRST_MOVE);
        }
        calls.extend(calls::questions(None));
        Scenario {
            calls: Some(calls),
            ..Scenario::of_valid(gears, mesh, moves)
        }
    }
}
