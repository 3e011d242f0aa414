//! The suite that `check` runs and `gen --out` writes: designed tests, small ones first, then random
//! ones, and last more designed ones. Only the random ones depend on the seed.
//!
//! A seed promises the name and the bytes of each test, so a new group can only go at the end.

use std::iter::repeat_n;

use geartrain::differential::Scenario;
use geartrain::{Direction, Gear, Move};

use super::design::some_moves;
use super::kind::Kind;
use super::random::Random;
use super::{Problem, Test, limits};

pub const DEFAULT_SEED: u64 = 0;
pub const DEFAULT_RANDOM_TESTS: usize = 150;

// These are listed apart from the command line's, so that a new kind changes no existing suite.
const KINDS: [Kind; 6] = [
    Kind::Uniform,
    Kind::Engaged,
    Kind::Runs,
    Kind::OneWay,
    Kind::BackAndForth,
    Kind::Degenerate,
];

/// Where a test can have several cases, each one that goes out and back has this many.
const CASES_OUT_AND_BACK: usize = 10;

pub struct Suite {
    problem: Problem,
    seed: u64,
    /// These come before the random tests. Each has the name of its group.
    opening: Vec<(&'static str, Test)>,
    random_tests: usize,
    closing: Vec<(&'static str, Test)>,
}

impl Suite {
    pub fn new(problem: Problem, seed: u64, random_tests: usize) -> Self {
        let random = &mut Random::new(0, 0);
        let in_tests = |cases_a_test: usize, cases: Vec<Scenario>| {
            let chunks = cases.chunks(cases_a_test.min(problem.site.cases));
            Vec::from_iter(chunks.map(|cases| Test {
                problem,
                cases: cases.to_vec(),
            }))
        };
        let opening = named([
            ("one-move", in_tests(1, one_move(&problem, random))),
            ("two-moves", in_tests(1, two_moves(&problem, random))),
            ("twins", in_tests(1, twins(&problem, random))),
            ("one-way", in_tests(1, one_way(&problem, random))),
            ("every-gear", in_tests(2, every_gear(&problem, random))),
            (
                "full-size",
                in_tests(usize::MAX, full_size(&problem, random)),
            ),
        ]);
        let closing = named([
            (
                "out-and-back",
                in_tests(CASES_OUT_AND_BACK, out_and_back(&problem, random)),
            ),
            ("drivers", limits::drivers(problem)),
            ("totals", limits::totals(problem, random)),
            ("gear-counts", limits::gear_counts(problem)),
        ]);
        Self {
            problem,
            seed,
            opening,
            random_tests,
            closing,
        }
    }

    pub fn len(&self) -> usize {
        self.opening.len() + self.random_tests + self.closing.len()
    }

    /// Names that sort in the order of the tests.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let width = self.len().to_string().len().max(4);
        let opening = self.opening.iter().map(|(group, _)| *group);
        let closing = self.closing.iter().map(|(group, _)| *group);
        let groups = opening
            .chain(repeat_n("random", self.random_tests))
            .chain(closing);
        (1..)
            .zip(groups)
            .map(move |(number, group): (usize, &str)| format!("{number:0width$}-{group}"))
    }

    pub fn tests(&self) -> impl Iterator<Item = Test> + Send {
        let opening = self.opening.iter().map(|(_, test)| test.clone());
        let random = (0..self.random_tests).map(|index| self.random_test(index));
        let closing = self.closing.iter().map(|(_, test)| test.clone());
        opening.chain(random).chain(closing)
    }

    /// The few tests that are likeliest to take an index out of its bounds: a long run of one move
    /// each way and from each end, and two at the judge's limits.
    pub fn extremes(&self) -> Vec<Test> {
        let group = |name: &'static str| {
            let members = self.opening.iter().filter(move |(group, _)| *group == name);
            members.map(|(_, test)| test.clone())
        };
        let one_way = group("one-way")
            .skip(1)
            .take(1)
            .chain(group("one-way").next_back());
        let full_size = group("full-size").take(1).chain(group("full-size").nth(6));
        one_way.chain(full_size).collect()
    }

    fn random_test(&self, index: usize) -> Test {
        let problem = self.problem;
        let site = self.problem.site;
        let random = &mut Random::new(self.seed, index as u64 + 1);
        let size = |random: &mut Random, least: usize, most: usize| {
            let cap = random.pick(&[10, most, most]).clamp(least, most);
            random.between(least, cap)
        };
        let cases = (0..size(random, 1, site.cases)).map(|_| {
            let gears = size(random, problem.fewest_gears, problem.gears);
            let moves = size(random, 1, site.moves);
            let other = random.pick(&KINDS);
            let kind = random.pick(&[Kind::Uniform, other]);
            problem.of_kind(kind, gears, moves, random)
        });
        let cases = cases.collect();
        Test { problem, cases }
    }
}

fn named<const N: usize>(groups: [(&'static str, Vec<Test>); N]) -> Vec<(&'static str, Test)> {
    let each =
        |(name, tests): (&'static str, Vec<Test>)| tests.into_iter().map(move |it| (name, it));
    groups.into_iter().flat_map(each).collect()
}

fn one_move(problem: &Problem, random: &mut Random) -> Vec<Scenario> {
    let counts = problem.fewest_gears..=problem.short_train();
    counts
        .flat_map(|count| problem.situations(count, random))
        .collect()
}

/// Every pair of moves, for faults in what one move leaves to the next.
fn two_moves(problem: &Problem, random: &mut Random) -> Vec<Scenario> {
    let moves = some_moves(problem.short_train());
    let pairs = moves
        .iter()
        .flat_map(|&first| moves.iter().map(move |&second| vec![first, second]));
    pairs
        .map(|moves| with_moves(problem, Kind::Uniform, moves, random))
        .collect()
}

/// Gears that equal each other, for solutions that tell gears apart by their teeth.
fn twins(problem: &Problem, random: &mut Random) -> Vec<Scenario> {
    const STRIPED: [u64; 2] = [0x3333_3333_3333_3333, 0x5555_5555_5555_5555];
    let case = |index: usize| {
        let first = random.bits();
        let pair = [[first, first], [first, random.bits()], STRIPED][index % 3];
        let gears = (0..problem.short_train())
            .map(|_| problem.gear(random.pick(&pair)))
            .collect();
        with_gears(problem, gears, 10, random)
    };
    (0..12).map(case).collect()
}

/// The longest run of each move, on random gears and on gears that all follow.
fn one_way(problem: &Problem, random: &mut Random) -> Vec<Scenario> {
    let mut cases = Vec::new();
    for mv in some_moves(problem.short_train()) {
        for kind in [Kind::Uniform, Kind::Engaged] {
            cases.push(with_moves(
                problem,
                kind,
                vec![mv; problem.site.moves],
                random,
            ));
        }
    }
    cases
}

/// Each gear there is, or 256 of them where there are more.
fn every_gear(problem: &Problem, random: &mut Random) -> Vec<Scenario> {
    let count = problem.short_train();
    let case = |first: u64| {
        let gears = (first..).take(count).map(|index| problem.nth_gear(index));
        with_gears(
            problem,
            gears.collect(),
            problem.site.moves.min(100),
            random,
        )
    };
    (0..1 << problem.teeth.min(8))
        .step_by(count)
        .map(case)
        .collect()
}

/// Each kind at the judge's limits, and cascades that cross the longest train from each end.
fn full_size(problem: &Problem, random: &mut Random) -> Vec<Scenario> {
    let gears = problem.gears;
    let moves = problem.site.moves;
    let mut cases = Vec::new();
    for driver in [0, gears / 2, gears - 1] {
        cases.push(problem.whole_cascade(gears, Move::new(driver, Direction::Clockwise)));
    }
    for bits in [0, u64::MAX] {
        cases.push(with_gears(
            problem,
            vec![problem.gear(bits); gears],
            moves,
            random,
        ));
    }
    cases.push(problem.of_kind(Kind::Uniform, problem.fewest_gears, moves, random));
    while cases.len() < 24 * problem.site.cases {
        let kind = KINDS[cases.len() % KINDS.len()];
        cases.push(problem.of_kind(kind, gears, moves, random));
    }
    cases
}

/// A few long stretches of one move and of its opposite, for state that is built up and then spent.
/// Each move starts each list of stretches, at the judge's limit or well short of it.
fn out_and_back(problem: &Problem, random: &mut Random) -> Vec<Scenario> {
    /// The lengths of the stretches, in twelfths of the whole.
    const STRETCHES: [&[usize]; 4] = [&[6, 6], &[4, 8], &[7, 5], &[3, 6, 3]];
    let limit = problem.site.moves;
    let mut cases = Vec::new();
    let first_moves =
        some_moves(problem.short_train()).repeat(problem.site.cases.min(CASES_OUT_AND_BACK));
    for (mv, stretches) in first_moves
        .into_iter()
        .flat_map(|mv| STRETCHES.map(|stretches| (mv, stretches)))
    {
        for kind in [Kind::Uniform, Kind::Engaged] {
            let whole = random.pick(&[limit, limit, limit, limit * 2 / 3, limit.min(150)]);
            let mut moves = Vec::new();
            let mut mv = mv;
            for twelfths in stretches {
                // A stretch stops a little short, so that any tooth may end on top.
                let length = whole * twelfths / 12;
                moves.extend(repeat_n(
                    mv,
                    length - random.below(problem.teeth.min(length / 4 + 1)),
                ));
                mv.direction = mv.direction.opposite();
            }
            cases.push(with_moves(problem, kind, moves, random));
        }
    }
    cases
}

fn with_moves(problem: &Problem, kind: Kind, moves: Vec<Move>, random: &mut Random) -> Scenario {
    let drawn = problem.of_kind(kind, problem.short_train(), 0, random);
    problem.case(drawn.gears().to_vec(), moves)
}

fn with_gears(problem: &Problem, gears: Vec<Gear>, moves: usize, random: &mut Random) -> Scenario {
    let drawn = problem.of_kind(Kind::Uniform, gears.len(), moves, random);
    problem.case(gears, drawn.moves().to_vec())
}
