//! The `sequence` stage: each move is right alone, and some are not right one after the other.

use geartrain::Move;
use geartrain::differential::Scenario;

use super::Claim;
use crate::judge::explain::findings::Finding;
use crate::judge::explain::lab::Lab;
use crate::problem::train_after;

/// Tries each move alone, from the gears as they should stand before it. A wrong turn can hide
/// behind like teeth, so each is also tried with teeth that tell.
pub fn examine(lab: &Lab<'_>, case: &Scenario) -> anyhow::Result<Claim> {
    const MOST_MOVES: usize = 20;
    let alone = |(index, &play): (usize, &Move)| {
        let one = lab
            .problem
            .case(train_after(case, index).gears().collect(), vec![play]);
        [
            lab.problem.telling(&one, true),
            lab.problem.telling(&one, false),
            one,
        ]
    };
    let singles = case
        .moves()
        .iter()
        .enumerate()
        .take(MOST_MOVES)
        .flat_map(alone);
    let each_is_right = case.moves().len() <= MOST_MOVES;
    let simpler = lab.first_not_right(singles.collect())?;
    Ok(Claim::unless(simpler, Finding::Sequence { each_is_right }))
}
