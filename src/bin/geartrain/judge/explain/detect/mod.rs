//! Finds out, by running it, which format a program reads and which files it uses.
//!
//! The probes have gears that are all north or all south, and drivers that turn no neighbour. So a
//! program with almost any fault in its logic still answers them rightly in its own format.

mod file_names;

use std::collections::HashSet;
use std::path::PathBuf;

use geartrain::Move;

use super::answers::{self, AnswerLine, Logic};
use super::findings::{Basis, Note};
use crate::judge::run::Files;
use crate::judge::run::runner::Runner;
use crate::judge::run::trial::{Trial, Verdict};
use crate::problem::random::DIRECTIONS;
use crate::problem::{Problem, Test};

/// Bit `i` is set when gear `i` is south. The first two gears are always alike.
const PROBES: [u16; 6] = [
    0b1_0011,
    0b11_1100,
    0b111_0111,
    0b1000,
    0b1_1110_1111,
    0b11_0001_0100,
];
const ENOUGH: usize = 4;

/// How well a program's runs suit a format, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    None,
    /// It ends cleanly, with an answer for each case.
    Answers,
    /// Those differ from probe to probe.
    Varies,
    /// Those have `#case` labels.
    Labels,
    Right,
}

#[derive(Clone)]
struct Survey {
    problem: Problem,
    files: Files,
    fit: Fit,
    /// The standard error of its first probe.
    stderr: String,
}

/// What is known before any run.
pub struct Clues<'c> {
    /// The default first.
    pub problems: &'c [Problem],
    pub given: Option<Problem>,
    pub input_file: Option<PathBuf>,
    /// `None` for a command.
    pub source: Option<&'c str>,
}

pub struct Detected {
    pub problem: Problem,
    pub basis: Basis,
    pub files: Files,
    /// Whether the probes were answered rightly.
    pub is_sure: bool,
    pub notes: Vec<Note>,
}

pub fn detect(runner: &Runner<'_>, clues: &Clues<'_>) -> anyhow::Result<Detected> {
    let problems = clues
        .given
        .as_ref()
        .map_or(clues.problems, std::slice::from_ref);
    let mut files = clues.source.map(file_names::in_source).unwrap_or_default();
    let best = match &clues.input_file {
        Some(name) => {
            files.inputs = vec![name.clone()];
            best_format(runner, problems, &files)?
        }
        None => with_its_files(runner, problems, files, clues.source.is_none())?,
    };

    let mut notes = Vec::new();
    notes.extend(best.files.inputs.first().cloned().map(Note::ReadsFile));
    notes.extend(best.files.output.clone().map(Note::WritesFile));
    if best.fit < Fit::Varies {
        let absolute = clues
            .source
            .and_then(file_names::absolute_in)
            .map(Note::AbsolutePath);
        notes.extend(absolute.or(file_names::complains(&best.stderr).then_some(Note::MissingFile)));
    }
    if clues.given.is_some() && best.fit < Fit::Right {
        let other = best_format(runner, clues.problems, &best.files)?;
        notes.extend(
            (other.fit == Fit::Right).then_some(Note::OtherFormat(other.problem.site.format)),
        );
    }
    let is_default = best.problem.site.format == problems[0].site.format;
    let basis = match clues.given {
        Some(_) => Basis::Given,
        None if is_default && best.fit < Fit::Varies => Basis::Default,
        None => Basis::Behaviour,
    };
    let Survey {
        problem,
        files,
        fit,
        ..
    } = best;
    Ok(Detected {
        problem,
        basis,
        files,
        is_sure: fit == Fit::Right,
        notes,
    })
}

/// Provides every file that it may read, and then takes away those that make no difference.
fn with_its_files(
    runner: &Runner<'_>,
    problems: &[Problem],
    guesses: Files,
    is_command: bool,
) -> anyhow::Result<Survey> {
    let with = |inputs: &[PathBuf]| Files {
        inputs: inputs.into(),
        ..guesses.clone()
    };
    let mut best = best_format(runner, problems, &guesses)?;
    let usual = (is_command && best.fit == Fit::Answers).then(|| "input.txt".into());
    if let Some(name) = file_names::in_complaint(&best.stderr)
        .or(usual)
        .filter(|_| best.fit < Fit::Right)
    {
        let provided = best_format(runner, problems, &with(&[name]))?;
        let is_content =
            file_names::complains(&best.stderr) && !file_names::complains(&provided.stderr);
        if provided.fit > best.fit || (is_content && !is_command) {
            return Ok(provided);
        }
    }

    let all = best.files.inputs.clone();
    let fewer = std::iter::once(&all[..0]).chain(all.chunks(1));
    for inputs in fewer.filter(|inputs| inputs.len() < all.len()) {
        let without = survey(runner, best.problem, with(inputs))?;
        let misses_none =
            file_names::complains(&without.stderr) <= file_names::complains(&best.stderr);
        if without.fit == Fit::Right || (without.fit == best.fit && misses_none) {
            best = without;
            break;
        }
    }
    Ok(best)
}

/// Of formats that fit equally, the first.
fn best_format(runner: &Runner<'_>, problems: &[Problem], files: &Files) -> anyhow::Result<Survey> {
    let mut best = survey(runner, problems[0], files.clone())?;
    for &problem in &problems[1..] {
        if best.fit == Fit::Right {
            break;
        }
        let next = survey(runner, problem, files.clone())?;
        if next.fit > best.fit {
            best = next;
        }
    }
    Ok(best)
}

fn survey(runner: &Runner<'_>, problem: Problem, files: Files) -> anyhow::Result<Survey> {
    let run = |files: Files| {
        let trials = runner.with_files(files.clone()).trials(probes(problem))?;
        let (fit, first) = (fit(&trials), trials[0].run.clone());
        anyhow::Ok((
            Survey {
                problem,
                files,
                fit,
                stderr: first.stderr.clone(),
            },
            first,
        ))
    };
    let (mut best, first) = run(Files {
        output: None,
        ..files.clone()
    })?;
    for name in first.written.into_iter().take(3) {
        if best.fit == Fit::Right {
            break;
        }
        let (to_file, _) = run(Files {
            output: Some(name),
            ..files.clone()
        })?;
        if to_file.fit == Fit::Right
            || (first.stdout.trim().is_empty() && to_file.fit > best.fit.max(Fit::Answers))
        {
            best = to_file;
        }
    }
    Ok(best)
}

fn fit(trials: &[Trial]) -> Fit {
    let is_right = |trial: &&Trial| {
        let by = |line: AnswerLine| line.logic(trial) == Logic::Right;
        !trial.was_stopped()
            && (answers::meant(trial) == trial.test.scores()
                || by(AnswerLine::Last)
                || by(AnswerLine::First))
    };
    let answers_each_case = |trial: &&Trial| {
        let has_labels = trial.run.stdout.contains('#');
        let is_alone =
            trial.test.cases.len() == 1 || has_labels || !answers::has_debug_lines(trial);
        matches!(trial.verdict, Verdict::Accepted | Verdict::WrongAnswer)
            && is_alone
            && answers::meant(trial).len() == trial.test.cases.len()
    };
    let answered: Vec<&Trial> = trials.iter().filter(answers_each_case).collect();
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

/// Where the counts are free, they are such that a program for another format cannot be right.
fn probes(problem: Problem) -> impl Iterator<Item = Test> + Send {
    let case = move |number: usize| {
        let count = (5 + number).clamp(problem.fewest_gears, problem.gears);
        let south: Vec<bool> = (0..count)
            .map(|index| (PROBES[number] >> (index % 16)) & 1 == 1)
            .collect();
        problem.solid(&south, vec![Move::new(0, DIRECTIONS[number / ENOUGH]); 2])
    };
    // The same case twice is right even in a program that keeps its gears from the first.
    (0..PROBES.len()).map(move |number| Test {
        problem,
        cases: vec![case(number); problem.site.cases.min(2)],
    })
}
