//! The report on one solution, as JSON. Its sentences are English in any locale.

use std::path::Path;

use serde_json::{Value, json};

use super::check::cause;
use super::words::Lang;
use crate::explain::catalogue::Mistake;
use crate::explain::findings::{Failure, Finding, Observed, Outcome, Report, Stage};
use crate::run::Ending;
use crate::run::judge::Verdict;

/// How much is kept of output that was cut off at the limit.
const FLOOD_SAMPLE_BYTES: usize = 1024;

pub fn of(report: &Report) -> Value {
    let verdict = report.verdict().code();
    let mut object = match &report.outcome {
        Outcome::Accepted {
            tests,
            time,
            memory,
        } => json!({
            "verdict": verdict,
            "cases_run": tests,
            "time_ms": time.as_micros().div_ceil(1000) as u64,
            "memory_kb": memory.map(|bytes| bytes / 1024),
        }),
        Outcome::Rejected(rejection) => json!({
            "verdict": verdict, "cases_run": 0,
            "input": null, "expected": null, "actual": null, "mistake": null,
            "stderr": rejection.message.clone().unwrap_or_else(|| Lang::English.compiler_gave_up()),
        }),
        Outcome::Failed(failure) => json!({
            "verdict": verdict,
            "cases_run": failure.tests_run,
            "input": failure.trial.test.input(),
            "expected": failure.trial.test.answer(),
            "actual": actual(failure),
            "mistake": failure.mistake.map(Mistake::name),
            "stage": failure.stage().map(Stage::name),
            "observed": observed(failure),
            "line": failure.line.as_ref().map(|line| line.number),
            "cause": cause(failure, Lang::English).join("\n"),
            "stderr": failure.trial.run.stderr,
            "status": status(failure),
            "minimal": failure.minimal,
            "deterministic": failure.deterministic,
        }),
    };

    let assumed = report.assumed.as_ref();
    let name = |path: Option<&Path>| {
        json!(path.map(|path| {
            path.to_string_lossy()
                .replace(std::path::MAIN_SEPARATOR, "/")
        }))
    };
    object["format"] = json!(assumed.map(|assumed| assumed.problem.site.format.name()));
    object["input_file"] = name(assumed.and_then(|assumed| assumed.input_file.as_deref()));
    object["output_file"] = name(assumed.and_then(|assumed| assumed.output_file.as_deref()));
    let notes: Vec<String> = report
        .notes
        .iter()
        .map(|note| Lang::English.note(note).replace('\n', " "))
        .collect();
    object["note"] = json!((!notes.is_empty()).then(|| notes.join(" ")));
    object
}

pub fn actual(failure: &Failure) -> String {
    let stdout = failure.trial.run.stdout.as_bytes();
    let is_flood = failure.trial.verdict == Verdict::OutputLimit;
    let kept = if is_flood {
        stdout.len().min(FLOOD_SAMPLE_BYTES)
    } else {
        stdout.len()
    };
    String::from_utf8_lossy(&stdout[..kept]).into_owned()
}

fn status(failure: &Failure) -> Option<&str> {
    let Ending::Failed { status, .. } = &failure.trial.run.ending else {
        return None;
    };
    Some(status)
}

fn observed(failure: &Failure) -> Option<Vec<Option<i8>>> {
    let Some(Finding::WrongGear(wrong)) = &failure.finding else {
        return None;
    };
    let sign = |observed: &Observed| match observed {
        Observed::Turn(turn) => Some(turn.map_or(0, |direction| direction.sign())),
        Observed::Other => None,
    };
    Some(wrong.observed.as_ref()?.iter().map(sign).collect())
}
