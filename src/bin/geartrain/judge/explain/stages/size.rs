//! The `size` stage: short trains are right, and some longer one is not.

use geartrain::differential::Scenario;

use super::Claim;
use crate::judge::explain::findings::Finding;
use crate::judge::explain::lab::Lab;
use crate::problem::design::some_moves;
use crate::problem::kind::Kind;
use crate::problem::random::Random;

/// Tries trains of one gear fewer.
pub fn examine(lab: &Lab<'_>, case: &Scenario) -> anyhow::Result<Claim> {
    let (count, random) = (case.gears().len() - 1, &mut Random::new(0, 0));
    let whole = some_moves(count)
        .into_iter()
        .map(|play| lab.problem.whole_cascade(count, play));
    let kinds = [Kind::Uniform, Kind::Engaged, Kind::Runs, Kind::Uniform];
    let others = kinds.map(|kind| {
        lab.problem
            .of_kind(kind, count, case.moves().len().max(10), random)
    });
    let simpler = lab.first_not_right(whole.chain(others).collect())?;
    Ok(Claim::unless(simpler, Finding::Size { right_up_to: count }))
}
