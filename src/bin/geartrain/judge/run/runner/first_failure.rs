//! Finds the first test that fails. Tests are screened by the quickest means, but a failure counts
//! only once a process of its own, with all its time, repeats it.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::ensure;

use super::{Misled, Pace, Runner};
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
    /// largest, the smallest, the slowest and the latest. Each comes with the measure that picked it.
    sample: [Option<(i128, Test)>; 4],
}

impl Tally {
    fn add(&mut self, Trial { test, run, .. }: &Trial) {
        if !run.is_reused {
            self.time = self.time.max(run.time);
            self.memory = self.memory.max(run.memory);
            return;
        }
        let sizes = test
            .cases
            .iter()
            .map(|case| case.gears().len() * case.moves().len());
        let size = sizes.sum::<usize>() as i128;
        let measures = [size, -size, run.time.as_micros() as i128, 0];
        for (kept, measure) in self.sample.iter_mut().zip(measures) {
            if kept.as_ref().is_none_or(|(best, _)| measure >= *best) {
                *kept = Some((measure, test.clone()));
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
        let rest = |from: usize| {
            let rest = tests().enumerate().skip(from);
            rest.inspect(|&(index, _)| on_test(index))
                .map(|(_, test)| test)
        };
        while let Some((skipped, quick)) = self.find(rest(from), Pace::Quick, fails)? {
            let index = from + skipped;
            match self.second_look(quick, fails)? {
                Some(trial) => return Ok(Searched::Failed { index, trial }),
                None => from = index + 1,
            }
        }
        let sample = std::mem::take(&mut locked(&tally).sample);
        let sample = sample.into_iter().flatten().map(|(_, test)| test);
        ensure!(self.find(sample, Pace::AsJudged, fails)?.is_none(), Misled);
        let Tally { time, memory, .. } = *locked(&tally);
        Ok(Searched::Passed { time, memory })
    }

    /// Runs a test that failed by a short cut as its judge would. Gives `None` if it was only slow.
    fn second_look(
        &self,
        quick: Trial,
        fails: impl Fn(&Trial) -> bool,
    ) -> anyhow::Result<Option<Box<Trial>>> {
        if !quick.run.is_provisional() {
            return Ok(Some(quick.into()));
        }
        let judged = self.run(quick.test.clone(), Pace::AsJudged)?;
        // If a new process is far quicker than a reused runtime, that runtime was stuck and not slow.
        let was_stuck = quick.run.is_reused && judged.run.time <= quick.run.time / 2;
        if !quick.run.is_cut_short || was_stuck {
            ensure!(quick.verdict == judged.verdict, Misled);
        } else if judged.run.ending != quick.run.ending {
            locked(&self.short_cuts).patience = 2 * quick.run.time.max(judged.run.time);
        }
        Ok(fails(&judged).then(|| judged.into()))
    }
}
