//! Explains programs that are plain closures, whose every turn the test can see.

mod truth;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use geartrain::differential::Scenario;
use geartrain::format::Format;
use geartrain::{Direction, Mesh, Move, Pole, Score};

use super::findings::{
    Circumstances, Explanation, Finding, Observed, OutputFault, Part, Scoring, Stage, WrongGear,
};
use crate::judge::run::runner::{Pace, Runner};
use crate::judge::run::trial::{Trial, Verdict};
use crate::judge::run::{Ending, Run, Setup};
use crate::problem::site::Site;
use crate::problem::suite::Suite;
use crate::problem::{Problem, Test, Variant};

type Gears = Vec<Vec<Pole>>;
/// The turn of each gear in one move: 1, -1 or 0.
type Decide = fn(&Gears, Mesh, Move) -> Vec<i8>;

fn problem(format: Format, shape: Option<(usize, usize, Mesh)>, score: Option<Score>) -> Problem {
    let (teeth, mesh) = shape.map_or((8, Mesh::default()), |(_, teeth, mesh)| (teeth, mesh));
    let gears = shape.map(|(gears, ..)| gears);
    Problem::new(
        Site::of(format),
        Variant {
            gears,
            teeth,
            mesh,
            score,
        },
    )
    .unwrap()
}

pub fn judges_own() -> impl Iterator<Item = Problem> {
    Format::ALL
        .iter()
        .map(|&format| problem(format, None, None))
}

fn right(gears: &Gears, mesh: Mesh, mv: Move) -> Vec<i8> {
    let mut turns = vec![0; gears.len()];
    for (index, direction) in geartrain::oracle::turn(&mut gears.clone(), mesh, mv) {
        turns[index] = direction.sign();
    }
    turns
}

fn one_short(gears: &Gears, mesh: Mesh, mv: Move) -> Vec<i8> {
    let mut turns = right(gears, mesh, mv);
    turns[gears.len() - 1] *= i8::from(mv.driver > 0);
    turns
}

fn wrong_tooth(gears: &Gears, mesh: Mesh, mv: Move) -> Vec<i8> {
    right(
        gears,
        Mesh::new(mesh.right, (mesh.left + 1) % gears[0].len()),
        mv,
    )
}

fn poles(case: &Scenario) -> Gears {
    case.gears()
        .iter()
        .map(|gear| gear.poles().collect())
        .collect()
}

fn scores(test: &Test, decide: Decide) -> Vec<u128> {
    let score = |case: &Scenario| {
        let mut gears = poles(case);
        for &mv in case.moves() {
            for (turn, gear) in decide(&gears, case.mesh(), mv).into_iter().zip(&mut gears) {
                let steps = isize::from(turn).rem_euclid(gear.len() as isize);
                gear.rotate_right(steps as usize);
            }
        }
        let tops: Vec<bool> = gears.iter().map(|gear| gear[0] == Pole::South).collect();
        test.problem
            .score_of(&test.problem.solid(&tops, Vec::new()))
    };
    test.cases.iter().map(score).collect()
}

fn printed(test: &Test, scores: impl IntoIterator<Item = u128>) -> String {
    let line = |(case, score)| format!("{}{score}\n", test.problem.site.label(case));
    (1..).zip(scores).map(line).collect()
}

fn explain(problem: Problem, program: impl Fn(&Test) -> String + Sync) -> Explanation {
    explain_runs(problem, 0, |test| Run::printing(program(test)))
}

fn explain_runs(
    problem: Problem,
    random_tests: usize,
    program: impl Fn(&Test) -> Run + Sync,
) -> Explanation {
    let program = |test: &Test, _: &Setup<'_>| Ok(program(test));
    let runner = Runner::new(&program, 1, false);
    let suite = Suite::new(problem, 0, random_tests);
    let fails = |trial: &Trial| trial.verdict != Verdict::Accepted;
    let found = runner.find(suite.tests(), Pace::Quick, fails).unwrap();
    let (passed, first) = found.expect("it is caught");
    super::explain(&runner, &first, &suite, passed, Duration::from_secs(10)).unwrap()
}

/// Also asserts that what was observed, if anything, is what the program did.
#[track_caller]
fn wrong_gear(problem: Problem, decide: Decide) -> Option<WrongGear> {
    let explanation = explain(problem, |test| printed(test, scores(test, decide)));
    let Some(Finding::WrongGear(wrong)) = explanation.finding else {
        return None;
    };
    let case = explanation.example.trial.test.one_move().unwrap();
    let turn = |sign: i8| {
        [
            Some(Direction::CounterClockwise),
            None,
            Some(Direction::Clockwise),
        ][(sign + 1) as usize]
    };
    let did = decide(&poles(case), problem.mesh, case.moves()[0]);
    let did: Vec<_> = did.into_iter().map(turn).map(Observed::Turn).collect();
    assert!(
        wrong.observed.as_ref().is_none_or(|it| *it == did),
        "{case}"
    );
    Some(wrong)
}

#[test]
fn a_wrong_gear_is_observed_as_it_was_turned_in_every_format_and_on_other_shapes() {
    let faults: [(Stage, Decide); 6] = [
        (Stage::Turn, |gears, _, _| vec![0; gears.len()]),
        (Stage::Turn, |gears, mesh, mv| {
            right(gears, mesh, Move::new(mv.driver, Direction::Clockwise))
        }),
        (Stage::Contact, |gears, mesh, mv| {
            let turns = right(gears, mesh, mv).into_iter().enumerate();
            turns
                .map(|(index, turn)| turn * i8::from(index >= mv.driver))
                .collect()
        }),
        (Stage::Contact, |gears, mesh, mv| {
            right(gears, mesh, mv)
                .iter()
                .map(|turn| turn.abs() * mv.direction.sign())
                .collect()
        }),
        (Stage::Cascade, one_short),
        (Stage::Cascade, |gears, mesh, mv| {
            let turns = right(gears, mesh, mv).into_iter().enumerate();
            turns
                .map(
                    |(index, turn)| {
                        if index + 2 == mv.driver { -turn } else { turn }
                    },
                )
                .collect()
        }),
    ];
    let variants = [
        problem(Format::Boj14891, Some((6, 12, Mesh::new(3, 9))), None),
        problem(Format::Boj14891, Some((9, 5, Mesh::new(0, 1))), None),
        problem(Format::Boj15662, Some((5, 64, Mesh::new(7, 7))), None),
    ];
    for problem in judges_own().chain(variants) {
        for (stage, decide) in &faults[..] {
            let wrong = wrong_gear(problem, *decide).unwrap();
            assert_eq!((wrong.stage, wrong.observed.is_some()), (*stage, true));
        }
    }
}

#[test]
fn no_turn_is_claimed_where_observing_changes_a_contact() {
    let near_the_top: Decide = |gears, _, mv| right(gears, Mesh::new(1, gears[0].len() - 1), mv);
    for decide in [wrong_tooth, near_the_top] {
        let wrong = wrong_gear(Problem::standard(), decide).unwrap();
        assert_eq!(wrong.stage, Stage::Contact);
    }
    assert_eq!(
        wrong_gear(Problem::standard(), near_the_top)
            .unwrap()
            .observed,
        None
    );
}

#[test]
fn the_failing_moves_are_compared() {
    let third_reaches_one: Decide = |gears, mesh, mv| {
        let mut turns = right(gears, mesh, mv);
        turns[0] *= i8::from(mv.driver != 2);
        turns
    };
    for problem in judges_own() {
        let wrong = wrong_gear(problem, third_reaches_one).unwrap();
        let circumstances = Circumstances {
            driver: Some(2),
            direction: None,
            fewest_followers: [2, 0],
            first_gear: Some(Part::Follows),
            last_gear: None,
        };
        assert_eq!(
            (wrong.stage, wrong.circumstances),
            (Stage::Cascade, Some(circumstances))
        );
    }
}

#[test]
fn on_a_small_shape_a_wrong_tooth_and_a_short_cascade_are_shrunk_to_one_move() {
    assert_shrunk_to_one_move(&[(2, 2), (3, 3), (7, 2), (6, 7)]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn on_a_large_shape_a_wrong_tooth_and_a_short_cascade_are_shrunk_to_one_move() {
    assert_shrunk_to_one_move(&[(12, 64), (130, 4)]);
}

fn assert_shrunk_to_one_move(shapes: &[(usize, usize)]) {
    for &(gears, teeth) in shapes {
        let last = teeth - 1;
        for (right, left) in [
            (0, 0),
            (0, 1),
            (1, 0),
            (1, 1),
            (last, 1),
            (last, last),
            (0, last),
        ] {
            let score = (gears > 128 || right == 1).then_some(Score::Count);
            let problem = problem(
                Format::Boj14891,
                Some((gears, teeth, Mesh::new(right, left))),
                score,
            );
            assert!(Suite::new(problem, 0, 150).len() <= 2000);
            for decide in [wrong_tooth, one_short] {
                let trial = explain(problem, |test| printed(test, scores(test, decide)))
                    .example
                    .trial;
                assert!(trial.test.one_move().is_some(), "{}", trial.test.cases[0]);
            }
        }
    }
}

#[test]
fn a_wrong_program_that_also_hangs_is_not_waited_for_again_and_again() {
    let problem = Problem::standard();
    let hangs = AtomicUsize::new(0);
    let program = |test: &Test, _: &Setup<'_>| {
        let mut run = Run::printing(printed(
            test,
            scores(test, |gears, _, _| vec![0; gears.len()]),
        ));
        let case = &test.cases[0];
        let mut train = test.cases[0].train();
        if case
            .moves()
            .iter()
            .any(|&mv| train.turn(mv).unwrap().turns().len() > 1)
        {
            hangs.fetch_add(1, Ordering::Relaxed);
            run.ending = Ending::OutOfTime;
        }
        Ok(run)
    };
    let runner = Runner::new(&program, 1, true);
    let suite = Suite::new(problem, 0, 0);
    let fails = |trial: &Trial| trial.verdict != Verdict::Accepted;
    let (passed, first) = runner
        .find(suite.tests(), Pace::Quick, fails)
        .unwrap()
        .unwrap();
    assert_eq!(first.verdict, Verdict::WrongAnswer);
    let explained =
        super::explain(&runner, &first, &suite, passed, Duration::from_secs(10)).unwrap();
    assert_eq!(explained.finding, None);
    assert!(hangs.load(Ordering::Relaxed) < 10, "{hangs:?}");
}

#[test]
fn a_wrong_score_is_given_its_rule() {
    let finding = |wrong: fn(u128) -> u128| {
        let program = |test: &Test| printed(test, scores(test, right).into_iter().map(wrong));
        explain(problem(Format::Swea4013, None, None), program)
            .finding
            .unwrap()
    };
    assert_eq!(
        finding(|_| 0),
        Finding::Score(Scoring::Constant("0".into()))
    );
    assert_eq!(finding(|score| 15 - score), Finding::Score(Scoring::North));
    assert_eq!(
        finding(|score| score - score / 8 * 2),
        Finding::Score(Scoring::Weights(vec![1, 2, 4, 6]))
    );
    assert_eq!(finding(|score| score + 1), Finding::Score(Scoring::Other));
}

#[test]
fn only_a_program_that_prints_no_score_and_heeds_no_move_is_said_to_solve_another_puzzle() {
    for problem in judges_own() {
        let adds_two_gears = |test: &Test| {
            let number = |gear: &geartrain::Gear| gear.to_string().parse::<u128>().unwrap();
            let sum = |case: &Scenario| case.gears().iter().take(2).map(number).sum();
            printed(test, test.cases.iter().map(sum))
        };
        let explanation = explain(problem, adds_two_gears);
        assert_eq!(explanation.finding, Some(Finding::OtherPuzzle));
        assert_eq!(explanation.stage(), None);

        let adds_characters =
            |test: &Test| printed(test, scores(test, right).iter().map(|it| it + 720));
        assert_eq!(
            explain(problem, adds_characters).stage(),
            Some(Stage::Score)
        );
    }
}

#[test]
fn turn_passes_only_if_every_tooth_comes_to_the_top_in_order() {
    /// Makes one gear's turn, given the number of its move.
    type Turn = fn(&mut Vec<Pole>, i8, usize);
    fn rightly(gear: &mut [Pole], turn: i8) {
        gear.rotate_right(turn.rem_euclid(8) as usize);
    }
    let stages = |decide: Decide, turn_one: Turn| {
        let program = |test: &Test| {
            let mut gears = poles(&test.cases[0]);
            for (number, &mv) in test.cases[0].moves().iter().enumerate() {
                for (turn, gear) in decide(&gears, Mesh::DEFAULT, mv)
                    .into_iter()
                    .zip(&mut gears)
                {
                    turn_one(gear, turn, number);
                }
            }
            let top = |(index, gear): (usize, &Vec<Pole>)| (gear[0] as u128) << index;
            printed(test, [gears.iter().enumerate().map(top).sum()])
        };
        let explanation = explain(Problem::standard(), program);
        let lists_turn = explanation.stages_passed().any(|it| it == Stage::Turn);
        (explanation.stage().unwrap(), lists_turn)
    };
    let spoils_one_way: Turn = |gear, turn, _| {
        rightly(gear, turn);
        gear[7] = gear[if turn == -1 { 0 } else { 7 }];
    };
    let spoils_both_ways: Turn = |gear, turn, _| {
        rightly(gear, turn);
        match turn {
            1 => gear[1] = gear[0],
            -1 => gear[7] = gear[0],
            _ => {}
        }
    };
    let loses_the_third_move: Turn =
        |gear, turn, number| rightly(gear, turn * i8::from(number != 2));
    assert_eq!(stages(right, spoils_one_way), (Stage::Turn, false));
    assert_eq!(stages(wrong_tooth, spoils_one_way), (Stage::Turn, false));
    assert_eq!(stages(right, spoils_both_ways), (Stage::Turn, false));
    assert_eq!(
        stages(right, loses_the_third_move),
        (Stage::Sequence, false)
    );
    assert_eq!(
        stages(wrong_tooth, |gear, turn, _| rightly(gear, turn)),
        (Stage::Contact, true)
    );
}

#[test]
fn a_wrong_layout_is_told_from_debug_lines() {
    let layout = |format: Format, change: fn(String) -> String| {
        let explained = explain(problem(format, None, None), |test| change(test.answer()));
        let Some(Finding::Output(layout)) = explained.finding else {
            panic!("{:?}", explained.finding)
        };
        assert_eq!(explained.has_debug_lines, layout == OutputFault::DebugLines);
        layout
    };
    let swea = |change| layout(Format::Swea4013, change);
    assert_eq!(
        swea(|text| text.replace("#1 ", "#0 ").replace("#2 ", "#1 ")),
        OutputFault::LabelsFromZero
    );
    assert_eq!(swea(|text| text.replace('\n', "")), OutputFault::NoNewline);
    assert_eq!(swea(|text| text.replace(' ', ": ")), OutputFault::Spelling);
    assert_eq!(swea(|text| text.replace('#', "")), OutputFault::NoLabels);
    assert_eq!(
        swea(|text| text.replace("#2 ", "#1 ")),
        OutputFault::MissingCase(2)
    );
    assert_eq!(
        swea(|text| text.replace('#', "[0, 1]\n#")),
        OutputFault::DebugLines
    );
    let baekjoon = |change| layout(Format::Boj14891, change);
    assert_eq!(baekjoon(|_| String::new()), OutputFault::Nothing);
    assert_eq!(
        baekjoon(|text| format!("\n{text}")),
        OutputFault::BlankLines
    );
    assert_eq!(
        baekjoon(|text| format!("{text}17\n")),
        OutputFault::DebugLines
    );
    assert_eq!(
        baekjoon(|text| format!("1\nscore: {text}")),
        OutputFault::Spelling
    );
    assert_eq!(
        baekjoon(|text| format!("moves: {text}")),
        OutputFault::Prompt
    );
    assert_eq!(
        baekjoon(|text| format!("1\n{text}1\n")),
        OutputFault::ManyNumbers
    );
}

#[test]
fn a_fault_past_one_move_is_placed_in_sequence_cases_or_size() {
    let standard = problem(Format::Boj14891, None, None);
    let first_move_only = |test: &Test| {
        let case = standard.case(
            test.cases[0].gears().into(),
            test.cases[0].moves()[..1].into(),
        );
        format!("moved\n{}", standard.test(case).answer())
    };
    let explained = explain(standard, first_move_only);
    assert_eq!(
        (explained.finding, explained.has_debug_lines),
        (
            Some(Finding::Sequence {
                each_is_right: true
            }),
            true
        )
    );

    let sums = |test: &Test| {
        printed(
            test,
            scores(test, right).into_iter().scan(0, |sum, score| {
                *sum += score;
                Some(*sum)
            }),
        )
    };
    assert_eq!(
        explain(problem(Format::Swea4013, None, None), sums).finding,
        Some(Finding::Cases)
    );

    let cramped = |test: &Test| {
        if test.cases[0].gears().len() > 999 {
            "0".into()
        } else {
            test.answer()
        }
    };
    assert_eq!(
        explain(problem(Format::Boj15662, None, None), cramped).finding,
        Some(Finding::Size)
    );
}
