//! Many solutions, a row each: as a table, as JSON Lines and as CSV.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::cause::headline;
use super::excerpt::shortened;
use super::words::Label;
use crate::judge::class::Row;
use crate::judge::class::roster::{Submission, readable};
use crate::judge::explain::findings::{Note, Outcome, Stage};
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

    fn problem(&self) -> Option<Problem> {
        Some(self.report.as_ref().ok()?.assumed.as_ref()?.problem)
    }

    fn format(&self) -> &'static str {
        self.problem()
            .map_or("", |problem| problem.site.format.name())
    }

    fn stage(&self) -> Option<Stage> {
        self.report.as_ref().ok()?.explanation()?.stage()
    }

    fn mistake(&self) -> Option<&'static str> {
        Some(self.report.as_ref().ok()?.explanation()?.mistake?.name())
    }

    /// Says in one line why it fails.
    fn cause(&self, lang: Lang) -> String {
        let report = match &self.report {
            Ok(report) => report,
            Err(error) => return one_line(&super::obstacle(error, lang)),
        };
        let note = report.notes.first().map(|note| lang.note(note));
        let text = match &report.outcome {
            Outcome::Accepted { .. } => note.unwrap_or_default(),
            Outcome::Rejected(rejection) => {
                let message = rejection.message.as_deref().unwrap_or_default();
                let first =
                    languages::first_compile_error(message).and_then(|it| message.lines().nth(it));
                let is_misread = report.notes.iter().any(|it| matches!(it, Note::NotUtf8));
                // A linker starts its line with the name of a temporary file.
                let is_linkers = |line: &str| languages::says(line, |it| it.not_linked);
                let first = first.map(|line| {
                    line.rsplit_once("): ")
                        .filter(|_| is_linkers(line))
                        .map_or(line, |it| it.1)
                });
                let told = note.filter(|_| is_misread).or(first.map(String::from));
                told.unwrap_or_else(|| lang.verdict(Verdict::CompileError))
            }
            Outcome::Failed(failure) => headline(failure, lang),
        };
        shortened(&one_line(&text))
    }
}

/// Lays out rows before the later ones are known.
pub struct Table {
    widths: [usize; 4],
    lang: Lang,
}

impl Table {
    pub fn new(submissions: &[Submission], lang: Lang) -> Self {
        let names = submissions.iter().map(|it| name(&it.file).width());
        let stages = Stage::NAMED.map(|(stage, _)| lang.stage(stage).width());
        let verdicts = lang
            .verdict_cell(Some(Verdict::MemoryLimit))
            .width()
            .max(lang.verdict_cell(None).width());
        let widths = [
            names.fold(4, usize::max),
            8,
            verdicts,
            stages.into_iter().fold(0, usize::max),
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
        let style = if row.verdict() == Some(Verdict::Accepted) {
            GOOD
        } else {
            BAD
        };
        let (word, cause) = (verdict.trim_end(), row.cause(self.lang));
        let line = format!(
            "{file}  {format}  {style}{word}{style:#}{}  {stage}  {cause}",
            &verdict[word.len()..]
        );
        line.trim_end().into()
    }

    /// Counts the students by their best verdicts, and names the commonest mistake, or else stage or
    /// verdict.
    pub fn total(&self, rows: &[Row]) -> String {
        let lang = self.lang;
        let students =
            rows.chunk_by(|one, other| one.submission.student == other.submission.student);
        let best = |own: &[Row]| {
            (0..own.len()).min_by_key(|&it| (own[it].verdict().is_none(), own[it].verdict()))
        };
        let rows: Vec<&Row> = students.filter_map(|own| own.get(best(own)?)).collect();
        let (mut verdicts, mut causes) = (BTreeMap::new(), BTreeMap::new());
        for row in &rows {
            *verdicts
                .entry((row.verdict().is_none(), row.verdict()))
                .or_insert(0) += 1;
            let failed = row
                .verdict()
                .filter(|&verdict| verdict != Verdict::Accepted);
            let cause = row
                .mistake()
                .map(String::from)
                .or(row.stage().map(|stage| lang.stage(stage)));
            if let Some(cause) = cause.or(failed.map(|verdict| lang.verdict(verdict))) {
                *causes.entry(cause).or_insert(0) += 1;
            }
        }
        let count = |((_, verdict), count): ((bool, Option<Verdict>), usize)| {
            lang.verdict_count(verdict, count)
        };
        let counts: Vec<String> = verdicts.into_iter().map(count).collect();
        // One student is no pattern.
        let shared = causes.iter().filter(|(_, count)| **count > 1);
        let commonest = shared.rev().max_by_key(|(_, count)| **count);
        let variant = rows
            .iter()
            .filter_map(|row| row.problem())
            .find(|it| !it.is_judges_own());
        let mut total = lang.class_total(rows.len(), &counts.join(", "));
        total.extend(commonest.map(|(cause, &count)| lang.commonest(cause, count)));
        total.extend(variant.map(|problem| format!(" {}", lang.shape(&problem))));
        total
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
fn one_line(text: &str) -> String {
    let plain = anstream::adapter::strip_str(text).to_string();
    escaped(&plain.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The table starts with a byte-order mark, without which Excel takes Hangul for CP949.
pub fn csv(rows: &[Row], lang: Lang) -> anyhow::Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
    table.write_record([
        "file", "format", "verdict", "stage", "cause", "mistake", "student",
    ])?;
    for row in rows {
        let cells = [
            &*readable(&row.submission.file),
            row.format(),
            row.verdict().map_or("", Verdict::code),
            row.stage().map_or("", Stage::name),
            &row.cause(lang),
            row.mistake().unwrap_or_default(),
            &one_line(&row.submission.student_name),
        ];
        // A spreadsheet would run these as formulas.
        let is_formula = |cell: &str| cell.trim_start().starts_with(['=', '+', '-', '@']);
        table.write_record(
            cells.map(|cell| format!("{}{cell}", if is_formula(cell) { "'" } else { "" })),
        )?;
    }
    Ok(table.into_inner()?)
}
