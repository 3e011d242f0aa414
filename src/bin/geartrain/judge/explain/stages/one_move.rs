//! The `turn`, `contact` and `cascade` stages: which gear is wrong after one move. The three share
//! their runs, and differ in how far that gear is from the driver.

use geartrain::Score;
use geartrain::differential::Scenario;

use super::Diagnosis;
use super::observe::{observe, shows};
use crate::judge::explain::answers::Logic;
use crate::judge::explain::evidence::{self, stage_of_the_wrong_gear};
use crate::judge::explain::findings::{
    Circumstances, Counterexample, Finding, Observed, Part, Stage, WrongGear,
};
use crate::judge::explain::lab::Lab;
use crate::judge::run::trial::Trial;
use crate::problem::design::{cascade_of, comes_to_top};
use crate::problem::random::Random;

/// How many inputs are observed in search of one whose runs all agree.
const MOST_TRIES: usize = 8;

/// Tries a short train, and then a train as long as the counterexample's if that is shorter.
pub fn examine(lab: &Lab<'_>, example: &Counterexample) -> anyhow::Result<Option<Diagnosis>> {
    let short = lab.problem.short_train();
    let gears = example.trial.test.cases[0].gears().len();
    match situations(lab, short, example)? {
        None if gears < short => situations(lab, gears, example),
        found => Ok(found),
    }
}

/// Tries every situation on a train of `count` gears. `None` if it is right in all of them.
fn situations(
    lab: &Lab<'_>,
    count: usize,
    example: &Counterexample,
) -> anyhow::Result<Option<Diagnosis>> {
    let cases = lab.problem.situations(count, &mut Random::new(0, 0));
    let total = cases.len();
    let trials = lab.trials(cases)?;
    let logic = lab.logic(&example.trial);
    if trials.iter().all(|trial| lab.logic(trial) == Logic::Right) {
        return Ok(None);
    }
    let failing: Vec<usize> = (0..trials.len())
        .filter(|&at| lab.logic(&trials[at]).is_like(&logic))
        .collect();
    if failing.is_empty() || trials.len() < total {
        return Ok(Some(Diagnosis::untold(example.clone())));
    }

    for stage in [Stage::Turn, Stage::Contact, Stage::Cascade] {
        let mut at_stage = Vec::new();
        for &at in &failing {
            if seems_wrong_at(lab, stage, &trials[at])? {
                at_stage.push(at);
            }
        }
        let suspects: Vec<&Trial> = at_stage.iter().map(|&at| &trials[at]).collect();
        if let Some((example, mut wrong)) = best_example(lab, stage, &suspects)? {
            wrong.circumstances = Some(circumstances(lab, &example.trial)?);
            return Ok(Some(Diagnosis::of(example, Finding::WrongGear(wrong))));
        }
    }
    let example = example.clone();
    Ok(Some(match example.trial.test.one_move() {
        Some(_) => {
            let circumstances = circumstances(lab, &example.trial)?;
            Diagnosis::of(example, Finding::OneMove(circumstances))
        }
        None => Diagnosis::untold(example),
    }))
}

/// What holds of every failure of one move, the one that is shown among them. Each situation is first
/// tried on other teeth and on each short train, so that no pattern comes from the choice of those.
fn circumstances(lab: &Lab<'_>, shown: &Trial) -> anyhow::Result<Circumstances> {
    let random = &mut Random::new(1, 0);
    let counts = lab.problem.fewest_gears..=lab.problem.short_train();
    let others = counts.flat_map(|count| lab.problem.situations(count, random));
    lab.trials(others.collect())?;

    let failures = evidence::of_one_move(lab);
    let cases = failures
        .iter()
        .chain([shown])
        .map(|trial| &trial.test.cases[0]);
    Ok(shared_by(&Vec::from_iter(cases)))
}

/// Explains one move that fails for its teeth, since the same situation passes with others.
pub fn for_its_teeth(lab: &Lab<'_>, example: Counterexample) -> anyhow::Result<Diagnosis> {
    let observed = observe(lab, &example.trial)?;
    let wrong = wrong_gear(lab, &example.trial, observed);
    Ok(match wrong {
        Some(wrong) => Diagnosis::of(example, Finding::WrongGear(wrong)),
        None => Diagnosis::untold(example),
    })
}

/// Prefers a shrunk input, and one on which every gear is seen to make a turn that has a name.
fn best_example(
    lab: &Lab<'_>,
    stage: Stage,
    suspects: &[&Trial],
) -> anyhow::Result<Option<(Counterexample, WrongGear)>> {
    let still_fails = |trial: &Trial| match lab.problem.score == Score::Weighted {
        true => stage_of_the_wrong_gear(lab, trial) == Some(stage),
        false => matches!(lab.logic(trial), Logic::Wrong(_)),
    };
    let clarity = |wrong: &WrongGear| {
        wrong
            .observed
            .as_ref()
            .map(|all| !all.contains(&Observed::Other))
    };
    let mut best: Option<(Counterexample, WrongGear)> = None;
    for &suspect in suspects
        .iter()
        .step_by(suspects.len().div_ceil(MOST_TRIES).max(1))
    {
        let shrunk = lab.shrunk_while(suspect.clone(), still_fails)?;
        for example in [shrunk, Counterexample::designed(suspect.clone())] {
            let wrong = wrong_gear(lab, &example.trial, observe(lab, &example.trial)?);
            let Some(wrong) = wrong.filter(|wrong| wrong.stage == stage) else {
                continue;
            };
            if clarity(&wrong) == Some(true) {
                return Ok(Some((example, wrong)));
            } else if best
                .as_ref()
                .is_none_or(|(_, best)| clarity(&wrong) > clarity(best))
            {
                best = Some((example, wrong));
            }
        }
    }
    Ok(best)
}

/// The wrong gear nearest to the driver: by what was observed, or else by the weighted score.
fn wrong_gear(lab: &Lab<'_>, trial: &Trial, observed: Option<Vec<Observed>>) -> Option<WrongGear> {
    let case = trial.test.one_move()?;
    let answer = lab.possible_score(trial)?;
    let cascade = cascade_of(case);
    let wrong_bits = answer ^ lab.problem.score_of(case);
    let is_wrong = |&index: &usize| match &observed {
        Some(observed) => observed[index] != Observed::Turn(cascade.direction_of(index)),
        None => lab.problem.score == Score::Weighted && (wrong_bits >> index) & 1 == 1,
    };
    let distance = |index: &usize| index.abs_diff(case.moves()[0].driver);
    let index = (0..case.gears().len())
        .filter(is_wrong)
        .min_by_key(distance)?;
    Some(WrongGear {
        stage: Stage::at(distance(&index)),
        index,
        observed,
        circumstances: None,
    })
}

fn seems_wrong_at(lab: &Lab<'_>, stage: Stage, trial: &Trial) -> anyhow::Result<bool> {
    if lab.problem.score == Score::Weighted {
        return Ok(stage_of_the_wrong_gear(lab, trial) == Some(stage));
    } else if stage == Stage::Cascade {
        return Ok(lab.possible_score(trial).is_some());
    }
    // A count does not say which gear is wrong, so those near the driver are tried.
    let case = &trial.test.cases[0];
    let cascade = cascade_of(case);
    let driver = case.moves()[0].driver;
    for index in (0..case.gears().len()).filter(|index| Stage::at(index.abs_diff(driver)) == stage)
    {
        let tooth = comes_to_top(cascade.direction_of(index), lab.problem.teeth);
        if shows(lab, trial, index, tooth)? == Some(false) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Finds what all these failing moves have in common. Each case has one move, and there is at least one case.
fn shared_by(cases: &[&Scenario]) -> Circumstances {
    let first = cases[0].moves()[0];
    let moves = || cases.iter().map(|case| case.moves()[0]);
    let followers = |side: usize| {
        let counts = cases.iter().map(|case| {
            let ends: [usize; 2] = cascade_of(case).gears().into_inner().into();
            ends[side].abs_diff(case.moves()[0].driver)
        });
        counts.min().unwrap_or(0)
    };
    let part_of = |gear_in: fn(&Scenario) -> usize| {
        let turns = |case: &&Scenario| cascade_of(case).gears().contains(&gear_in(case));
        let drives = |case: &&Scenario| case.moves()[0].driver == gear_in(case);
        let part = match cases.iter().any(drives) {
            true => Part::DrivesOrFollows,
            false => Part::Follows,
        };
        cases.iter().all(turns).then_some(part)
    };
    Circumstances {
        driver: moves()
            .all(|mv| mv.driver == first.driver)
            .then_some(first.driver),
        direction: moves()
            .all(|mv| mv.direction == first.direction)
            .then_some(first.direction),
        fewest_followers: [0, 1].map(followers),
        first_gear: part_of(|_| 0),
        last_gear: part_of(|case| case.gears().len() - 1),
    }
}
