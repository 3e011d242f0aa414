//! Finds out, by running it, which format a program reads and which files it uses.
//!
//! A [`survey`] runs the [`probes`] of one format and rates the answers. Three steps follow:
//!
//! 1. The format whose probes are answered best is picked, with every file that [`file_names`]
//!    guesses the program may read.
//! 2. Files that make no difference are taken away again.
//! 3. If no format's probes were answered at all, the format is a [`guess`].

mod file_names;
mod guess;
mod probes;
mod survey;

use std::path::PathBuf;

use super::findings::{Assumed, Basis, Note};
use crate::judge::run::Files;
use crate::judge::run::runner::Runner;
use crate::judge::run::source::Source;
use crate::problem::Problem;
use probes::Fit;
use survey::{Survey, best_format, survey};

/// What is known before any run.
pub struct Clues<'c> {
    /// The first problem is the default.
    pub problems: &'c [Problem],
    pub given: Option<Problem>,
    pub input_file: Option<PathBuf>,
    /// A command has no source.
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
    if let Some(name) = &clues.input_file {
        files.inputs = vec![name.clone()];
    }
    let mut best = best_format(runner, problems, &files)?;
    if clues.input_file.is_none() {
        best = match with_a_missing_file(runner, problems, &best, clues.source.is_none())? {
            Some(provided) => provided,
            None => with_fewest_files(runner, best)?,
        };
    }

    let (problem, basis) = match best.fit {
        _ if clues.given.is_some() => (best.problem, Basis::Given),
        Fit::None => guess::format(
            &runner.with_files(best.files.clone()),
            problems,
            clues.source,
        )?,
        Fit::Answers if best.problem.site.format == problems[0].site.format => {
            (best.problem, Basis::Default)
        }
        Fit::Answers => (best.problem, Basis::Guess),
        Fit::Varies | Fit::Labels | Fit::Right => (best.problem, Basis::Answers),
    };
    Ok(Detected {
        problem,
        basis,
        is_sure: best.fit == Fit::Right,
        notes: notes(runner, &best, clues)?,
        files: best.files,
    })
}

/// Provides the file that an error says is missing, or to a command that ignores its input the usual
/// `input.txt`. Returns `None` unless that helps.
fn with_a_missing_file(
    runner: &Runner<'_>,
    problems: &[Problem],
    best: &Survey,
    is_command: bool,
) -> anyhow::Result<Option<Survey>> {
    let usual = (is_command && best.fit == Fit::Answers).then(|| "input.txt".into());
    let missing = file_names::in_complaint(&best.stderr).or(usual);
    let Some(name) = missing.filter(|_| best.fit < Fit::Right) else {
        return Ok(None);
    };
    let provided = best_format(runner, problems, &best.files_with(&[name]))?;
    let stops_complaining = best.misses_a_file() && !provided.misses_a_file();
    let helps = provided.fit > best.fit || (stops_complaining && !is_command);
    Ok(helps.then_some(provided))
}

/// Tries no input file, and then each one alone, until the program does as well as with all.
fn with_fewest_files(runner: &Runner<'_>, best: Survey) -> anyhow::Result<Survey> {
    let all = &best.files.inputs;
    let fewer = std::iter::once(&all[..0]).chain(all.chunks(1));
    for inputs in fewer.filter(|inputs| inputs.len() < all.len()) {
        let without = survey(runner, best.problem, best.files_with(inputs))?;
        let does_as_well =
            without.fit == best.fit && without.misses_a_file() <= best.misses_a_file();
        if without.fit == Fit::Right || does_as_well {
            return Ok(without);
        }
    }
    Ok(best)
}

fn notes(runner: &Runner<'_>, best: &Survey, clues: &Clues<'_>) -> anyhow::Result<Vec<Note>> {
    let mut notes = Vec::new();
    notes.extend(best.files.inputs.first().cloned().map(Note::ReadsFile));
    notes.extend(best.files.output.clone().map(Note::WritesFile));
    if best.fit < Fit::Varies {
        let absolute = clues
            .source
            .and_then(file_names::absolute_in)
            .map(Note::AbsolutePath);
        notes.extend(absolute.or(best.misses_a_file().then_some(Note::MissingFile)));
    }
    if clues.given.is_some() && best.fit < Fit::Right {
        let other = best_format(runner, clues.problems, &best.files)?;
        notes.extend(
            (other.fit == Fit::Right).then_some(Note::OtherFormat(other.problem.site.format)),
        );
    }
    Ok(notes)
}
