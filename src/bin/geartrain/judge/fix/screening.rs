//! The short tests on which edits are screened.

use crate::problem::design::cascade_of;
use crate::problem::kind::Kind;
use crate::problem::random::Random;
use crate::problem::{Problem, Test};

/// Short tests of every stage. The longest reject the most, so they come first.
pub fn designed(problem: Problem) -> Vec<Test> {
    let count = problem.short_train();
    let random = &mut Random::new(0, 0);
    let mut one_move = problem.situations(count, random);
    one_move.truncate(one_move.len() / 2);
    one_move.sort_by_key(|case| cascade_of(case).turns().len());
    let stride = one_move.len().div_ceil(64);
    let cases = problem
        .solid_cases()
        .into_iter()
        .chain(one_move.into_iter().step_by(stride));
    let mut tests: Vec<Test> = cases.map(|case| problem.test(case)).collect();
    for moves in [2, 3, 4, 6, 10, 20, 20, 20] {
        let cases = (0..problem.site.cases.min(2))
            .map(|_| problem.of_kind(Kind::Uniform, count, moves, random));
        let cases = cases.collect();
        tests.push(Test { problem, cases });
    }
    tests.reverse();
    tests
}

/// Short random tests that are not in the suite. An edit that only suits the suite, such as one that
/// moves a fault to an input which the suite lacks, seldom passes these too. The more tests the suite
/// needed to find a fault, the easier that fault is to hide, and so the more of these there are.
pub fn random(problem: Problem, tests_to_fail: usize) -> impl Iterator<Item = Test> {
    let mut random = Random::new(1, 0);
    (0..(5 * tests_to_fail).clamp(150, 800)).map(move |number| {
        let case = problem.of_kind(
            Kind::Uniform,
            problem.short_train(),
            1 + number % 8,
            &mut random,
        );
        problem.test(case)
    })
}
