//! Finds out how a program turned each gear, from its scores alone.
//!
//! A score shows only the top teeth. But change one tooth of one gear, and the score changes with
//! it only if the program brings that tooth to the top. Three such runs tell how the gear turned.
//! But a faulty program may take that very tooth for a contact, and turn otherwise because it was
//! changed. So a gear's turn counts only if it also holds when several teeth are changed at once.

use std::cmp::Ordering;

use geartrain::differential::Scenario;
use geartrain::{Direction, Gear, Score};

use crate::judge::explain::findings::Observed;
use crate::judge::explain::lab::Lab;
use crate::judge::run::trial::Trial;
use crate::problem::design::{TURNS, cascade_of, comes_to_top, is_south};

/// How each gear turned on this very input. It is `None` unless every run agrees with that.
pub fn observe(lab: &Lab<'_>, trial: &Trial) -> anyhow::Result<Option<Vec<Observed>>> {
    let case = &trial.test.cases[0];
    let teeth = lab.problem.teeth;
    if case.gears().len() > Score::MAX_WEIGHTED_GEARS {
        return Ok(None);
    }
    let mut observed = Vec::new();
    for index in 0..case.gears().len() {
        // With two teeth both turns are one, and the right one names it.
        let right = cascade_of(case).direction_of(index);
        let is_other =
            |turn: &Option<Direction>| comes_to_top(*turn, teeth) != comes_to_top(right, teeth);
        let mut turns: Vec<_> = TURNS.into_iter().filter(is_other).chain([right]).collect();
        turns.dedup_by_key(|turn| comes_to_top(*turn, teeth));

        let mut seen = Vec::new();
        for turn in turns {
            match shows(lab, trial, index, comes_to_top(turn, teeth))? {
                Some(shows) => seen.extend(shows.then_some(turn)),
                None => return Ok(None),
            }
        }
        // In a count, another gear's change could have hidden this one's.
        let could_hide = lab.problem.score != Score::Weighted && case.gears().len() > 1;
        observed.push(match seen[..] {
            [turn] => Observed::Turn(turn),
            [] if !could_hide => Observed::Other,
            _ => return Ok(None),
        });
    }
    let guess = Guess {
        lab,
        trial,
        observed,
    };
    for index in 0..case.gears().len() {
        if !guess.holds_for(index)? {
            return Ok(None);
        }
    }
    Ok(Some(guess.observed))
}

/// Whether the score follows when this tooth alone is changed.
pub fn shows(
    lab: &Lab<'_>,
    trial: &Trial,
    index: usize,
    tooth: usize,
) -> anyhow::Result<Option<bool>> {
    let case = &trial.test.cases[0];
    if lab.problem.is_contact(case, index, tooth) && lab.problem.score != Score::Weighted {
        return Ok(None);
    }
    let changed = lab.run(inverted(lab, case, index, &[tooth], true))?;
    let change = part(lab, &changed, index)
        .zip(part(lab, trial, index))
        .map(|(after, before)| after - before);
    Ok(change.map(|it| {
        it == if is_south(case.gears()[index], tooth) {
            -1
        } else {
            1
        }
    }))
}

/// The turns that the first runs suggest, which further runs must bear out.
struct Guess<'g> {
    lab: &'g Lab<'g>,
    trial: &'g Trial,
    observed: Vec<Observed>,
}

impl Guess<'_> {
    fn holds_for(&self, index: usize) -> anyhow::Result<bool> {
        let case = &self.trial.test.cases[0];
        let teeth = self.lab.problem.teeth;
        let mut near_the_top = TURNS.map(|turn| comes_to_top(turn, teeth)).to_vec();
        near_the_top.sort_unstable();
        near_the_top.dedup();
        let is_wrong = self.observed[index] != Observed::Turn(cascade_of(case).direction_of(index));

        for choice in 0..1 << near_the_top.len() {
            let chosen = near_the_top
                .iter()
                .enumerate()
                .filter(|(place, _)| (choice >> place) & 1 == 1);
            let chosen: Vec<usize> = chosen.map(|(_, &tooth)| tooth).collect();
            if !self.foretells(index, &chosen, true)? {
                return Ok(false);
            }
            // A gear that turns twice shows a tooth that is two away from the top. Those are the
            // usual contacts, and this program may or may not take them for that.
            let is_named = is_wrong && self.observed[index] != Observed::Other && teeth > 4;
            if !is_named {
                continue;
            }
            for far in [2, teeth - 2] {
                let chosen = [&chosen[..], &[far]].concat();
                if !self.foretells(index, &chosen, true)?
                    && !self.foretells(index, &chosen, false)?
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Whether the program does as guessed when these teeth of one gear are inverted.
    fn foretells(
        &self,
        index: usize,
        teeth: &[usize],
        keeps_contacts: bool,
    ) -> anyhow::Result<bool> {
        let lab = self.lab;
        let problem = self.lab.problem;
        let case = inverted(lab, &self.trial.test.cases[0], index, teeth, keeps_contacts);
        let top = |at: usize| match self.observed[at] {
            Observed::Turn(turn) => Some(i128::from(is_south(
                case.gears()[at],
                comes_to_top(turn, problem.teeth),
            ))),
            Observed::Other => part(lab, self.trial, at),
        };
        let expected = match problem.score == Score::Weighted {
            true => top(index),
            false => (0..case.gears().len()).map(top).sum(),
        };
        Ok(part(lab, &lab.run(case)?, index) == expected)
    }
}

/// Inverts some teeth of one gear. A contact stays as it was if all the gears beyond it are
/// inverted too.
fn inverted(
    lab: &Lab<'_>,
    case: &Scenario,
    index: usize,
    teeth: &[usize],
    keeps_contacts: bool,
) -> Scenario {
    let problem = lab.problem;
    let keeps = |contact: usize| keeps_contacts && teeth.contains(&contact);
    let change = |(at, gear): (usize, &Gear)| {
        let mask = match at.cmp(&index) {
            Ordering::Less if keeps(problem.mesh.left) => u64::MAX,
            Ordering::Greater if keeps(problem.mesh.right) => u64::MAX,
            Ordering::Equal => teeth.iter().map(|tooth| 1 << tooth).sum(),
            Ordering::Less | Ordering::Greater => 0,
        };
        problem.gear(gear.bits() ^ mask)
    };
    problem.case(
        case.gears().iter().enumerate().map(change).collect(),
        case.moves().to_vec(),
    )
}

/// The least part of the answer that tells of this gear: its own bit, or else the whole count.
fn part(lab: &Lab<'_>, trial: &Trial, index: usize) -> Option<i128> {
    let answer = lab.possible_score(trial)?;
    Some(if lab.problem.score == Score::Weighted {
        (answer >> index) & 1
    } else {
        answer
    } as i128)
}
