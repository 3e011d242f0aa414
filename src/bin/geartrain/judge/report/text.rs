//! The report on one solution, as text: the verdict and the cause first, and then the evidence.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::cause::{cause, headline};
use super::excerpt::{abridged, actual, from_first_error};
use super::words::Label;
use super::{drawing, fix};
use crate::judge::explain::findings::{Explanation, Outcome, Report};
use crate::judge::run::languages;
use crate::judge::run::trial::Verdict;
use crate::output::lang::{Lang, left_aligned};
use crate::output::terminal::{BAD, BOLD, GOOD, NOTABLE, escaped};

/// Writes all but the fix, which comes later.
pub fn write(out: &mut impl Write, report: &Report, lang: Lang) -> io::Result<()> {
    writeln!(out, "{}{}", verdict(report, lang), usage(report, lang))?;
    write_findings(out, report, lang)
}

/// The whole report, for a file. It has no style, and no time that would differ in the next run.
pub fn saved(report: &Report, lang: Lang) -> io::Result<Vec<u8>> {
    let mut plain = anstream::StripStream::new(Vec::new());
    writeln!(plain, "{}", verdict(report, lang))?;
    write_findings(&mut plain, report, lang)?;
    write_end(&mut plain, report, false, lang)?;
    Ok(plain.into_inner())
}

fn write_findings(out: &mut impl Write, report: &Report, lang: Lang) -> io::Result<()> {
    if let Some(assumed) = &report.assumed {
        let mut line = lang.judged_as(&lang.site(assumed.problem.site), assumed.basis);
        line.extend(
            assumed
                .input_file
                .iter()
                .map(|name| lang.input_was_in(name)),
        );
        line.extend(
            assumed
                .output_file
                .iter()
                .map(|name| lang.answer_was_in(name)),
        );
        writeln!(out, "{line}")?;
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
            escaped(&lang.note(note))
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

/// Ends a report with its fix. By then the verdict may have left a small screen, so `repeats` puts
/// it there again with the cause.
pub fn write_end(
    out: &mut impl Write,
    report: &Report,
    repeats: bool,
    lang: Lang,
) -> io::Result<()> {
    let Outcome::Failed(failure) = &report.outcome else {
        return Ok(());
    };
    if repeats || report.fix.is_some() {
        writeln!(out)?;
    }
    if repeats {
        writeln!(out, "{}", verdict(report, lang))?;
        let label = lang.label(Label::Cause);
        let cause = escaped(&headline(failure, lang));
        writeln!(out, "{NOTABLE}{label}:{NOTABLE:#} {cause}")?;
    }
    report
        .fix
        .iter()
        .try_for_each(|it| fix::write(out, it, lang))
}

fn verdict(report: &Report, lang: Lang) -> String {
    let verdict = report.verdict();
    let style = if verdict == Verdict::Accepted {
        GOOD
    } else {
        BAD
    };
    let detail = match &report.outcome {
        Outcome::Accepted { tests, .. } => lang.all_passed(*tests),
        Outcome::Rejected(_) => String::new(),
        Outcome::Failed(failure) => lang.on_test(failure.tests_run),
    };
    format!(
        "{style}{verdict}{style:#} {}{detail}",
        lang.verdict(verdict)
    )
}

fn usage(report: &Report, lang: Lang) -> String {
    let Outcome::Accepted { time, memory, .. } = &report.outcome else {
        return String::new();
    };
    let megabytes = memory.map(|bytes| bytes.div_ceil(1 << 20));
    lang.at_most(time.as_micros().div_ceil(1000), megabytes)
}

fn evidence(out: &mut impl Write, explanation: &Explanation, lang: Lang) -> io::Result<()> {
    let test = &explanation.example.trial.test;
    let run = &explanation.example.trial.run;
    if let Some(stage) = explanation.stage() {
        let passed: Vec<String> = explanation
            .stages_passed()
            .map(|stage| lang.stage(stage))
            .collect();
        writeln!(
            out,
            "\n{}",
            lang.stages(&passed.join(", "), &lang.stage(stage))
        )?;
    }

    // The input comes after the drawing, since it is worth more of the last screen.
    drawing::write(out, explanation, lang)?;

    let title = if explanation.example.is_minimal {
        Label::SmallestInput
    } else {
        Label::UnshrunkInput
    };
    let input = test.input();
    let room = if test.one_move().is_some() {
        (7, 3)
    } else {
        (10, 5)
    };
    section(out, title, &input, room, lang)?;
    if input.lines().count() > room.0 + room.1 + 1 {
        writeln!(out, "{}", lang.save_hint())?;
    }

    writeln!(out)?;
    let labels = [Label::Expected, Label::Actual].map(|label| lang.label(label));
    let width = labels.iter().map(|label| label.width()).max().unwrap_or(0);
    for (mut label, text) in labels
        .into_iter()
        .zip([test.answer(), actual(&explanation.example.trial)])
    {
        for line in abridged(&text, (1, 2), lang) {
            let label = left_aligned(&std::mem::take(&mut label), width);
            writeln!(out, "{BOLD}{label}{BOLD:#}  {line}")?;
        }
    }
    let has_crashed =
        explanation.example.trial.verdict == Verdict::RuntimeError || run.stdout.is_empty();
    let crash = if has_crashed {
        languages::crash_message(&run.stderr)
    } else {
        None
    };
    if !run.stderr.trim().is_empty() && !explanation.example.trial.was_stopped() {
        section(
            out,
            Label::StandardError,
            crash.as_ref().unwrap_or(&run.stderr),
            (0, 4),
            lang,
        )?;
    }
    Ok(())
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
