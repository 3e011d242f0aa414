//! Gives tests to a program, on all cores, and decides a verdict for each.

use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::process::{self, Ending, Run};
use super::program::Program;
use crate::problem::Test;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    OutputLimit,
    CompileError,
}

impl Verdict {
    /// The judges' abbreviation, and what it stands for.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::RuntimeError => ("RE", "runtime error"),
            Self::TimeLimit => ("TLE", "time limit exceeded"),
            Self::OutputLimit => ("OLE", "output limit exceeded"),
            Self::CompileError => ("CE", "compile error"),
        }
    }
}

/// One run on one test.
pub struct Trial {
    pub test: Test,
    pub run: Run,
    pub verdict: Verdict,
}

impl Trial {
    /// Whether it exited cleanly after printing this, trailing whitespace aside.
    pub fn printed(&self, answer: &str) -> bool {
        matches!(self.run.ending, Ending::Exited(status) if status.success())
            && lines(&self.run.stdout).eq(lines(answer.as_bytes()))
    }

    /// How much a program printed before it was stopped is a matter of timing, so is not compared.
    pub fn behaves_like(&self, other: &Self) -> bool {
        let was_stopped = !matches!(self.run.ending, Ending::Exited(_));
        self.verdict == other.verdict && (was_stopped || self.run.stdout == other.run.stdout)
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.trim_ascii_end()
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii_end)
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub program: &'a Program,
    pub scratch: &'a Path,
    pub input_file: Option<&'a Path>,
    pub time_limit: Duration,
    pub jobs: usize,
}

impl Judge<'_> {
    pub fn run(&self, test: Test) -> anyhow::Result<Trial> {
        let input = test.input();
        let own_folder;
        let command = if let Some(name) = self.input_file {
            own_folder = tempfile::tempdir_in(self.scratch)?;
            let path = own_folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(own_folder.path()))?;
            fs::write(path, &input)?;
            self.program.command_in(own_folder.path(), Some(name))
        } else if self.program.source.is_some() {
            self.program.command_in(self.scratch, None)
        } else {
            self.program.command()
        };
        let run = process::run(command, &input, self.time_limit, self.scratch)?;
        let verdict = match run.ending {
            Ending::OutOfTime => Verdict::TimeLimit,
            Ending::TooMuchOutput => Verdict::OutputLimit,
            Ending::Exited(status) if !status.success() => Verdict::RuntimeError,
            _ if lines(&run.stdout).eq(lines(test.answer().as_bytes())) => Verdict::Accepted,
            _ => Verdict::WrongAnswer,
        };
        Ok(Trial { test, run, verdict })
    }

    /// The first test, in their order, whose trial is `wanted`; and its index.
    ///
    /// Tests are handed out in order and every one that starts is finished, so the result is the
    /// same whichever run ends first.
    pub fn find(
        &self,
        tests: impl Iterator<Item = Test> + Send,
        wanted: impl Fn(&Trial) -> bool + Sync,
    ) -> anyhow::Result<Option<(usize, Trial)>> {
        let queue = Mutex::new(tests.fuse().enumerate());
        let next = || queue.lock().expect("no worker panics").next();
        let done = AtomicBool::new(false);
        let work = || {
            while !done.load(Ordering::Relaxed) {
                let (index, test) = next()?;
                let trial = self.run(test);
                if trial.as_ref().map_or(true, &wanted) {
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
