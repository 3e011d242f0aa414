//! Finds what all the failing moves have in common.

use geartrain::differential::Scenario;

use crate::judge::explain::findings::Pattern;
use crate::problem::design::cascade_of;

/// Each case has one move, and there is at least one case.
pub fn shared_by(cases: &[&Scenario]) -> Pattern {
    let (first, moves) = (cases[0].moves()[0], || {
        cases.iter().map(|case| case.moves()[0])
    });
    let followers = |side: usize| {
        let counts = cases.iter().map(|case| {
            let ends: [usize; 2] = cascade_of(case).gears().into_inner().into();
            ends[side].abs_diff(case.moves()[0].driver)
        });
        counts.min().unwrap_or(0)
    };
    let last = |case: &Scenario| case.gears().len() - 1;
    Pattern {
        driver: moves()
            .all(|play| play.driver == first.driver)
            .then_some(first.driver),
        direction: moves()
            .all(|play| play.direction == first.direction)
            .then_some(first.direction),
        fewest_followers: [0, 1].map(followers),
        reaches_first: cases
            .iter()
            .all(|case| cascade_of(case).gears().contains(&0)),
        reaches_last: cases
            .iter()
            .all(|case| cascade_of(case).gears().contains(&last(case))),
    }
}
