//! Decides whether a check counts, on a machine that may run short of processes, disk or memory.
//!
//! The one rule is that a check which fails during a shortage is made again with nothing else running. A
//! shortage that remains is then the program's own, and its verdict, or else the machine's.

use anyhow::{bail, ensure};

use super::{Entry, Guard, OnProgress, Options, check_in};
use crate::judge::explain::findings::Report;
use crate::judge::run::Obstacle;
use crate::judge::run::shortage::Watch;
use crate::judge::run::workspace::Scratch;

/// The machine ran short of something while other programs were running, so only [`check_alone`] can tell
/// whose fault the failure is.
#[derive(Debug, thiserror::Error)]
#[error("the check met a shortage")]
pub struct MetShortage;

/// Checks a solution while no other is being checked.
pub fn check(entry: &Entry, options: &Options, progress: OnProgress<'_>) -> anyhow::Result<Report> {
    match check_among_others(entry, options, progress) {
        // Its own tests ran side by side.
        Err(error) if error.is::<MetShortage>() => check_alone(entry, options, progress),
        outcome => outcome,
    }
}

/// Checks a solution with one test at a time, so that it has the whole machine.
pub fn check_alone(
    entry: &Entry,
    options: &Options,
    progress: OnProgress<'_>,
) -> anyhow::Result<Report> {
    let options = &Options {
        jobs: 1,
        ..options.clone()
    };
    let shortages = Watch::start();
    let ensure_no_shortage = |scratch: &Scratch| {
        if let Some(resource) = shortages.lacking() {
            bail!(Obstacle::Lacks(resource));
        }
        scratch.ensure_room()
    };
    check_with(&ensure_no_shortage, entry, options, progress)
}

/// Checks a solution on a machine that other programs share.
pub fn check_among_others(
    entry: &Entry,
    options: &Options,
    progress: OnProgress<'_>,
) -> anyhow::Result<Report> {
    let shortages = Watch::start();
    let ensure_no_shortage = |scratch: &Scratch| {
        ensure!(
            !shortages.has_seen_any() && scratch.ensure_room().is_ok(),
            MetShortage
        );
        Ok(())
    };
    check_with(&ensure_no_shortage, entry, options, progress).map_err(|error| {
        // With a full disk there may not even be a scratch folder.
        match error.downcast_ref() {
            Some(Obstacle::NoScratch(..)) => MetShortage.into(),
            _ => error,
        }
    })
}

fn check_with(
    guard: Guard<'_>,
    entry: &Entry,
    options: &Options,
    progress: OnProgress<'_>,
) -> anyhow::Result<Report> {
    let scratch = Scratch::new()?;
    let report = check_in(&scratch, guard, entry, options, progress);
    report.or_else(|error| guard(&scratch).and(Err(error)))
}
