//! Finds out, by running it, which format a program reads and which files it uses.
//!
//! A [`survey`] runs the [`probes`] of one format and rates the answers. Three steps follow:
//!
//! 1. The format whose probes are answered best is picked.
//! 2. Unless they were answered rightly, the input is also offered under each of the [`file_names`]
//!    that the program may read. If that helps, the one name that does best is kept.
//! 3. If no format's probes were answered at all, the format is a [`guess`].

mod file_names;
mod guess;
mod probes;
mod survey;

use std::path::{Path, PathBuf};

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
    // With a number of gears, a format that reads that number would accept a program for any train.
    let needs_naming =
        |it: &Problem| it.fewest_gears == it.gears && it.site.fewest_gears < it.site.gears;
    let unnamed = clues
        .problems
        .iter()
        .copied()
        .filter(|it| !needs_naming(it));
    let problems: &[Problem] = &clues
        .given
        .map_or_else(|| unnamed.collect(), |given| vec![given]);

    let names = clues.source.map(file_names::in_source).unwrap_or_default();
    let folders = names
        .iter()
        .filter_map(|name| name.parent())
        .filter(|it| *it != Path::new(""));
    let files = Files {
        inputs: clues.input_file.iter().cloned().collect(),
        folders: folders.map(PathBuf::from).collect(),
        output: None,
    };
    let mut best = best_format(runner, problems, &files)?;
    if clues.input_file.is_none() && best.fit < Fit::Right {
        best = with_an_input_file(runner, problems, &best, names, clues.source.is_none())?
            .unwrap_or(best);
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
        notes: notes(runner, &best, clues, problems.len() == clues.problems.len())?,
        files: best.files,
    })
}

/// Offers these names, the one that an error says is missing, and to a command that ignores its input
/// the usual `input.txt`. Returns `None` unless that helps.
fn with_an_input_file(
    runner: &Runner<'_>,
    problems: &[Problem],
    without: &Survey,
    mut names: Vec<PathBuf>,
    is_command: bool,
) -> anyhow::Result<Option<Survey>> {
    let usual = (is_command && without.fit == Fit::Answers).then(|| "input.txt".into());
    names.splice(..0, file_names::in_complaint(&without.stderr).or(usual));
    names.retain(|name| !without.has_written(name));
    if names.is_empty() {
        return Ok(None);
    }
    let merit = |it: &Survey| (it.fit, !it.misses_a_file() && !is_command);
    let with_all = best_format(runner, problems, &without.files_with(&names))?;
    if merit(&with_all) <= merit(without) {
        return Ok(None);
    }
    if names.len() == 1 {
        return Ok(Some(with_all));
    }
    // A report names one file, so only that one gets the test. Where runs cannot tell, the name does.
    let sounds_like_input = |it: &Survey| it.files.inputs[0].to_string_lossy().contains("in");
    let mut singles = Vec::new();
    for name in names.chunks(1) {
        let with_one = survey(runner, with_all.problem, without.files_with(name))?;
        if merit(&with_one) >= merit(&with_all) {
            return Ok(Some(with_one));
        }
        singles.push(with_one);
    }
    let rank = |it: &Survey| (merit(it), sounds_like_input(it));
    let mut best = singles.into_iter().rev().max_by_key(rank);
    if let Some(best) = &mut best {
        // The format is known all the same.
        best.fit = with_all.fit;
    }
    Ok(best)
}

fn notes(
    runner: &Runner<'_>,
    best: &Survey,
    clues: &Clues<'_>,
    has_tried_all: bool,
) -> anyhow::Result<Vec<Note>> {
    let mut notes = Vec::new();
    notes.extend(best.files.inputs.first().cloned().map(Note::ReadsFile));
    notes.extend(best.files.output.clone().map(Note::WritesFile));
    // A program that says why it fails, and not that a file is missing, has some other fault.
    if best.fit < Fit::Varies && (best.stderr.is_empty() || best.misses_a_file()) {
        let absolute = clues.source.and_then(file_names::absolute_in);
        notes.extend(absolute.or(best.misses_a_file().then_some(Note::MissingFile)));
    }
    if !has_tried_all && best.fit < Fit::Right {
        let other = best_format(runner, clues.problems, &best.files)?;
        notes.extend(
            (other.fit == Fit::Right).then_some(Note::OtherFormat(other.problem.site.format)),
        );
    }
    Ok(notes)
}
