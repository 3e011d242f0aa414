//! Tries edits on all cores until one is a fix, or the time is up.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::Task;
use super::batch::{self, Candidate, Runnable};
use super::edits::Hints;
use super::ladder::{further_tests, ladder};
use crate::judge::explain::findings::Stage;
use crate::judge::pool::{self, locked};
use crate::judge::run::languages::{Editing, Purpose};
use crate::judge::run::program::Origin;
use crate::judge::run::runner::Searched;
use crate::judge::run::solution::Solution;
use crate::judge::run::source::Source;
use crate::judge::run::trial::{Trial, Verdict};
use crate::problem::Test;

/// How many of the edits that get furthest are given a second edit.
const MOST_FIRST_STEPS: usize = 3;
/// An edit that is being run on the whole suite when the time is up may take this much longer.
const GRACE: Duration = Duration::from_secs(3);

#[derive(Debug, thiserror::Error)]
#[error("the program needs to change a file outside its folder")]
pub struct NeedsOtherFiles;

pub struct Search<'s> {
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

/// Tries one edit, and gives the edited source if that is a fix.
type Attempt<'a> = &'a (dyn Fn(&Candidate, Passes<'_>) -> anyhow::Result<Option<Vec<u8>>> + Sync);

impl<'s> Search<'s> {
    pub fn new(task: &'s Task<'s>, origin: &'s Origin, rules: &'s Editing) -> Self {
        Self {
            task,
            origin,
            rules,
            start: Instant::now(),
            ladder: ladder(&task.failure.explanation.example.trial.test),
            sharpest: Mutex::default(),
            script: task.program.solution.for_edits(),
        }
    }

    /// Gives the bytes of the edited source.
    pub fn one_or_two_edits(
        &self,
        example: &Test,
        hints: Hints,
    ) -> anyhow::Result<Option<Vec<u8>>> {
        let confined = self
            .task
            .runner
            .for_build(&self.script)
            .run_as_judged(example.clone())?;
        let is_refused = |stderr: &str| {
            ["Permission denied", "EACCES", "AccessDenied"]
                .iter()
                .any(|words| stderr.contains(words))
        };
        anyhow::ensure!(!is_refused(&confined.run.stderr), NeedsOtherFiles);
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
                let ladder = self.ladder.iter().rev().map(|(_, test)| test.clone());
                let tests = sharpest.into_iter().chain(ladder);
                for test in tests.chain(further_tests(example.problem)) {
                    if !passes(&test)? {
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
        try_it: Attempt<'_>,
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
                if !solution.is_confined
                    && super::caution::doubtful_name(
                        &source.with_bytes(numbered.1.edit.applied_to(&source.bytes)),
                        self.rules,
                    )
                    .is_some()
                {
                    continue;
                }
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
                Ok(None) => Continue(Ok(None)),
                last => Break(last),
            }
        };
        let batches = batch::batches(candidates, self.rules).into_iter();
        let batches = batches.take_while(|_| !self.is_late()).enumerate();
        let (jobs, mut found) = (self.task.runner.jobs(), Ok(None));
        pool::in_order(jobs, batches, until_found, |last| found = last);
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
        let Some(recipe) = self.origin.toolchain.build(edited, Purpose::Judging)?.ok() else {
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

    pub fn is_late(&self) -> bool {
        self.start.elapsed() >= self.task.time
    }
}
