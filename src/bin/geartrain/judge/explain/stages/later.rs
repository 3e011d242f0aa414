//! The stages that need more than one move: `sequence`, `cases` and `size`. Each claims that the
//! program is right on anything smaller than its counterexample, and tries to refute that.

use geartrain::Move;
use geartrain::differential::Scenario;

use crate::judge::explain::findings::Finding;
use crate::judge::explain::lab::Lab;
use crate::judge::run::trial::Trial;
use crate::problem::design::some_moves;
use crate::problem::kind::Kind;
use crate::problem::random::Random;
use crate::problem::{Test, train_after};

pub enum Claim {
    Holds(Finding),
    FailsOnLess(Trial),
}

impl Claim {
    fn unless(simpler_failure: Option<Trial>, finding: Finding) -> Self {
        simpler_failure.map_or(Self::Holds(finding), Self::FailsOnLess)
    }
}

/// Tries each move alone, from the gears as they should stand before it. A wrong turn does not show
/// if the teeth near the top are alike, so each move is also tried with those teeth made to differ.
pub fn sequence(lab: &Lab<'_>, case: &Scenario) -> anyhow::Result<Claim> {
    const MOST_MOVES: usize = 20;
    let alone = |(index, &mv): (usize, &Move)| {
        let one = lab
            .problem
            .case(train_after(case, index).gears().collect(), vec![mv]);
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

/// Tries each case alone.
pub fn cases(lab: &Lab<'_>, test: &Test) -> anyhow::Result<Claim> {
    Ok(Claim::unless(
        lab.first_not_right(test.cases.clone())?,
        Finding::Cases,
    ))
}

/// Tries trains of one gear fewer.
pub fn size(lab: &Lab<'_>, case: &Scenario) -> anyhow::Result<Claim> {
    let count = case.gears().len() - 1;
    let random = &mut Random::new(0, 0);
    let whole = some_moves(count)
        .into_iter()
        .map(|mv| lab.problem.whole_cascade(count, mv));
    let kinds = [Kind::Uniform, Kind::Engaged, Kind::Runs, Kind::Uniform];
    let others = kinds.map(|kind| {
        lab.problem
            .of_kind(kind, count, case.moves().len().max(10), random)
    });
    let simpler = lab.first_not_right(whole.chain(others).collect())?;
    Ok(Claim::unless(simpler, Finding::Size))
}
