//! The means to experiment on one failing program, which every stage shares.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use geartrain::differential::Scenario;

use super::answers::{self, AnswerLine, Logic};
use super::findings::Counterexample;
use super::shrink::{Budget, shrink};
use crate::judge::pool::locked;
use crate::judge::run::runner::{Pace, Runner};
use crate::judge::run::trial::{Trial, Verdict};
use crate::problem::{Problem, Test};

/// A failure that takes longer than this is not run hundreds of times.
pub const SLOW: Duration = Duration::from_millis(150);

pub struct Lab<'l> {
    pub runner: &'l Runner<'l>,
    pub problem: Problem,
    /// The trials of [`Problem::solid_cases`]. They are run only for a wrong answer.
    pub solid: Vec<Trial>,
    pub has_debug_lines: bool,
    answer_line: AnswerLine,
    budget: &'l Budget,
    seen: Mutex<Seen>,
}

/// What the runs so far have shown.
#[derive(Default)]
struct Seen {
    /// The trials by their cases, so that no test is run twice.
    trials: HashMap<Vec<Scenario>, Trial>,
    failures: Vec<Trial>,
    /// The most cases of a test that was accepted.
    most_cases_accepted: usize,
}

impl<'l> Lab<'l> {
    /// Learns where in its output the program puts its answer.
    pub fn new(runner: &'l Runner<'l>, first: &Trial, budget: &'l Budget) -> anyhow::Result<Self> {
        let problem = first.test.problem;
        let is_wrong = first.verdict == Verdict::WrongAnswer;
        let mut solid = Vec::new();
        if is_wrong {
            let tests = problem
                .solid_cases()
                .into_iter()
                .map(|case| problem.test(case));
            solid = runner.trials(tests, Pace::Quick)?;
        }
        Ok(Self {
            runner,
            problem,
            has_debug_lines: is_wrong && solid.iter().chain([first]).any(answers::has_debug_lines),
            answer_line: AnswerLine::that_suits(&solid),
            solid,
            budget,
            seen: Mutex::default(),
        })
    }

    pub fn record(&self, trial: &Trial) {
        locked(&self.seen)
            .trials
            .insert(trial.test.cases.clone(), trial.clone());
        if trial.verdict == Verdict::Accepted {
            self.record_as_accepted(&trial.test);
        } else if self.logic(trial) != Logic::Right {
            locked(&self.seen).failures.push(trial.clone());
        }
    }

    pub fn recorded(&self, test: &Test) -> Option<Trial> {
        locked(&self.seen).trials.get(&test.cases).cloned()
    }

    pub fn record_as_accepted(&self, test: &Test) {
        let most = &mut locked(&self.seen).most_cases_accepted;
        *most = test.cases.len().max(*most);
    }

    /// The recorded trials that are wrong in more than their debug lines.
    pub fn failures(&self) -> Vec<Trial> {
        locked(&self.seen).failures.clone()
    }

    /// Whether a test of at least as many cases was accepted, so that the layout is right at times.
    pub fn has_accepted_the_like_of(&self, test: &Test) -> bool {
        locked(&self.seen).most_cases_accepted >= test.cases.len()
    }

    pub fn run(&self, case: Scenario) -> anyhow::Result<Trial> {
        self.runner.run(self.problem.test(case), Pace::Quick)
    }

    /// Gives the trials in order, up to and including the first that a limit stops. They are recorded too.
    pub fn trials(&self, cases: Vec<Scenario>) -> anyhow::Result<Vec<Trial>> {
        let tests = Vec::from_iter(cases.into_iter().map(|case| self.problem.test(case)));
        let before_a_stop = tests
            .iter()
            .take_while(|it| !self.recorded(it).is_some_and(|it| it.was_stopped()));
        let new = Vec::from_iter(
            before_a_stop
                .filter(|it| self.recorded(it).is_none())
                .cloned(),
        );
        for trial in self.runner.trials(new.into_iter(), Pace::Quick)? {
            self.record(&trial);
        }
        let mut trials = Vec::from_iter(tests.iter().map_while(|it| self.recorded(it)));
        if let Some(stopped) = trials.iter().position(Trial::was_stopped) {
            trials.truncate(stopped + 1);
        }
        Ok(trials)
    }

    pub fn first_not_right(&self, cases: Vec<Scenario>) -> anyhow::Result<Option<Trial>> {
        let tests = cases.into_iter().map(|case| self.problem.test(case));
        let found = self.runner.find(tests, Pace::Quick, |trial| {
            self.logic(trial) != Logic::Right
        })?;
        Ok(found.map(|(_, trial)| trial))
    }

    pub fn logic(&self, trial: &Trial) -> Logic {
        self.answer_line.logic(trial)
    }

    /// The answer to a test of one case, as it was printed.
    pub fn answer(&self, trial: &Trial) -> Option<String> {
        match self.logic(trial) {
            Logic::Right => trial.test.scores().pop(),
            Logic::Wrong(mut answers) => answers.pop(),
            Logic::Unreadable(_) | Logic::Failed(_) => None,
        }
    }

    /// The program's answer, if some state of the train has that score.
    pub fn possible_score(&self, trial: &Trial) -> Option<u128> {
        let all_south = vec![true; trial.test.cases[0].gears().len()];
        let most = self
            .problem
            .score_of(&self.problem.solid(&all_south, Vec::new()));
        let answer = self.answer(trial)?.parse().ok()?;
        (answer <= most).then_some(answer)
    }

    /// Whether it is one move on a short train, and so costly that little more is worth learning.
    pub fn is_slow_and_small(&self, trial: &Trial) -> bool {
        let is_short = |case: &Scenario| !self.problem.is_long(case);
        trial.run.time > SLOW && trial.test.one_move().is_some_and(is_short)
    }

    /// Shrinks a trial for as long as it fails in the same way.
    pub fn shrunk(&self, trial: Trial) -> anyhow::Result<Counterexample> {
        if self.is_slow_and_small(&trial) && self.answer(&trial).is_none() {
            return Ok(Counterexample::designed(trial));
        }
        let logic = self.logic(&trial);
        self.shrunk_while(trial, |other| self.logic(other).is_like(&logic))
    }

    pub fn shrunk_while(
        &self,
        trial: Trial,
        fails: impl Fn(&Trial) -> bool,
    ) -> anyhow::Result<Counterexample> {
        shrink(self.runner, trial, self.budget, fails)
    }
}
