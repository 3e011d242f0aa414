//! From the first test that failed to all that is known of the failure, the source line aside.

use std::time::Duration;

use super::findings::{Explanation, Finding, Layout};
use super::reading::{self, Logic, Reading};
use super::score::solid_cases;
use super::search::{self, Searched};
use super::shrink::shrink;
use super::stages::{Explained, Lab, SLOW};
use crate::problem::Test;
use crate::problem::suite::Suite;
use crate::run::judge::{Judge, Trial, Verdict};

/// `first` is not provisional, and neither is the trial that comes back.
pub fn explain(
    judge: &Judge<'_>,
    first: &Trial,
    suite: &Suite,
    shrink_time: Duration,
) -> anyhow::Result<Explanation> {
    let problem = first.test.problem;
    let mut lab = Lab {
        judge: judge.clone(),
        problem,
        reading: Reading::LastLine,
        shrink_time,
    };
    let (((trial, minimal), finding), has_debug_lines) = lab.first_stage(first, suite)?;

    let exact = match trial.is_provisional() {
        true => judge.exact().run(trial.test.clone())?,
        false => trial.clone(),
    };
    if trial.run.reused && !trial.run.cut_short && lab.logic(&exact) != lab.logic(&trial) {
        let mut fresh = judge.clone();
        fresh.setup.reuse = false;
        return explain(&fresh, first, suite, shrink_time);
    }
    let (trial, minimal, finding) = match exact.verdict == trial.verdict {
        true => (exact, minimal, finding),
        false => (first.clone(), false, None),
    };

    let (deterministic, steady) = lab.repeats(&trial)?;
    let is_logical = !matches!(finding, Some(Finding::Output(_)));
    let mistake = if steady && is_logical {
        lab.mistake(&trial)?
    } else {
        None
    };
    let finding = finding.filter(|_| steady);
    Ok(Explanation {
        trial,
        minimal,
        deterministic,
        has_debug_lines,
        finding,
        mistake,
    })
}

impl Lab<'_> {
    /// With whether it prints debug lines.
    fn first_stage(&mut self, first: &Trial, suite: &Suite) -> anyhow::Result<(Explained, bool)> {
        let (mut failure, mut solid, mut has_debug_lines) = (first.clone(), Vec::new(), false);
        if first.verdict == Verdict::WrongAnswer {
            let cases = solid_cases(&self.problem);
            let several = cases
                .iter()
                .take(self.problem.site.cases.min(2))
                .cloned()
                .collect();
            let several = self.judge.run(Test {
                problem: self.problem,
                cases: several,
            })?;
            solid = self.trials(cases)?;
            self.reading = Reading::that_suits(&solid);
            if let Some(explained) = self.output(&[several, first.clone()], &solid)? {
                return Ok((explained, false));
            }
            has_debug_lines = solid.iter().chain([first]).any(reading::has_debug_lines);
        }

        if self.logic(first) == Logic::Right {
            // Debug lines must not hide a fault in the logic, though they may flood or be slow.
            let reading = self.reading;
            let fails = |trial: &Trial| reading.logic(trial) != Logic::Right;
            match search::first_failure(&mut self.judge, || suite.tests(), fails, drop)? {
                Searched::Failed(_, trial) if !trial.was_stopped() => failure = *trial,
                Searched::Failed(..) | Searched::Passed { .. } => {
                    let only_debug =
                        |trial: &Trial| trial.verdict == first.verdict && !fails(trial);
                    let example = shrink(&self.judge, failure, self.shrink_time, only_debug)?;
                    return Ok(((example, Some(Finding::Output(Layout::DebugLines))), true));
                }
            }
        }
        let explained = match self.logic(&failure) {
            Logic::Unreadable(layout) => self.unreadable(failure, layout)?,
            // Its logic is right, and only its exit code is not.
            Logic::Failed(Verdict::RuntimeError) if failure.printed_the_answer() => {
                (self.shrunk(failure)?, None)
            }
            Logic::Right | Logic::Wrong(_) | Logic::Failed(_) => {
                self.later_stages(self.shrunk(failure)?, &solid)?
            }
        };
        Ok((explained, has_debug_lines))
    }

    /// Whether it prints the same again, and whether it at least gives the same answers. Time is
    /// never the same again, so a time-out counts against neither.
    fn repeats(&self, trial: &Trial) -> anyhow::Result<(bool, bool)> {
        let times = match trial.verdict {
            Verdict::TimeLimit => 0,
            _ if trial.run.time > SLOW => 2,
            _ => 8,
        };
        let mut again = self
            .judge
            .exact()
            .trials(std::iter::repeat_n(trial.test.clone(), times))?;
        again.retain(|other| other.verdict != Verdict::TimeLimit);
        let steady = again
            .iter()
            .all(|other| self.logic(other) == self.logic(trial));
        let prints_alike =
            |other: &Trial| trial.was_stopped() || other.run.stdout == trial.run.stdout;
        Ok((steady && again.iter().all(prints_alike), steady))
    }
}
