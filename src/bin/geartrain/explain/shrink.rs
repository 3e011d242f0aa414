//! Shrinks a failing test: here to fewer cases, and each case by the library's shrinker.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use geartrain::differential::{self, Scenario, Scope};

use crate::problem::Test;
use crate::run::judge::{Judge, Trial};

/// What starting a run costs, beyond the program's own time.
const OVERHEAD: Duration = Duration::from_millis(1);
/// The oracle recurses, and a saved test may have any length.
const LONGEST_TRAIN: usize = 2_000;

/// Nobody reads the teeth of a longer train, so no runs go to making them simpler.
const LONGEST_TIDIED: usize = 32;

/// Returns the smallest trial that still `fails`, and whether the search finished in its budget.
/// That is counted in the program's own time, so a busy machine finds the same.
pub fn shrink(
    judge: &Judge<'_>,
    first: Trial,
    budget: Duration,
    fails: impl Fn(&Trial) -> bool,
) -> anyhow::Result<(Trial, bool)> {
    let problem = first.test.problem;
    let mut search = Search {
        judge,
        fails,
        best: first,
        budget: Some(budget),
        error: None,
    };
    let scope = Scope::ANY.gears(problem.fewest_gears..=LONGEST_TRAIN);
    let scope = scope
        .teeth(problem.teeth..=problem.teeth)
        .mesh(problem.mesh);

    let size = |case: &Scenario| (case.gears().len(), case.moves().len());
    search.fewer_cases();
    for index in 0..search.best.test.cases.len() {
        let case = search.best.test.cases[index].clone();
        if case.gears().len() > LONGEST_TRAIN {
            search.budget = None;
            break;
        }
        differential::shrink(case, scope, |simpler| match search.budget {
            None => Break(()),
            // No judge gives a case without a move.
            Some(_) if simpler.moves().is_empty() => Continue(false),
            Some(_)
                if size(simpler) == size(&search.best.test.cases[index])
                    && size(simpler).0 > LONGEST_TIDIED =>
            {
                Continue(false)
            }
            Some(_) => {
                let mut cases = search.best.test.cases.clone();
                cases[index] = simpler.clone();
                Continue(search.adopts(cases))
            }
        });
    }
    search.fewer_cases();
    search
        .error
        .map_or(Ok((search.best, search.budget.is_some())), Err)
}

struct Search<'s, F> {
    judge: &'s Judge<'s>,
    fails: F,
    best: Trial,
    /// `None` once it is spent.
    budget: Option<Duration>,
    error: Option<anyhow::Error>,
}

impl<F: Fn(&Trial) -> bool> Search<'_, F> {
    fn adopts(&mut self, cases: Vec<Scenario>) -> bool {
        let Some(budget) = self.budget else {
            return false;
        };
        match self.judge.run(Test {
            cases,
            ..self.best.test
        }) {
            Ok(trial) => {
                self.budget = budget.checked_sub(trial.run.time + OVERHEAD);
                (self.fails)(&trial).then(|| self.best = trial).is_some()
            }
            Err(error) => {
                (self.budget, self.error) = (None, Some(error));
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
