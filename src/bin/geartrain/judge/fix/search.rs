//! Tries edits on all cores until one is a fix, or the time is up.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::Task;
use super::batch::{self, Builder, Candidate};
use super::edits::{Edit, Replacement};
use super::hints::Hints;
use super::screening;
use crate::judge::explain::findings::Fixed;
use crate::judge::explain::locate;
use crate::judge::pool::{self, locked};
use crate::judge::run::executable::Executable;
use crate::judge::run::languages::{self, Editing};
use crate::judge::run::runner::{PATIENCE, Searched};
use crate::judge::run::source::Source;
use crate::judge::run::trial::{Trial, Verdict};
use crate::output::error::Worded;
use crate::problem::Test;

/// An edit that is being run on the whole suite when the time is up may take this much longer. The
/// search also goes on for this long after a fix that a sanitizer objects to.
const GRACE: Duration = Duration::from_secs(3);

pub struct Search<'s> {
    task: &'s Task<'s>,
    editing: &'s Editing,
    /// A script needs no builder.
    builder: Option<Builder<'s>>,
    start: Instant,
    designed: Vec<Test>,
    /// The tests that rejected an edit which had passed the screening.
    sharpest: Mutex<Vec<Test>>,
    /// The original program, in workspaces where its edits can be written over it.
    scripts: Executable,
    /// This is held while an edit is judged in full, which nearly always ends the search. The other
    /// workers then wait, and leave it all the cores.
    judging: Mutex<()>,
    /// When a fix was found. Making it smaller has time of its own from then on.
    found_at: OnceLock<Instant>,
    /// The first fix that a sanitizer objected to, and when it was found.
    second_best: OnceLock<(Fixed, Instant)>,
    /// What the compiler said of a batch that it would not build at all.
    refusal: OnceLock<String>,
}

/// An edit that is a fix, and what the report shows of it.
struct Found {
    edit: Edit,
    fixed: Fixed,
}

/// Tells whether one edit passes a test.
type Passes<'p> = &'p dyn Fn(&Test) -> anyhow::Result<bool>;

impl<'s> Search<'s> {
    pub fn new(task: &'s Task<'s>, editing: &'s Editing) -> Self {
        let builder = |switch| Builder::new(task.toolchain, switch, &task.program.source);
        Self {
            task,
            editing,
            builder: editing.switch.as_ref().map(builder),
            start: Instant::now(),
            designed: screening::designed(task.failure.explanation.example.trial.test.problem),
            sharpest: Mutex::default(),
            scripts: task.program.set_apart(),
            judging: Mutex::default(),
            found_at: OnceLock::new(),
            second_best: OnceLock::new(),
            refusal: OnceLock::new(),
        }
    }

    /// Finding nothing is an error if some of the edits could not be tried.
    pub fn run(&self) -> anyhow::Result<Option<Fixed>> {
        let source = &self.task.program.source;
        let hints = Hints::of(self.task.failure, source);
        let candidates = batch::candidates(source, self.editing, &hints, &|| self.is_late());
        if let Some(found) = self.try_each(candidates)? {
            return self.at_fewest_places(found).map(Some);
        }
        match (self.second_best.get(), self.refusal.get()) {
            (Some((fixed, _)), _) => Ok(Some(fixed.clone())),
            (None, Some(refusal)) => {
                Err(Worded::new(|lang| lang.edits_would_not_build(refusal)).into())
            }
            (None, None) => Ok(None),
        }
    }

    /// Leaves out each place of an edit that the fix does not need.
    fn at_fewest_places(&self, mut found: Found) -> anyhow::Result<Fixed> {
        self.found_at.get_or_init(Instant::now);
        let with = |edit: &Edit, replacements: Vec<Replacement>| {
            let smaller = Edit {
                replacements,
                ..edit.clone()
            };
            self.try_batch(vec![Candidate::alone(smaller)], &|| self.is_past_grace())
        };
        let places = found.edit.replacements.clone();
        if places.len() == 1 {
            return Ok(found.fixed);
        }
        // One place is often enough, and trying that first spares a whole suite for each of the others.
        for place in &places {
            if let Some(alone) = with(&found.edit, vec![place.clone()])? {
                return Ok(alone.fixed);
            }
        }
        for place in &places {
            let mut others = found.edit.replacements.clone();
            others.retain(|other| other != place);
            if others.len() > 1 {
                found = with(&found.edit, others)?.unwrap_or(found);
            }
        }
        Ok(found.fixed)
    }

    /// Screens one edit, and judges it in full if it passes.
    fn try_one(&self, edit: &Edit, passes: Passes<'_>) -> anyhow::Result<Option<Fixed>> {
        let source = &self.task.program.source;
        let failure = self.task.failure;
        let example = &failure.explanation.example.trial.test;
        if !passes(example)? {
            return Ok(None);
        }
        let sharpest = locked(&self.sharpest).clone();
        let random = screening::random(example.problem, failure.tests_run);
        for test in sharpest
            .into_iter()
            .chain(self.designed.iter().cloned())
            .chain(random)
        {
            if !passes(&test)? {
                return Ok(None);
            }
        }
        self.judged(source.with_bytes(edit.applied_to(&source.bytes)))
    }

    /// Tries the candidates on all cores, and returns the earliest that is a fix.
    fn try_each(&self, candidates: Vec<Candidate>) -> anyhow::Result<Option<Found>> {
        let earliest_found = AtomicUsize::new(usize::MAX);
        let work = |(index, batch): (usize, Vec<Candidate>)| {
            let is_pointless = || {
                drop(locked(&self.judging));
                self.is_late() || earliest_found.load(Ordering::Relaxed) < index
            };
            match self.try_batch(batch, &is_pointless) {
                Ok(None) => Continue(Ok(None)),
                last => {
                    earliest_found.fetch_min(index, Ordering::Relaxed);
                    Break(last)
                }
            }
        };
        let batches = batch::batches(candidates, self.editing).into_iter();
        let batches = batches.take_while(|_| !self.is_late()).enumerate();
        let mut found = Ok(None);
        pool::in_order(self.task.runner.jobs, batches, work, |last| found = last);
        found
    }

    fn try_batch(
        &self,
        mut batch: Vec<Candidate>,
        is_pointless: &dyn Fn() -> bool,
    ) -> anyhow::Result<Option<Found>> {
        let source = &self.task.program.source;
        let edited = |candidate: &Candidate| candidate.edit.applied_to(&source.bytes);
        let mut compiled = None;
        if let Some(builder) = &self.builder {
            if batch.is_empty() || is_pointless() {
                return Ok(None);
            }
            let is_shared = batch[0].can_share();
            match builder.build(&mut batch, is_pointless)? {
                Ok(executable) => compiled = Some(executable),
                Err(rejection) => {
                    let message = rejection.message.unwrap_or_default();
                    let error = message
                        .lines()
                        .nth(languages::first_compile_error(&message).unwrap_or(0));
                    if is_shared && !is_pointless() {
                        self.refusal
                            .get_or_init(|| error.unwrap_or_default().into());
                    }
                    return Ok(None);
                }
            }
        }
        for candidate in batch.iter().take_while(|_| !is_pointless()) {
            (self.task.progress)(self.start.elapsed());
            let passes = |test: &Test| {
                let program = match &compiled {
                    Some(compiled) => compiled.edited(candidate.switch_file(test)),
                    None => self.scripts.edited((
                        self.scripts.recipe.main_file.clone().into(),
                        edited(candidate),
                    )),
                };
                self.task.runner.screen(&program, test, self.patience())
            };
            if let Some(fixed) = self.try_one(&candidate.edit, &passes)? {
                let edit = candidate.edit.clone();
                return Ok(Some(Found { edit, fixed }));
            }
        }
        Ok(None)
    }

    /// Judges an edited source just as the original was judged.
    fn judged(&self, source: Source) -> anyhow::Result<Option<Fixed>> {
        let Task {
            saved,
            suite,
            runner,
            ..
        } = *self.task;
        let edited = source.bytes.clone();
        let _others_wait = locked(&self.judging);
        let Ok(program) = self.task.toolchain.build(&source)? else {
            return Ok(None);
        };
        let tests = || saved.iter().cloned().chain(suite.tests());
        let fails = |trial: &Trial| trial.verdict != Verdict::Accepted || self.is_past_grace();
        let progress = |_| (self.task.progress)(self.start.elapsed());
        let runner = &runner.for_build(&program);
        if let Searched::Failed { trial, .. } =
            runner.soundly(|| runner.first_failure(tests, fails, progress))?
        {
            locked(&self.sharpest).insert(0, trial.test);
            return Ok(None);
        }
        let fixed = Fixed {
            path: self.task.program.source.path.clone(),
            original: self.task.program.source.bytes.clone(),
            edited,
            tests: saved.len() + suite.len(),
            note: locate::hidden_fault(&program, runner, suite)?,
        };
        if fixed.note.is_none() {
            return Ok(Some(fixed));
        }
        self.second_best.get_or_init(|| (fixed, Instant::now()));
        Ok(None)
    }

    /// How long to wait for an edit that may never end. A build of many edits is slower than the
    /// original, and far slower in a reused runtime, which has to load it first.
    fn patience(&self) -> Duration {
        let least =
            Duration::from_millis(match (&self.editing.switch, &self.scripts.recipe.reuse) {
                (None, _) => 40,
                (Some(_), None) => 100,
                (Some(_), Some(_)) => 500,
            });
        // The time of a run that would never have ended says nothing of a right one.
        let example = &self.task.failure.explanation.example.trial;
        match example.was_stopped() || example.run.time > PATIENCE {
            true => least,
            false => least + 2 * example.run.time,
        }
    }

    fn is_past_grace(&self) -> bool {
        let is_over = self.start.elapsed() > self.task.time + GRACE;
        is_over
            && self
                .found_at
                .get()
                .is_none_or(|it| it.elapsed() > 2 * GRACE)
    }

    pub fn is_late(&self) -> bool {
        self.start.elapsed() >= self.task.time
            || self
                .second_best
                .get()
                .is_some_and(|(_, found)| found.elapsed() > GRACE)
    }
}
