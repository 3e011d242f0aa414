//! Runs tests on all cores, and owns the two short cuts that make that quick.
//!
//! A test usually runs in a *reused runtime*, and with some *patience* in place of its whole time
//! limit. Either could give a false verdict. So a failure counts only once a new process with all
//! its time repeats it, and if a new process ever disagrees with a reused runtime, all is done
//! again with no reuse. The code that explains a failure only asks for trials, at some [`Pace`].

mod first_failure;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::ensure;

use super::trial::{Trial, Verdict};
use super::warden::RuntimeEnded;
use super::{Files, Run, Setup};
use crate::judge::pool::{self, locked};
use crate::problem::Test;
pub use first_failure::Searched;

/// This is far more than a short test needs in any language, and little enough to wait for often.
pub const PATIENCE: Duration = Duration::from_millis(400);

/// Whatever runs one test: an executable, or in a unit test a closure.
pub trait Launch: Sync {
    fn launch(&self, test: &Test, setup: &Setup<'_>) -> anyhow::Result<Run>;
}

#[cfg(test)]
impl<F: Fn(&Test, &Setup<'_>) -> anyhow::Result<Run> + Sync> Launch for F {
    fn launch(&self, test: &Test, setup: &Setup<'_>) -> anyhow::Result<Run> {
        self(test, setup)
    }
}

/// Which short cuts a run may take.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// Both, which is good enough for an experiment.
    Quick,
    /// Both, but a test that is only slow is then waited for.
    Patient,
    /// Neither: the test gets a new process and the whole time limit.
    AsJudged,
}

pub struct Runner<'r> {
    program: &'r dyn Launch,
    files: Files,
    pub jobs: usize,
    is_fresh: bool,
    short_cuts: Arc<Mutex<ShortCuts>>,
}

/// What has been learnt of the short cuts for one program.
#[derive(Clone, Copy)]
struct ShortCuts {
    patience: Duration,
    reuses: bool,
    has_run_out_of_patience: bool,
    has_run_out_of_time: bool,
}

/// A new process has contradicted a reused runtime. [`Runner::soundly`] catches this.
#[derive(Debug, thiserror::Error)]
#[error("a reused runtime misled")]
struct Misled;

impl<'r> Runner<'r> {
    /// With `is_fresh`, every test gets a new process.
    pub fn new(program: &'r dyn Launch, jobs: usize, is_fresh: bool) -> Self {
        let short_cuts = ShortCuts {
            patience: PATIENCE,
            reuses: !is_fresh,
            has_run_out_of_patience: false,
            has_run_out_of_time: false,
        };
        Self {
            program,
            files: Files::default(),
            jobs,
            is_fresh,
            short_cuts: Arc::new(Mutex::new(short_cuts)),
        }
    }

    /// Runs the same program, and gives it these files.
    pub fn with_files(&self, files: Files) -> Self {
        let short_cuts = Arc::clone(&self.short_cuts);
        Self {
            files,
            short_cuts,
            ..*self
        }
    }

    /// Runs the same program under other limits.
    pub fn for_limits<'b>(&self, limited: &'b dyn Launch) -> Runner<'b> {
        Runner {
            short_cuts: Arc::clone(&self.short_cuts),
            ..self.for_build(limited)
        }
    }

    /// Runs another build of the program, and gives it the same files.
    pub fn for_build<'b>(&self, build: &'b dyn Launch) -> Runner<'b> {
        Runner::new(build, self.jobs, self.is_fresh).with_files(self.files.clone())
    }

    pub fn run(&self, test: Test, pace: Pace) -> anyhow::Result<Trial> {
        let ShortCuts {
            patience, reuses, ..
        } = *locked(&self.short_cuts);
        let setup = Setup {
            files: &self.files,
            patience: (pace != Pace::AsJudged).then_some(patience),
            reuse: pace != Pace::AsJudged && reuses,
        };
        let trial = match self.program.launch(&test, &setup) {
            Err(error) if error.is::<RuntimeEnded>() => {
                locked(&self.short_cuts).reuses = false;
                return self.run(test, pace);
            }
            run => Trial::of(test, run?),
        };
        locked(&self.short_cuts).has_run_out_of_patience |= trial.run.is_cut_short;
        locked(&self.short_cuts).has_run_out_of_time |=
            pace == Pace::AsJudged && trial.verdict == Verdict::TimeLimit;
        match pace == Pace::Patient && trial.run.is_cut_short {
            true => self.run(trial.test, Pace::AsJudged),
            false => Ok(trial),
        }
    }

    /// Tells quickly whether an edit of the program passes a short test. Thousands are tried, and
    /// one that passes is judged in full afterwards. So an edit that is slow, or that ends its
    /// runtime, simply fails.
    pub fn screen(
        &self,
        edit: &dyn Launch,
        test: &Test,
        patience: Duration,
    ) -> anyhow::Result<bool> {
        let setup = Setup {
            files: &self.files,
            patience: Some(patience),
            reuse: locked(&self.short_cuts).reuses,
        };
        match edit.launch(test, &setup) {
            Err(error) if error.is::<RuntimeEnded>() => Ok(false),
            run => Ok(Trial::of(test.clone(), run?).verdict == Verdict::Accepted),
        }
    }

    /// Gives the trial that a judge would have got. `agree` tells whether two trials of one test
    /// would be explained alike.
    pub fn confirm(
        &self,
        trial: Trial,
        agree: impl Fn(&Trial, &Trial) -> bool,
    ) -> anyhow::Result<Trial> {
        if !trial.run.is_provisional() {
            return Ok(trial);
        }
        let judged = self.run(trial.test.clone(), Pace::AsJudged)?;
        ensure!(trial.run.is_cut_short || agree(&trial, &judged), Misled);
        Ok(judged)
    }

    /// Does some work with this runner. If a new process contradicts a reused runtime on the way,
    /// every trial so far is in doubt, so the work is done again with no reuse.
    pub fn soundly<T>(&self, work: impl Fn() -> anyhow::Result<T>) -> anyhow::Result<T> {
        match work() {
            Err(error) if error.is::<Misled>() => {
                locked(&self.short_cuts).reuses = false;
                work()
            }
            result => result,
        }
    }

    /// Whether a run was cut short, though the program has not been seen to hang. A slow first
    /// start can do that.
    pub fn was_impatient(&self) -> bool {
        let known = *locked(&self.short_cuts);
        known.has_run_out_of_patience && !known.has_run_out_of_time
    }

    /// Gives the trials in order, up to and including the first that a limit stops.
    pub fn trials(
        &self,
        tests: impl Iterator<Item = Test> + Send,
        pace: Pace,
    ) -> anyhow::Result<Vec<Trial>> {
        let mut trials = Vec::new();
        self.trials_while(tests, pace, |trial| {
            trials.push(trial);
            true
        })?;
        Ok(trials)
    }

    /// Hands over the trials in order, until a limit stops one or `goes_on` says no. It sees no later
    /// trial, however many jobs there are.
    pub fn trials_while(
        &self,
        tests: impl Iterator<Item = Test> + Send,
        pace: Pace,
        mut goes_on: impl FnMut(Trial) -> bool + Send,
    ) -> anyhow::Result<()> {
        let has_ended = AtomicBool::new(false);
        let tests = tests.take_while(|_| !has_ended.load(Ordering::Relaxed));
        let work = |test: Test| match self.run(test, pace) {
            Ok(trial) if !trial.was_stopped() => Continue(Ok(trial)),
            last => Break(last),
        };
        let mut outcome = Ok(());
        pool::in_order(self.jobs, tests, work, |trial| match trial {
            _ if has_ended.load(Ordering::Relaxed) => {}
            Ok(trial) => has_ended.store(!goes_on(trial), Ordering::Relaxed),
            Err(error) => outcome = Err(error),
        });
        outcome
    }

    /// Gives the first trial, in the order of the tests, that is `wanted`, and its index.
    pub fn find(
        &self,
        tests: impl Iterator<Item = Test> + Send,
        pace: Pace,
        wanted: impl Fn(&Trial) -> bool + Sync,
    ) -> anyhow::Result<Option<(usize, Trial)>> {
        let work = |(index, test): (usize, Test)| match self.run(test, pace) {
            Ok(trial) if !wanted(&trial) => Continue(None),
            last => Break(Some(last.map(|trial| (index, trial)))),
        };
        let mut found = None;
        pool::in_order(self.jobs, tests.enumerate(), work, |last| found = last);
        found.transpose()
    }
}
