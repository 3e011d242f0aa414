use std::collections::HashSet;

use geartrain::Direction::{Clockwise, CounterClockwise};
use geartrain::{Cascade, Direction, Mesh, Move};

use crate::problem::site::SITES;
use crate::problem::suite::Suite;
use crate::problem::{Problem, Test, Variant};

/// A total of a test, and the most that the judge's limits allow.
type Total = (&'static str, fn(&Played) -> usize, fn(&Problem) -> usize);

/// A test whose every case is at its extreme has each case at the extreme of one, so these totals over
/// a file stand for those within a case too.
#[rustfmt::skip]
const TOTALS: &[Total] = &[
    ("cases", |it| it.test.cases.len(), |it| it.site.cases),
    ("gears", |it| it.gears().count(), all_gears),
    ("distinct gears", |it| HashSet::<_>::from_iter(it.gears()).len(), |it| all_gears(it).min(1 << it.teeth.min(20))),
    ("south teeth", |it| it.souths(), |it| all_gears(it) * it.teeth),
    ("north teeth", |it| it.gears().count() * it.test.problem.teeth - it.souths(), |it| all_gears(it) * it.teeth),
    ("moves", |it| it.moves.len(), all_moves),
    ("clockwise moves", |it| it.moves_that(|mv| mv.direction == Clockwise), all_moves),
    ("counter-clockwise moves", |it| it.moves_that(|mv| mv.direction == CounterClockwise), all_moves),
    ("moves of the first gear", |it| it.moves_that(|mv| mv.driver == 0), all_moves),
    ("moves of the last gear", |it| it.moves_that(|mv| mv.driver + 1 == it.test.problem.gears), all_moves),
    ("runs of one direction", |it| it.moves.chunk_by(|a, b| a.direction == b.direction).count(), all_moves),
    ("distinct drivers", |it| HashSet::<_>::from_iter(it.moves.iter().map(|mv| mv.driver)).len(), |it| it.gears.min(all_moves(it))),
    ("moves that turn one gear", |it| it.cascades.iter().filter(|c| c.turns().len() == 1).count(), all_moves),
    ("gears turned", |it| it.cascades.iter().map(|c| c.turns().len()).sum(), |it| all_moves(it) * it.gears),
    ("followers on the left", |it| it.most(|mv, c| mv.driver - c.gears().start()), |it| it.gears - 1),
    ("followers on the right", |it| it.most(|mv, c| c.gears().end() - mv.driver), |it| it.gears - 1),
    ("net clockwise turns of the first gear", |it| it.net(0, Clockwise), all_moves),
    ("net counter-clockwise turns of the first gear", |it| it.net(0, CounterClockwise), all_moves),
    ("net clockwise turns of the last gear", |it| it.net(it.test.problem.gears - 1, Clockwise), all_moves),
    ("net counter-clockwise turns of the last gear", |it| it.net(it.test.problem.gears - 1, CounterClockwise), all_moves),
    ("bytes of the input", |it| it.test.input().len(), |it| longest(it).input().len()),
    ("bytes of the answer", |it| it.test.answer().len(), |it| longest(it).answer().len()),
    ("the sum of the scores", |it| scores(&it.test), |it| scores(&longest(it))),
];

fn all_gears(problem: &Problem) -> usize {
    problem.site.cases * problem.gears
}

fn all_moves(problem: &Problem) -> usize {
    problem.site.cases * problem.site.moves
}

fn scores(test: &Test) -> usize {
    let scores = test.cases.iter().map(|case| test.problem.score_of(case));
    scores.sum::<u128>() as usize
}

fn longest(&problem: &Problem) -> Test {
    let moves = vec![Move::new(problem.gears - 1, CounterClockwise); problem.site.moves];
    let cases = vec![problem.solid(&vec![true; problem.gears], moves); problem.site.cases];
    Test { problem, cases }
}

struct Played {
    test: Test,
    moves: Vec<Move>,
    cascades: Vec<Cascade>,
}

impl Played {
    fn of(test: Test) -> Self {
        let mut moves = Vec::new();
        let mut cascades = Vec::new();
        for case in &test.cases {
            let mut train = case.train();
            moves.extend(case.moves());
            cascades.extend(case.moves().iter().map(|&mv| train.turn(mv).unwrap()));
        }
        Self {
            test,
            moves,
            cascades,
        }
    }

    fn gears(&self) -> impl Iterator<Item = u64> {
        let gears = self.test.cases.iter().flat_map(|case| case.gears());
        gears.map(|gear| gear.bits())
    }

    fn souths(&self) -> usize {
        self.gears().map(|bits| bits.count_ones() as usize).sum()
    }

    fn moves_that(&self, holds: impl Fn(&Move) -> bool) -> usize {
        self.moves.iter().copied().filter(holds).count()
    }

    fn most(&self, size: fn(&Move, &Cascade) -> usize) -> usize {
        let pairs = self.moves.iter().zip(&self.cascades);
        pairs.map(|(mv, cascade)| size(mv, cascade)).max().unwrap()
    }

    fn net(&self, gear: usize, way: Direction) -> usize {
        let turns = self.cascades.iter().filter_map(|it| it.direction_of(gear));
        let net: isize = turns.map(|it| isize::from(it.sign() * way.sign())).sum();
        net.max(0) as usize
    }
}

/// Each judge's own problem, and two other shapes in its format.
fn problems() -> impl Iterator<Item = Problem> {
    let shapes = [
        (None, 8, Mesh::DEFAULT),
        (Some(12), 5, Mesh::new(1, 4)),
        (Some(2), 33, Mesh::new(0, 0)),
    ];
    SITES.iter().flat_map(move |site| {
        shapes.map(|(gears, teeth, mesh)| {
            let variant = Variant {
                gears,
                teeth,
                mesh,
                score: None,
            };
            Problem::new(site, variant).unwrap()
        })
    })
}

#[test]
fn every_total_reaches_its_legal_extreme() {
    for problem in problems() {
        let played = Vec::from_iter(Suite::new(problem, 0, 0).tests().map(Played::of));
        assert!(played.iter().all(|it| it.test.is_within_limits()));
        for (name, total, extreme) in TOTALS {
            let most = played.iter().map(total).max().unwrap();
            let format = problem.site.format;
            assert_eq!(
                most,
                extreme(&problem),
                "{name}, in {format} with {} gears",
                problem.gears
            );
        }
    }
}

#[test]
fn dropping_repeating_or_reversing_one_move_changes_an_answer_at_each_edge() {
    let edges = [
        1, 2, 3, 4, 7, 8, 9, 10, 99, 100, 127, 128, 129, 255, 256, 257, 511, 512, 513, 999,
    ];
    for problem in problems() {
        let cases = Vec::from_iter(super::drivers(problem).into_iter().flat_map(|it| it.cases));
        let numbers = edges.into_iter().chain([problem.gears - 1, problem.gears]);
        for number in numbers.filter(|&it| it <= problem.gears) {
            for way in [Clockwise, CounterClockwise] {
                let mv = Move::new(number - 1, way);
                let case = cases
                    .iter()
                    .find(|case| case.moves().contains(&mv))
                    .unwrap();
                let at = case.moves().iter().position(|&it| it == mv).unwrap();
                for instead in [
                    vec![],
                    vec![mv, mv],
                    vec![Move::new(mv.driver, way.opposite())],
                ] {
                    let moves = [&case.moves()[..at], &instead, &case.moves()[at + 1..]].concat();
                    let misread = problem.case(case.gears().to_vec(), moves);
                    assert!(
                        problem.score_of(&misread) < problem.score_of(case),
                        "{misread:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn at_each_edge_of_the_gear_count_an_answer_depends_on_the_last_gear() {
    for problem in problems() {
        let cases = Vec::from_iter(
            super::gear_counts(problem)
                .into_iter()
                .flat_map(|it| it.cases),
        );
        if problem.fewest_gears == problem.gears {
            assert!(cases.is_empty());
            continue;
        }
        for count in [
            7, 8, 9, 10, 31, 32, 33, 63, 64, 65, 99, 100, 128, 256, 512, 999, 1000,
        ] {
            let of_this_count = Vec::from_iter(cases.iter().filter(|it| it.gears().len() == count));
            assert_eq!(of_this_count.len(), 2, "{count}");
            for case in of_this_count {
                let after = crate::problem::train_after(case, 1);
                let tops = [case.gears()[count - 1], after.gear(count - 1).unwrap()];
                assert_eq!(tops.map(|gear| gear.bits() & 1), [0, 1], "{case:?}");
            }
        }
    }
}
