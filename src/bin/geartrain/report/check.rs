//! The report on one solution, as text: the verdict and the cause first, and then the evidence.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::terminal::{BAD, BOLD, GOOD, NOTABLE, escaped};
use super::words::{Label, Lang, left_aligned};
use super::{drawing, json};
use crate::explain::findings::{Explanation, Failure, Finding, Outcome, Report};
use crate::explain::stages::passed_before;
use crate::run::Ending;
use crate::run::judge::Verdict;

const MOST_LINE_CHARS: usize = 200;

pub fn write(out: &mut impl Write, report: &Report, lang: Lang) -> io::Result<()> {
    let verdict = report.verdict();
    let style = if verdict == Verdict::Accepted {
        GOOD
    } else {
        BAD
    };
    let detail = match &report.outcome {
        Outcome::Accepted {
            tests,
            time,
            memory,
        } => lang.all_passed(*tests, *time, *memory),
        Outcome::Rejected(_) => String::new(),
        Outcome::Failed(failure) => lang.on_test(failure.tests_run),
    };
    writeln!(
        out,
        "{style}{}{style:#} {}{detail}",
        verdict.code(),
        lang.verdict(verdict)
    )?;
    if let Some(assumed) = &report.assumed {
        writeln!(out, "{}", lang.assumed(assumed))?;
        if !assumed.problem.is_judges_own() {
            writeln!(out, "{}", lang.shape(&assumed.problem))?;
        }
    }

    if let Outcome::Failed(failure) = &report.outcome {
        let cause = escaped(&cause(failure, lang).join("\n"));
        writeln!(
            out,
            "\n{NOTABLE}{}:{NOTABLE:#} {cause}",
            lang.label(Label::Cause)
        )?;
    }
    for note in &report.notes {
        writeln!(
            out,
            "{NOTABLE}{}:{NOTABLE:#} {}",
            lang.label(Label::Note),
            lang.note(note)
        )?;
    }
    match &report.outcome {
        Outcome::Accepted { .. } => Ok(()),
        Outcome::Rejected(rejection) => match &rejection.message {
            Some(message) => section(
                out,
                Label::Compiler,
                &from_first_error(message),
                (20, 0),
                lang,
            ),
            None => writeln!(out, "{}", lang.compiler_gave_up()),
        },
        Outcome::Failed(failure) => evidence(out, &failure.explanation, lang),
    }
}

/// All that is known of why it fails, the sharpest statement first.
pub fn cause(failure: &Failure, lang: Lang) -> Vec<String> {
    let explanation = &failure.explanation;
    let (test, mut lines) = (&explanation.trial.test, Vec::new());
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
    match &explanation.trial.run.ending {
        Ending::Clean => {}
        Ending::Failed { .. } if failure.line.is_some() => {}
        Ending::Failed { status, cause } => lines.push(lang.crash(*cause, status)),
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

fn evidence(out: &mut impl Write, explanation: &Explanation, lang: Lang) -> io::Result<()> {
    let (test, run) = (&explanation.trial.test, &explanation.trial.run);
    if let Some(stage) = explanation.stage() {
        let passed: Vec<String> = passed_before(stage, &test.problem)
            .map(|stage| lang.stage(stage))
            .collect();
        writeln!(
            out,
            "\n{}",
            lang.stages(&passed.join(", "), &lang.stage(stage))
        )?;
    }

    let title = if explanation.minimal {
        Label::SmallestInput
    } else {
        Label::UnshrunkInput
    };
    let (input, room) = (
        test.input(),
        if test.one_move().is_some() {
            (7, 3)
        } else {
            (10, 5)
        },
    );
    section(out, title, &input, room, lang)?;
    if input.lines().count() > room.0 + room.1 + 1 {
        writeln!(out, "{}", lang.save_hint())?;
    }

    writeln!(out)?;
    let labels = [Label::Expected, Label::Actual].map(|label| lang.label(label));
    let width = labels.iter().map(|label| label.width()).max().unwrap_or(0);
    for (mut label, text) in labels
        .into_iter()
        .zip([test.answer(), json::actual(&explanation.trial)])
    {
        for line in abridged(&text, (1, 2), lang) {
            let label = left_aligned(&std::mem::take(&mut label), width);
            writeln!(out, "{BOLD}{label}{BOLD:#}  {line}")?;
        }
    }
    if explanation.trial.verdict == Verdict::RuntimeError && !run.stderr.trim().is_empty() {
        // The message of an exception says more than the calls around it.
        let is_message = |line: &&str| {
            !line.starts_with([' ', '\t']) && (line.contains("Error") || line.contains("Exception"))
        };
        let message = run.stderr.lines().rfind(is_message).unwrap_or(&run.stderr);
        section(out, Label::StandardError, message, (0, 4), lang)?;
    }
    drawing::write(out, explanation, lang)
}

/// Leaves out what a compiler says on its way to the first error, if that is long.
pub fn from_first_error(message: &str) -> String {
    let first = message
        .lines()
        .position(|line| line.contains("error"))
        .unwrap_or(0);
    let lines: Vec<&str> = message.lines().skip(first.saturating_sub(3)).collect();
    lines.join("\n")
}

fn section(
    out: &mut impl Write,
    title: Label,
    text: &str,
    room: (usize, usize),
    lang: Lang,
) -> io::Result<()> {
    writeln!(out, "\n{BOLD}{}{BOLD:#}", lang.label(title))?;
    abridged(text, room, lang)
        .iter()
        .try_for_each(|line| writeln!(out, "{line}"))
}

/// Someone else's text, safe to print: some lines from its start and some from its end.
fn abridged(text: &str, (head, tail): (usize, usize), lang: Lang) -> Vec<String> {
    if text.trim().is_empty() {
        return vec![lang.label(Label::Nothing)];
    }
    let lines: Vec<&str> = text.lines().collect();
    let safe = |lines: &[&str]| -> Vec<String> {
        lines.iter().map(|line| escaped(&shortened(line))).collect()
    };
    match lines.len().saturating_sub(head + tail) {
        0 | 1 => safe(&lines),
        hidden => [
            safe(&lines[..head]),
            vec![lang.lines_left_out(hidden)],
            safe(&lines[head + hidden..]),
        ]
        .concat(),
    }
}

pub fn shortened(line: &str) -> String {
    match line.char_indices().nth(MOST_LINE_CHARS) {
        Some((cut, _)) => format!("{} ...", &line[..cut]),
        None => line.into(),
    }
}
