//! Holds an explanation to more runs than the one that failed first.
//!
//! The suite stops at its first failure, which need not be the smallest or the only kind. So the tests that
//! could refute a report are [run](gather) before it is made. Then a stage is listed as passed, or is
//! blamed, only if no run contradicts that. Each stage before `size` is a claim about short trains.

use std::time::Duration;

use geartrain::Score;

use super::answers::Logic;
use super::findings::{Finding, Stage};
use super::lab::Lab;
use super::shrink::Budget;
use crate::judge::run::runner::Pace;
use crate::judge::run::trial::{Trial, Verdict};
use crate::problem::Test;

/// Runs those of the `later` tests that are smaller than the `first` failure, or that have one move. The
/// smallest go first, until the program has used this much `time`.
pub fn gather(
    lab: &Lab<'_>,
    first: &Trial,
    later: impl Iterator<Item = Test>,
    time: Duration,
) -> anyhow::Result<()> {
    // Nothing is smaller than such a crash or hang, and its report lists no stage as passed.
    if first.verdict != Verdict::WrongAnswer && is_one_short_move(&first.test) {
        return Ok(());
    }
    let could_refute = |test: &Test| test.one_move().is_some() || size(test) < size(&first.test);
    let mut tests = Vec::from_iter(later.filter(could_refute));
    tests.sort_by_key(size);

    let budget = Budget::new(time);
    let goes_on = |trial: Trial| {
        lab.record(&trial);
        budget.spend(&trial);
        !budget.is_spent()
    };
    lab.runner
        .trials_while(tests.into_iter(), Pace::Quick, goes_on)
}

/// Orders tests by their gears and then by their moves. All short trains count as equal.
fn size(test: &Test) -> (usize, usize) {
    let gears = test.cases.iter().map(|case| case.gears().len());
    let moves = test.cases.iter().map(|case| case.moves().len());
    let gears = gears.fold(test.problem.short_train(), usize::max);
    (gears, moves.sum())
}

fn is_one_short_move(test: &Test) -> bool {
    test.one_move().is_some() && is_short(test)
}

fn is_short(test: &Test) -> bool {
    !test.cases.iter().any(|case| test.problem.is_long(case))
}

/// The smallest of the failures that are `wanted`. Of equals it is the earliest.
fn smallest(lab: &Lab<'_>, wanted: impl Fn(&Trial) -> bool) -> Option<Trial> {
    let failures = lab.failures().into_iter().filter(wanted);
    failures.min_by_key(|it| size(&it.test))
}

/// The smallest trial that fails in the same way as this one.
pub fn smallest_like(lab: &Lab<'_>, trial: &Trial) -> Trial {
    let logic = lab.logic(trial);
    let is_better =
        |it: &Trial| lab.logic(it).is_like(&logic) && size(&it.test) < size(&trial.test);
    smallest(lab, is_better).unwrap_or_else(|| trial.clone())
}

pub fn crash_on_one_move(lab: &Lab<'_>) -> Option<Trial> {
    smallest(lab, |it| {
        it.verdict == Verdict::RuntimeError && it.test.one_move().is_some()
    })
}

/// The failures of one move on a short train.
pub fn of_one_move(lab: &Lab<'_>) -> Vec<Trial> {
    let mut failures = lab.failures();
    failures.retain(|it| is_one_short_move(&it.test));
    failures
}

/// A failure that shows that an earlier stage fails than the one of this finding.
pub fn against(lab: &Lab<'_>, finding: &Finding, example: &Test) -> Option<Trial> {
    let blamed = finding.stage()?;
    smallest(lab, |it| match blamed {
        Stage::Output | Stage::Score | Stage::Turn => false,
        Stage::Contact | Stage::Cascade => {
            stage_of_the_wrong_gear(lab, it).is_some_and(|stage| stage < blamed)
        }
        Stage::Sequence => is_one_short_move(&it.test),
        Stage::Cases => it.test.cases.len() == 1 && is_short(&it.test),
        Stage::Size => size(&it.test).0 < size(example).0,
    })
}

/// The stages that some failure keeps from being listed as passed.
pub fn stages_in_doubt(lab: &Lab<'_>) -> Vec<Stage> {
    let mut stages = Vec::new();
    for failure in lab.failures() {
        let logic = lab.logic(&failure);
        if let Logic::Unreadable(_) = logic {
            stages.push(Stage::Output);
        }
        if is_one_short_move(&failure.test) && !matches!(logic, Logic::Wrong(_)) {
            // With no answer, no gear was seen to turn rightly.
            stages.extend([Stage::Turn, Stage::Contact, Stage::Cascade]);
        }
    }
    stages
}

/// After one move on a short train, a weighted score tells which wrong gear is nearest to the driver.
pub fn stage_of_the_wrong_gear(lab: &Lab<'_>, trial: &Trial) -> Option<Stage> {
    let case = trial.test.one_move().filter(|_| is_short(&trial.test))?;
    let answer = lab
        .possible_score(trial)
        .filter(|_| lab.problem.score == Score::Weighted)?;
    let wrong_bits = answer ^ lab.problem.score_of(case);
    let wrong = (0..case.gears().len()).filter(|index| (wrong_bits >> index) & 1 == 1);
    wrong
        .map(|index| Stage::at(index.abs_diff(case.moves()[0].driver)))
        .min()
}
