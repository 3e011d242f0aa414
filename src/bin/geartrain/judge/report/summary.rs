//! The last lines of a class's table, which count its students.

use std::collections::{BTreeMap, BTreeSet};

use geartrain::format::Format;

use crate::judge::class::Row;
use crate::judge::run::trial::Verdict;
use crate::output::lang::Lang;
use crate::problem::site::Site;

/// Each problem has a line of its own if there are several, so that one right answer hides no wrong one.
pub fn of(rows: &[Row], lang: Lang) -> String {
    let format = |row: &Row| row.problem().map(|problem| problem.site.format);
    let formats: BTreeSet<Format> = rows.iter().filter_map(format).collect();
    if formats.len() <= 1 {
        return line(&Vec::from_iter(rows), lang);
    }
    let mut lines = Vec::new();
    for wanted in formats.into_iter().map(Some).chain([None]) {
        let own = Vec::from_iter(rows.iter().filter(|row| format(row) == wanted));
        if !own.is_empty() {
            lines.push(lang.for_problem(wanted.map(Site::of)) + &line(&own, lang));
        }
    }
    lines.join("\n")
}

/// Counts the students by their best verdicts, and names the commonest cause.
fn line(rows: &[&Row], lang: Lang) -> String {
    // A row that was not judged comes after every verdict.
    let rank = |row: &Row| (row.verdict().is_none(), row.verdict());
    let students = rows.chunk_by(|one, other| one.submission.student == other.submission.student);
    let best = students.filter_map(|own| own.iter().copied().min_by_key(|row| rank(row)));
    let best: Vec<&Row> = best.collect();

    let verdicts = counted(best.iter().map(|row| rank(row)));
    let counts = verdicts
        .into_iter()
        .map(|((_, verdict), count)| lang.verdict_count(verdict, count));
    let is_by_best_file = best.len() < rows.len();
    let mut line = lang.class_total(
        best.len(),
        is_by_best_file,
        &Vec::from_iter(counts).join(", "),
    );

    // One student is no pattern.
    let causes = counted(best.iter().filter_map(|row| cause(row, lang)));
    let shared = causes.into_iter().filter(|(_, count)| *count > 1);
    if let Some(((cause, is_a_stage), count)) = shared.rev().max_by_key(|(_, count)| *count) {
        line += &lang.commonest(&cause, is_a_stage, count);
    }
    let mut problems = best.iter().filter_map(|row| row.problem());
    if let Some(variant) = problems.find(|it| !it.is_judges_own()) {
        line += &format!(" {}", lang.shape(&variant));
    }
    line
}

/// The mistake of a row that fails, or else its stage, or else its verdict. It comes with whether it is a stage.
fn cause(row: &Row, lang: Lang) -> Option<(String, bool)> {
    let verdict = row.verdict().filter(|&it| it != Verdict::Accepted)?;
    Some(match (row.mistake(), row.stage()) {
        (Some(mistake), _) => (mistake.into(), false),
        (None, Some(stage)) => (lang.stage(stage), true),
        (None, None) => (lang.verdict(verdict), false),
    })
}

fn counted<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}
