//! What `--save` and `--csv` write. Nothing is written over a person's own work.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::Args;
use crate::judge::class::roster::Submission;
use crate::judge::class::{self, Row};
use crate::judge::explain::findings::{Fix, Fixed};
use crate::judge::report::{self, csv, text};
use crate::output::lang::Lang;
use crate::output::{file, terminal};
use crate::problem::saved;

const REPORT: &str = "report.txt";
/// A copy of the report as we wrote it, which shows whether anyone has added to it since.
const AS_WRITTEN: &str = ".report.txt";

/// Refuses, before anything is judged, what could not be written or would lose something.
pub fn ensure_possible(args: &Args, submissions: &[Submission], lang: Lang) -> anyhow::Result<()> {
    if let Some(path) = &args.csv {
        file::ensure_replaceable(path, "csv")?;
        ensure!(
            !file::holds_other_work(path, csv::is_ours),
            lang.would_lose(path)
        );
    }
    let solutions = submissions.iter().filter(|it| it.no_solution.is_none());
    for folder in solutions.filter_map(|submission| folder_of(args, submission)) {
        file::ensure_can_hold_files(&folder)?;
        let is_as_written =
            |bytes: &[u8]| fs::read(folder.join(AS_WRITTEN)).is_ok_and(|it| it == bytes);
        let report = folder.join(REPORT);
        ensure!(
            !args.is_class() || !file::holds_other_work(&report, is_as_written),
            lang.would_lose(&report)
        );
    }
    Ok(())
}

/// Saves the counterexample and the fix. A student of a class also gets the whole report, if they
/// have failed or if an earlier report would now be out of date.
pub fn row(args: &Args, row: &Row, lang: Lang) -> anyhow::Result<()> {
    let (Some(folder), None) = (folder_of(args, &row.submission), row.teachers_error()) else {
        return Ok(());
    };
    if let Ok(report) = &row.report {
        if let Some(explanation) = report.explanation() {
            let test = &explanation.example.trial.test;
            terminal::note(lang.saved_as(&saved::store(&folder, test)?));
        }
        if let Some(Fix::Found(Fixed { path, edited, .. })) = &report.fix {
            let ending = path.extension().unwrap_or_default();
            terminal::note(lang.saved_fix(&file::add(&folder, "fixed", ending, edited)?));
        }
    }
    let has_failed = row.report.is_ok() && !row.is_accepted();
    let is_outdated = row.submission.no_solution.is_none() && folder.join(REPORT).exists();
    match args.is_class() && (has_failed || is_outdated) {
        true => write_report(&folder, row, lang),
        false => Ok(()),
    }
}

fn write_report(folder: &Path, row: &Row, lang: Lang) -> anyhow::Result<()> {
    let bytes = match &row.report {
        Ok(report) => {
            let mut plain = anstream::StripStream::new(Vec::new());
            text::write(&mut plain, report, lang)?;
            text::write_end(&mut plain, report, false, lang)?;
            plain.into_inner()
        }
        Err(error) => (report::obstacle(error, lang) + "\n").into(),
    };
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {folder:?}"))?;
    [REPORT, AS_WRITTEN]
        .iter()
        .try_for_each(|name| file::replace(&folder.join(name), &bytes))
}

fn folder_of(args: &Args, submission: &Submission) -> Option<PathBuf> {
    let save = args.save.as_ref()?;
    Some(match args.is_class() {
        true => class::own_folder(save, &submission.file),
        false => save.clone(),
    })
}
