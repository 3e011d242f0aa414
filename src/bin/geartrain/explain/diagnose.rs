//! Finds out why a program fails, by experiment. A wrong diagnosis is worse than none.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use geartrain::format::Format;

use super::catalogue::Mistake;
use super::simulate;
use crate::problem::Test;
use crate::problem::suite::{self, Suite};
use crate::run::judge::{Judge, Trial, Verdict};

const PROBES: usize = 12;

/// Whether the program does the same again on the test that it failed.
pub fn is_deterministic(judge: Judge<'_>, failure: &Trial) -> anyhow::Result<bool> {
    let repeats = if failure.verdict == Verdict::TimeLimit {
        1
    } else {
        8
    };
    let again = std::iter::repeat_n(failure.test.clone(), repeats);
    Ok(judge
        .find(again, |trial| !trial.behaves_like(failure))?
        .is_none())
}

/// The mistakes that predict this trial.
pub fn suspects(mut mistakes: Vec<Mistake>, trial: &Trial) -> Vec<Mistake> {
    mistakes.retain(|&mistake| match simulate::output(mistake, &trial.test) {
        Some(output) => trial.printed(&output),
        None => trial.verdict == Verdict::RuntimeError,
    });
    mistakes
}

/// The one suspect that predicts the program on every designed test and thirty random ones.
pub fn mistake(
    judge: Judge<'_>,
    format: Format,
    suspects: Vec<Mistake>,
) -> anyhow::Result<Option<Mistake>> {
    if suspects.is_empty() {
        return Ok(None);
    }
    let left = Mutex::new(suspects);
    judge.find(
        Suite::new(format, suite::DEFAULT_SEED, 30).tests(),
        |trial| {
            let mut left = left.lock().expect("no worker panics");
            *left = self::suspects(std::mem::take(&mut left), trial);
            left.is_empty()
        },
    )?;
    let left = left.into_inner().expect("no worker panics");
    let all_agree = |first: &Mistake| left.iter().all(|other| other.advice() == first.advice());
    Ok(left.first().copied().filter(all_agree))
}

/// A remark on a fault in how the program reads or prints, if it seems to have one.
pub fn note(
    mut judge: Judge<'_>,
    failure: &Trial,
    deterministic: bool,
) -> anyhow::Result<Option<String>> {
    if failure.verdict == Verdict::TimeLimit {
        // These tests are tiny, and each may hang too.
        judge.time_limit /= 8;
    }
    if failure.verdict == Verdict::WrongAnswer
        && holds_answer(failure)
        && judge
            .find(probes(failure.test.format), |trial| !holds_answer(trial))?
            .is_none()
    {
        return Ok(Some("The right answer is there, among other output. Remove the debug lines, or print them to standard error.".into()));
    }
    if let Some(note) = file_note(judge, failure, deterministic) {
        return Ok(Some(note));
    }
    format_note(judge, failure.test.format)
}

fn holds_answer(trial: &Trial) -> bool {
    let output = String::from_utf8_lossy(&trial.run.stdout);
    let mut printed = output.split(|letter: char| letter.is_whitespace() || ":=".contains(letter));
    trial
        .test
        .answer()
        .split_whitespace()
        .all(|word| printed.any(|other| other == word))
}

fn file_note(judge: Judge<'_>, failure: &Trial, deterministic: bool) -> Option<String> {
    const COMPLAINTS: [&str; 4] = ["FileNotFound", "NoSuchFile", "ENOENT", "No such file"];
    let stderr = &failure.run.stderr;
    let name = file_name_in(stderr).or_else(|| file_name_in(judge.program.source.as_ref()?));
    let name = name.unwrap_or("input.txt");

    // Only a new answer counts: a command may fail in another folder for reasons of its own.
    let provided = Judge {
        input_file: Some(Path::new(name)),
        ..judge
    };
    let answers_anew = |trial: Trial| {
        matches!(trial.verdict, Verdict::Accepted | Verdict::WrongAnswer)
            && !trial.behaves_like(failure)
    };
    if deterministic && provided.run(failure.test.clone()).is_ok_and(answers_anew) {
        return Some(format!(
            "It seems to read a file. Read standard input, or pass --input-file {name}"
        ));
    }
    let complains = COMPLAINTS
        .iter()
        .any(|complaint| stderr.contains(complaint));
    complains.then(|| "It cannot find a file. If that is its input, read standard input, or pass --input-file NAME".into())
}

/// The first word that looks like the name of an input file and is safe to provide.
fn file_name_in(text: &str) -> Option<&str> {
    let mut words =
        text.split(|letter: char| !letter.is_alphanumeric() && !"._-/\\:".contains(letter));
    words.find(|word| {
        let is_input = word.ends_with(".txt") && !word.contains("out");
        is_input
            && !word.contains(['\\', ':'])
            && crate::commands::check::parse_input_file(word).is_ok()
    })
}

/// A program that gets next to nothing right here but a fair share elsewhere was meant for there.
fn format_note(judge: Judge<'_>, own: Format) -> anyhow::Result<Option<String>> {
    let passes_in = |format: Format| -> anyhow::Result<usize> {
        let passes = AtomicUsize::new(0);
        let hung = judge.find(probes(format), |trial| {
            passes.fetch_add(
                (trial.verdict == Verdict::Accepted).into(),
                Ordering::Relaxed,
            );
            trial.verdict == Verdict::TimeLimit
        })?;
        Ok(if hung.is_some() {
            0
        } else {
            passes.into_inner()
        })
    };
    let own_passes = passes_in(own)?;
    if own_passes > PROBES / 4 {
        return Ok(None);
    }
    for &other in Format::ALL.iter().filter(|&&other| other != own) {
        if passes_in(other)? >= own_passes + PROBES / 3 {
            return Ok(Some(format!(
                "It seems to be written for another format. Pass --format {other}"
            )));
        }
    }
    Ok(None)
}

/// Short tests that all have different answers, so that luck passes few of them.
fn probes(format: Format) -> impl Iterator<Item = Test> + Send {
    let suite = Suite::new(format, suite::DEFAULT_SEED, 1000);
    let mut answers = HashSet::new();
    let short = suite
        .tests()
        .filter(|test| matches!(&test.cases[..], [case] if case.moves.len() <= 10));
    let distinct: Vec<Test> = short
        .filter(|test| answers.insert(test.answer()))
        .take(PROBES)
        .collect();
    distinct.into_iter()
}
