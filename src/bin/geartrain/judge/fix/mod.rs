//! Finds the line of a wrong answer by trial: it tries small edits of a copy of the source, and
//! reports one only if that copy, built as any source is, then passes the whole suite.
//!
//! [`outline`] and [`names`] read the source just well enough for [`edits`] to list some thousands
//! of edits. A [`batch`] of them is made runnable at once, and each is screened on a few short
//! tests. Nearly all fail on the first, which is the counterexample. If no edit passes them all, the
//! ones that get furthest each become the start of a second search.

mod batch;
mod edits;
mod names;
mod outline;
mod switch;

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::explain::findings::{Failure, Fix, Stage};
use super::pool::{self, locked};
use super::run::languages::{Editing, Purpose};
use super::run::program::{Origin, Program};
use super::run::runner::{Runner, Searched};
use super::run::solution::Solution;
use super::run::source::Source;
use super::run::trial::{Trial, Verdict};
use crate::problem::Test;
use crate::problem::kind::Kind;
use crate::problem::random::Random;
use crate::problem::suite::Suite;
use batch::{Candidate, Runnable};
use edits::Hints;

/// How many of the edits that get furthest are given a second edit.
const MOST_FIRST_STEPS: usize = 3;
/// An edit that is being run on the whole suite when the time is up may take this much longer.
const GRACE: Duration = Duration::from_secs(3);

/// What a search is given.
pub struct Task<'t> {
    pub program: &'t Program,
    pub runner: &'t Runner<'t>,
    pub failure: &'t Failure,
    /// A fix must pass these and the suite.
    pub saved: &'t [Test],
    pub suite: &'t Suite,
    pub time: Duration,
    /// It is told how much of the time has gone.
    pub progress: &'t (dyn Fn(Duration) + Sync),
}

/// Returns `None` for a failure that no search suits, such as a time-out or one in Rust.
pub fn find(task: &Task<'_>) -> anyhow::Result<Option<Fix>> {
    let explanation = &task.failure.explanation;
    let example = &explanation.example.trial;
    let is_steady = explanation.deterministic
        && matches!(
            example.verdict,
            Verdict::WrongAnswer | Verdict::RuntimeError
        );
    let origin = task
        .program
        .origin
        .as_ref()
        .filter(|_| is_steady && !task.time.is_zero());
    let Some((origin, rules)) =
        origin.and_then(|it| Some((it, it.source.language.editing.as_ref()?)))
    else {
        return Ok(None);
    };
    if origin.source.mentions(rules.dangers) {
        return Ok(Some(Fix::NotSafe));
    }

    let hints = Hints {
        stage: explanation.stage(),
        crash_line: task.failure.line.as_ref().map(|line| line.number),
        has_debug_lines: explanation.has_debug_lines,
    };
    let search = Search {
        task,
        origin,
        rules,
        start: Instant::now(),
        ladder: ladder(&example.test),
        sharpest: Mutex::default(),
        script: task.program.solution.for_edits(),
    };
    let fixed = search.one_or_two_edits(&example.test, hints)?;
    Ok(Some(match fixed {
        Some(edited) => Fix::Found {
            path: origin.source.path.clone(),
            original: origin.source.bytes.clone(),
            edited,
            tests: task.saved.len() + task.suite.len(),
        },
        None => Fix::NotFound {
            ran_out_of_time: search.is_late(),
        },
    }))
}

/// Short tests in the order of the stages, so that how many an edit passes tells how far it gets.
fn ladder(Test { problem, .. }: &Test) -> Vec<(Stage, Test)> {
    let (count, random) = (
        problem.short_train().min(8).max(problem.fewest_gears),
        &mut Random::new(0, 0),
    );
    let solid = problem
        .solid_cases()
        .into_iter()
        .map(|case| (Stage::Score, case));
    let mut one_move = problem.situations(count, random);
    one_move.truncate(one_move.len() / 2);
    one_move.sort_by_key(|case| crate::problem::design::cascade_of(case).turns().len());
    let stride = one_move.len().div_ceil(64);
    let one_move = one_move
        .into_iter()
        .step_by(stride)
        .map(|case| (Stage::Cascade, case));
    let mut tests: Vec<_> = solid
        .chain(one_move)
        .map(|(stage, case)| (stage, problem.test(case)))
        .collect();
    for moves in [2, 3, 4, 6, 10, 20, 20, 20] {
        let cases = (0..problem.site.cases.min(2))
            .map(|_| problem.of_kind(Kind::Uniform, count, moves, random));
        tests.push((
            Stage::Sequence,
            Test {
                problem: *problem,
                cases: cases.collect(),
            },
        ));
    }
    tests
}

struct Search<'s> {
    task: &'s Task<'s>,
    origin: &'s Origin,
    rules: &'s Editing,
    start: Instant,
    ladder: Vec<(Stage, Test)>,
    /// The tests that rejected an edit which had passed the whole ladder.
    sharpest: Mutex<Vec<Test>>,
    /// It runs the edits of a script.
    script: Solution,
}

/// Tells whether one edit passes a test.
type Passes<'p> = &'p dyn Fn(&Test) -> anyhow::Result<bool>;

impl Search<'_> {
    fn one_or_two_edits(&self, example: &Test, hints: Hints) -> anyhow::Result<Option<Vec<u8>>> {
        let (source, promising) = (&self.origin.source, Mutex::new(Vec::new()));
        let remember = |candidate: &Candidate| locked(&promising).push(candidate.clone());
        if let Some(fixed) = self.one_edit(source, example, hints, &remember)? {
            return Ok(Some(fixed));
        }

        let mut promising = std::mem::take(&mut *locked(&promising));
        promising.sort_by_key(|it| (it.edit.rank, it.edit.replacements[0].bytes.start));
        let own_height = self
            .height(&|test| Ok(self.task.runner.run(test.clone())?.verdict == Verdict::Accepted))?;
        let steps = Mutex::new(Vec::new());
        self.each(source, promising, &|candidate, passes| {
            let height = self.height(passes)?;
            locked(&steps).extend((height > own_height).then(|| (height, candidate.edit.clone())));
            Ok(None)
        })?;
        let mut steps = std::mem::take(&mut *locked(&steps));
        steps.sort_by_key(|(height, edit)| {
            (
                usize::MAX - height,
                edit.rank,
                edit.replacements[0].bytes.start,
            )
        });

        for (height, edit) in steps.into_iter().take(MOST_FIRST_STEPS) {
            let stepped = source.with_bytes(edit.applied_to(&source.bytes));
            let sharpest = locked(&self.sharpest).first().cloned();
            let (stage, example) = match self.ladder.get(height) {
                Some((stage, test)) => (Some(*stage), test.clone()),
                None => (None, sharpest.unwrap_or_else(|| example.clone())),
            };
            let hints = Hints {
                stage,
                ..Hints::default()
            };
            if let Some(fixed) = self.one_edit(&stepped, &example, hints, &|_| ())? {
                return Ok(Some(fixed));
            }
        }
        Ok(None)
    }

    /// `on_promise` is given each edit that does some good, and is not yet a fix.
    fn one_edit(
        &self,
        source: &Source,
        example: &Test,
        hints: Hints,
        on_promise: &(dyn Fn(&Candidate) + Sync),
    ) -> anyhow::Result<Option<Vec<u8>>> {
        self.each(
            source,
            batch::candidates(source, self.rules, hints),
            &|candidate, passes| {
                if !passes(example)? && !candidate.edit.is_of_debug_prints {
                    return Ok(None);
                }
                on_promise(candidate);
                // The longest tests reject the most, so the ladder is taken from its top.
                let sharpest = locked(&self.sharpest).clone();
                for test in sharpest
                    .iter()
                    .chain(self.ladder.iter().rev().map(|(_, test)| test))
                {
                    if !passes(test)? {
                        return Ok(None);
                    }
                }
                let edited = source.with_bytes(candidate.edit.applied_to(&source.bytes));
                Ok(self.is_accepted(&edited)?.then_some(edited.bytes))
            },
        )
    }

    fn height(&self, passes: Passes<'_>) -> anyhow::Result<usize> {
        for (height, (_, test)) in self.ladder.iter().enumerate() {
            if !passes(test)? {
                return Ok(height);
            }
        }
        Ok(self.ladder.len())
    }

    /// Gives each candidate to `try_it`, on all cores, and returns what it finds for the earliest.
    fn each(
        &self,
        source: &Source,
        candidates: Vec<Candidate>,
        try_it: &(dyn Fn(&Candidate, Passes<'_>) -> anyhow::Result<Option<Vec<u8>>> + Sync),
    ) -> anyhow::Result<Option<Vec<u8>>> {
        let earliest_found = AtomicUsize::new(usize::MAX);
        let work = |(index, batch): (usize, Vec<Candidate>)| {
            let is_pointless = || self.is_late() || earliest_found.load(Ordering::Relaxed) < index;
            let Some(runnable) = self.runnable(source, &batch, &is_pointless)? else {
                return Ok(None);
            };
            let compiled = self.rules.switch.as_ref().map(|_| {
                self.script
                    .with_recipe(runnable.recipe.clone(), self.script.limits)
            });
            let solution = compiled.as_ref().unwrap_or(&self.script);
            for &numbered in runnable.candidates.iter().take_while(|_| !is_pointless()) {
                (self.task.progress)(self.start.elapsed());
                let passes = |test: &Test| {
                    let edited = solution.with_file(runnable.file_for(numbered, test));
                    self.task.runner.screen(&edited, test, self.patience())
                };
                if let Some(found) = try_it(numbered.1, &passes)? {
                    earliest_found.fetch_min(index, Ordering::Relaxed);
                    return Ok(Some(found));
                }
            }
            Ok(None)
        };
        let until_found = |batch: (usize, Vec<Candidate>)| -> ControlFlow<_, _> {
            match work(batch) {
                Ok(None) if !self.is_late() => Continue(Ok(None)),
                last => Break(last),
            }
        };
        let (batches, mut found) = (batch::batches(candidates, self.rules), Ok(None));
        let jobs = self.task.runner.jobs();
        pool::in_order(jobs, batches.into_iter().enumerate(), until_found, |last| {
            found = last
        });
        found
    }

    fn runnable<'r>(
        &self,
        source: &'r Source,
        batch: &'r [Candidate],
        is_pointless: &dyn Fn() -> bool,
    ) -> anyhow::Result<Option<Runnable<'r>>> {
        match &self.rules.switch {
            Some(switch) => {
                Runnable::compiled(&self.origin.toolchain, switch, source, batch, is_pointless)
            }
            None => Ok(Some(Runnable::of_script(
                &self.script.recipe,
                source,
                batch,
            ))),
        }
    }

    /// Judges an edited source just as the original was judged.
    fn is_accepted(&self, edited: &Source) -> anyhow::Result<bool> {
        let Some(recipe) = self
            .origin
            .toolchain
            .build(edited, Purpose::Judging)?
            .program()
        else {
            return Ok(false);
        };
        let solution = self.script.with_recipe(recipe, self.script.limits);
        let tests = || {
            self.task
                .saved
                .iter()
                .cloned()
                .chain(self.task.suite.tests())
        };
        let is_too_late = || self.start.elapsed() > self.task.time + GRACE;
        let fails = |trial: &Trial| trial.verdict != Verdict::Accepted || is_too_late();
        let progress = |_| (self.task.progress)(self.start.elapsed());
        match self
            .task
            .runner
            .for_build(&solution)
            .first_failure(tests, fails, progress)?
        {
            Searched::Passed { .. } => Ok(true),
            Searched::Failed { trial, .. } => {
                locked(&self.sharpest).insert(0, trial.test);
                Ok(false)
            }
        }
    }

    /// An edit of a script is stopped soon if it never ends. One that is compiled stops itself.
    fn patience(&self) -> Duration {
        let least = Duration::from_millis(if self.rules.switch.is_some() { 500 } else { 40 });
        least + 2 * self.task.failure.explanation.example.trial.run.time
    }

    fn is_late(&self) -> bool {
        self.start.elapsed() >= self.task.time
    }
}
