//! Decides the verdict on one run.

use super::{Ending, Resource, Run};
use crate::problem::Test;

/// It displays as the code that the judges use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
pub enum Verdict {
    #[strum(to_string = "AC")]
    Accepted,
    #[strum(to_string = "WA")]
    WrongAnswer,
    #[strum(to_string = "RE")]
    RuntimeError,
    #[strum(to_string = "TLE")]
    TimeLimit,
    #[strum(to_string = "MLE")]
    MemoryLimit,
    #[strum(to_string = "OLE")]
    OutputLimit,
    #[strum(to_string = "CE")]
    CompileError,
}

/// A test, what the program did with it, and the verdict on that.
#[derive(Clone)]
pub struct Trial {
    pub test: Test,
    pub run: Run,
    pub verdict: Verdict,
}

impl Trial {
    pub(super) fn of(test: Test, run: Run) -> Self {
        let verdict = match run.ending {
            Ending::OutOfTime => Verdict::TimeLimit,
            Ending::OutOfMemory | Ending::UsedUp(Resource::Memory) => Verdict::MemoryLimit,
            Ending::TooMuchOutput | Ending::UsedUp(Resource::Disk) => Verdict::OutputLimit,
            Ending::Failed { .. } | Ending::UsedUp(Resource::Processes) => Verdict::RuntimeError,
            Ending::Clean if lines(&run.stdout).eq(lines(&test.answer())) => Verdict::Accepted,
            Ending::Clean => Verdict::WrongAnswer,
        };
        Self { test, run, verdict }
    }

    /// Whether it printed the answer, trailing whitespace aside.
    pub fn printed_the_answer(&self) -> bool {
        lines(&self.run.stdout).eq(lines(&self.test.answer()))
    }

    /// Whether a limit stopped it. What it printed by then is a matter of timing.
    pub fn was_stopped(&self) -> bool {
        !matches!(self.run.ending, Ending::Clean | Ending::Failed { .. })
    }
}

pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_ascii_end().split('\n').map(str::trim_ascii_end)
}
