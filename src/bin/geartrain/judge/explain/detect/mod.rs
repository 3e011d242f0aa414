//! Finds out, by running it, which format a program reads and which files it uses.

mod file_names;
mod probes;

use std::path::PathBuf;

use super::findings::{Assumed, Basis, Note};
use crate::judge::run::Files;
use crate::judge::run::runner::Runner;
use crate::judge::run::source::Source;
use crate::judge::run::trial::Verdict;
use crate::judge::scan::Token;
use crate::problem::Problem;
use probes::{Fit, fit, probes};

/// What the probes of one format showed, with one choice of files.
#[derive(Clone)]
struct Survey {
    problem: Problem,
    files: Files,
    fit: Fit,
    /// The standard error of its first probe.
    stderr: String,
    verdicts: Vec<Verdict>,
}

/// What is known before any run.
pub struct Clues<'c> {
    /// The first is the default.
    pub problems: &'c [Problem],
    pub given: Option<Problem>,
    pub input_file: Option<PathBuf>,
    /// A command has none.
    pub source: Option<&'c Source>,
}

pub struct Detected {
    pub problem: Problem,
    pub basis: Basis,
    pub files: Files,
    /// Whether the probes were answered rightly.
    pub is_sure: bool,
    pub notes: Vec<Note>,
}

impl Detected {
    pub fn assumed(&self) -> Assumed {
        Assumed {
            problem: self.problem,
            basis: self.basis,
            input_file: self.files.inputs.first().cloned(),
            output_file: self.files.output.clone(),
        }
    }
}

pub fn detect(runner: &Runner<'_>, clues: &Clues<'_>) -> anyhow::Result<Detected> {
    let problems = clues
        .given
        .as_ref()
        .map_or(clues.problems, std::slice::from_ref);
    let mut files = clues.source.map(file_names::in_source).unwrap_or_default();
    let mut best = match &clues.input_file {
        Some(name) => {
            files.inputs = vec![name.clone()];
            best_format(runner, problems, &files)?
        }
        None => with_its_files(runner, problems, files, clues.source.is_none())?,
    };

    let mut basis = clues.given.map_or(Basis::Behaviour, |_| Basis::Given);
    if best.fit == Fit::None && clues.given.is_none() {
        (best, basis) = without_answers(runner, best, clues)?;
    }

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
    if basis == Basis::Behaviour && is_default && best.fit < Fit::Varies {
        basis = Basis::Default;
    }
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

/// Picks the format of a program that answers in none, since it crashes or hangs in its own too.
fn without_answers(
    runner: &Runner<'_>,
    default: Survey,
    clues: &Clues<'_>,
) -> anyhow::Result<(Survey, Basis)> {
    let tokens = clues.source.map(Source::tokens).unwrap_or_default();
    let is_label = |text: &str| text.starts_with('#') && !text.starts_with("##");
    let prints_labels = tokens.iter().filter_map(Token::unquoted).any(is_label);
    if let Some(&problem) = clues
        .problems
        .iter()
        .find(|it| it.site.labels_cases && prints_labels)
    {
        return Ok((Survey { problem, ..default }, Basis::Labels));
    }

    // A program that crashes on the default's input, and hangs on another's, has read that one.
    let hangs = |survey: &Survey| survey.verdicts.last() == Some(&Verdict::TimeLimit);
    if default.verdicts.contains(&Verdict::RuntimeError)
        && !default.verdicts.contains(&Verdict::Accepted)
        && !hangs(&default)
    {
        for &problem in &clues.problems[1..] {
            let other = survey(runner, problem, default.files.clone())?;
            if hangs(&other) {
                return Ok((other, Basis::Behaviour));
            }
        }
    }
    Ok((default, Basis::Default))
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

/// Finds the format that fits best. Of those that fit equally, it picks the first.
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
                verdicts: trials.iter().map(|trial| trial.verdict).collect(),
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
