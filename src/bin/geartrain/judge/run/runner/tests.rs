//! Gives the runner programs that mislead each of its short cuts.

use super::*;
use crate::judge::run::Ending;
use crate::problem::Problem;
use crate::problem::suite::Suite;

fn search(runner: &Runner<'_>) -> Option<Trial> {
    let suite = Suite::new(Problem::standard(), 0, 0);
    let fails = |trial: &Trial| trial.verdict != Verdict::Accepted;
    let searched = runner.soundly(|| runner.first_failure(|| suite.tests(), fails, drop));
    match searched.unwrap() {
        Searched::Passed { .. } => None,
        Searched::Failed { trial, .. } => Some(*trial),
    }
}

fn right_if(is_right: bool, test: &Test, setup: &Setup<'_>) -> anyhow::Result<Run> {
    let stdout = if is_right {
        test.answer()
    } else {
        String::new()
    };
    Ok(Run {
        stdout,
        is_reused: setup.reuse,
        ..Run::default()
    })
}

fn is_short(test: &Test) -> bool {
    test.cases[0].moves().len() < 100
}

#[test]
fn a_failure_in_a_reused_runtime_alone_does_not_count() {
    let program = |test: &Test, setup: &Setup<'_>| right_if(!setup.reuse, test, setup);
    let runner = Runner::new(&program, 2, false);
    assert!(search(&runner).is_none() && !locked(&runner.short_cuts).reuses);
}

#[test]
fn a_pass_in_a_reused_runtime_alone_does_not_count() {
    let program =
        |test: &Test, setup: &Setup<'_>| right_if(setup.reuse || is_short(test), test, setup);
    assert!(
        !search(&Runner::new(&program, 2, false))
            .unwrap()
            .run
            .is_reused
    );
}

#[test]
fn a_slow_program_is_waited_for() {
    let program = |test: &Test, setup: &Setup<'_>| {
        let time = Duration::from_secs(if is_short(test) { 0 } else { 3 });
        Ok(match setup.patience.filter(|&patience| patience < time) {
            Some(time) => Run {
                ending: Ending::OutOfTime,
                is_cut_short: true,
                time,
                ..Run::default()
            },
            None => Run {
                stdout: test.answer(),
                time,
                ..Run::default()
            },
        })
    };
    let runner = Runner::new(&program, 2, false);
    assert!(search(&runner).is_none());
    assert!(locked(&runner.short_cuts).patience > Duration::from_secs(3));
}

#[test]
fn an_experiment_is_done_again_once_a_new_process_contradicts_it() {
    let program = |test: &Test, setup: &Setup<'_>| right_if(!setup.reuse, test, setup);
    let runner = Runner::new(&program, 2, false);
    let test = Suite::new(Problem::standard(), 0, 0)
        .tests()
        .next()
        .unwrap();
    let experiment = || {
        let quick = runner.run(test.clone(), Pace::Quick)?;
        runner.confirm(quick.clone(), |one, other| one.verdict == other.verdict)?;
        Ok(quick.verdict)
    };
    assert_eq!(runner.soundly(experiment).unwrap(), Verdict::Accepted);
}
