//! Runs the probes of a format, and finds where the program puts its answers.

use std::path::PathBuf;

use super::file_names;
use super::probes::{Fit, answers_each_case, fit, probes};
use crate::judge::run::Files;
use crate::judge::run::runner::{Pace, Runner};
use crate::judge::run::trial::Trial;
use crate::problem::Problem;

/// How many of the files that a program writes are tried as its output.
const MOST_OUTPUTS: usize = 3;

/// What the probes of one format showed, with one choice of files.
pub struct Survey {
    pub problem: Problem,
    pub files: Files,
    pub fit: Fit,
    /// The standard error of the first probe.
    pub stderr: String,
    trials: Vec<Trial>,
}

impl Survey {
    pub fn misses_a_file(&self) -> bool {
        file_names::complains(&self.stderr)
    }

    pub fn has_written(&self, name: &PathBuf) -> bool {
        self.trials[0].run.written.contains(name)
    }

    pub fn files_with(&self, inputs: &[PathBuf]) -> Files {
        Files {
            inputs: inputs.into(),
            ..self.files.clone()
        }
    }
}

/// Finds the format that fits best. Of those that fit equally, it picks the first.
pub fn best_format(
    runner: &Runner<'_>,
    problems: &[Problem],
    files: &Files,
) -> anyhow::Result<Survey> {
    let mut best = survey(runner, problems[0], files.clone())?;
    for &problem in &problems[1..] {
        if best.fit == Fit::Right {
            break;
        }
        let next = survey(runner, problem, files.clone())?;
        // A program can stumble through some inputs of another format, but seldom through all.
        let always_answers = next.trials.iter().all(answers_each_case);
        if next.fit > best.fit && (next.fit >= Fit::Labels || always_answers) {
            best = next;
        }
    }
    Ok(best)
}

/// Looks for the answers on standard output, and then in each file that the program writes.
pub fn survey(runner: &Runner<'_>, problem: Problem, files: Files) -> anyhow::Result<Survey> {
    let with_output = |output: Option<PathBuf>| {
        let files = Files {
            output,
            ..files.clone()
        };
        let trials = runner
            .with_files(files.clone())
            .trials(probes(problem), Pace::Quick)?;
        anyhow::Ok(Survey {
            problem,
            files,
            fit: fit(&trials),
            stderr: trials[0].run.stderr.clone(),
            trials,
        })
    };
    let mut best = with_output(None)?;
    let first = best.trials[0].run.clone();
    for name in first.written.into_iter().take(MOST_OUTPUTS) {
        if best.fit == Fit::Right {
            break;
        }
        let in_file = with_output(Some(name))?;
        let is_its_only_output =
            first.stdout.trim().is_empty() && in_file.fit > best.fit.max(Fit::Answers);
        if in_file.fit == Fit::Right || is_its_only_output {
            best = in_file;
        }
    }
    Ok(best)
}
