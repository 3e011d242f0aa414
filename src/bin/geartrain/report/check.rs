//! The result of a check, as text and as JSON.

use std::io::Write;

use serde_json::{Value, json};

use crate::explain::catalogue::Mistake;
use crate::report::terminal::{self, BAD, BOLD, GOOD, NOTABLE};
use crate::report::trace::{Progress, View, text::Text};
use crate::run::judge::{Trial, Verdict};
use crate::run::process::Ending;

const MOST_LINES: usize = 30;
const MOST_LINE_CHARS: usize = 200;
/// How much is kept of output that was cut off at the limit.
const FLOOD_SAMPLE_BYTES: usize = 1024;

pub enum Report {
    Accepted { tests_run: usize },
    CompileError { message: String },
    Failed(Box<Failure>),
}

pub struct Failure {
    /// Counting the one that failed.
    pub tests_run: usize,
    pub trial: Trial,
    /// Whether shrinking finished within its budget.
    pub minimal: bool,
    pub deterministic: bool,
    pub mistake: Option<Mistake>,
    pub note: Option<String>,
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Accepted { .. } => Verdict::Accepted,
            Self::CompileError { .. } => Verdict::CompileError,
            Self::Failed(failure) => failure.trial.verdict,
        }
    }

    pub fn json(&self) -> Value {
        let (verdict, _) = self.verdict().names();
        match self {
            Self::Accepted { tests_run } => json!({ "verdict": verdict, "cases_run": tests_run }),
            Self::CompileError { message } => json!({
                "verdict": verdict, "cases_run": 0,
                "input": null, "expected": null, "actual": null, "mistake": null,
                "stderr": message,
            }),
            Self::Failed(failure) => json!({
                "verdict": verdict,
                "cases_run": failure.tests_run,
                "input": failure.trial.test.input(),
                "expected": failure.trial.test.answer(),
                "actual": failure.actual(),
                "mistake": failure.mistake.map(Mistake::name),
                "stderr": failure.trial.run.stderr,
                "status": failure.status(),
                "note": failure.note,
                "minimal": failure.minimal,
                "deterministic": failure.deterministic,
            }),
        }
    }

    pub fn write_text(&self, out: &mut impl Write) -> anyhow::Result<()> {
        let style = if self.verdict() == Verdict::Accepted {
            GOOD
        } else {
            BAD
        };
        let (code, meaning) = self.verdict().names();
        write!(out, "{style}{code}{style:#} {meaning}")?;
        match self {
            Self::Accepted { tests_run } => Ok(writeln!(out, ": all {tests_run} tests passed")?),
            Self::CompileError { message } => {
                writeln!(out)?;
                section(out, "The compiler said", message, MOST_LINES)
            }
            Self::Failed(failure) => failure.write_text(out),
        }
    }
}

impl Failure {
    fn actual(&self) -> String {
        let stdout = &self.trial.run.stdout;
        let kept = match self.trial.verdict {
            Verdict::OutputLimit => stdout.len().min(FLOOD_SAMPLE_BYTES),
            _ => stdout.len(),
        };
        String::from_utf8_lossy(&stdout[..kept]).into_owned()
    }

    fn status(&self) -> Option<String> {
        match self.trial.run.ending {
            Ending::Exited(status) if !status.success() => Some(status.to_string()),
            _ => None,
        }
    }

    fn write_text(&self, out: &mut impl Write) -> anyhow::Result<()> {
        let status = self.status().map(|status| format!(", with {status}"));
        writeln!(
            out,
            " on test {}{}",
            self.tests_run,
            status.unwrap_or_default()
        )?;

        let (input, most) = (self.trial.test.input(), MOST_LINES);
        let title = match self.minimal {
            true => "Smallest failing input",
            false => "Failing input (shrinking ran out of time)",
        };
        section(out, title, &input, most / 2)?;
        if input.lines().count() > most {
            writeln!(out, "(--save DIR writes all of it)")?;
        }
        section(out, "Expected", &self.trial.test.answer(), most / 2)?;
        section(out, "Actual", &self.actual(), most / 2)?;
        if self.trial.verdict == Verdict::RuntimeError && !self.trial.run.stderr.is_empty() {
            section(out, "Standard error", &self.trial.run.stderr, most / 5)?;
        }

        writeln!(out, "\n{BOLD}What should happen{BOLD:#}")?;
        self.write_trace(out)?;

        // The cause comes last, where it stays on the screen.
        if !self.deterministic {
            writeln!(
                out,
                "\n{NOTABLE}Non-deterministic:{NOTABLE:#} it answered differently when run again on this input."
            )?;
            writeln!(
                out,
                "Look for uninitialised memory, an index out of range, or a printed time."
            )?;
        }
        if let Some(mistake) = self.mistake {
            let [symptom, fix] = mistake.advice();
            writeln!(
                out,
                "\n{NOTABLE}Cause:{NOTABLE:#} {}\n{symptom}\n{fix}",
                mistake.name()
            )?;
        }
        if let Some(note) = &self.note {
            writeln!(
                out,
                "\n{NOTABLE}Note:{NOTABLE:#} {}",
                terminal::escaped(note)
            )?;
        }
        Ok(())
    }

    /// Draws the first case that went wrong. Of a long one, only the first and last moves.
    fn write_trace(&self, out: &mut impl Write) -> anyhow::Result<()> {
        let test = &self.trial.test;
        let (answer, actual) = (test.answer(), self.actual());
        let right = answer
            .lines()
            .zip(actual.lines())
            .take_while(|(line, got)| *line == got.trim_end());
        let index = right.count().min(test.cases.len() - 1);
        let (case, cases) = (
            &test.cases[index],
            (index as u64 + 1, test.cases.len() as u64),
        );
        let count = case.moves.len();
        let progress = |number: usize| Progress {
            cases,
            moves: (number as u64, count as u64),
        };

        let mut view = Text::new(out, test.format.score(), super::words::Lang::English);
        view.start(&case.train_after(0), progress(0))?;
        for number in (1..=count).filter(|&number| count <= 4 || number <= 2 || number == count) {
            view.turn(
                &mut case.train_after(number - 1),
                case.moves[number - 1],
                progress(number),
            )?;
        }
        view.finish(
            &case.train_after(count),
            answer.lines().nth(index).unwrap_or_default(),
        )
    }
}

/// Prints someone else's text safely: up to `head` lines from its start and the rest from its end.
fn section(out: &mut impl Write, title: &str, text: &str, head: usize) -> anyhow::Result<()> {
    writeln!(out, "\n{BOLD}{title}{BOLD:#}")?;
    let lines: Vec<&str> = text.lines().collect();
    let hidden = head..head + lines.len().saturating_sub(MOST_LINES);
    for (index, line) in lines.iter().enumerate() {
        if !hidden.contains(&index) {
            let shown: String = line.chars().take(MOST_LINE_CHARS).collect();
            let cut = if shown.len() < line.len() { " ..." } else { "" };
            writeln!(out, "{}{cut}", terminal::escaped(&shown))?;
        } else if index == hidden.start {
            writeln!(out, "... {} lines not shown", hidden.len())?;
        }
    }
    if text.trim().is_empty() {
        writeln!(out, "(nothing)")?;
    }
    Ok(())
}
