//! The rows of a class as CSV, for a spreadsheet.

use strum::IntoEnumIterator;

use super::class::one_line;
use crate::judge::class::Row;
use crate::judge::class::roster::readable;
use crate::judge::explain::findings::Stage;
use crate::judge::explain::mistakes::catalogue::Mistake;
use crate::judge::run::trial::Verdict;
use crate::output::lang::Lang;

const COLUMNS: [&str; 7] = [
    "file", "format", "verdict", "stage", "cause", "mistake", "student",
];

/// The table starts with a byte-order mark, without which Excel takes Hangul for CP949.
pub fn of(rows: &[Row], lang: Lang) -> anyhow::Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
    table.write_record(COLUMNS)?;
    for row in rows {
        let cells = [
            &*readable(&row.submission.file),
            row.format(),
            &Lang::English.verdict_cell(row.verdict()),
            row.stage().map_or("", <&str>::from),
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

/// Whether a table has our columns alone, and only our own words where we choose them from a list.
/// Our first tables had no `student`.
pub fn is_ours(bytes: &[u8]) -> bool {
    let mut table = csv::Reader::from_reader(bytes);
    let has_our_columns = table
        .headers()
        .is_ok_and(|it| *it == COLUMNS[..] || *it == COLUMNS[..6]);
    let is_our_row = |row: csv::StringRecord| {
        let (verdict, stage, mistake) = (&row[2], &row[3], &row[5]);
        let is_unjudged =
            !row[4].is_empty() && ["", &Lang::English.verdict_cell(None)].contains(&verdict);
        (is_unjudged || verdict.parse::<Verdict>().is_ok())
            && (stage.is_empty() || Stage::iter().any(|it| <&str>::from(it) == stage))
            && (mistake.is_empty() || Mistake::iter().any(|it| <&str>::from(it) == mistake))
    };
    has_our_columns && table.records().all(|row| row.is_ok_and(is_our_row))
}
