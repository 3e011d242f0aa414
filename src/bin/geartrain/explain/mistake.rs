//! Names a mistake only if it alone predicts the program. A wrong diagnosis is worse than none.

use std::sync::Mutex;

use super::catalogue::Mistake;
use super::reading::Logic;
use super::simulate;
use super::stages::Lab;
use crate::problem::suite::{self, Suite};
use crate::run::judge::{Trial, Verdict};

impl Lab<'_> {
    /// The one mistake that predicts this failure, every designed test and thirty random ones.
    pub fn mistake(&self, failure: &Trial) -> anyhow::Result<Option<Mistake>> {
        let reading = self.reading;
        let predicts = |mistake: &Mistake, trial: &Trial| match (
            simulate::answers(*mistake, &trial.test),
            reading.logic(trial),
        ) {
            (Some(answers), Logic::Right) => answers == trial.test.scores(),
            (Some(answers), Logic::Wrong(printed)) => answers == printed,
            (None, logic) => logic == Logic::Failed(Verdict::RuntimeError),
            (Some(_), Logic::Unreadable(_) | Logic::Failed(_)) => false,
        };
        let mut suspects = Mistake::all(&self.problem);
        suspects.retain(|mistake| predicts(mistake, failure));
        if suspects.is_empty() {
            return Ok(None);
        }

        let (suspects, exact) = (Mutex::new(suspects), self.judge.exact());
        self.judge.find(
            Suite::new(self.problem, suite::DEFAULT_SEED, 30).tests(),
            |trial| {
                // A test that is only slow says nothing against a mistake.
                let patient = trial
                    .run
                    .cut_short
                    .then(|| exact.run(trial.test.clone()).ok())
                    .flatten();
                let mut left = suspects.lock().expect("no worker panics");
                left.retain(|mistake| predicts(mistake, patient.as_ref().unwrap_or(trial)));
                left.is_empty()
            },
        )?;
        let left = suspects.into_inner().expect("no worker panics");
        Ok(left
            .first()
            .copied()
            .filter(|first| left.iter().all(|other| other.is_told_as(*first))))
    }
}
