//! The report on one solution, as JSON. Its sentences are English in any locale.

use std::path::Path;

use serde_json::{Value, json};

use super::check::cause;
use super::words::Lang;
use crate::explain::catalogue::Mistake;
use crate::explain::findings::{Explanation, Failure, Finding, Observed, Outcome, Report, Stage};
use crate::run::Ending;
use crate::run::judge::{Trial, Verdict};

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
        Outcome::Failed(failure) => of_failure(failure),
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

fn of_failure(failure: &Failure) -> Value {
    let (explanation, trial) = (&failure.explanation, &failure.explanation.trial);
    json!({
        "verdict": trial.verdict.code(),
        "cases_run": failure.tests_run,
        "input": trial.test.input(),
        "expected": trial.test.answer(),
        "actual": actual(trial),
        "mistake": explanation.mistake.map(Mistake::name),
        "stage": explanation.stage().map(Stage::name),
        "observed": observed(explanation),
        "line": failure.line.as_ref().map(|line| line.number),
        "cause": cause(failure, Lang::English).join("\n"),
        "stderr": trial.run.stderr,
        "status": status(trial),
        "minimal": explanation.minimal,
        "deterministic": explanation.deterministic,
    })
}

pub fn actual(trial: &Trial) -> String {
    let stdout = trial.run.stdout.as_bytes();
    let is_flood = trial.verdict == Verdict::OutputLimit;
    let kept = if is_flood {
        stdout.len().min(FLOOD_SAMPLE_BYTES)
    } else {
        stdout.len()
    };
    String::from_utf8_lossy(&stdout[..kept]).into_owned()
}

fn status(trial: &Trial) -> Option<&str> {
    let Ending::Failed { status, .. } = &trial.run.ending else {
        return None;
    };
    Some(status)
}

fn observed(explanation: &Explanation) -> Option<Vec<Option<i8>>> {
    let Some(Finding::WrongGear(wrong)) = &explanation.finding else {
        return None;
    };
    let sign = |observed: &Observed| match observed {
        Observed::Turn(turn) => Some(turn.map_or(0, |direction| direction.sign())),
        Observed::Other => None,
    };
    Some(wrong.observed.as_ref()?.iter().map(sign).collect())
}
