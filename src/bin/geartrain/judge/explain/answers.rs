//! Finds the answers in what a program printed.

use super::findings::OutputFault;
use crate::judge::run::trial::{Trial, Verdict, lines};

/// Which line is the answer, where debug lines look like one too.
#[derive(Clone, Copy)]
pub enum AnswerLine {
    Last,
    First,
}

/// A trial, with its debug lines set aside.
#[derive(Clone, Debug, PartialEq)]
pub enum Logic {
    Right,
    Wrong(Vec<String>),
    Unreadable(OutputFault),
    /// The program crashed or was stopped.
    Failed(Verdict),
}

impl Logic {
    /// Whether both are wrong in the same way, though perhaps with other answers.
    pub fn is_like(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Wrong(_), Self::Wrong(_))) || self == other
    }
}

impl AnswerLine {
    /// Picks the line by which more of these trials are right.
    pub fn that_suits(trials: &[Trial]) -> Self {
        let right = |line: Self| {
            trials
                .iter()
                .filter(|trial| line.logic(trial) == Logic::Right)
                .count()
        };
        match right(Self::First) > right(Self::Last) {
            true => Self::First,
            false => Self::Last,
        }
    }

    pub fn logic(self, trial: &Trial) -> Logic {
        if !matches!(trial.verdict, Verdict::Accepted | Verdict::WrongAnswer) {
            return Logic::Failed(trial.verdict);
        }
        match self.answers(trial) {
            Ok(answers) if answers == trial.test.scores() => Logic::Right,
            Ok(answers) => Logic::Wrong(answers),
            Err(layout) => Logic::Unreadable(layout),
        }
    }

    fn answers(self, trial: &Trial) -> Result<Vec<String>, OutputFault> {
        let mut answers = Vec::new();
        for case in 1..=trial.test.cases.len() {
            let mut found = answer_lines(trial, case);
            let answer = match self {
                Self::Last => found.last(),
                Self::First => found.next(),
            };
            answers.push(answer.ok_or_else(|| layout_fault(trial, case))?.to_owned());
        }
        let is_as_judged = lines(&trial.run.stdout).count() == answers.len();
        match is_as_judged || has_debug_lines(trial) {
            true => Ok(answers),
            false => Err(OutputFault::BlankLines),
        }
    }
}

/// The numbers of the lines that are spelt as the answer to a case.
pub fn answer_lines(trial: &Trial, case: usize) -> impl Iterator<Item = &str> {
    let label = trial.test.problem.site.label(case as u64);
    let is_number = |text: &&str| {
        let digits = text.strip_prefix('-').unwrap_or(text);
        digits
            .parse::<u128>()
            .is_ok_and(|number| number.to_string() == digits)
    };
    lines(&trial.run.stdout).filter_map(move |line| line.strip_prefix(&label).filter(is_number))
}

pub fn has_debug_lines(trial: &Trial) -> bool {
    lines(&trial.run.stdout)
        .filter(|line| !line.is_empty())
        .count()
        > trial.test.cases.len()
}

/// Why no line is the answer to this case.
fn layout_fault(trial: &Trial, case: usize) -> OutputFault {
    let text = &trial.run.stdout;
    if text.trim().is_empty() {
        OutputFault::Nothing
    } else if !trial.test.problem.site.labels_cases {
        OutputFault::Spelling
    } else if !text.contains('#') {
        OutputFault::NoLabels
    } else if text.lines().any(|line| line.starts_with("#0")) {
        OutputFault::LabelsFromZero
    } else if text
        .lines()
        .any(|line| line.starts_with('#') && line.matches('#').count() > 1)
    {
        OutputFault::NoNewline
    } else if case > 1 {
        OutputFault::MissingCase(case)
    } else {
        OutputFault::Spelling
    }
}

/// The answers that a program may have meant, in whatever layout: the last number after each
/// label, or else of each of the last lines. They serve to tell its format.
pub fn meant(trial: &Trial) -> Vec<&str> {
    fn last_number(text: &str) -> Option<&str> {
        let words = text.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
        words
            .map(|word| word.trim_end_matches(".0"))
            .rfind(|word| word.parse::<u128>().is_ok())
    }
    let text = &trial.run.stdout;
    let cases = trial.test.cases.len();
    let mut answers: Vec<&str> = match trial.test.problem.site.labels_cases && text.contains('#') {
        true => text
            .split('#')
            .skip(1)
            .filter_map(|part| last_number(part.lines().next()?))
            .collect(),
        false => text.lines().filter_map(last_number).collect(),
    };
    answers.split_off(answers.len().saturating_sub(cases))
}
