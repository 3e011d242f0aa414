//! Finds the first test that fails. Tests are screened by the quickest means, but a failure counts
//! only once a process of its own, with all its time, repeats it.

use std::sync::Mutex;
use std::time::Duration;

use crate::problem::Test;
use crate::run::judge::{Judge, Trial};

pub enum Searched {
    /// With the most that a test took in a process of its own.
    Passed { time: Duration, memory: Option<u64> },
    /// With its index.
    Failed(usize, Box<Trial>),
}

/// What the tests that passed took.
#[derive(Default)]
struct Tally {
    time: Duration,
    memory: Option<u64>,
    /// Of those in a reused runtime: the largest, the smallest, the slowest and the latest.
    sample: [Option<(i128, Test)>; 4],
}

impl Tally {
    fn add(&mut self, Trial { test, run, .. }: &Trial) {
        if !run.reused {
            (self.time, self.memory) = (self.time.max(run.time), self.memory.max(run.memory));
            return;
        }
        let sizes = test
            .cases
            .iter()
            .map(|case| case.gears().len() * case.moves().len());
        let size = sizes.sum::<usize>() as i128;
        for (kept, key) in
            self.sample
                .iter_mut()
                .zip([size, -size, run.time.as_micros() as i128, 0])
        {
            if kept.as_ref().is_none_or(|(best, _)| key >= *best) {
                *kept = Some((key, test.clone()));
            }
        }
    }
}

/// Leaves the judge with only the short cuts that proved sound for this program. `on_test` is
/// told the index of each test as it starts.
pub fn first_failure<I: Iterator<Item = Test> + Send>(
    judge: &mut Judge<'_>,
    tests: impl Fn() -> I,
    fails: impl Fn(&Trial) -> bool + Sync,
    on_test: impl Fn(usize) + Sync,
) -> anyhow::Result<Searched> {
    let tally = Mutex::new(Tally::default());
    let tallied = || tally.lock().expect("no worker panics");
    let fails = |trial: &Trial| {
        let fails = fails(trial);
        if !fails {
            tallied().add(trial);
        }
        fails
    };
    let mut from = 0;
    loop {
        let rest = tests()
            .enumerate()
            .skip(from)
            .inspect(|&(index, _)| on_test(index));
        let Some((index, trial)) = judge.find(rest.map(|(_, test)| test), fails)? else {
            let sample = std::mem::take(&mut tallied().sample).into_iter().flatten();
            if judge
                .exact()
                .find(sample.map(|(_, test)| test), fails)?
                .is_none()
            {
                let Tally { time, memory, .. } = *tallied();
                return Ok(Searched::Passed { time, memory });
            }
            (judge.setup.reuse, from) = (false, 0);
            continue;
        };
        if !trial.is_provisional() {
            return Ok(Searched::Failed(from + index, trial.into()));
        }

        let exact = judge.exact().run(trial.test.clone())?;
        let was_slow =
            trial.run.cut_short && (!trial.run.reused || exact.run.time > trial.run.time / 2);
        if was_slow && exact.run.ending != trial.run.ending {
            judge.setup.patience = Some(2 * trial.run.time.max(exact.run.time));
        } else if !was_slow && trial.verdict != exact.verdict {
            judge.setup.reuse = false;
        }
        if fails(&exact) {
            return Ok(Searched::Failed(from + index, exact.into()));
        }
        // What passed in a runtime that has now been wrong is run again.
        judge.setup.reuse &= was_slow;
        from = if was_slow { from + index + 1 } else { 0 };
    }
}
