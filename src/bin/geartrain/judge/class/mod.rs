//! Checks the solutions of a class side by side. [`roster`] finds the students and their files.

mod project;
pub mod roster;

use std::ops::ControlFlow::{Break, Continue};
use std::path::{Component, Path, PathBuf};

use super::check::{self, Entry, MetShortage, OnProgress, Options};
use super::explain::findings::Report;
use super::pool;
use super::run::Obstacle;
use super::run::trial::Verdict;
use crate::output::interrupt::was_interrupted;
use crate::problem::saved::OtherFormat;
use roster::{NoSolution, Submission};

pub struct Row {
    pub submission: Submission,
    /// An error is why it could not be judged.
    pub report: anyhow::Result<Report>,
}

impl Row {
    /// Returns `None` after Ctrl-C, unless that came in the search for a fix and so left a whole report.
    fn of(
        submission: &Submission,
        check: impl Fn(&Entry) -> anyhow::Result<Report>,
    ) -> Option<Self> {
        let report = match &submission.no_solution {
            Some(held) => Err(NoSolution::clone(held).into()),
            None => check(&Entry::Source(
                submission.file.clone(),
                submission.reach.clone(),
            )),
        };
        let submission = submission.clone();
        (report.is_ok() || !was_interrupted()).then_some(Self { submission, report })
    }

    fn met_shortage(&self) -> bool {
        self.report
            .as_ref()
            .is_err_and(|error| error.is::<MetShortage>())
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.report.as_ref().ok().map(Report::verdict)
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict() == Some(Verdict::Accepted)
    }

    /// Why it was not judged, if that lies with the teacher's machine or tests and not with the student.
    pub fn teachers_error(&self) -> Option<&anyhow::Error> {
        self.report.as_ref().err().filter(|error| {
            let is_of_a_test = error.is::<check::InSavedTest>() && !error.is::<OtherFormat>();
            is_of_a_test || error.downcast_ref().is_some_and(Obstacle::is_the_machines)
        })
    }
}

/// Hands each row to `show` in the order of the submissions, as soon as those before it are done.
pub fn check_all(
    submissions: &[Submission],
    options: &Options,
    progress: OnProgress<'_>,
    mut show: impl FnMut(&Row) + Send,
) -> Vec<Row> {
    let sources = submissions.iter().filter(|it| it.no_solution.is_none());
    let workers = options.jobs.min(sources.count()).max(1);
    let shared = &Options {
        jobs: options.jobs / workers,
        ..options.clone()
    };
    let work = |submission: &Submission| {
        let row = Row::of(submission, |entry| {
            check::check_among_others(entry, shared, progress)
        });
        row.map_or(Break(None), |row| Continue(Some(row)))
    };
    let mut rows = Vec::new();
    // A row that must be judged again holds back those after it.
    let mut held_back = Vec::new();
    pool::in_order(workers, submissions.iter(), work, |row| match row {
        Some(row) if row.met_shortage() || !held_back.is_empty() => held_back.push(row),
        row => rows.extend(row.inspect(&mut show)),
    });

    // By now every program has ended, and its files are gone.
    let settled = |row: Row| match row.met_shortage() {
        true => Row::of(&row.submission, |entry| {
            check::check_alone(entry, options, progress)
        }),
        false => Some(row),
    };
    rows.extend(held_back.into_iter().map_while(settled).inspect(show));
    rows
}

/// A folder under `save` that is this file's alone.
pub fn own_folder(save: &Path, file: &Path) -> PathBuf {
    let parts = file.components().filter_map(|part| match part {
        Component::Normal(name) => Some(name),
        Component::ParentDir => Some("_".as_ref()),
        Component::CurDir | Component::RootDir | Component::Prefix(_) => None,
    });
    save.join(parts.collect::<PathBuf>())
}
