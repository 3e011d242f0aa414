//! The sentences that say why a solution fails, which the text, the JSON and a class's rows share.

use super::excerpt::shortened;
use crate::judge::explain::findings::{Failure, Finding};
use crate::judge::run::Ending;
use crate::output::lang::Lang;

/// All that is known of why it fails, the sharpest statement first.
pub fn cause(failure: &Failure, lang: Lang) -> Vec<String> {
    let explanation = &failure.explanation;
    let (test, mut lines) = (&explanation.example.trial.test, Vec::new());
    if let Some(mistake) = explanation.mistake {
        lines.push(mistake.name().into());
        lines.extend([
            lang.symptom(mistake, &test.problem),
            lang.remedy(mistake, &test.problem),
        ]);
    }
    if let Some(line) = &failure.line {
        lines.extend([
            lang.line(line),
            format!("  {} | {}", line.number, shortened(&line.text)),
        ]);
    }
    match &explanation.example.trial.run.ending {
        Ending::Clean => {}
        Ending::Failed { .. } if failure.line.is_some() => {}
        Ending::Failed { status, kind } => lines.push(lang.crash(*kind, status)),
        Ending::OutOfTime => {
            lines.extend([lang.out_of_time(failure.time_limit), lang.endless_loop()])
        }
        Ending::OutOfMemory => {
            lines.extend([lang.out_of_memory(failure.megabytes), lang.endless_loop()])
        }
        Ending::TooMuchOutput => lines.extend([lang.flooded(), lang.endless_loop()]),
    }
    if let Some(finding) = &explanation.finding {
        lines.push(lang.finding(finding, test));
        let gears = test.cases[0].gears().len();
        match finding {
            Finding::WrongGear(wrong) => lines.push(lang.when(wrong.when.as_ref(), gears)),
            Finding::OneMove(when) => lines.push(lang.when(Some(when), gears)),
            Finding::Output(_)
            | Finding::Score(_)
            | Finding::Sequence { .. }
            | Finding::Cases { .. }
            | Finding::Size { .. } => {}
        }
        let is_told = explanation.mistake.is_some() || failure.line.is_some();
        lines.extend(lang.next_step(finding, test).filter(|_| !is_told));
    }
    if !explanation.deterministic {
        lines.extend(lang.non_deterministic());
    }
    if lines.is_empty() {
        lines.extend(lang.untold());
    }
    lines
}
