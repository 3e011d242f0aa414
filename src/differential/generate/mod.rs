//! Makes the scenarios that reach the corners of an implementation.
//!
//! There is one generator, for quickcheck, for a fuzzer and for a subject's scope. [`axes`] lists what
//! varies, [`plan`] draws a combination that is worth its cost, and [`trains`] and [`moves`] build it.
//! Most of a fuzzer's inputs skip all that, and are read by `literal`.

mod axes;
mod moves;
mod plan;
mod trains;

#[cfg(feature = "arbitrary")]
mod for_arbitrary;
#[cfg(feature = "quickcheck")]
pub(super) mod for_quickcheck;
#[cfg(feature = "arbitrary")]
pub(crate) mod literal;

use super::draws::Draws;
use super::stack::LONGEST_CASCADE;
use super::{Scenario, Scope};
use plan::Plan;

/// A scenario that costs no more than this, in the units of [`cost`](super::cost), is always kept. It
/// takes under a millisecond.
pub(crate) const BUDGET: u64 = 300_000;
/// quickcheck counts cases where a fuzzer counts time, so more of its cases should be expensive ones.
#[cfg(feature = "quickcheck")]
const QUICKCHECK_BUDGET: u64 = 4 * BUDGET;

pub(crate) const MOST_LITERAL_GEARS: usize = 16;
const MOST_LITERAL_CALLS: usize = 32;

/// Whether a scenario looks like a fuzzer's literal input. Those come too often for any costly extra work.
pub(crate) fn could_be_literal(scenario: &Scenario) -> bool {
    scenario.holds_calls()
        && scenario.gears.len() <= MOST_LITERAL_GEARS
        && scenario.moves.len() <= MOST_LITERAL_CALLS
}

/// Makes a scenario with moves, for a user. Its cascades are cut, so any thread can give it to the oracle.
#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
pub(crate) fn scenario(scope: Scope, budget: u64, draws: &mut Draws<'_>) -> Scenario {
    let plan = Plan::affordable(scope, budget, draws);
    let start = super::stack::with_short_cascades(trains::build(&plan, scope, draws));
    played(start, &plan, draws)
}

/// Makes a scenario with no moves, for a user.
#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
fn train(scope: Scope, draws: &mut Draws<'_>) -> Scenario {
    let plan = Plan::affordable(scope, BUDGET, draws);
    super::stack::with_short_cascades(trains::build(&plan, scope, draws))
}

/// Makes a scenario whose cascades may have any length, since `check` provides the stack for them.
pub(super) fn for_check(scope: Scope, draws: &mut Draws<'_>) -> Scenario {
    let plan = Plan::affordable(scope, BUDGET, draws);
    let start = trains::build(&plan, scope, draws);
    played(start, &plan, draws)
}

/// If a scenario's cascades were cut at [`LONGEST_CASCADE`], this is its start on a train where they are not.
pub(super) fn with_whole_cascades(given: &Scenario) -> Option<Scenario> {
    let count = given.gears.len();
    if count <= LONGEST_CASCADE || given.mean_cascade() < LONGEST_CASCADE / 2 {
        return None;
    }
    let gears = trains::locked(given.gears[0], count, given.mesh);
    Some(Scenario {
        gears,
        ..given.first_moves(2)
    })
}

fn played(mut scenario: Scenario, plan: &Plan, draws: &mut Draws<'_>) -> Scenario {
    moves::add(&mut scenario, plan.levels.rhythm, plan.moves, draws);
    if let Some(order) = plan.levels.order {
        scenario.calls = Some(order.calls(plan.gears, &scenario.moves, draws));
    }
    scenario
}
