//! One check, from start to end: [`build`] the program, detect its format and run the [`suite`],
//! [`conclude`] where it goes wrong, and look for a [`fix`]. A shortage may call for two [`attempts`].

mod attempts;
mod build;
mod conclude;
mod options;
mod suite;

use super::explain::findings::{Outcome, Report};
use super::fix;
use super::run::runner::{Runner, Searched};
use super::run::trial::Verdict;
use super::run::workspace::Scratch;

pub use attempts::{MetShortage, check, check_alone, check_among_others};
pub use options::{Entry, OnProgress, Options, Progress};
pub use suite::InSavedTest;

/// A shortage can be the cause of any failure or error, so one of these must pass before either counts.
type Guard<'g> = &'g dyn Fn(&Scratch) -> anyhow::Result<()>;

fn check_in(
    scratch: &Scratch,
    guard: Guard<'_>,
    entry: &Entry,
    options: &Options,
    progress: OnProgress<'_>,
) -> anyhow::Result<Report> {
    progress(Progress::Compiling);
    let (program, toolchain) = match build::build(entry, scratch, options)? {
        Ok(built) => built,
        Err(report) => {
            guard(scratch)?;
            progress(Progress::Judged(&report));
            return Ok(report);
        }
    };

    let runner = Runner::new(&program, options.jobs, options.fresh);
    let (tested, mut report) = runner.soundly(|| {
        let tested = suite::detect_and_test(&runner, &program, options, progress)?;
        if let Searched::Failed { index, trial } = &tested.searched {
            progress(Progress::Explaining);
            guard(scratch)?;
            if *index == 0
                && let Some(toolchain) = &toolchain
            {
                toolchain.ensure_it_runs(&trial.test)?;
            }
        }
        let runner = runner.with_files(tested.detected.files.clone());
        let report = conclude::report(&program, &runner, &tested, options)?;
        Ok((tested, report))
    })?;
    if report.verdict() != Verdict::Accepted {
        guard(scratch)?;
    }
    progress(Progress::Judged(&report));

    if let (Outcome::Failed(failure), Some(toolchain)) = (&report.outcome, &toolchain) {
        report.fix = fix::find(&fix::Task {
            program: &program,
            toolchain,
            cannot_confine: options.cannot_confine,
            runner: &runner.with_files(tested.detected.files.clone()),
            failure,
            saved: &tested.saved,
            suite: &tested.suite,
            time: options.fix_time,
            progress: &|done| {
                progress(Progress::Fixing {
                    done,
                    of: options.fix_time,
                })
            },
        });
    }
    Ok(report)
}
