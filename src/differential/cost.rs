//! The one estimate of what a comparison costs. The generator and the shrinker go by this and not by a
//! clock, so that a seed gives the same result on any machine.
//!
//! The unit is what the oracle spends on moving one tooth, which is about a nanosecond.

use super::Scenario;
use super::order::Order;
use crate::{Mesh, Move};

/// The sizes of a scenario that has been built, or is only planned.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub(super) gears: usize,
    pub(super) teeth: usize,
    pub(super) moves: usize,
    /// How many gears a move turns, on average.
    pub(super) cascade: usize,
    /// Whether nearly all the moves are one move.
    pub(super) is_one_move: bool,
}

impl Work {
    /// `None` is plain moves, which are played in each of the plain orders.
    pub(super) fn cost(self, order: Option<Order>) -> usize {
        let cost_in =
            |order: Order| self.of_one_start(order.readings(self.moves), order.is_unbroken());
        match order {
            Some(order) => cost_in(order),
            None => Order::PLAIN
                .map(cost_in)
                .into_iter()
                .fold(0, usize::saturating_add),
        }
    }

    /// `readings` counts the calls that read every gear. The moves are *unbroken* if no question comes
    /// between most of them.
    fn of_one_start(self, readings: usize, is_unbroken: bool) -> usize {
        let a_gear = 24 + self.teeth;
        let start = self.gears.saturating_mul(a_gear);
        // A plain subject reads every contact at each move, however short the cascade is.
        let contacts = self.gears / 4;
        let turns = 64 + self.cascade * a_gear;
        // The oracle skips most of a run of one move, which leaves only the subject's share of the work.
        let is_skipped = self.is_one_move && is_unbroken;
        let a_move = contacts + if is_skipped { turns / 4 } else { turns };
        let a_reading = 32 + 4 * self.gears;

        let moves = self.moves.saturating_mul(a_move);
        let readings = readings.saturating_mul(a_reading);
        start.saturating_add(moves).saturating_add(readings)
    }
}

impl Scenario {
    pub(super) fn cost(&self) -> usize {
        /// Among this many moves, one change or one question hardly shows.
        const MANY: usize = 32;

        let is_rare = |count: usize| count <= self.moves.len() / MANY;
        let work = Work {
            gears: self.gears.len(),
            teeth: self.teeth(),
            moves: self.moves.len(),
            cascade: self.mean_cascade(),
            is_one_move: is_rare(self.moves.chunk_by(Move::eq).count()),
        };
        let Some(calls) = &self.calls else {
            return work.cost(None);
        };
        let questions = calls.iter().filter(|call| call.is_question());
        let readings = calls.iter().filter(|call| call.reads_every_gear());
        work.of_one_start(readings.count() + 1, is_rare(questions.count()))
    }

    /// How many gears a move would turn at the start, on average over a sample of the moves.
    pub(super) fn mean_cascade(&self) -> usize {
        let Mesh { right, left } = self.mesh;
        let mut starts_of_runs = vec![0];
        for run in self.gears.chunk_by(|a, b| a.pole(right) != b.pole(left)) {
            starts_of_runs.push(starts_of_runs[starts_of_runs.len() - 1] + run.len());
        }
        let length = |mv: &Move| {
            let next = starts_of_runs.partition_point(|&start| start <= mv.driver);
            starts_of_runs[next] - starts_of_runs[next - 1]
        };
        let sample = self.moves.iter().step_by(self.moves.len() / 64 + 1);
        let size = sample.len().max(1);
        sample.map(length).sum::<usize>() / size
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn asking_for_a_cascade_does_not_cost_a_reading_of_every_gear() {
        let cost = |calls: &str| {
            let text = format!("mesh 0,0; gears 00 x9000; calls {calls} turn(2 1) turn(1 1) x100");
            text.parse::<Scenario>().unwrap().cost()
        };
        assert_eq!(cost("cascade(1 1)"), cost(""));
        assert!(cost("gears()") > 5 * cost(""));
    }
}
