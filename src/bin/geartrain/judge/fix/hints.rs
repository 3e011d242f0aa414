//! Turns what is known of a failure into the order in which edits are tried.

use std::ops::Range;

use crate::judge::explain::findings::{Event, Failure, Stage};
use crate::judge::explain::line::overflowed;
use crate::judge::explain::mistakes::catalogue::Mistake;
use crate::judge::fix::change::Change;
use crate::judge::run::languages::sanitizers::Fault;
use crate::judge::run::source::Source;
use crate::problem::Problem;

pub struct Hints {
    pub problem: Problem,
    pub stage: Option<Stage>,
    pub mistake: Option<Mistake>,
    pub has_debug_lines: bool,
    /// Whether the program meets a limit or fills its stack.
    pub is_endless: bool,
    /// The bytes of the line on which the program crashes, and the runtime's message.
    pub crash: Option<(Range<usize>, String)>,
}

impl Hints {
    #[cfg(test)]
    pub const fn none(problem: Problem) -> Self {
        Self {
            problem,
            stage: None,
            mistake: None,
            has_debug_lines: false,
            is_endless: false,
            crash: None,
        }
    }

    pub fn of(
        Failure {
            explanation, line, ..
        }: &Failure,
        source: &Source,
    ) -> Self {
        let crash = line.as_ref().map(|line| {
            let lines = || source.text.split_inclusive('\n').map(str::len);
            let message = match &line.event {
                Event::Crash { message } => message.clone(),
                Event::Sanitizer(_) => None,
            };
            (
                lines().take(line.number - 1).sum()..lines().take(line.number).sum(),
                message.unwrap_or_default(),
            )
        });
        let example = &explanation.example.trial;
        let overflows = overflowed(&example.run.stderr)
            || line
                .as_ref()
                .is_some_and(|line| matches!(line.event, Event::Sanitizer(Fault::StackOverflow)));
        Self {
            problem: example.test.problem,
            stage: match &explanation.finding {
                Some(finding) if finding.is_of_the_output() => Some(Stage::Output),
                _ => explanation.stage(),
            },
            mistake: explanation.mistake,
            has_debug_lines: explanation.has_debug_lines,
            is_endless: example.was_stopped() || overflows,
            crash,
        }
    }

    /// The name that Python or node crashed on, since nothing defines it.
    pub fn undefined_name(&self) -> Option<&str> {
        let (before, _) = self.crash.as_ref()?.1.split_once(" is not defined")?;
        Some(before.rsplit(' ').next()?.trim_matches('\''))
    }

    /// How much to lower the rank of this change at this byte. A step of 2 is one degree of odds.
    pub fn suspicion(&self, change: Change, place: usize) -> i32 {
        if self.is_endless && change == Change::Stop {
            return 6;
        } else if let Some(mistake) = self.mistake {
            return if Change::that_fixes(mistake) == change {
                6
            } else {
                0
            };
        }
        let is_suspect = match (self.stage, &self.crash) {
            (_, Some((line, _))) => line.contains(&place) || change == Change::Bound,
            (Some(Stage::Output | Stage::Score), _) => {
                matches!(change, Change::Text | Change::Term)
            }
            (Some(Stage::Sequence | Stage::Cases), _) => change == Change::Reset,
            (Some(Stage::Size), _) => change == Change::Bound,
            (Some(Stage::Turn | Stage::Contact | Stage::Cascade) | None, _) => false,
        };
        if is_suspect { 3 } else { 0 }
    }
}
