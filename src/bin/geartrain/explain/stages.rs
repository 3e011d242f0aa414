//! Finds the first stage at which a program fails. Each step is an experiment, so what it finds is
//! true of a program with any number of mistakes.

use std::time::Duration;

use geartrain::Move;
use geartrain::differential::Scenario;

use super::findings::{Finding, Layout, Stage};
use super::reading::{self, Logic, Reading};
use super::shrink::shrink;
use crate::problem::design::some_moves;
use crate::problem::kind::Kind;
use crate::problem::random::Random;
use crate::problem::{Problem, Test, train_after};
use crate::run::judge::{Judge, Trial};

/// A failure that takes longer than this is not run hundreds of times.
pub const SLOW: Duration = Duration::from_millis(150);

/// The means to experiment on one program.
pub struct Lab<'l> {
    pub judge: Judge<'l>,
    pub problem: Problem,
    pub reading: Reading,
    pub shrink_time: Duration,
}

/// A failing trial, and whether shrinking it finished.
pub type Example = (Trial, bool);
pub type Explained = (Example, Option<Finding>);

impl Lab<'_> {
    pub fn run(&self, case: Scenario) -> anyhow::Result<Trial> {
        self.judge.run(self.problem.test(case))
    }

    pub fn trials(&self, cases: Vec<Scenario>) -> anyhow::Result<Vec<Trial>> {
        let problem = self.problem;
        self.judge
            .trials(cases.into_iter().map(move |case| problem.test(case)))
    }

    pub fn logic(&self, trial: &Trial) -> Logic {
        self.reading.logic(trial)
    }

    /// Whether it is one move on a short train, and so costly that little more is worth learning.
    fn is_slow_and_small(&self, trial: &Trial) -> bool {
        let is_short = |case: &Scenario| case.gears().len() <= self.problem.short_train();
        trial.run.time > SLOW && trial.test.one_move().is_some_and(is_short)
    }

    /// Shrinks a trial for as long as it fails in the same way.
    pub fn shrunk(&self, trial: Trial) -> anyhow::Result<Example> {
        if self.is_slow_and_small(&trial) && self.reading.answer(&trial).is_none() {
            return Ok((trial, true));
        }
        let logic = self.logic(&trial);
        shrink(&self.judge, trial, self.shrink_time, |other| {
            self.logic(other).is_like(&logic)
        })
    }

    pub fn unreadable(&self, trial: Trial, layout: Layout) -> anyhow::Result<Explained> {
        Ok((self.shrunk(trial)?, Some(Finding::Output(layout))))
    }

    /// The first trial that is not in the judge's layout, debug lines aside.
    pub fn output(&self, others: &[Trial], solid: &[Trial]) -> anyhow::Result<Option<Explained>> {
        for trial in others.iter().chain(solid) {
            if let Logic::Unreadable(layout) = self.logic(trial) {
                return self.unreadable(trial.clone(), layout).map(Some);
            }
        }
        // A debug line that is a number must not be mistaken for a wrong score.
        let wrong: Vec<&Trial> = solid
            .iter()
            .filter(|trial| matches!(self.logic(trial), Logic::Wrong(_)))
            .collect();
        let layout = if 2 * wrong.len() <= solid.len() {
            return Ok(None);
        } else if solid
            .iter()
            .all(|trial| reading::meant(trial) == trial.test.scores())
        {
            Layout::Spelling
        } else if reading::answer_lines(wrong[0], 1).count() > 1 {
            Layout::ManyNumbers
        } else {
            return Ok(None);
        };
        Ok(Some((
            (wrong[0].clone(), true),
            Some(Finding::Output(layout)),
        )))
    }

    /// The stages from `score` on. `solid` are the trials of [`solid_cases`](super::score::solid_cases).
    pub fn later_stages(&self, mut example: Example, solid: &[Trial]) -> anyhow::Result<Explained> {
        let logic = self.logic(&example.0);
        if matches!(logic, Logic::Wrong(_))
            && let Some(explained) = self.score(solid)?
        {
            return Ok(explained);
        }
        if matches!(logic, Logic::Failed(_)) && self.is_slow_and_small(&example.0) {
            return Ok((example, None));
        }
        let short = self.problem.short_train();
        let gears = example.0.test.cases[0].gears().len();
        for count in std::iter::once(short).chain((gears < short).then_some(gears)) {
            if let Some(explained) = self.situations(count, &example)? {
                return Ok(explained);
            }
        }

        // An experiment may come upon a simpler failure, which then takes the example's place.
        for _ in 0..4 {
            let (finding, simpler) = match &example.0.test.cases[..] {
                [case] if case.moves().is_empty() => break,
                [case] if case.gears().len() > short => self.size(case)?,
                [case] if case.moves().len() == 1 => return self.lone_move(example),
                [case] => self.sequence(case)?,
                _ => self.cases(&example.0)?,
            };
            match simpler {
                None => return Ok((example, Some(finding))),
                Some(trial) if self.logic(&trial).is_like(&logic) => {
                    example = self.shrunk(trial)?
                }
                Some(_) => break,
            }
        }
        Ok((example, None))
    }

    fn first_not_right(&self, cases: Vec<Scenario>) -> anyhow::Result<Option<Trial>> {
        let (problem, reading) = (self.problem, self.reading);
        let tests = cases.into_iter().map(move |case| problem.test(case));
        let found = self
            .judge
            .find(tests, |trial| reading.logic(trial) != Logic::Right)?;
        Ok(found.map(|(_, trial)| trial))
    }

    /// Tries each move alone, from the gears as they should stand before it. A wrong turn can hide
    /// behind like teeth, so each is also tried with teeth that tell.
    fn sequence(&self, case: &Scenario) -> anyhow::Result<(Finding, Option<Trial>)> {
        const MOST_MOVES: usize = 20;
        let alone = |(index, &play): (usize, &Move)| {
            let one = self
                .problem
                .case(train_after(case, index).gears().collect(), vec![play]);
            [
                self.problem.telling(&one, true),
                self.problem.telling(&one, false),
                one,
            ]
        };
        let singles = case
            .moves()
            .iter()
            .enumerate()
            .take(MOST_MOVES)
            .flat_map(alone);
        let each_is_right = case.moves().len() <= MOST_MOVES;
        Ok((
            Finding::Sequence { each_is_right },
            self.first_not_right(singles.collect())?,
        ))
    }

    fn cases(&self, trial: &Trial) -> anyhow::Result<(Finding, Option<Trial>)> {
        let Test { cases, .. } = &trial.test;
        let right = match self.logic(trial) {
            Logic::Wrong(answers) => answers
                .iter()
                .zip(trial.test.scores())
                .take_while(|(got, want)| *got == want)
                .count(),
            Logic::Right | Logic::Unreadable(_) | Logic::Failed(_) => cases.len() - 1,
        };
        Ok((
            Finding::Cases { case: right + 1 },
            self.first_not_right(cases.clone())?,
        ))
    }

    /// Tries trains of one gear fewer.
    fn size(&self, case: &Scenario) -> anyhow::Result<(Finding, Option<Trial>)> {
        let (count, random) = (case.gears().len() - 1, &mut Random::new(0, 0));
        let whole = some_moves(count)
            .into_iter()
            .map(|play| self.problem.whole_cascade(count, play));
        let kinds = [Kind::Uniform, Kind::Engaged, Kind::Runs, Kind::Uniform];
        let others = kinds.map(|kind| {
            self.problem
                .of_kind(kind, count, case.moves().len().max(10), random)
        });
        Ok((
            Finding::Size { right_up_to: count },
            self.first_not_right(whole.chain(others).collect())?,
        ))
    }
}

/// The stages that come before this one, leaving out those that the problem does not have.
pub fn passed_before(stage: Stage, problem: &Problem) -> impl Iterator<Item = Stage> {
    let applies = move |earlier: &Stage| match earlier {
        Stage::Contact => problem.gears > 1,
        Stage::Cascade => problem.gears > 2,
        Stage::Cases => problem.site.cases > 1,
        Stage::Output | Stage::Score | Stage::Turn | Stage::Sequence | Stage::Size => true,
    };
    Stage::NAMED
        .into_iter()
        .map(|(earlier, _)| earlier)
        .take_while(move |&earlier| earlier < stage)
        .filter(applies)
}
