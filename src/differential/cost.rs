//! Estimates what a comparison costs. The generator and the shrinker budget by this and not by a clock,
//! so that a seed gives the same result on any machine.

/// What a subject and the oracle have to do from one start.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub(super) gears: usize,
    pub(super) teeth: usize,
    pub(super) moves: usize,
    /// How many gears a move turns, on average.
    pub(super) cascade: usize,
    /// How many calls read every gear.
    pub(super) questions: usize,
    /// Whether nearly all the moves are one move, with no question between them. The oracle skips most
    /// of such a run, which leaves only the subject's share of the work.
    pub(super) is_one_run: bool,
}

impl Work {
    /// The unit is what the oracle spends on moving one tooth, which is about a nanosecond.
    pub(super) fn cost(self) -> usize {
        let a_gear = 24 + self.teeth;
        let start = self.gears.saturating_mul(a_gear);
        // A plain subject reads every contact at each move, however short the cascade is.
        let contacts = self.gears / 4;
        let turns = 64 + self.cascade * a_gear;
        let a_move = contacts + if self.is_one_run { turns / 4 } else { turns };
        let a_question = 32 + 4 * self.gears;

        let moves = self.moves.saturating_mul(a_move);
        let questions = self.questions.saturating_mul(a_question);
        start.saturating_add(moves).saturating_add(questions)
    }
}
