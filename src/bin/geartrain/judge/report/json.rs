//! The report on one solution, as JSON. Its sentences are English in any locale.

use std::path::Path;

use serde_json::{Value, json};

use super::cause::cause;
use super::excerpt::actual;
use crate::judge::explain::findings::{
    Explanation, Failure, Finding, Fix, Observed, Outcome, Report,
};
use crate::judge::run::Ending;
use crate::judge::run::trial::Trial;
use crate::output::lang::Lang;

pub fn of(report: &Report) -> Value {
    let verdict = report.verdict().to_string();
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
    let notes = report
        .notes
        .iter()
        .map(|note| Lang::English.note(note).replace('\n', " "));
    let no_search = report
        .fix
        .as_ref()
        .filter(|it| matches!(it, Fix::CannotConfine(_)));
    let no_search = no_search.map(|it| format!("Fix: {}", Lang::English.no_fix(it)));
    let notes: Vec<String> = notes.chain(no_search).collect();
    object["note"] = json!((!notes.is_empty()).then(|| notes.join(" ")));
    object["fix"] = super::fix::json(report.fix.as_ref());
    object
}

fn of_failure(failure: &Failure) -> Value {
    let explanation = &failure.explanation;
    let trial = &failure.explanation.example.trial;
    json!({
        "verdict": trial.verdict.to_string(),
        "cases_run": failure.tests_run,
        "input": trial.test.input(),
        "expected": trial.test.answer(),
        "actual": actual(trial),
        "mistake": explanation.mistake.map(<&str>::from),
        "stage": explanation.stage().map(<&str>::from),
        "observed": observed(explanation),
        "line": failure.line_number(),
        "cause": cause(failure, Lang::English).join("\n"),
        "stderr": trial.run.stderr,
        "status": status(trial),
        "minimal": explanation.example.is_minimal,
        "deterministic": explanation.deterministic,
    })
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
