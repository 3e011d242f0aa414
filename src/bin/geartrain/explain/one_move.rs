//! The `turn`, `contact` and `cascade` stages: which gear is wrong after one move, and when.
//!
//! A score shows only the top teeth. But change one tooth of one gear, and the score changes with
//! it only if the program brings that tooth to the top. Three such runs tell how the gear turned.

use geartrain::differential::Scenario;
use geartrain::{Direction, Gear, Score};

use super::findings::{Finding, Observed, Stage, When, WrongGear};
use super::reading::Logic;
use super::shrink::shrink;
use super::stages::{Example, Explained, Lab};
use crate::problem::design::{TURNS, cascade_of, comes_to_top, is_south};
use crate::problem::random::Random;
use crate::run::judge::Trial;

/// How many inputs are observed in search of one whose runs all agree.
const MOST_TRIES: usize = 8;

impl Lab<'_> {
    /// Tries every situation on a train of `count` gears. `None` if it is right in all of them.
    pub fn situations(&self, count: usize, example: &Example) -> anyhow::Result<Option<Explained>> {
        let cases = self.problem.situations(count, &mut Random::new(0, 0));
        let (total, trials) = (cases.len(), self.trials(cases)?);
        let logic = self.logic(&example.0);
        let untold = |finding: Option<Finding>| Ok(Some((example.clone(), finding)));
        if trials.iter().all(|trial| self.logic(trial) == Logic::Right) {
            return Ok(None);
        }
        let failing: Vec<usize> = (0..trials.len())
            .filter(|&at| self.logic(&trials[at]).is_like(&logic))
            .collect();
        if failing.is_empty() || trials.len() < total {
            return untold(None);
        }

        for stage in [Stage::Turn, Stage::Contact, Stage::Cascade] {
            let mut at_stage = Vec::new();
            for &at in &failing {
                if self.seems_wrong_at(stage, &trials[at])? {
                    at_stage.push(at);
                }
            }
            let suspects: Vec<&Trial> = at_stage.iter().map(|&at| &trials[at]).collect();
            if let Some((example, mut wrong)) = self.best_example(stage, &suspects)? {
                wrong.when = Some(when(&trials, &at_stage));
                return Ok(Some((example, Some(Finding::WrongGear(wrong)))));
            }
        }
        untold(
            example
                .0
                .test
                .one_move()
                .map(|_| Finding::OneMove(when(&trials, &failing))),
        )
    }

    /// Explains one move that fails for its teeth, since the same situation passes with others.
    pub fn lone_move(&self, example: Example) -> anyhow::Result<Explained> {
        let observed = self.observe(&example.0)?;
        let wrong = self.wrong_gear(&example.0, observed);
        Ok((example, wrong.map(Finding::WrongGear)))
    }

    /// Prefers a shrunk input, and one on which every gear is seen to make a turn that has a name.
    fn best_example(
        &self,
        stage: Stage,
        suspects: &[&Trial],
    ) -> anyhow::Result<Option<(Example, WrongGear)>> {
        let still_fails = |trial: &Trial| match self.problem.score == Score::Weighted {
            true => self
                .wrong_gear(trial, None)
                .is_some_and(|wrong| wrong.stage == stage),
            false => matches!(self.logic(trial), Logic::Wrong(_)),
        };
        let clarity = |wrong: &WrongGear| {
            wrong
                .observed
                .as_ref()
                .map(|all| !all.contains(&Observed::Other))
        };
        let mut best: Option<(Example, WrongGear)> = None;
        for &suspect in suspects
            .iter()
            .step_by(suspects.len().div_ceil(MOST_TRIES).max(1))
        {
            let shrunk = shrink(&self.judge, suspect.clone(), self.shrink_time, still_fails)?;
            for example in [shrunk, (suspect.clone(), true)] {
                let wrong = self.wrong_gear(&example.0, self.observe(&example.0)?);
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
    fn wrong_gear(&self, trial: &Trial, observed: Option<Vec<Observed>>) -> Option<WrongGear> {
        let (case, answer) = (trial.test.one_move()?, self.number(trial)?);
        let (cascade, wrong_bits) = (cascade_of(case), answer ^ self.problem.score_of(case));
        let is_wrong = |&index: &usize| match &observed {
            Some(observed) => observed[index] != Observed::Turn(cascade.direction_of(index)),
            None => self.problem.score == Score::Weighted && (wrong_bits >> index) & 1 == 1,
        };
        let distance = |index: &usize| index.abs_diff(case.moves()[0].driver);
        let index = (0..case.gears().len())
            .filter(is_wrong)
            .min_by_key(distance)?;
        Some(WrongGear {
            stage: Stage::at(distance(&index)),
            index,
            observed,
            when: None,
        })
    }

    fn seems_wrong_at(&self, stage: Stage, trial: &Trial) -> anyhow::Result<bool> {
        if self.problem.score == Score::Weighted {
            return Ok(self
                .wrong_gear(trial, None)
                .is_some_and(|wrong| wrong.stage == stage));
        } else if stage == Stage::Cascade {
            return Ok(self.number(trial).is_some());
        }
        // A count does not say which gear is wrong, so those near the driver are tried.
        let case = &trial.test.cases[0];
        let (cascade, driver) = (cascade_of(case), case.moves()[0].driver);
        for index in
            (0..case.gears().len()).filter(|index| Stage::at(index.abs_diff(driver)) == stage)
        {
            let tooth = comes_to_top(cascade.direction_of(index), self.problem.teeth);
            if self.shows(trial, index, tooth)? == Some(false) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// How each gear turned on this very input. `None` unless every run agrees with that.
    fn observe(&self, trial: &Trial) -> anyhow::Result<Option<Vec<Observed>>> {
        let (case, teeth) = (&trial.test.cases[0], self.problem.teeth);
        if case.gears().len() > Score::MAX_WEIGHTED_GEARS {
            return Ok(None);
        }
        let (mut observed, mut tops) = (Vec::new(), Vec::new());
        for (index, gear) in case.gears().iter().enumerate() {
            // With two teeth both turns are one, and the right one names it.
            let right = cascade_of(case).direction_of(index);
            let is_other =
                |turn: &Option<Direction>| comes_to_top(*turn, teeth) != comes_to_top(right, teeth);
            let mut turns: Vec<_> = TURNS.into_iter().filter(is_other).chain([right]).collect();
            turns.dedup_by_key(|turn| comes_to_top(*turn, teeth));

            let mut seen = Vec::new();
            for turn in turns {
                match self.shows(trial, index, comes_to_top(turn, teeth))? {
                    Some(shows) => seen.extend(shows.then_some(turn)),
                    None => return Ok(None),
                }
            }
            // In a count, another gear's change could have hidden this one's.
            let could_hide = self.problem.score != Score::Weighted && case.gears().len() > 1;
            if seen.len() > 1 || (seen.is_empty() && could_hide) {
                return Ok(None);
            }
            observed.push(
                seen.first()
                    .map_or(Observed::Other, |&turn| Observed::Turn(turn)),
            );
            tops.push(
                seen.first()
                    .map(|&turn| is_south(*gear, comes_to_top(turn, teeth))),
            );
        }
        let foretold = tops.into_iter().collect::<Option<Vec<bool>>>();
        let foretold = foretold.map(|tops| {
            self.problem
                .score_of(&self.problem.solid(&tops, Vec::new()))
        });
        Ok((foretold.is_none() || foretold == self.number(trial)).then_some(observed))
    }

    /// Whether the score follows when this tooth alone is changed.
    fn shows(&self, trial: &Trial, index: usize, tooth: usize) -> anyhow::Result<Option<bool>> {
        let (problem, case) = (self.problem, &trial.test.cases[0]);
        let is_weighted = problem.score == Score::Weighted;
        if problem.is_contact(case, index, tooth) && !is_weighted {
            return Ok(None);
        }
        // A contact stays as it was if all the gears beyond it are inverted too.
        let change = |(at, gear): (usize, &Gear)| {
            let is_beyond = (at < index && tooth == problem.mesh.left)
                || (at > index && tooth == problem.mesh.right);
            let flipped = if is_beyond {
                u64::MAX
            } else {
                u64::from(at == index) << tooth
            };
            problem.gear(gear.bits() ^ flipped)
        };
        let gears = case.gears().iter().enumerate().map(change).collect();
        let changed = self.run(problem.case(gears, case.moves().to_vec()))?;
        let Some((before, after)) = self.number(trial).zip(self.number(&changed)) else {
            return Ok(None);
        };
        let was_south = is_south(case.gears()[index], tooth);
        let (south, north) = if was_south {
            (before, after)
        } else {
            (after, before)
        };
        Ok(Some(match is_weighted {
            true => ((south & !north) >> index) & 1 == 1,
            false => south == north + 1,
        }))
    }

    /// Its answer, if some state of the train has that score.
    fn number(&self, trial: &Trial) -> Option<u128> {
        let all_south = vec![true; trial.test.cases[0].gears().len()];
        let most = self
            .problem
            .score_of(&self.problem.solid(&all_south, Vec::new()));
        self.reading
            .answer(trial)?
            .parse()
            .ok()
            .filter(|&answer| answer <= most)
    }
}

/// `failing` are places in `trials`, which holds each situation twice.
fn when(trials: &[Trial], failing: &[usize]) -> When {
    let of = trials.len() / 2;
    let fails = |at: &usize| failing.contains(at) || failing.contains(&(at + of));
    let cases: Vec<&Scenario> = (0..of)
        .filter(fails)
        .map(|at| &trials[at].test.cases[0])
        .collect();
    let (first, moves) = (cases[0].moves()[0], || {
        cases.iter().map(|case| case.moves()[0])
    });
    let followers = |side: usize| {
        let counts = cases.iter().map(|case| {
            let ends: [usize; 2] = cascade_of(case).gears().into_inner().into();
            ends[side].abs_diff(case.moves()[0].driver)
        });
        counts.fold((usize::MAX, 0), |(fewest, most), count| {
            (fewest.min(count), most.max(count))
        })
    };
    When {
        failing: cases.len(),
        of,
        driver: moves()
            .all(|play| play.driver == first.driver)
            .then_some(first.driver),
        direction: moves()
            .all(|play| play.direction == first.direction)
            .then_some(first.direction),
        followers: [0, 1].map(followers),
        reaches: [0, cases[0].gears().len() - 1].map(|end| {
            cases
                .iter()
                .all(|case| cascade_of(case).gears().contains(&end))
        }),
    }
}
