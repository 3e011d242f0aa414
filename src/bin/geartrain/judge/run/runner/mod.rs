//! Runs tests on all cores, and owns the two short cuts that make that quick.
//!
//! A test usually runs in a *reused runtime*, and with some *patience* in place of its whole time
//! limit. Either could give a false verdict. So a failure counts only once a new process with all
//! its time repeats it, and a short cut that has misled is given up. The code that explains
//! a failure only asks for trials, at some [`Pace`].

mod first_failure;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::trial::{Trial, Verdict};
use super::warden::CannotImitate;
use super::{Files, Run, Setup};
use crate::judge::pool::{self, locked};
use crate::problem::Test;
pub use first_failure::Searched;

/// This is far more than a short test needs in any language, and little enough to wait for often.
pub const PATIENCE: Duration = Duration::from_millis(400);

/// Whatever runs one test: a solution, or in a unit test a closure.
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
    reuse: Reuse,
    has_run_out_of_patience: bool,
    has_run_out_of_time: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Reuse {
    Trusted,
    /// Reuse was turned off, or the runtime could not outlive a test. Its earlier trials still stand.
    Unavailable,
    /// A new process has contradicted the runtime, so its earlier trials are in doubt.
    Discredited,
}

impl<'r> Runner<'r> {
    /// With `is_fresh`, every test gets a new process.
    pub fn new(program: &'r dyn Launch, jobs: usize, is_fresh: bool) -> Self {
        let short_cuts = ShortCuts {
            patience: PATIENCE,
            reuse: if is_fresh {
                Reuse::Unavailable
            } else {
                Reuse::Trusted
            },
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

    /// Runs another build of the program, and gives it the same files.
    pub fn for_build<'b>(&self, build: &'b dyn Launch) -> Runner<'b> {
        Runner::new(build, self.jobs, self.is_fresh).with_files(self.files.clone())
    }

    pub fn run(&self, test: Test, pace: Pace) -> anyhow::Result<Trial> {
        let ShortCuts {
            patience, reuse, ..
        } = *locked(&self.short_cuts);
        let setup = Setup {
            files: &self.files,
            patience: (pace != Pace::AsJudged).then_some(patience),
            reuse: pace != Pace::AsJudged && reuse == Reuse::Trusted,
        };
        let trial = match self.program.launch(&test, &setup) {
            Err(error) if error.is::<CannotImitate>() => {
                self.give_up_reuse(Reuse::Unavailable);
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
            reuse: locked(&self.short_cuts).reuse == Reuse::Trusted,
        };
        match edit.launch(test, &setup) {
            Err(error) if error.is::<CannotImitate>() => Ok(false),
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
        if !trial.run.is_cut_short && !agree(&trial, &judged) {
            self.give_up_reuse(Reuse::Discredited);
        }
        Ok(judged)
    }

    /// Does an experiment, and does it once more if its trials turn out to have been unsound.
    pub fn soundly<T>(&self, experiment: impl Fn() -> anyhow::Result<T>) -> anyhow::Result<T> {
        let is_discredited = || locked(&self.short_cuts).reuse == Reuse::Discredited;
        let was_discredited = is_discredited();
        let result = experiment()?;
        match is_discredited() && !was_discredited {
            true => experiment(),
            false => Ok(result),
        }
    }

    /// Whether trials from before the last search could come out otherwise now. A slow first start
    /// can use up the patience of a program that does not hang.
    pub fn may_have_misled(&self) -> bool {
        let known = *locked(&self.short_cuts);
        known.reuse == Reuse::Discredited
            || (known.has_run_out_of_patience && !known.has_run_out_of_time)
    }

    /// Gives the trials in order, up to and including the first that a limit stops.
    pub fn trials(
        &self,
        tests: impl Iterator<Item = Test> + Send,
        pace: Pace,
    ) -> anyhow::Result<Vec<Trial>> {
        let work = |test: Test| match self.run(test, pace) {
            Ok(trial) if !trial.was_stopped() => Continue(Ok(trial)),
            last => Break(last),
        };
        let mut trials = Vec::new();
        pool::in_order(self.jobs, tests, work, |trial| trials.push(trial));
        trials.into_iter().collect()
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

    fn give_up_reuse(&self, reason: Reuse) {
        let mut known = locked(&self.short_cuts);
        if known.reuse != Reuse::Discredited {
            known.reuse = reason;
        }
    }
}
