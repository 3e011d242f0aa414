//! The rows of a class as CSV, for a spreadsheet.

use super::class::one_line;
use crate::judge::class::Row;
use crate::judge::class::roster::readable;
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
