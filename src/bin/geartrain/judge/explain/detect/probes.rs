//! The short tests that tell formats apart, and how well a program's runs on them suit a format.
//!
//! The probes have gears that are all north or all south, and drivers that turn no neighbour. So a
//! program with almost any fault in its logic still answers them rightly in its own format.

use std::collections::HashSet;

use geartrain::Move;

use crate::judge::explain::answers::{self, AnswerLine, Logic};
use crate::judge::run::trial::{Trial, Verdict};
use crate::problem::random::DIRECTIONS;
use crate::problem::{Problem, Test};

/// Each probe is its gears, with bit `i` set when gear `i` is south, and its driver. The driver is
/// like its neighbours. Each of four gears drives twice, since a program may crash on any one.
const PROBES: [(u16, usize); 8] = [
    (0b1_0011, 0),
    (0b11_1100, 3),
    (0b111_0111, 1),
    (0b1000, 1),
    (0b1_1110_1111, 2),
    (0b11_0001_0100, 0),
    (0b101_0110_0001, 2),
    (0b1100_1110_0010, 3),
];
const ENOUGH: usize = 4;

/// How well a program's runs suit a format, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    None,
    /// The program ends cleanly, with an answer for each case.
    Answers,
    /// The answers also differ from probe to probe.
    Varies,
    /// The answers have `#case` labels.
    Labels,
    Right,
}

pub fn fit(trials: &[Trial]) -> Fit {
    let is_right = |trial: &&Trial| {
        let by = |line: AnswerLine| line.logic(trial) == Logic::Right;
        !trial.was_stopped()
            && (answers::meant(trial) == trial.test.scores()
                || by(AnswerLine::Last)
                || by(AnswerLine::First))
    };
    let answered: Vec<&Trial> = trials
        .iter()
        .filter(|trial| answers_each_case(trial))
        .collect();
    let distinct: HashSet<Vec<&str>> = answered.iter().map(|trial| answers::meant(trial)).collect();
    if trials.iter().filter(is_right).count() >= ENOUGH {
        Fit::Right
    } else if answered.len() < ENOUGH {
        Fit::None
    } else if answered[0].test.problem.site.labels_cases && answered[0].run.stdout.contains('#') {
        Fit::Labels
    } else if distinct.len() > 2 {
        Fit::Varies
    } else if answered.len() == PROBES.len() {
        Fit::Answers
    } else {
        Fit::None
    }
}

/// Whether the program ends cleanly and prints something like an answer for each case.
pub fn answers_each_case(trial: &Trial) -> bool {
    let cases = trial.test.cases.len();
    let has_labels = trial.run.stdout.contains('#');
    // Without labels, the lines of several cases cannot be told from debug lines.
    let are_told_apart = cases == 1 || has_labels || !answers::has_debug_lines(trial);
    matches!(trial.verdict, Verdict::Accepted | Verdict::WrongAnswer)
        && are_told_apart
        && answers::meant(trial).len() == cases
}

/// Where the counts are free, they are such that a program for another format cannot be right.
pub fn probes(problem: Problem) -> impl Iterator<Item = Test> + Send {
    let case = move |number: usize| {
        let count = (5 + number).clamp(problem.fewest_gears, problem.gears);
        let south: Vec<bool> = (0..count)
            .map(|index| (PROBES[number].0 >> (index % 16)) & 1 == 1)
            .collect();
        let driver = PROBES[number].1.min(count - 1);
        problem.solid(
            &south,
            vec![Move::new(driver, DIRECTIONS[number / ENOUGH]); 2],
        )
    };
    // The same case twice is right even in a program that keeps its gears from the first.
    (0..PROBES.len()).map(move |number| Test {
        problem,
        cases: vec![case(number); problem.site.cases.min(2)],
    })
}

/// A test in which any gear that is misread as a number is 0.
pub fn all_north(problem: Problem) -> Test {
    let moves = vec![Move::new(0, DIRECTIONS[0]); 2];
    problem.test(problem.solid(&vec![false; problem.short_train()], moves))
}
