//! The `cases` stage: each case is right alone, and some are not right in one input.

use super::Claim;
use crate::judge::explain::answers::Logic;
use crate::judge::explain::findings::Finding;
use crate::judge::explain::lab::Lab;
use crate::judge::run::trial::Trial;
use crate::problem::Test;

pub fn examine(lab: &Lab<'_>, trial: &Trial) -> anyhow::Result<Claim> {
    let Test { cases, .. } = &trial.test;
    let right = match lab.logic(trial) {
        Logic::Wrong(answers) => answers
            .iter()
            .zip(trial.test.scores())
            .take_while(|(got, want)| *got == want)
            .count(),
        Logic::Right | Logic::Unreadable(_) | Logic::Failed(_) => cases.len() - 1,
    };
    let simpler = lab.first_not_right(cases.clone())?;
    Ok(Claim::unless(simpler, Finding::Cases { case: right + 1 }))
}
