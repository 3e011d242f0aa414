//! The third step of a check: from the end of the suite to a report, by explaining any failure.

use super::Options;
use super::build::out_of_reach;
use super::suite::Tested;
use crate::judge::explain::findings::{
    Basis, Event, Failure, Finding, Line, Note, Outcome, Report, Stage,
};
use crate::judge::explain::{self, locate};
use crate::judge::run::executable::Executable;
use crate::judge::run::runner::{PATIENCE, Runner, Searched};
use crate::judge::run::trial::{Trial, Verdict};
use crate::judge::scan::TokenKind;
use crate::problem::site::{Host, SWEA};

pub fn report(
    program: &Executable,
    runner: &Runner<'_>,
    tested: &Tested,
    options: &Options,
) -> anyhow::Result<Report> {
    let mut notes = tested.detected.notes.clone();
    let outcome = match &tested.searched {
        &Searched::Passed { time, memory } => {
            notes.extend(locate::hidden_fault(program, runner, &tested.suite)?);
            let limit = program.time_limit(&tested.detected.problem);
            notes.extend((time > limit / 2).then_some(Note::NearTheTimeLimit(limit)));
            let tests = tested.saved.len() + tested.suite.len();
            Outcome::Accepted {
                tests,
                time,
                memory,
            }
        }
        Searched::Failed { index, trial } => {
            let failure = failure(
                program,
                runner,
                (*index, trial),
                tested,
                options,
                &mut notes,
            )?;
            Outcome::Failed(failure.into())
        }
    };
    notes.extend(before_submitting(
        program,
        tested.detected.problem.site.host,
    ));
    let mut assumed = tested.detected.assumed();
    if let Outcome::Failed(failure) = &outcome
        && failure.explanation.finding == Some(Finding::OtherPuzzle)
        && assumed.basis == Basis::Answers
    {
        assumed.basis = Basis::Default;
    }
    Ok(Report {
        assumed: Some(assumed),
        outcome,
        notes,
        fix: None,
    })
}

/// Explains the first test that failed, and adds the notes that come of that.
fn failure(
    program: &Executable,
    runner: &Runner<'_>,
    (index, first): (usize, &Trial),
    tested: &Tested,
    options: &Options,
    notes: &mut Vec<Note>,
) -> anyhow::Result<Failure> {
    let time_limit = program.time_limit(&first.test.problem);
    let shrink_time = match first.verdict {
        // Each run of a program that hangs is a wait.
        Verdict::TimeLimit => options.shrink_time.min((time_limit / 4).max(4 * PATIENCE)),
        _ => options.shrink_time,
    };
    let passed = index.saturating_sub(tested.saved.len());
    let mut explanation = explain::explain(runner, first, &tested.suite, passed, shrink_time)?;
    let trial = &explanation.example.trial;
    let mut located = locate::failure(program, runner, trial)?;
    notes.extend(explanation.has_debug_lines.then_some(Note::DebugLines));
    notes.append(&mut located.notes);
    let stderr = &trial.run.stderr;
    notes.extend(out_of_reach(&program.source, stderr).or_else(|| no_packages(program, stderr)));

    if let Some(crash) = &explanation.crash {
        let case = &crash.test.cases[0];
        notes.push(Note::AlsoCrashes {
            mv: case.moves()[0],
            gears: case.gears().len(),
            line: locate::failure(program, runner, crash)?.line,
        });
    }

    // A program that gets as far as turning gears has outlived what it was refused.
    let outlives =
        trial.verdict != Verdict::RuntimeError && explanation.stage() > Some(Stage::Score);
    notes.extend(located.refusal.take_if(|_| outlives).map(Note::Refused));
    if located.refusal.is_some() || located.stack_megabytes.is_some() {
        // Neither of these is a fault in the gears' logic.
        explanation.finding = None;
        explanation.mistake = None;
        located.line = None;
        notes.retain(|note| !matches!(note, Note::AbsolutePath { .. }));
    } else if let Some(Line {
        event: Event::Crash { .. },
        ..
    }) = located.line
    {
        // The crash is the reason for whatever is missing from the output.
        explanation.finding.take_if(|it| it.is_of_the_output());
    }
    Ok(Failure {
        tests_run: index + 1,
        time_limit,
        megabytes: program.megabytes(&first.test.problem),
        explanation,
        line: located.line,
        refusal: located.refusal,
        stack_megabytes: located.stack_megabytes,
    })
}

fn no_packages(program: &Executable, stderr: &str) -> Option<Note> {
    let language = program.source.language;
    let mut words = language.messages.missing_module.iter();
    let lacks_a_module = language.is_script && words.any(|it| stderr.contains(it));
    (lacks_a_module && program.access.is_confined()).then_some(Note::NoPackages)
}

/// Notes on what runs here, but what this judge would refuse.
fn before_submitting(program: &Executable, host: &'static Host) -> Vec<Note> {
    let tokens = program.source.tokens();
    let has = |word: &str| {
        tokens
            .iter()
            .any(|it| it.kind == TokenKind::Word && it.text == word)
    };
    let refused = program.source.language.refused_by_swea.iter();
    let refused = refused.filter(|(word, _)| host == SWEA && has(word));
    let is_misnamed = program
        .recipe
        .classes
        .iter()
        .any(|class| class != host.java_class);
    let misnamed = is_misnamed.then_some(Note::Misnamed(host));
    refused
        .map(|(_, code)| Note::RefusedBySwea(code))
        .chain(misnamed)
        .collect()
}
