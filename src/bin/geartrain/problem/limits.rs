//! Tests that go to the limits of a judge, for any shape.
//!
//! A program sizes an array or a counter by some total, such as the gears that turn in a whole file. So
//! each total reaches its legal extreme in some test. The table of totals is in the tests below.

use geartrain::differential::Scenario;
use geartrain::{Direction, Move};

use super::design::{comes_to_top, some_gears};
use super::kind::Kind;
use super::random::{DIRECTIONS, Random};
use super::{Problem, Test};

/// Each of these tests has the most cases, and each case the most moves.
pub fn totals(problem: Problem, random: &mut Random) -> Vec<Test> {
    let mut tests = Vec::new();
    let mut add = |case: &mut dyn FnMut(usize) -> Scenario| {
        let cases = (0..problem.site.cases).map(case).collect();
        tests.push(Test { problem, cases });
    };
    let length = problem.site.moves;
    let last = problem.gears - 1;

    // Every gear follows each driver, and so turns as far as it can each way. With one case, the `one-way`
    // group has these already.
    if problem.site.cases > 1 {
        for driver in some_gears(problem.short_train()) {
            let mv = Move::new(driver, Direction::Clockwise);
            add(&mut |_| {
                let engaged = problem.of_kind(Kind::Engaged, problem.short_train(), 0, random);
                problem.case(engaged.gears().to_vec(), vec![mv; length])
            });
        }
    }
    // The last gear has the most digits, so turning it counter-clockwise takes the most bytes.
    for direction in DIRECTIONS {
        add(&mut |_| telling_drivers(&problem, &[last], direction, length));
    }
    // No move here equals the one before it, and none turns a second gear.
    let sweep = |case: usize| {
        let numbers = case * length..(case + 1) * length;
        Vec::from_iter(numbers.map(|it| Move::new(it % problem.gears, DIRECTIONS[it % 2])))
    };
    for is_south in [false, true] {
        add(&mut |case| problem.solid(&vec![is_south; problem.gears], sweep(case)));
    }
    add(&mut |case| {
        let numbers = case * problem.gears..(case + 1) * problem.gears;
        let distinct = numbers.map(|number| problem.nth_gear(number as u64));
        problem.case(distinct.collect(), sweep(case))
    });
    tests
}

/// Tests in which dropping, repeating or reversing any one move changes the answer. Between them they
/// turn each driver that a program is likely to misread, both ways.
pub fn drivers(problem: Problem) -> Vec<Test> {
    // Two solid gears between two drivers keep each from turning the other. The highest driver comes
    // first, so that a program which reads only a part of a long line also misreads the next move.
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for driver in edge_indices(problem.gears).into_iter().rev() {
        let has_room = |group: &&mut Vec<usize>| {
            group.len() < problem.site.moves && group.iter().all(|&other| other > driver + 2)
        };
        match groups.iter_mut().find(has_room) {
            Some(group) => group.push(driver),
            None => groups.push(vec![driver]),
        }
    }
    let both_ways = |group: &Vec<usize>| {
        DIRECTIONS.map(|direction| problem.test(telling_drivers(&problem, group, direction, 1)))
    };
    groups.iter().flat_map(both_ways).collect()
}

/// Tests with each gear count that a program is likely to mishandle, where the count is free. In each the
/// answer depends on the last gear, which is first a lone driver and then the end of a whole cascade.
pub fn gear_counts(problem: Problem) -> Vec<Test> {
    let counts = edge_indices(problem.gears).into_iter().map(|last| last + 1);
    let counts = counts.filter(|&count| count > problem.short_train());
    let both = |count: usize| {
        let of_this_count = Problem {
            gears: count,
            ..problem
        };
        [
            telling_drivers(&of_this_count, &[count - 1], Direction::Clockwise, 1),
            problem.whole_cascade(count, Move::new(0, Direction::CounterClockwise)),
        ]
    };
    counts
        .flat_map(both)
        .map(|case| problem.test(case))
        .collect()
}

/// The gears on each side of where a number's digits, its bits or the train run out.
fn edge_indices(gears: usize) -> Vec<usize> {
    // A program may hold a gear's number, or its index, which is one less.
    let is_an_edge = |index: &usize| {
        let number = index + 1;
        let digits_run_out = [number, number + 1]
            .iter()
            .any(|it| [10, 100, 1000].contains(it));
        let bits_run_out = (*index..=number + 1).any(usize::is_power_of_two);
        digits_run_out || bits_run_out || number + 1 >= gears
    };
    (0..gears).filter(is_an_edge).collect()
}

/// Turns each driver so many `times`, on the longest train. A driver's one south tooth then stands on top,
/// and all other teeth are north. So every error lowers the score, and no two can cancel out.
fn telling_drivers(problem: &Problem, drivers: &[usize], way: Direction, times: usize) -> Scenario {
    let tooth = comes_to_top(Some(way), problem.teeth) * times % problem.teeth;
    let mut gears = vec![problem.gear(0); problem.gears];
    let mut moves = Vec::new();
    for &driver in drivers {
        gears[driver] = problem.gear(1 << tooth);
        moves.extend(vec![Move::new(driver, way); times]);
    }
    problem.case(gears, moves)
}

#[cfg(test)]
mod tests;
