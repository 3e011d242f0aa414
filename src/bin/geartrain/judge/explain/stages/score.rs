//! The `score` stage. No turn changes a gear that is all north or all south, so on such gears only
//! reading and scoring can go wrong.

use geartrain::Move;
use geartrain::differential::Scenario;

use super::Diagnosis;
use crate::judge::explain::answers::Logic;
use crate::judge::explain::findings::{Counterexample, Finding, Scoring};
use crate::judge::explain::lab::Lab;
use crate::judge::run::trial::Trial;
use crate::problem::design::some_moves;
use crate::problem::kind::Kind;
use crate::problem::random::Random;

pub fn examine(lab: &Lab<'_>, example: &Counterexample) -> anyhow::Result<Option<Diagnosis>> {
    let is_wrong = |trial: &Trial| matches!(lab.logic(trial), Logic::Wrong(_));
    if !is_wrong(&example.trial) {
        return Ok(None);
    }
    if is_for_another_puzzle(lab, &example.trial)? {
        return Ok(Some(Diagnosis::of(example.clone(), Finding::OtherPuzzle)));
    }
    for trial in lab.solid.iter().filter(|trial| is_wrong(trial)) {
        let gears = trial.test.cases[0].gears();
        let with = |mv: Move| lab.problem.case(gears.to_vec(), vec![mv]);
        let others = lab.trials(some_moves(gears.len()).into_iter().map(with).collect())?;
        // A move that crashes has a fault of its own, which does not clear this one.
        let answered = || others.iter().filter(|other| lab.answer(other).is_some());
        if answered().all(is_wrong) {
            let scoring = match answered().all(|other| lab.logic(other) == lab.logic(trial)) {
                true => scoring(lab).unwrap_or(Scoring::Other),
                false => Scoring::ChangesWithMove,
            };
            let example = Counterexample::designed(trial.clone());
            return Ok(Some(Diagnosis::of(example, Finding::Score(scoring))));
        }
    }
    Ok(None)
}

/// A program that adds up characters in place of poles prints no score either. But its answers follow the
/// moves, so it is told of its scoring.
fn is_for_another_puzzle(lab: &Lab<'_>, failure: &Trial) -> anyhow::Result<bool> {
    const TRAINS: usize = 3;

    let is_no_score =
        |trial: &Trial| lab.answer(trial).is_some() && lab.possible_score(trial).is_none();
    if !is_no_score(failure) {
        return Ok(false);
    }
    let count = lab.problem.short_train();
    let random = &mut Random::new(0, 0);
    for _ in 0..TRAINS {
        let start = lab.problem.of_kind(Kind::Uniform, count, 0, random);
        let with = |mv: Move| lab.problem.case(start.gears().to_vec(), vec![mv]);
        let trials = lab.trials(some_moves(count).into_iter().map(with).collect())?;
        let is_unmoved = |trial: &Trial| lab.answer(trial) == lab.answer(&trials[0]);
        if !trials.iter().all(|it| is_no_score(it) && is_unmoved(it)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Looks for a rule that gives all of its answers.
fn scoring(lab: &Lab<'_>) -> Option<Scoring> {
    let solid = &lab.solid;
    let answers: Vec<String> = solid
        .iter()
        .map(|trial| lab.answer(trial))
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

    let all_south = lab.problem.score_of(runs().next_back()?.0);
    if runs().all(|(case, answer)| answer == all_south - lab.problem.score_of(case)) {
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
    let weights: Vec<u128> = (0..lab.problem.short_train())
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
