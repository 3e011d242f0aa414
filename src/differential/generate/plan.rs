//! Draws a level from each axis, and keeps the draw or not by one rule of cost.
//!
//! The caller gives a *budget*, and a draw that costs no more is always kept. Any other is kept with a
//! chance of budget ÷ cost, so each expensive combination gets about the same time, and none needs odds of
//! its own. Nothing is built before that.

use std::ops::RangeInclusive;

use super::axes::{self, Contacts, Rhythm, Size, TeethPattern};
use crate::differential::Scope;
use crate::differential::cost::Work;
use crate::differential::draws::Draws;
use crate::differential::order::Order;

/// A draw that costs more than this, in the units of [`Work::cost`], is never kept.
const MOST_COST: usize = 20_000_000;
/// A scope of only long trains has no cheap draw, so that limit grows by this for each of its gears.
const MOST_COST_A_GEAR: usize = 400;

/// One level of each axis.
#[derive(Clone, Copy)]
pub(super) struct Levels {
    pub(super) gears: Size,
    pub(super) teeth: Size,
    pub(super) contacts: Contacts,
    pub(super) pattern: TeethPattern,
    pub(super) moves: Size,
    pub(super) rhythm: Rhythm,
    pub(super) order: Option<Order>,
}

/// The levels of a scenario, and the sizes that they gave within its scope.
pub(super) struct Plan {
    pub(super) levels: Levels,
    pub(super) gears: usize,
    pub(super) teeth: usize,
    pub(super) moves: usize,
}

impl Plan {
    pub(super) fn affordable(scope: Scope, budget: u64, draws: &mut Draws<'_>) -> Self {
        loop {
            let mut plan = Self::possible(scope, draws);
            // The scope's fewest moves count only now, since they could make every draw too expensive.
            plan.moves = plan.moves.max(scope.moves.0);
            if draws.noise() % (plan.cost() as u64) < budget {
                return plan;
            }
        }
    }

    /// Most draws of a long train cost too much. Only the other axes are drawn again, so that long trains
    /// keep their share of the time.
    fn possible(scope: Scope, draws: &mut Draws<'_>) -> Self {
        let most = MOST_COST + MOST_COST_A_GEAR * scope.gear_counts().start();
        let gears = draws.pick(axes::GEARS);
        loop {
            let plan = Self::with_gears(gears, scope, draws);
            if plan.cost() <= most {
                return plan;
            }
        }
    }

    fn with_gears(gears: Size, scope: Scope, draws: &mut Draws<'_>) -> Self {
        let levels = Levels {
            gears,
            teeth: draws.pick(axes::TEETH),
            contacts: draws.pick(axes::MESHES),
            pattern: draws.pick(axes::PATTERNS),
            moves: draws.pick(axes::MOVES),
            rhythm: draws.pick(axes::RHYTHMS),
            order: draws.pick(axes::ORDERS),
        };
        Self {
            levels,
            gears: size(levels.gears, scope.gear_counts(), draws),
            teeth: size(levels.teeth, scope.tooth_counts(), draws),
            moves: size(levels.moves, 1..=scope.moves.1, draws),
        }
    }

    fn cost(&self) -> usize {
        let work = Work {
            gears: self.gears,
            teeth: self.teeth,
            moves: self.moves,
            cascade: self.expected_cascade(),
            is_one_move: matches!(self.levels.rhythm, Rhythm::OneMove | Rhythm::Rest),
        };
        work.cost(self.levels.order)
    }

    fn expected_cascade(&self) -> usize {
        if self.levels.rhythm == Rhythm::Rest && self.gears >= axes::FEWEST_TO_REST {
            return 2;
        }
        match self.levels.pattern {
            TeethPattern::Unrelated | TeethPattern::SomeSpecial => self.gears.min(3),
            TeethPattern::Equal | TeethPattern::Stretches => self.gears.div_ceil(2),
            TeethPattern::Locked | TeethPattern::LockedSpecial => self.gears,
        }
    }
}

/// A size that is not `allowed` becomes the nearest that is, so a scope's own limits come often.
fn size(level: Size, allowed: RangeInclusive<usize>, draws: &mut Draws<'_>) -> usize {
    let size = match level {
        Size::Exactly(size) => size,
        Size::NearPowers(lowest, highest) => {
            let power = 1 << draws.within(lowest as usize..=highest as usize);
            let beyond = power + draws.below(power);
            draws.pick(&[power - 1, power, power + 1, beyond])
        }
    };
    size.clamp(*allowed.start(), *allowed.end())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::fmt::Debug;

    use super::*;
    use crate::differential::generate::QUICKCHECK_BUDGET;

    /// The manual gives this number.
    const CASES: usize = 10_000;

    fn named<L: Debug>(axis: &str, levels: &[L]) -> Vec<String> {
        levels.iter().map(|it| format!("{axis} {it:?}")).collect()
    }

    /// The pairs of levels that no plan meets. The scope fixes the first `fixed` axes.
    fn pairs_never_met(scope: Scope, fixed: usize) -> Vec<String> {
        fn index<L: PartialEq>(axis: &[L], level: L) -> usize {
            axis.iter().position(|it| *it == level).unwrap()
        }
        let names = [
            named("gears", axes::GEARS),
            named("teeth", axes::TEETH),
            named("mesh", axes::MESHES),
            named("pattern", axes::PATTERNS),
            named("moves", axes::MOVES),
            named("rhythm", axes::RHYTHMS),
            named("order", axes::ORDERS),
        ];
        let pairs_of_axes = || (fixed..7).flat_map(|a| (a + 1..7).map(move |b| (a, b)));

        let draws = &mut Draws::seeded_by([14891].into_iter());
        let mut met = HashSet::new();
        for _ in 0..CASES {
            let levels = Plan::affordable(scope, QUICKCHECK_BUDGET, draws).levels;
            let drawn = [
                index(axes::GEARS, levels.gears),
                index(axes::TEETH, levels.teeth),
                index(axes::MESHES, levels.contacts),
                index(axes::PATTERNS, levels.pattern),
                index(axes::MOVES, levels.moves),
                index(axes::RHYTHMS, levels.rhythm),
                index(axes::ORDERS, levels.order),
            ];
            met.extend(pairs_of_axes().map(|(a, b)| (&names[a][drawn[a]], &names[b][drawn[b]])));
        }

        let mut never_met = Vec::new();
        for (a, b) in pairs_of_axes() {
            for one in &names[a] {
                let others = names[b].iter().filter(|other| !met.contains(&(one, other)));
                never_met.extend(others.map(|other| format!("{one} with {other}")));
            }
        }
        never_met
    }

    #[test]
    fn every_pair_of_levels_is_met_but_those_that_cost_too_much() {
        let too_expensive = [
            "gears NearPowers(11, 12) with moves NearPowers(16, 16)",
            "gears NearPowers(16, 16) with moves NearPowers(11, 14)",
            "gears NearPowers(16, 16) with moves NearPowers(15, 15)",
            "gears NearPowers(16, 16) with moves NearPowers(16, 16)",
            "gears Exactly(65537) with moves NearPowers(11, 14)",
            "gears Exactly(65537) with moves NearPowers(15, 15)",
            "gears Exactly(65537) with moves NearPowers(16, 16)",
        ];
        assert_eq!(pairs_never_met(Scope::ANY, 0), too_expensive);
    }

    #[test]
    fn the_standard_scope_meets_every_pair_that_it_leaves_open() {
        assert_eq!(pairs_never_met(Scope::STANDARD, 3), [""; 0]);
    }
}
