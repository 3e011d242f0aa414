//! Many solutions, a row each: as a table and as JSON Lines.

use std::path::Path;

use serde_json::{Value, json};
use strum::IntoEnumIterator;
use unicode_width::UnicodeWidthStr;

use super::cause::headline;
use super::excerpt::shortened;
use super::words::Label;
use crate::judge::class::Row;
use crate::judge::class::roster::{Submission, readable};
use crate::judge::explain::findings::{Outcome, Stage};
use crate::judge::run::languages;
use crate::judge::run::trial::Verdict;
use crate::output::lang::{Lang, left_aligned};
use crate::output::terminal::{BAD, BOLD, GOOD, escaped};
use crate::problem::Problem;

impl Row {
    pub fn json(&self) -> Value {
        let mut object = match &self.report {
            Ok(report) => super::json::of(report),
            Err(error) => json!({"verdict": null, "error": super::obstacle(error, Lang::English)}),
        };
        let file = &self.submission.file;
        object["file"] = json!(file.to_str().map_or_else(|| readable(file), String::from));
        object["student"] = json!(self.submission.student_name);
        object
    }

    pub(super) fn problem(&self) -> Option<Problem> {
        Some(self.report.as_ref().ok()?.assumed.as_ref()?.problem)
    }

    pub(super) fn format(&self) -> &'static str {
        self.problem()
            .map_or("", |problem| problem.site.format.name())
    }

    pub(super) fn stage(&self) -> Option<Stage> {
        self.report.as_ref().ok()?.explanation()?.stage()
    }

    pub(super) fn mistake(&self) -> Option<&'static str> {
        Some(self.report.as_ref().ok()?.explanation()?.mistake?.into())
    }

    /// Says in one line why it fails, and gives every note.
    pub(super) fn cause(&self, lang: Lang) -> String {
        let report = match &self.report {
            Ok(report) => report,
            Err(error) => return one_line(&super::obstacle(error, lang)),
        };
        let why = match &report.outcome {
            Outcome::Accepted { .. } => None,
            Outcome::Rejected(rejection) => {
                let message = rejection.message.as_deref().unwrap_or_default();
                let first =
                    languages::first_compile_error(message).and_then(|it| message.lines().nth(it));
                // A linker starts its line with the name of a temporary file.
                let of_linker = first.filter(|line| languages::says(line, |it| it.not_linked));
                let of_linker = of_linker.and_then(|line| Some(line.rsplit_once("): ")?.1));
                Some(
                    of_linker
                        .or(first)
                        .map_or_else(|| lang.verdict(Verdict::CompileError), String::from),
                )
            }
            Outcome::Failed(failure) => Some(headline(failure, lang)),
        };
        let mut cell = shortened(&one_line(&why.unwrap_or_default()));
        for note in &report.notes {
            // A cause may end with a compiler's words or with a line of code, and so with no full stop.
            if !cell.is_empty() {
                cell += if cell.ends_with('.') { " " } else { ". " };
            }
            cell += &format!(
                "{}: {}",
                lang.label(Label::Note),
                shortened(&one_line(&lang.note(note)))
            );
        }
        cell
    }
}

/// Lays out rows before the later ones are known.
pub struct Columns {
    widths: [usize; 4],
    lang: Lang,
}

impl Columns {
    pub fn new(submissions: &[Submission], lang: Lang) -> Self {
        let names = submissions.iter().map(|it| name(&it.file).width());
        let stages = Stage::iter().map(|stage| lang.stage(stage).width());
        let verdicts = lang
            .verdict_cell(Some(Verdict::MemoryLimit))
            .width()
            .max(lang.verdict_cell(None).width());
        let widths = [
            names.fold(4, usize::max),
            8,
            verdicts,
            stages.fold(0, usize::max),
        ];
        Self { widths, lang }
    }

    pub fn header(&self) -> String {
        let cells = [Label::File, Label::Format, Label::Verdict, Label::Stage]
            .map(|label| self.lang.label(label));
        format!(
            "{BOLD}{}  {}{BOLD:#}",
            self.aligned(cells).join("  "),
            self.lang.label(Label::Cause)
        )
    }

    pub fn row(&self, row: &Row) -> String {
        let stage = row
            .stage()
            .map(|stage| self.lang.stage(stage))
            .unwrap_or_default();
        let cells = [
            name(&row.submission.file),
            row.format().into(),
            self.lang.verdict_cell(row.verdict()),
            stage,
        ];
        let [file, format, verdict, stage] = self.aligned(cells);
        let style = if row.is_accepted() { GOOD } else { BAD };
        let word = verdict.trim_end();
        let cause = row.cause(self.lang);
        let line = format!(
            "{file}  {format}  {style}{word}{style:#}{}  {stage}  {cause}",
            &verdict[word.len()..]
        );
        line.trim_end().into()
    }

    fn aligned(&self, cells: [String; 4]) -> [String; 4] {
        std::array::from_fn(|column| left_aligned(&cells[column], self.widths[column]))
    }
}

fn name(file: &Path) -> String {
    escaped(&readable(file))
        .replace('\n', "\\n")
        .replace('\t', "\\t")
}

/// Someone else's text, with no colour, no line break and nothing that a terminal would obey.
pub(super) fn one_line(text: &str) -> String {
    let plain = anstream::adapter::strip_str(text).to_string();
    escaped(&plain.split_whitespace().collect::<Vec<_>>().join(" "))
}
