//! Shrinks a failing test: here to fewer cases, and each case by the library's shrinker.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::time::Duration;

use geartrain::differential::{self, Scenario, Scope};

use super::findings::Counterexample;
use crate::judge::pool::locked;
use crate::judge::run::runner::{Pace, Runner};
use crate::judge::run::trial::Trial;
use crate::problem::Test;

/// What starting a run costs, beyond the program's own time.
const OVERHEAD: Duration = Duration::from_millis(1);
/// The oracle recurses, and a saved test may have any length.
const LONGEST_TRAIN: usize = 2_000;

/// Nobody reads the teeth of a longer train, so no runs go to making them simpler.
const LONGEST_TIDIED: usize = 32;

/// The time that is left for some experiments. It is counted in the program's own time, so a
/// busy machine finds the same counterexample.
pub struct Budget(Mutex<Option<Duration>>);

impl Budget {
    pub fn new(time: Duration) -> Self {
        Self(Mutex::new(Some(time)))
    }

    pub fn is_spent(&self) -> bool {
        locked(&self.0).is_none()
    }

    pub fn spend(&self, trial: &Trial) {
        let mut left = locked(&self.0);
        *left = left.and_then(|left| left.checked_sub(trial.run.time + OVERHEAD));
    }
}

/// Finds the smallest trial that still `fails`.
pub fn shrink(
    runner: &Runner<'_>,
    first: Trial,
    budget: &Budget,
    fails: impl Fn(&Trial) -> bool,
) -> anyhow::Result<Counterexample> {
    let problem = first.test.problem;
    let mut shrinker = Shrinker {
        runner,
        fails,
        best: first,
        budget,
        is_cut_off: false,
        error: None,
    };
    let scope = Scope::ANY.gears(problem.fewest_gears..=LONGEST_TRAIN);
    let scope = scope
        .teeth(problem.teeth..=problem.teeth)
        .mesh(problem.mesh);

    let size = |case: &Scenario| (case.gears().len(), case.moves().len());
    shrinker.fewer_cases();
    for index in 0..shrinker.best.test.cases.len() {
        let case = shrinker.best.test.cases[index].clone();
        if case.gears().len() > LONGEST_TRAIN {
            shrinker.is_cut_off = true;
            break;
        }
        differential::shrink(case, scope, |simpler| {
            let is_tidying = size(simpler) == size(&shrinker.best.test.cases[index]);
            // No judge gives a case without a move.
            if simpler.moves().is_empty() || (is_tidying && size(simpler).0 > LONGEST_TIDIED) {
                return Continue(false);
            }
            let mut cases = shrinker.best.test.cases.clone();
            cases[index] = simpler.clone();
            let is_adopted = shrinker.adopts(cases);
            if shrinker.is_cut_off {
                Break(())
            } else {
                Continue(is_adopted)
            }
        });
    }
    shrinker.fewer_cases();
    let trial = shrinker.best;
    let is_minimal = !shrinker.is_cut_off;
    shrinker
        .error
        .map_or(Ok(Counterexample { trial, is_minimal }), Err)
}

struct Shrinker<'s, F> {
    runner: &'s Runner<'s>,
    fails: F,
    best: Trial,
    budget: &'s Budget,
    /// Whether the search ended with simpler tests still untried.
    is_cut_off: bool,
    error: Option<anyhow::Error>,
}

impl<F: Fn(&Trial) -> bool> Shrinker<'_, F> {
    fn adopts(&mut self, cases: Vec<Scenario>) -> bool {
        self.is_cut_off |= self.budget.is_spent();
        if self.is_cut_off {
            return false;
        }
        match self.runner.run(
            Test {
                cases,
                ..self.best.test
            },
            Pace::Quick,
        ) {
            Ok(trial) => {
                self.budget.spend(&trial);
                (self.fails)(&trial).then(|| self.best = trial).is_some()
            }
            Err(error) => {
                self.is_cut_off = true;
                self.error = Some(error);
                false
            }
        }
    }

    /// Tries each case alone, and then leaves out one at a time, from the last.
    fn fewer_cases(&mut self) {
        let all = self.best.test.cases.clone();
        if all.len() == 1 || all.iter().any(|case| self.adopts(vec![case.clone()])) {
            return;
        }
        for index in (0..all.len()).rev() {
            let mut cases = self.best.test.cases.clone();
            cases.remove(index);
            if cases.len() > 1 {
                self.adopts(cases);
            }
        }
    }
}
