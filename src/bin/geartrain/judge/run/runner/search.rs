//! Finds the first test that fails. Tests are screened by the quickest means, but a failure counts
//! only once a process of its own, with all its time, repeats it.

use std::sync::Mutex;
use std::time::Duration;

use super::{Reuse, Runner};
use crate::judge::pool::locked;
use crate::judge::run::trial::Trial;
use crate::problem::Test;

pub enum Searched {
    /// The time and the memory are the most that a test took in a process of its own.
    Passed {
        time: Duration,
        memory: Option<u64>,
    },
    Failed {
        index: usize,
        trial: Box<Trial>,
    },
}

/// What the tests that passed took.
#[derive(Default)]
struct Tally {
    time: Duration,
    memory: Option<u64>,
    /// Four of the tests that passed in a reused runtime, to run again in new processes: the
    /// largest, the smallest, the slowest and the latest.
    sample: [Option<(i128, Test)>; 4],
}

impl Tally {
    fn add(&mut self, Trial { test, run, .. }: &Trial) {
        if !run.is_reused {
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

impl Runner<'_> {
    /// `on_test` is told the index of each test as it starts.
    pub fn first_failure<I: Iterator<Item = Test> + Send>(
        &self,
        tests: impl Fn() -> I,
        fails: impl Fn(&Trial) -> bool + Sync,
        on_test: impl Fn(usize) + Sync,
    ) -> anyhow::Result<Searched> {
        let tally = Mutex::new(Tally::default());
        let fails = |trial: &Trial| {
            let fails = fails(trial);
            if !fails {
                locked(&tally).add(trial);
            }
            fails
        };
        let mut from = 0;
        loop {
            let rest = tests().enumerate().skip(from);
            let rest = rest
                .inspect(|&(index, _)| on_test(index))
                .map(|(_, test)| test);
            let Some((skipped, quick)) = self.position(rest, |test| self.run(test), fails)? else {
                let sample = std::mem::take(&mut locked(&tally).sample);
                let sample = sample.into_iter().flatten().map(|(_, test)| test);
                if self
                    .position(sample, |test| self.run_as_judged(test), fails)?
                    .is_none()
                {
                    let Tally { time, memory, .. } = *locked(&tally);
                    return Ok(Searched::Passed { time, memory });
                }
                self.give_up_reuse(Reuse::Discredited);
                from = 0;
                continue;
            };
            let index = from + skipped;
            if !quick.run.is_provisional() {
                return Ok(Searched::Failed {
                    index,
                    trial: quick.into(),
                });
            }

            let judged = self.run_as_judged(quick.test.clone())?;
            let was_slow = quick.run.is_cut_short
                && (!quick.run.is_reused || judged.run.time > quick.run.time / 2);
            let is_failure = fails(&judged);
            if was_slow && judged.run.ending != quick.run.ending {
                locked(&self.short_cuts).patience = 2 * quick.run.time.max(judged.run.time);
            } else if !was_slow && (quick.verdict != judged.verdict || !is_failure) {
                self.give_up_reuse(Reuse::Discredited);
            }
            if is_failure {
                return Ok(Searched::Failed {
                    index,
                    trial: judged.into(),
                });
            }
            // What passed in a runtime that has now been wrong is run again.
            from = if was_slow { index + 1 } else { 0 };
        }
    }
}
