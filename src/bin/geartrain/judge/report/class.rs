//! Many solutions, a row each: as a table, as JSON Lines and as CSV.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::cause::cause;
use super::excerpt::shortened;
use super::words::Label;
use crate::judge::class::Row;
use crate::judge::explain::findings::{Note, Outcome, Stage};
use crate::judge::run::languages;
use crate::judge::run::trial::Verdict;
use crate::output::lang::{Lang, left_aligned};
use crate::output::terminal::{BAD, BOLD, GOOD, escaped};

impl Row {
    pub fn json(&self) -> Value {
        let mut object = match &self.report {
            Ok(report) => super::json::of(report),
            Err(error) => {
                json!({"verdict": null, "error": super::obstacle(error, Lang::English)})
            }
        };
        object["file"] = json!(self.file.to_string_lossy());
        object
    }

    fn format(&self) -> &'static str {
        let assumed = self
            .report
            .as_ref()
            .ok()
            .and_then(|report| report.assumed.as_ref());
        assumed.map_or("", |assumed| assumed.problem.site.format.name())
    }

    fn stage(&self) -> Option<Stage> {
        self.report.as_ref().ok()?.explanation()?.stage()
    }

    fn mistake(&self) -> Option<&'static str> {
        Some(self.report.as_ref().ok()?.explanation()?.mistake?.name())
    }

    /// In one line.
    fn cause(&self, lang: Lang) -> String {
        let report = match &self.report {
            Ok(report) => report,
            Err(error) => return super::obstacle(error, lang),
        };
        let note = report.notes.first().map(|note| lang.note(note));
        let text = match &report.outcome {
            Outcome::Accepted { .. } => note.unwrap_or_default(),
            Outcome::Rejected(rejection) => {
                let message = rejection.message.as_deref().unwrap_or_default();
                let first =
                    languages::first_compile_error(message).and_then(|it| message.lines().nth(it));
                let is_misread = report.notes.iter().any(|it| matches!(it, Note::NotUtf8));
                let told = note
                    .filter(|_| is_misread)
                    .or(first.map(|line| line.trim().into()));
                told.unwrap_or_else(|| lang.verdict(Verdict::CompileError))
            }
            Outcome::Failed(failure) => cause(failure, lang)
                [..1 + usize::from(failure.explanation.mistake.is_some())]
                .join(": "),
        };
        shortened(&text.replace('\n', " "))
    }
}

/// Lays out rows before the later ones are known.
pub struct Table {
    widths: [usize; 4],
    lang: Lang,
}

impl Table {
    pub fn new(files: &[PathBuf], lang: Lang) -> Self {
        let names = files.iter().map(|file| name(file).width());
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
            name(&row.file),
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
        let (word, cause) = (verdict.trim_end(), escaped(&row.cause(self.lang)));
        let line = format!(
            "{file}  {format}  {style}{word}{style:#}{}  {stage}  {cause}",
            &verdict[word.len()..]
        );
        line.trim_end().into()
    }

    /// Counts the verdicts, and names the commonest mistake, or else stage or verdict.
    pub fn total(&self, rows: &[Row]) -> String {
        let lang = self.lang;
        let (mut verdicts, mut causes) = (BTreeMap::new(), BTreeMap::new());
        for row in rows {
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
        let commonest = causes.iter().rev().max_by_key(|(_, count)| **count);
        lang.class_total(rows.len(), &counts.join(", "))
            + &commonest
                .map(|(cause, &count)| lang.commonest(cause, count))
                .unwrap_or_default()
    }

    fn aligned(&self, cells: [String; 4]) -> [String; 4] {
        std::array::from_fn(|column| left_aligned(&cells[column], self.widths[column]))
    }
}

fn name(file: &Path) -> String {
    escaped(&file.to_string_lossy())
        .replace('\n', "\\n")
        .replace('\t', "\\t")
}

/// With a byte-order mark, without which Excel takes Hangul for CP949.
pub fn csv(rows: &[Row], lang: Lang) -> anyhow::Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
    table.write_record(["file", "format", "verdict", "stage", "cause", "mistake"])?;
    for row in rows {
        let cells = [
            &*row.file.to_string_lossy(),
            row.format(),
            row.verdict().map_or("", Verdict::code),
            row.stage().map_or("", Stage::name),
            &row.cause(lang),
            row.mistake().unwrap_or_default(),
        ];
        // A spreadsheet would run these as formulas.
        let is_formula = |cell: &str| cell.trim_start().starts_with(['=', '+', '-', '@']);
        table.write_record(
            cells.map(|cell| format!("{}{cell}", if is_formula(cell) { "'" } else { "" })),
        )?;
    }
    Ok(table.into_inner()?)
}
