//! Tells whether a crash needs a move at all. If it does not, the stages have nothing to find.

use crate::judge::explain::lab::Lab;
use crate::judge::run::trial::{Trial, Verdict};
use crate::problem::Test;

/// Whether the same gears with no moves make it crash with the very same message.
pub fn crashes_alike(lab: &Lab<'_>, failure: &Trial) -> anyhow::Result<bool> {
    if failure.verdict != Verdict::RuntimeError {
        return Ok(false);
    }
    let cases = failure.test.cases.iter();
    let cases = cases
        .map(|case| lab.problem.case(case.gears().into(), Vec::new()))
        .collect();
    let [with, without] = [
        failure.test.clone(),
        Test {
            cases,
            ..failure.test
        },
    ]
    .map(|test| lab.runner.run(test));
    let (with, without) = (with?, without?);
    Ok(without.verdict == failure.verdict
        && (with.run.ending, with.run.stderr) == (without.run.ending, without.run.stderr))
}
