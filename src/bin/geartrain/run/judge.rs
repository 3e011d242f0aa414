//! Gives tests to a runner, on all cores, and decides a verdict for each.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::{Ending, Run, Setup};
use crate::problem::Test;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    CompileError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
        }
    }
}

/// One run on one test.
#[derive(Clone)]
pub struct Trial {
    pub test: Test,
    pub run: Run,
    pub verdict: Verdict,
}

impl Trial {
    /// Whether it printed the answer, trailing whitespace aside.
    pub fn printed_the_answer(&self) -> bool {
        lines(&self.run.stdout).eq(lines(&self.test.answer()))
    }

    /// Whether a limit stopped it. What it printed by then is a matter of timing.
    pub fn was_stopped(&self) -> bool {
        !matches!(self.run.ending, Ending::Clean | Ending::Failed { .. })
    }

    /// Whether a process of its own, with all its time, might do otherwise.
    pub fn is_provisional(&self) -> bool {
        self.run.reused || self.run.cut_short
    }
}

pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_ascii_end().split('\n').map(str::trim_ascii_end)
}

/// Whatever runs a test: a solution, or in a unit test a closure.
pub type Runner<'r> = &'r (dyn Fn(&Test, &Setup) -> anyhow::Result<Run> + Sync);

#[derive(Clone)]
pub struct Judge<'r> {
    pub runner: Runner<'r>,
    pub setup: Setup,
    pub jobs: usize,
}

impl Judge<'_> {
    /// The same judge with no short cut: a new process, and the whole time limit.
    pub fn exact(&self) -> Self {
        let mut exact = self.clone();
        (exact.setup.patience, exact.setup.reuse) = (None, false);
        exact
    }

    pub fn run(&self, test: Test) -> anyhow::Result<Trial> {
        let run = (self.runner)(&test, &self.setup)?;
        let verdict = match run.ending {
            Ending::OutOfTime => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
            Ending::TooMuchOutput => Verdict::OutputLimit,
            Ending::Failed { .. } => Verdict::RuntimeError,
            Ending::Clean if lines(&run.stdout).eq(lines(&test.answer())) => Verdict::Accepted,
            Ending::Clean => Verdict::WrongAnswer,
        };
        Ok(Trial { test, run, verdict })
    }

    /// The first test, in their order, whose trial is `wanted`; and its index.
    pub fn find(
        &self,
        tests: impl Iterator<Item = Test> + Send,
        wanted: impl Fn(&Trial) -> bool + Sync,
    ) -> anyhow::Result<Option<(usize, Trial)>> {
        self.scan(tests, |_, trial| wanted(trial))
    }

    /// The trials in order, up to and including the first that a limit stops.
    pub fn trials(&self, tests: impl Iterator<Item = Test> + Send) -> anyhow::Result<Vec<Trial>> {
        let all = Mutex::new(Vec::new());
        let stopped = self.scan(tests, |index, trial| {
            all.lock()
                .expect("no worker panics")
                .push((index, trial.clone()));
            trial.was_stopped()
        })?;
        let mut all = all.into_inner().expect("no worker panics");
        all.sort_by_key(|&(index, _)| index);
        all.truncate(stopped.map_or(usize::MAX, |(index, _)| index + 1));
        Ok(all.into_iter().map(|(_, trial)| trial).collect())
    }

    /// Tests are handed out in order and every one that starts is finished, so the result is the
    /// same whichever run ends first.
    fn scan(
        &self,
        tests: impl Iterator<Item = Test> + Send,
        stops: impl Fn(usize, &Trial) -> bool + Sync,
    ) -> anyhow::Result<Option<(usize, Trial)>> {
        let queue = Mutex::new(tests.fuse().enumerate());
        let next = || queue.lock().expect("no worker panics").next();
        let done = AtomicBool::new(false);
        let work = || {
            while !done.load(Ordering::Relaxed) {
                let (index, test) = next()?;
                let trial = self.run(test);
                if trial.as_ref().map_or(true, |trial| stops(index, trial)) {
                    done.store(true, Ordering::Relaxed);
                    return Some((index, trial));
                }
            }
            None
        };
        let first = thread::scope(|scope| {
            let workers: Vec<_> = (0..self.jobs).map(|_| scope.spawn(work)).collect();
            let found = workers
                .into_iter()
                .filter_map(|worker| worker.join().expect("no worker panics"));
            found.min_by_key(|(index, _)| *index)
        });
        first.map(|(index, trial)| Ok((index, trial?))).transpose()
    }
}
