//! The sentences that say why a solution fails, which the text, the JSON and a class's rows share.

use super::excerpt::shortened;
use crate::judge::explain::findings::{Failure, Finding, OutputFault};
use crate::judge::run::Ending;
use crate::output::lang::Lang;

/// The sharpest statement of why it fails.
pub fn headline(failure: &Failure, lang: Lang) -> String {
    cause(failure, lang).swap_remove(0)
}

/// All that is known of why it fails, the sharpest statement first.
pub fn cause(failure: &Failure, lang: Lang) -> Vec<String> {
    if let Some(refusal) = &failure.refusal {
        return lang.refusal(refusal).lines().map(String::from).collect();
    }
    let explanation = &failure.explanation;
    let (test, mut lines) = (&explanation.example.trial.test, Vec::new());
    if let Some(mistake) = explanation.mistake {
        lines.extend([
            lang.named_mistake(mistake, &test.problem),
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
        Ending::OutOfTime => lines.push(lang.out_of_time(failure.time_limit)),
        Ending::OutOfMemory => lines.push(lang.out_of_memory(failure.megabytes)),
        Ending::TooMuchOutput => lines.push(lang.flooded()),
    }
    if let Some(finding) = &explanation.finding {
        lines.push(lang.finding(finding, test));
        lines.extend(match finding {
            Finding::WrongGear(wrong) => wrong
                .pattern
                .as_ref()
                .map_or(Some(lang.depends_on_teeth()), |it| lang.pattern(it)),
            Finding::OneMove(pattern) => lang.pattern(pattern),
            Finding::Output(layout) if *layout != OutputFault::DebugLines => {
                Some(lang.right_layout(test.problem.site))
            }
            _ => None,
        });
        let stage = finding.stage().filter(|_| explanation.mistake.is_none());
        lines.extend(stage.and_then(|stage| lang.may_be_reading(stage)));
    }
    if !explanation.deterministic {
        lines.push(lang.non_deterministic());
    }
    if lines.is_empty() {
        lines.extend(lang.untold());
    }
    lines
}
