//! The `score` stage. No turn changes a gear that is all north or all south, so on such gears only
//! reading and scoring can go wrong.

use geartrain::differential::Scenario;
use geartrain::{Direction, Move};

use super::findings::{Finding, Scoring};
use super::reading::Logic;
use super::stages::{Explained, Lab};
use crate::problem::Problem;
use crate::problem::design::{some_gears, some_moves};
use crate::run::judge::Trial;

/// No south gear, one, and then more. Up to four gears, that is every pattern.
pub fn solid_cases(problem: &Problem) -> Vec<Scenario> {
    let count = problem.short_train();
    let pattern =
        |is_south: &dyn Fn(usize) -> bool| (0..count).map(is_south).collect::<Vec<bool>>();
    let mut patterns: Vec<_> = (0..16)
        .map(|bits| pattern(&|index| (bits >> (index % 4)) & 1 == 1))
        .collect();
    patterns.extend(
        some_gears(count)
            .into_iter()
            .map(|one| pattern(&|index| index == one)),
    );
    let souths = |pattern: &[bool]| pattern.iter().filter(|&&south| south).count();
    patterns.sort_by(|one, other| souths(one).cmp(&souths(other)).then(other.cmp(one)));
    patterns.dedup();
    let play = Move::new(0, Direction::Clockwise);
    patterns
        .iter()
        .map(|south| problem.solid(south, vec![play]))
        .collect()
}

impl Lab<'_> {
    pub fn score(&self, solid: &[Trial]) -> anyhow::Result<Option<Explained>> {
        let is_wrong = |trial: &Trial| matches!(self.logic(trial), Logic::Wrong(_));
        for trial in solid.iter().filter(|trial| is_wrong(trial)) {
            let gears = trial.test.cases[0].gears();
            let with = |play: Move| self.problem.case(gears.to_vec(), vec![play]);
            let others = self.trials(some_moves(gears.len()).into_iter().map(with).collect())?;
            // A move that crashes has a fault of its own, which does not clear this one.
            let answered = || {
                others
                    .iter()
                    .filter(|other| self.reading.answer(other).is_some())
            };
            if answered().all(is_wrong) {
                let scoring = match answered().all(|other| self.logic(other) == self.logic(trial)) {
                    true => self.scoring(solid).unwrap_or(Scoring::Other),
                    false => Scoring::ChangesWithMove,
                };
                return Ok(Some(((trial.clone(), true), Some(Finding::Score(scoring)))));
            }
        }
        Ok(None)
    }

    /// A rule that gives all of its answers.
    fn scoring(&self, solid: &[Trial]) -> Option<Scoring> {
        let answers: Vec<String> = solid
            .iter()
            .map(|trial| self.reading.answer(trial))
            .collect::<Option<_>>()?;
        if answers.iter().all(|answer| *answer == answers[0]) {
            return Some(Scoring::Constant(answers[0].clone()));
        }
        let answers: Vec<u128> = answers
            .iter()
            .map(|answer| answer.parse().ok())
            .collect::<Option<_>>()?;
        let runs = || {
            solid
                .iter()
                .map(|trial| &trial.test.cases[0])
                .zip(answers.iter().copied())
        };

        let all_south = self.problem.score_of(runs().next_back()?.0);
        if runs().all(|(case, answer)| answer == all_south - self.problem.score_of(case)) {
            return Some(Scoring::North);
        }
        let souths = |case: &Scenario| -> Vec<usize> {
            (0..case.gears().len())
                .filter(|&index| case.gears()[index].bits() != 0)
                .collect()
        };
        let weight = |index: usize| {
            runs()
                .find(|(case, _)| souths(case) == [index])
                .map(|(_, answer)| answer)
        };
        let weights: Vec<u128> = (0..self.problem.short_train())
            .map(weight)
            .collect::<Option<_>>()?;
        let sum = |case: &Scenario| {
            souths(case)
                .iter()
                .try_fold(0_u128, |sum, &index| sum.checked_add(weights[index]))
        };
        runs()
            .all(|(case, answer)| sum(case) == Some(answer))
            .then_some(Scoring::Weights(weights))
    }
}
