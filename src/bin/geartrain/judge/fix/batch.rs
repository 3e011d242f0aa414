//! Groups edits into batches, and makes each batch runnable in the way that suits its language.
//!
//! A script needs no build, so each edit is simply written over the source's copy. A compiled
//! language gets one build for the batch, by [`switch`](super::switch).

use super::edits::{self, Edit, Hints};
use super::names::Names;
use super::outline::Outline;
use super::switch::{Choice, Combined, Forks};
use crate::judge::explain::line::Named;
use crate::judge::run::NamedFile;
use crate::judge::run::languages::{BlockStyle, Editing, Purpose, Recipe, Switch};
use crate::judge::run::source::Source;
use crate::judge::run::toolchain::Toolchain;
use crate::problem::Test;

/// The program reads the number of its edit, and how many calls it may make, from this file.
const SWITCH_FILE: &str = "geartrain-edit";
const EDITS_OF_A_SCRIPT: usize = 100;
/// Each round drops every edit that the compiler has complained of so far.
const MOST_BUILDS: usize = 6;

#[derive(Clone)]
pub struct Candidate {
    pub edit: Edit,
    /// It has none unless it can share a build.
    choices: Vec<Choice>,
}

/// Every edit of a source, the likeliest first.
pub fn candidates(source: &Source, rules: &Editing, hints: Hints) -> Vec<Candidate> {
    let outline = Outline::of(source.tokens(), rules.block_style, &source.text);
    let names = Names::of(&outline, rules.block_style == BlockStyle::Indentation);
    let forks = rules.switch.as_ref().map(|_| Forks::of(&outline, &names));
    let candidate = |edit: Edit| {
        let choices = forks
            .as_ref()
            .and_then(|forks| forks.choices(&edit, &source.bytes));
        Candidate {
            edit,
            choices: choices.unwrap_or_default(),
        }
    };
    edits::all(source, &outline, &names, hints)
        .into_iter()
        .map(candidate)
        .collect()
}

pub fn batches(candidates: Vec<Candidate>, rules: &Editing) -> Vec<Vec<Candidate>> {
    let Some(switch) = &rules.switch else {
        return candidates
            .chunks(EDITS_OF_A_SCRIPT)
            .map(<[Candidate]>::to_vec)
            .collect();
    };
    let (shared, alone): (Vec<_>, Vec<_>) = candidates
        .into_iter()
        .partition(|it| !it.choices.is_empty());
    let (mut batches, mut room): (Vec<Vec<Candidate>>, usize) = (Vec::new(), 0);
    for candidate in shared {
        let size: usize = candidate.choices.iter().map(Choice::size).sum();
        if size > room {
            batches.push(Vec::new());
            // The likeliest edits get small batches, which are built sooner.
            room = switch.most_bytes / if batches.len() <= 2 { 3 } else { 1 };
        }
        room = room.saturating_sub(size);
        batches
            .last_mut()
            .expect("one was just made")
            .push(candidate);
    }
    // An edit that costs a build of its own waits for the batches of edits that are about as likely.
    batches.extend(alone.into_iter().map(|it| vec![it]));
    batches
        .sort_by_key(|batch| batch[0].edit.rank + if batch[0].choices.is_empty() { 3 } else { 0 });
    batches
}

/// A batch that is ready to run.
pub struct Runnable<'r> {
    pub recipe: Recipe,
    /// These are the ones that the compiler took, each with its number.
    pub candidates: Vec<(usize, &'r Candidate)>,
    source: &'r Source,
    is_script: bool,
}

impl<'r> Runnable<'r> {
    pub fn of_script(recipe: &Recipe, source: &'r Source, batch: &'r [Candidate]) -> Self {
        let (recipe, candidates) = (recipe.clone(), (1..).zip(batch).collect());
        Self {
            recipe,
            candidates,
            source,
            is_script: true,
        }
    }

    /// Returns `None` if none of the batch can be built in time.
    pub fn compiled(
        toolchain: &Toolchain,
        switch: &Switch,
        source: &'r Source,
        batch: &'r [Candidate],
        is_pointless: &dyn Fn() -> bool,
    ) -> anyhow::Result<Option<Self>> {
        let mut candidates: Vec<(usize, &Candidate)> = (1..).zip(batch).collect();
        for _ in (0..MOST_BUILDS).take_while(|_| !is_pointless()) {
            let choices = candidates
                .iter()
                .flat_map(|&(number, it)| it.choices.iter().map(move |it| (number, it)));
            let mut combined = Combined::of(&source.bytes, switch, choices.collect());
            if batch[0].choices.is_empty() {
                combined.bytes = batch[0].edit.applied_to(&source.bytes);
            }
            let rejection =
                match toolchain.build(&source.with_bytes(combined.bytes), Purpose::Screening)? {
                    Ok(recipe) => {
                        return Ok(Some(Self {
                            recipe,
                            candidates,
                            source,
                            is_script: false,
                        }));
                    }
                    Err(rejection) => rejection,
                };
            let named = Named {
                source,
                name: &rejection.main_file,
            };
            let lines = named.line_numbers(rejection.message.as_deref().unwrap_or_default());
            let rejected: Vec<&usize> = lines
                .iter()
                .filter_map(|line| combined.owners.get(line))
                .collect();
            let before = candidates.len();
            // An error on a line of the original, such as a missing `return`, comes from a deletion.
            let deletes = |it: &Candidate| {
                it.edit
                    .replacements
                    .iter()
                    .any(|it| it.is_whole && it.with.len() < it.bytes.len())
            };
            candidates.retain(|(number, it)| {
                if rejected.is_empty() {
                    !deletes(it)
                } else {
                    !rejected.contains(&number)
                }
            });
            if [0, before].contains(&candidates.len()) {
                break;
            }
        }
        Ok(None)
    }

    /// The file that makes the program obey this edit on this test.
    pub fn file_for(&self, (number, candidate): (usize, &Candidate), test: &Test) -> NamedFile {
        if self.is_script {
            return (
                self.recipe.main_file.clone().into(),
                candidate.edit.applied_to(&self.source.bytes),
            );
        }
        // A right program takes a few dozen steps for each tooth of each gear in each move, at most.
        let steps = test
            .cases
            .iter()
            .map(|it| it.gears().len() * (it.moves().len() + 1));
        let most_calls = 10_000 + 50 * test.problem.teeth * steps.sum::<usize>();
        (SWITCH_FILE.into(), format!("{number} {most_calls}").into())
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::judge::run::languages::Language;
    use crate::problem::random::Random;

    #[test]
    fn a_damaged_source_still_gets_edits() {
        let (random, mut edits) = (&mut Random::new(1, 1), 0);
        for round in 0..120 {
            let path = Path::new("tests/programs/right")
                .with_extension(["c", "java", "js", "py"][round % 4]);
            let mut bytes = std::fs::read(&path).unwrap();
            for _ in 0..random.below(4) {
                let start = random.below(bytes.len() + 1);
                let end = bytes.len().min(start + random.pick(&[0, 1, 9, 9999]));
                bytes.splice(start..end, [random.pick(b"{}()[];:\"'\n\\/#\xC5 ")]);
            }
            let source = Source::new(&path, Language::of(&path).unwrap(), bytes);
            let rules = source.language.editing.as_ref().unwrap();
            let hints = Hints {
                has_debug_lines: true,
                ..Hints::default()
            };
            for batch in batches(candidates(&source, rules, hints), rules) {
                edits += batch
                    .iter()
                    .filter(|it| it.edit.applied_to(&source.bytes) != source.bytes)
                    .count();
                if let Some(switch) = &rules.switch {
                    let choices: Vec<_> = batch
                        .iter()
                        .flat_map(|it| &it.choices)
                        .enumerate()
                        .collect();
                    assert!(
                        Combined::of(&source.bytes, switch, choices).bytes.len()
                            > source.bytes.len()
                    );
                }
            }
        }
        assert!(edits > 120 * 200, "{edits}");
    }
}
