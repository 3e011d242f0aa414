//! Names a mistake only if it alone predicts the program. A wrong diagnosis is worse than none.
//!
//! The [`catalogue`] lists the mistakes, and [`simulate`] tells what a program with each would print.

pub mod catalogue;
mod simulate;

use std::sync::Mutex;

use super::answers::Logic;
use super::lab::Lab;
use crate::judge::pool::locked;
use crate::judge::run::runner::Pace;
use crate::judge::run::trial::{Trial, Verdict};
use crate::problem::suite::{self, Suite};
use catalogue::Mistake;

/// The one mistake that predicts this failure, every designed test and thirty random ones.
pub(super) fn that_predicts(lab: &Lab<'_>, failure: &Trial) -> anyhow::Result<Option<Mistake>> {
    let predicts = |mistake: &Mistake, trial: &Trial| match (
        simulate::answers(*mistake, &trial.test),
        lab.logic(trial),
    ) {
        (Some(answers), Logic::Right) => answers == trial.test.scores(),
        (Some(answers), Logic::Wrong(printed)) => answers == printed,
        (None, logic) => logic == Logic::Failed(Verdict::RuntimeError),
        (Some(_), Logic::Unreadable(_) | Logic::Failed(_)) => false,
    };
    let mut suspects = Mistake::all(&lab.problem);
    suspects.retain(|mistake| predicts(mistake, failure));
    if suspects.is_empty() {
        return Ok(None);
    }

    let mut unrun = Vec::new();
    for test in Suite::new(lab.problem, suite::DEFAULT_SEED, 30).tests() {
        match lab.recorded(&test).filter(|trial| !trial.was_stopped()) {
            Some(trial) => suspects.retain(|mistake| predicts(mistake, &trial)),
            None => unrun.push(test),
        }
    }
    let suspects = Mutex::new(suspects);
    lab.runner.find(unrun.into_iter(), Pace::Patient, |trial| {
        let mut left = locked(&suspects);
        left.retain(|mistake| predicts(mistake, trial));
        left.is_empty()
    })?;
    let left = locked(&suspects);
    let first = left.first().copied();
    Ok(first.filter(|first| left.iter().all(|other| first.is_like(*other))))
}
