//! Explains hundreds of generated faulty programs whose real behaviour is known, and asserts that
//! no finding contradicts it.

use super::*;
use crate::judge::explain::mistakes::catalogue::Mistake;
use crate::judge::run::Crash;
use crate::problem::design::cascade_of;
use crate::problem::kind::Kind;
use crate::problem::random::Random;
use crate::problem::train_after;

/// A recursive solution, as a student would write it, with a switch for each thing that can be wrong.
#[derive(Clone, Copy, Debug, Default)]
struct Student {
    /// The teeth that it compares, on the driver's left and on its right.
    meshes: [(usize, usize); 2],
    reach: [usize; 2],
    /// How many gears at each end never follow.
    margins: [usize; 2],
    keeps_direction: [bool; 2],
    turns_before_comparing: bool,
    /// A follower also drives the gear that drove it, once.
    bounces: bool,
    stops_nowhere: bool,
    ignores: Option<(usize, i8)>,
    /// In this direction, this tooth keeps its old pole.
    sticks: Option<(i8, usize)>,
    skips_repeats: bool,
}

impl Student {
    fn with_faults(random: &mut Random) -> Self {
        let mut it = Self {
            meshes: [(2, 6); 2],
            reach: [usize::MAX; 2],
            ..Self::default()
        };
        for _ in 0..random.pick(&[1, 1, 2]) {
            let side = random.below(2);
            let sign = random.pick(&[1, -1]);
            match random.below(12) {
                0 => it.meshes[side].0 = random.below(8),
                1 => it.meshes[side].1 = random.below(8),
                2 => it.meshes = [(random.below(8), random.below(8)); 2],
                3 => it.reach[side] = random.below(3),
                4 => it.margins[side] = 1,
                5 => it.keeps_direction[side] = true,
                6 => it.turns_before_comparing = true,
                7 => (it.bounces, it.turns_before_comparing) = (true, side == 0),
                8 => it.stops_nowhere = true,
                9 => it.ignores = Some((random.below(4), sign)),
                10 => it.sticks = Some((sign, random.below(8))),
                _ => it.skips_repeats = true,
            }
        }
        it
    }

    /// The gears after the moves, and how many steps clockwise each has turned.
    fn play(&self, case: &Scenario) -> (Gears, Vec<i32>) {
        let mut train = (poles(case), vec![0; case.gears().len()]);
        for (index, mv) in case.moves().iter().enumerate() {
            let is_skipped = self.skips_repeats && index > 0 && case.moves()[index - 1] == *mv;
            if !is_skipped && self.ignores != Some((mv.driver, mv.direction.sign())) {
                self.spread(&mut train, mv.driver, mv.direction.sign(), None, 0);
            }
        }
        train
    }

    fn spread(
        &self,
        train: &mut (Gears, Vec<i32>),
        gear: usize,
        sign: i8,
        from: Option<usize>,
        depth: usize,
    ) {
        if self.turns_before_comparing {
            self.turn(train, gear, sign);
        }
        for (side, next) in [(0, gear.wrapping_sub(1)), (1, gear + 1)] {
            let exists = (self.margins[0]..train.0.len() - self.margins[1]).contains(&next);
            let is_back = from == Some(next);
            if !exists || depth >= self.reach[side] || (is_back && !(self.bounces && depth == 1)) {
                continue;
            }
            let (right, left) = self.meshes[side];
            let sign = if self.keeps_direction[side] {
                sign
            } else {
                -sign
            };
            if train.0[gear.min(next)][right] != train.0[gear.max(next)][left]
                || (self.stops_nowhere && depth > 0)
            {
                match is_back {
                    true => self.turn(train, next, sign),
                    false => self.spread(train, next, sign, Some(gear), depth + 1),
                }
            }
        }
        if !self.turns_before_comparing {
            self.turn(train, gear, sign);
        }
    }

    fn turn(&self, (gears, steps): &mut (Gears, Vec<i32>), gear: usize, sign: i8) {
        let old = gears[gear].clone();
        gears[gear].rotate_right(if sign == 1 { 1 } else { 7 });
        steps[gear] += i32::from(sign);
        if let Some((_, tooth)) = self.sticks.filter(|it| it.0 == sign) {
            gears[gear][tooth] = old[tooth];
        }
    }

    fn score(&self, problem: &Problem, case: &Scenario) -> u128 {
        let tops: Vec<bool> = self
            .play(case)
            .0
            .iter()
            .map(|gear| gear[0] == Pole::South)
            .collect();
        problem.score_of(&problem.solid(&tops, Vec::new()))
    }
}

fn assert_circumstances(circumstances: &Circumstances, case: &Scenario, about: &str) {
    let mv = case.moves()[0];
    let (first, last) = cascade_of(case).gears().into_inner();
    let takes_part = |part: Option<Part>, gear: usize| match part {
        Some(Part::Follows) if gear == mv.driver => false,
        Some(_) => (first..=last).contains(&gear),
        None => true,
    };
    let holds = circumstances.driver.is_none_or(|it| it == mv.driver)
        && circumstances.direction.is_none_or(|it| it == mv.direction)
        && mv.driver - first >= circumstances.fewest_followers[0]
        && last - mv.driver >= circumstances.fewest_followers[1]
        && takes_part(circumstances.first_gear, 0)
        && takes_part(circumstances.last_gear, case.gears().len() - 1);
    assert!(holds, "{circumstances:?} on {case}: {about}");
}

fn assert_true(student: &Student, problem: Problem, explanation: &Explanation) {
    let case = &explanation.example.trial.test.cases[0];
    let about = format!("{student:?} on {case}: {:?}", explanation.finding);
    let fails = |case: &Scenario| student.score(&problem, case) != problem.score_of(case);
    let (gears, steps) = student.play(case);
    assert!(fails(case), "{about}");

    let circumstances = match &explanation.finding {
        Some(Finding::WrongGear(wrong)) => {
            let right = train_after(case, 1).gear(wrong.index).unwrap();
            let should = cascade_of(case)
                .direction_of(wrong.index)
                .map_or(0, Direction::sign);
            assert!(
                !right.poles().eq(gears[wrong.index].clone())
                    || steps[wrong.index] != i32::from(should),
                "{about}"
            );
            // A tooth that sticks on top looks just like a gear that has not turned.
            let sticks_on_top = student.sticks.is_some_and(|it| it.1 == 0);
            for (observed, &steps) in wrong.observed.iter().flatten().zip(&steps) {
                if sticks_on_top {
                    break;
                }
                let said = match observed {
                    Observed::Turn(turn) => Some(turn.map_or(0, Direction::sign).into()),
                    Observed::Other => None,
                };
                assert_eq!(said, Some(steps).filter(|it| it.abs() <= 1), "{about}");
            }
            wrong.circumstances.as_ref()
        }
        Some(Finding::OneMove(circumstances)) => Some(circumstances),
        Some(Finding::Sequence {
            each_is_right: true,
        }) => {
            let alone =
                |(index, &mv)| problem.case(train_after(case, index).gears().collect(), vec![mv]);
            assert!(
                !case
                    .moves()
                    .iter()
                    .enumerate()
                    .map(alone)
                    .any(|it| fails(&it)),
                "{about}"
            );
            None
        }
        Some(Finding::ToothOutOfOrder { mv, times }) => {
            let turned = |bits: u64| {
                let mut gears = vec![problem.gear(0); 4];
                gears[mv.driver] = problem.gear(bits);
                problem.case(gears, vec![*mv; *times])
            };
            assert!((0..256).map(turned).any(|it| fails(&it)), "{about}");
            None
        }
        Some(
            Finding::Output(_)
            | Finding::OutputAtTimes(_)
            | Finding::Score(_)
            | Finding::OtherPuzzle
            | Finding::NoMove
            | Finding::Cases,
        ) => {
            panic!("{about}")
        }
        Some(Finding::Sequence { .. } | Finding::Size) | None => None,
    };
    let lists_turn = explanation
        .stages_passed()
        .any(|stage| stage == Stage::Turn);
    assert!(!lists_turn || student.sticks.is_none(), "{about}");
    if let Some(circumstances) = circumstances {
        let random = &mut Random::new(7, 7);
        let others = (0..300).map(|_| problem.of_kind(Kind::Uniform, 4, 1, random));
        others
            .filter(fails)
            .chain([case.clone()])
            .for_each(|it| assert_circumstances(circumstances, &it, &about));
    }
    if let Some(Mistake::ToothLeftBehind {
        is_clockwise,
        tooth,
    }) = explanation.mistake
    {
        assert_eq!(
            student.sticks,
            Some((if is_clockwise { 1 } else { -1 }, tooth)),
            "{about}"
        );
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn no_finding_contradicts_what_a_program_really_does() {
    let random = &mut Random::new(1, 1);
    let mut with_a_stage = 0;
    for number in 0..400 {
        let student = Student::with_faults(random);
        let score = if number % 4 == 0 {
            Score::Count
        } else {
            Score::Weighted
        };
        let problem = problem(Format::Boj14891, None, Some(score));
        let program = |test: &Test| printed(test, [student.score(&problem, &test.cases[0])]);
        if Suite::new(problem, 0, 0)
            .tests()
            .any(|test| program(&test) != test.answer())
        {
            let explanation = explain(problem, program);
            assert_true(&student, problem, &explanation);
            with_a_stage += usize::from(explanation.stage().is_some());
        }
    }
    assert!(with_a_stage > 330, "{with_a_stage}");

    a_crash_on_one_move_is_told_and_passes_no_stage();
    a_size_is_blamed_only_if_no_shorter_test_fails();
    the_layout_is_not_blamed_if_other_tests_pass();
}

fn crashing() -> Run {
    let mut run = Run::default();
    run.ending = Ending::Failed {
        status: "1".into(),
        kind: Crash::ExitCode,
    };
    run
}

fn a_crash_on_one_move_is_told_and_passes_no_stage() {
    for (problem, driver) in judges_own().flat_map(|it| [(it, 2), (it, 3)]) {
        let program = |test: &Test| {
            let mut moves = test.cases.iter().flat_map(|case| case.moves());
            match moves.any(|mv| mv.driver == driver) {
                true => crashing(),
                false => Run::printing(printed(test, scores(test, one_short))),
            }
        };
        let explanation = explain_runs(problem, 0, program);
        assert_eq!(explanation.example.trial.verdict, Verdict::WrongAnswer);
        let crash = explanation.crash.as_ref().unwrap();
        assert_eq!(crash.test.one_move().unwrap().moves()[0].driver, driver);
        assert!(explanation.stages_passed().all(|it| it < Stage::Turn));
    }
}

fn a_size_is_blamed_only_if_no_shorter_test_fails() {
    let problem = problem(Format::Boj15662, None, None);
    let gears = |test: &Test| test.cases[0].gears().len();
    let explain = |is_wrong: fn(usize) -> bool, crashes: fn(usize) -> bool| {
        explain_runs(problem, 50, |test| match gears(test) {
            count if is_wrong(count) => Run::printing("0\n".into()),
            count if crashes(count) => crashing(),
            _ => Run::printing(test.answer()),
        })
    };
    let scattered = explain(|count| [10, 1000].contains(&count), |_| false);
    assert_eq!(scattered.finding, Some(Finding::Size));
    assert_eq!(gears(&scattered.example.trial.test), 10);

    let of_two_kinds = explain(|count| count == 1000, |count| count == 64);
    assert_eq!(of_two_kinds.stage(), None);
    assert_eq!(gears(&of_two_kinds.crash.unwrap().test), 64);
}

fn the_layout_is_not_blamed_if_other_tests_pass() {
    for problem in judges_own() {
        let silent_on_long_lists = |test: &Test| match test.cases[0].moves().len() {
            ..15 => test.answer(),
            _ => String::new(),
        };
        let explanation = explain(problem, silent_on_long_lists);
        let finding = Finding::OutputAtTimes(OutputFault::Nothing);
        assert_eq!(
            (explanation.stage(), explanation.finding),
            (None, Some(finding))
        );
    }
}
