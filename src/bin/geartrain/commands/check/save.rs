//! What `--save` and `--csv` write. Whatever a file held before is kept beside it.

use std::fs;
use std::path::PathBuf;

use super::Args;
use crate::judge::class::roster::{FIX_STEM, Submission};
use crate::judge::class::{self, Row};
use crate::judge::explain::findings::{Fix, Fixed};
use crate::judge::report::{self, csv, text};
use crate::output::error::OrSay;
use crate::output::lang::Lang;
use crate::output::{file, terminal};
use crate::problem::saved;

const REPORT: &str = "report.txt";

/// Refuses, before anything is judged, what could not be written.
pub fn ensure_possible(args: &Args, submissions: &[Submission]) -> anyhow::Result<()> {
    if let Some(path) = &args.csv {
        file::ensure_writable(path, "csv")?;
    }
    let solutions = submissions.iter().filter(|it| it.no_solution.is_none());
    for folder in solutions.filter_map(|submission| folder_of(args, submission)) {
        file::ensure_can_hold_files(&folder)?;
        if args.is_class() {
            file::open_existing(&folder.join(REPORT))?;
        }
    }
    Ok(())
}

/// Saves what each row has, and then the table if the rows are the whole class.
pub fn all(args: &Args, rows: &[Row], is_whole: bool, lang: Lang) -> anyhow::Result<()> {
    let mut kept = Vec::new();
    let mut write = || {
        for row in rows {
            kept.extend(one_row(args, row, lang)?);
        }
        if is_whole && let Some(path) = &args.csv {
            // The table is the file that a teacher is likeliest to look for, so it is named.
            kept.splice(..0, file::write_keeping(path, &csv::of(rows, lang)?)?);
        }
        Ok(())
    };
    let outcome = write();
    file::tell_of(&kept);
    outcome
}

/// Saves the counterexample and the fix. A student of a class also gets the whole report, if they
/// have failed or if an earlier report would now be out of date. Returns where that one was kept.
fn one_row(args: &Args, row: &Row, lang: Lang) -> anyhow::Result<Option<PathBuf>> {
    let (Some(folder), None) = (folder_of(args, &row.submission), row.teachers_error()) else {
        return Ok(None);
    };
    if let Ok(report) = &row.report {
        if let Some(explanation) = report.explanation() {
            let test = &explanation.example.trial.test;
            terminal::note(lang.saved_as(&saved::store(&folder, test)?));
        }
        if let Some(Fix::Found(Fixed { path, edited, .. })) = &report.fix {
            let ending = path.extension().unwrap_or_default();
            terminal::note(lang.saved_fix(&file::add(&folder.join(FIX_STEM), ending, edited)?));
        }
    }
    let has_failed = row.report.is_ok() && !row.is_accepted();
    let is_outdated = row.submission.no_solution.is_none() && folder.join(REPORT).exists();
    if !args.is_class() || !(has_failed || is_outdated) {
        return Ok(None);
    }
    let bytes = match &row.report {
        Ok(report) => text::saved(report, lang)?,
        Err(error) => (report::obstacle(error, lang) + "\n").into(),
    };
    fs::create_dir_all(&folder).or_say(|lang| lang.cannot_make_folder(&folder))?;
    file::write_keeping(&folder.join(REPORT), &bytes)
}

fn folder_of(args: &Args, submission: &Submission) -> Option<PathBuf> {
    let save = args.save.as_ref()?;
    Some(match args.is_class() {
        true => class::own_folder(save, &submission.file),
        false => save.clone(),
    })
}
