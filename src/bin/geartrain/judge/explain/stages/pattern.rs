//! Finds what the failing moves have in common.

use geartrain::differential::Scenario;

use crate::judge::explain::findings::When;
use crate::judge::run::trial::Trial;
use crate::problem::design::cascade_of;

/// `failing` are places in `trials`, which holds each situation twice.
pub fn when(trials: &[Trial], failing: &[usize]) -> When {
    let of = trials.len() / 2;
    let fails = |at: &usize| failing.contains(at) || failing.contains(&(at + of));
    let cases: Vec<&Scenario> = (0..of)
        .filter(fails)
        .map(|at| &trials[at].test.cases[0])
        .collect();
    let (first, moves) = (cases[0].moves()[0], || {
        cases.iter().map(|case| case.moves()[0])
    });
    let followers = |side: usize| {
        let counts = cases.iter().map(|case| {
            let ends: [usize; 2] = cascade_of(case).gears().into_inner().into();
            ends[side].abs_diff(case.moves()[0].driver)
        });
        counts.fold((usize::MAX, 0), |(fewest, most), count| {
            (fewest.min(count), most.max(count))
        })
    };
    When {
        failing: cases.len(),
        of,
        driver: moves()
            .all(|play| play.driver == first.driver)
            .then_some(first.driver),
        direction: moves()
            .all(|play| play.direction == first.direction)
            .then_some(first.direction),
        followers: [0, 1].map(followers),
        reaches: [0, cases[0].gears().len() - 1].map(|end| {
            cases
                .iter()
                .all(|case| cascade_of(case).gears().contains(&end))
        }),
    }
}
