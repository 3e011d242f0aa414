//! A subject as a user would write it, and the fuzz target that they would write by hand.

use std::cell::RefCell;

use geartrain::differential::{Scope, Subject};
use geartrain::{Direction, Gear, Mesh, Move, Pole, oracle};

/// Four bytes are the gears of the judges' shape, and each of up to 32 more is a move.
pub fn by_hand<S: Subject>(bytes: &[u8]) {
    let Some((start, moves)) = bytes.split_first_chunk::<4>() else {
        return;
    };
    let gears = start.map(|byte| Gear::from_bits(byte.into(), 8).unwrap());
    let pole = |byte: u8, tooth: usize| [Pole::North, Pole::South][usize::from(byte >> tooth) & 1];
    let mut plain: [[Pole; 8]; 4] = start.map(|byte| std::array::from_fn(|it| pole(byte, it)));
    let mut subject = S::start(&gears, Mesh::DEFAULT);
    for &byte in moves.iter().take(32) {
        let direction = [Direction::Clockwise, Direction::CounterClockwise][usize::from(byte) % 2];
        let mv = Move::new(usize::from(byte) / 2 % 4, direction);
        oracle::turn(&mut plain, Mesh::DEFAULT, mv);
        subject.turn(mv);
        assert_eq!(
            subject.gears(),
            plain.map(|poles| Gear::from_poles(poles).unwrap())
        );
    }
}

type Turns = Vec<(usize, Direction)>;

/// Keeps each gear as it started, and counts its steps.
pub struct Mine {
    start: Vec<Gear>,
    mesh: Mesh,
    offsets: Vec<i64>,
    /// The move that `cascade` was last asked about, and its answer.
    foreseen: RefCell<Option<(Move, Turns)>>,
}

impl Mine {
    fn word(&self, index: usize) -> u64 {
        let (bits, teeth) = (self.start[index].bits(), self.start[index].teeth());
        let shifted = u128::from(bits) << self.offsets[index].rem_euclid(teeth as i64);
        (shifted | (shifted >> teeth)) as u64 & (u64::MAX >> (64 - teeth))
    }

    fn turns(&self, mv: Move) -> Turns {
        let engaged = |&left: &usize| {
            (self.word(left) >> self.mesh.right) & 1 != (self.word(left + 1) >> self.mesh.left) & 1
        };
        let first = mv.driver - (0..mv.driver).rev().take_while(engaged).count();
        let last = mv.driver
            + (mv.driver..self.start.len() - 1)
                .take_while(engaged)
                .count();
        let directions = [mv.direction, mv.direction.opposite()];
        (first..=last)
            .map(|index| (index, directions[index.abs_diff(mv.driver) % 2]))
            .collect()
    }

    fn apply(&mut self, mv: Move) {
        self.foreseen.take();
        for (index, direction) in self.turns(mv) {
            self.offsets[index] += i64::from(direction.sign());
        }
    }
}

impl Subject for Mine {
    const SCOPE: Scope = Scope::STANDARD;

    fn start(gears: &[Gear], mesh: Mesh) -> Self {
        Self {
            start: gears.into(),
            mesh,
            offsets: vec![0; gears.len()],
            foreseen: RefCell::default(),
        }
    }

    fn turn(&mut self, mv: Move) {
        self.apply(mv); // One move.
    }

    fn play(&mut self, moves: &[Move]) {
        moves.iter().for_each(|&mv| self.apply(mv));
    }

    fn gears(&self) -> Vec<Gear> {
        let gear = |index: usize| Gear::from_bits(self.word(index), self.start[0].teeth()).ok();
        (0..self.start.len()).filter_map(gear).collect()
    }

    fn cascade(&self, mv: Move) -> Option<Turns> {
        let known = self.foreseen.take().filter(|(asked, _)| *asked == mv);
        let answer = known.unwrap_or_else(|| (mv, self.turns(mv)));
        self.foreseen.replace(Some(answer.clone()));
        Some(answer.1)
    }
}
