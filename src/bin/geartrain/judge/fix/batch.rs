//! Groups edits into batches, and makes each batch runnable in the way that suits its language.
//!
//! A script needs no build, so each edit is simply written over the source's copy. A compiled
//! language gets one build for the batch, by [`switch`](super::switch).

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use super::edits::{self, Edit};
use super::hints::Hints;
use super::names::Names;
use super::outline::Outline;
use super::switch::{Choice, Combined, Forks};
use crate::judge::explain::line::Named;
use crate::judge::pool::locked;
use crate::judge::run::NamedFile;
use crate::judge::run::languages::{BlockStyle, Editing, Purpose, Switch};
use crate::judge::run::source::Source;
use crate::judge::run::toolchain::{Built, Rejection, Toolchain};
use crate::problem::Test;

/// The program reads the number of its edit, and how many calls it may make, from this file.
const SWITCH_FILE: &str = "geartrain-edit";
const EDITS_OF_A_SCRIPT: usize = 100;
/// An edit that costs a build of its own waits for batches whose rank is this much higher.
const COST_OF_A_BUILD: i32 = 3;

#[derive(Clone)]
pub struct Candidate {
    pub edit: Edit,
    /// The number by which a build that holds many edits knows this one.
    number: usize,
    /// What the edit adds to a shared build. An edit that needs a build of its own has no choices.
    choices: Vec<Choice>,
}

/// Every edit of a source, the likeliest first.
pub fn candidates(
    source: &Source,
    editing: &Editing,
    hints: &Hints,
    is_late: &dyn Fn() -> bool,
) -> Vec<Candidate> {
    let outline = Outline::of(source, editing.block_style);
    let names = Names::of(&outline, editing.block_style == BlockStyle::Indentation);
    let forks = editing
        .switch
        .as_ref()
        .map(|switch| Forks::of(&outline, &names, switch));
    let candidate = |(number, edit): (usize, Edit)| {
        let choices = forks
            .as_ref()
            .and_then(|forks| forks.choices(&edit, &source.bytes));
        Candidate {
            edit,
            number,
            choices: choices.unwrap_or_default(),
        }
    };
    (1..)
        .zip(edits::all(
            source, editing, &outline, &names, hints, is_late,
        ))
        .map(candidate)
        .collect()
}

pub fn batches(candidates: Vec<Candidate>, editing: &Editing) -> Vec<Vec<Candidate>> {
    let Some(switch) = &editing.switch else {
        return candidates
            .chunks(EDITS_OF_A_SCRIPT)
            .map(<[Candidate]>::to_vec)
            .collect();
    };
    let (shared, alone): (Vec<_>, Vec<_>) = candidates.into_iter().partition(Candidate::can_share);
    let mut batches: Vec<Vec<Candidate>> = Vec::new();
    let mut room: usize = 0;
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
    batches.extend(alone.into_iter().map(|candidate| vec![candidate]));
    batches.sort_by_key(|batch| {
        batch[0].edit.rank
            + if batch[0].can_share() {
                0
            } else {
                COST_OF_A_BUILD
            }
    });
    batches
}

impl Candidate {
    /// An edit that gets a build of its own.
    pub fn alone(edit: Edit) -> Self {
        Self {
            edit,
            number: 0,
            choices: Vec::new(),
        }
    }

    pub fn can_share(&self) -> bool {
        !self.choices.is_empty()
    }

    /// The file that makes a shared build obey this edit on this test.
    pub fn switch_file(&self, test: &Test) -> NamedFile {
        // A right program takes a few dozen steps for each tooth of each gear in each move, at most.
        let steps = test
            .cases
            .iter()
            .map(|case| case.gears().len() * (case.moves().len() + 1));
        let most_calls = 10_000 + 50 * test.problem.teeth * steps.sum::<usize>();
        (
            SWITCH_FILE.into(),
            format!("{} {most_calls}", self.number).into(),
        )
    }
}

/// Builds the batches of one source.
pub struct Builder<'b> {
    toolchain: &'b Toolchain,
    switch: &'b Switch,
    source: &'b Source,
    /// The forks that do not build even when they change nothing, since the outline has misread them.
    broken: Mutex<Vec<Choice>>,
}

impl<'b> Builder<'b> {
    pub fn new(toolchain: &'b Toolchain, switch: &'b Switch, source: &'b Source) -> Self {
        Self {
            toolchain,
            switch,
            source,
            broken: Mutex::default(),
        }
    }

    /// Builds a batch, and takes out of it the edits that the compiler refuses.
    pub fn build(
        &self,
        batch: &mut Vec<Candidate>,
        is_pointless: &dyn Fn() -> bool,
    ) -> anyhow::Result<Built> {
        if !batch[0].can_share() {
            return self.compile(batch[0].edit.applied_to(&self.source.bytes));
        }
        self.drop_those_at_broken_forks(batch);
        let whole = batch.clone();
        let built = self.without_culprits(batch, is_pointless)?;
        if built.is_ok() || is_pointless() || self.combined(Vec::new())?.0.is_err() {
            return Ok(built);
        }

        // No edit is to blame, so a fork is. The edits that were blamed for it get another try.
        let mut forks = Vec::new();
        for fork in whole.iter().flat_map(|candidate| self.forks_of(candidate)) {
            if !forks.contains(&fork) {
                forks.push(fork);
            }
        }
        self.find_broken(&forks, is_pointless)?;
        *batch = whole;
        self.drop_those_at_broken_forks(batch);
        self.without_culprits(batch, is_pointless)
    }

    /// This can take many rounds, since GCC reports an undeclared name only once in each function.
    fn without_culprits(
        &self,
        batch: &mut Vec<Candidate>,
        is_pointless: &dyn Fn() -> bool,
    ) -> anyhow::Result<Built> {
        loop {
            let mut choices = Vec::new();
            for candidate in batch.iter() {
                choices.extend(candidate.choices.iter().map(|it| (candidate.number, it)));
            }
            let (built, owners) = self.combined(choices)?;
            let Err(rejection) = &built else {
                return Ok(built);
            };
            let culprits = culprits(rejection, self.source, batch, &owners);
            batch.retain(|candidate| !culprits.contains(&candidate.number));
            if culprits.is_empty() || is_pointless() {
                return Ok(built);
            }
        }
    }

    /// Halves a list of unchanged forks until it has each one that does not build.
    fn find_broken(&self, forks: &[Choice], is_pointless: &dyn Fn() -> bool) -> anyhow::Result<()> {
        if forks.is_empty()
            || is_pointless()
            || self.combined((1..).zip(forks).collect())?.0.is_ok()
        {
            return Ok(());
        }
        if let [fork] = forks {
            locked(&self.broken).push(fork.clone());
            return Ok(());
        }
        let (first_half, second_half) = forks.split_at(forks.len() / 2);
        self.find_broken(first_half, is_pointless)?;
        self.find_broken(second_half, is_pointless)
    }

    fn drop_those_at_broken_forks(&self, batch: &mut Vec<Candidate>) {
        let broken = locked(&self.broken);
        batch.retain(|candidate| !self.forks_of(candidate).any(|fork| broken.contains(&fork)));
    }

    fn forks_of(&self, candidate: &Candidate) -> impl Iterator<Item = Choice> {
        let choices = candidate.choices.iter();
        choices.map(|choice| choice.unchanged(&self.source.bytes))
    }

    /// Builds these numbered choices into the source, and tells which edit owns which line.
    fn combined(
        &self,
        choices: Vec<(usize, &Choice)>,
    ) -> anyhow::Result<(Built, BTreeMap<usize, usize>)> {
        let Combined { bytes, owners, .. } = Combined::of(&self.source.bytes, self.switch, choices);
        Ok((self.compile(bytes)?, owners))
    }

    fn compile(&self, bytes: Vec<u8>) -> anyhow::Result<Built> {
        let edited = self.source.with_bytes(bytes);
        self.toolchain.build_for(Purpose::Screening, &edited)
    }
}

/// The numbers of the edits that are to blame for a refusal.
fn culprits(
    rejection: &Rejection,
    source: &Source,
    batch: &[Candidate],
    owners: &BTreeMap<usize, usize>,
) -> BTreeSet<usize> {
    let named = Named {
        source,
        name: &rejection.main_file,
    };
    let mut on_own_lines = BTreeSet::new();
    let mut words_elsewhere = BTreeSet::new();
    for line in rejection.message.as_deref().unwrap_or_default().lines() {
        for number in named.line_numbers(line) {
            match owners.get(&number) {
                Some(&owner) => drop(on_own_lines.insert(owner)),
                None if line.contains("error") => words_elsewhere.extend(line.split(' ')),
                None => {}
            }
        }
    }
    let those = |is_to_blame: &dyn Fn(&Candidate) -> bool| -> BTreeSet<usize> {
        batch
            .iter()
            .filter(|candidate| is_to_blame(candidate))
            .map(|candidate| candidate.number)
            .collect()
    };
    // Java refuses each use of a variable that may have no value, even on the lines of other edits.
    let unassigning = those(&|candidate| {
        let loses = |choice: &Choice| {
            words_elsewhere
                .iter()
                .any(|name| !name.is_empty() && choice.loses_assignment(name, &source.bytes))
        };
        candidate.choices.iter().any(loses)
    });
    // Any other error on a line of the original, such as a missing `return`, comes from a whole statement.
    let of_statements =
        || those(&|candidate| candidate.edit.replacements.iter().any(|it| it.is_whole));
    [unassigning, on_own_lines]
        .into_iter()
        .find(|numbers| !numbers.is_empty())
        .unwrap_or_else(of_statements)
}
