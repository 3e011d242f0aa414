//! A solution together with the source and the tools that it came from, so that it can be built
//! again in other ways.

use std::ffi::OsString;
use std::path::Path;
use std::thread;

use anyhow::{bail, ensure};

use super::languages::{DebugBuild, Purpose, Recipe};
use super::runner::{Pace, Runner};
use super::solution::{Limits, Solution};
use super::source::Source;
use super::toolchain::{Built, Toolchain};
use super::trial::Verdict;
use crate::problem::Test;

pub struct Program {
    pub solution: Solution,
    /// A command has no source, and so no origin.
    pub origin: Option<Origin>,
}

pub struct Origin {
    pub source: Source,
    pub toolchain: Toolchain,
    /// The build with sanitizers, if the language has them and this compiler has them too.
    pub sanitized: Option<Recipe>,
}

impl Program {
    pub fn of_command(words: Vec<OsString>, scratch: &Path, limits: Limits) -> Self {
        let (solution, origin) = (Solution::of_command(words, scratch, limits), None);
        Self { solution, origin }
    }

    pub fn of_source(
        source: Source,
        scratch: &Path,
        limits: Limits,
        megabytes: u64,
    ) -> anyhow::Result<Built<Self>> {
        if source.language.has_implicit_imports && !source.modules.is_empty() {
            let alone = Source::new(&source.path, source.language, source.bytes.clone());
            if let Ok(program) = Self::of_source(alone, scratch, limits, megabytes)? {
                return Ok(Ok(program));
            }
        }
        let find = |purpose: Purpose| Toolchain::find(&source, purpose, scratch, megabytes << 20);
        let (found, sanitized) = with_sanitized(&source, find);
        let ((toolchain, built), sanitized) = (found?, sanitized.and_then(|(_, built)| built.ok()));
        Ok(built.map(|recipe| Self {
            solution: Solution::new(recipe, source.language, scratch, limits),
            origin: Some(Origin {
                source,
                toolchain,
                sanitized,
            }),
        }))
    }

    /// Builds an edited source, which then runs with the limits and the confinement of `like`.
    pub fn of_edit(
        source: Source,
        toolchain: &Toolchain,
        like: &Solution,
    ) -> anyhow::Result<Built<Self>> {
        let (built, sanitized) =
            with_sanitized(&source, |purpose| toolchain.build(&source, purpose));
        let (toolchain, sanitized) = (toolchain.clone(), sanitized.and_then(Result::ok));
        Ok(built?.map(|recipe| Self {
            solution: like.with_recipe(recipe, like.limits),
            origin: Some(Origin {
                source,
                toolchain,
                sanitized,
            }),
        }))
    }

    pub fn source(&self) -> Option<&Source> {
        self.origin.as_ref().map(|origin| &origin.source)
    }

    /// A crash on the very first test may be no fault of the program's, so a trivial one is tried.
    pub fn ensure_tools_work(&self, runner: &Runner<'_>, test: &Test) -> anyhow::Result<()> {
        let origin = self.origin.as_ref().filter(|it| !it.source.lacks_main());
        let Some(Origin { toolchain, .. }) = origin else {
            return Ok(());
        };
        let Some(trivial) = toolchain.build_trivial(Purpose::Judging)? else {
            bail!(toolchain.why_broken());
        };
        let trivial = self.solution.with_recipe(trivial, self.solution.limits);
        let trial = runner
            .for_build(&trivial)
            .run(test.clone(), Pace::AsJudged)?;
        ensure!(
            trial.verdict != Verdict::RuntimeError,
            toolchain.why_broken()
        );
        Ok(())
    }
}

/// Builds for judging. A build with the sanitizers is needed whatever the verdict, so where the
/// language has them it is made at the same time.
fn with_sanitized<T: Send>(
    source: &Source,
    build: impl Fn(Purpose) -> anyhow::Result<T> + Sync,
) -> (anyhow::Result<T>, Option<T>) {
    thread::scope(|scope| {
        let has_sanitizers = source.language.debug_build == DebugBuild::Sanitizers;
        let sanitized = has_sanitizers.then(|| scope.spawn(|| build(Purpose::Diagnosing)));
        (
            build(Purpose::Judging),
            sanitized.and_then(|thread| thread.join().ok()?.ok()),
        )
    })
}
