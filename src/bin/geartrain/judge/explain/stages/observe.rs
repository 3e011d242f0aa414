//! Finds out how a program turned each gear, from its scores alone.
//!
//! A score shows only the top teeth. But change one tooth of one gear, and the score changes with
//! it only if the program brings that tooth to the top. Three such runs tell how the gear turned.

use geartrain::{Direction, Gear, Score};

use crate::judge::explain::findings::Observed;
use crate::judge::explain::lab::Lab;
use crate::judge::run::trial::Trial;
use crate::problem::design::{TURNS, cascade_of, comes_to_top, is_south};

/// How each gear turned on this very input. `None` unless every run agrees with that.
pub fn observe(lab: &Lab<'_>, trial: &Trial) -> anyhow::Result<Option<Vec<Observed>>> {
    let (case, teeth) = (&trial.test.cases[0], lab.problem.teeth);
    if case.gears().len() > Score::MAX_WEIGHTED_GEARS {
        return Ok(None);
    }
    let (mut observed, mut tops) = (Vec::new(), Vec::new());
    for (index, gear) in case.gears().iter().enumerate() {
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
        if seen.len() > 1 || (seen.is_empty() && could_hide) {
            return Ok(None);
        }
        observed.push(
            seen.first()
                .map_or(Observed::Other, |&turn| Observed::Turn(turn)),
        );
        tops.push(
            seen.first()
                .map(|&turn| is_south(*gear, comes_to_top(turn, teeth))),
        );
    }
    let foretold = tops.into_iter().collect::<Option<Vec<bool>>>();
    let foretold = foretold.map(|tops| lab.problem.score_of(&lab.problem.solid(&tops, Vec::new())));
    Ok((foretold.is_none() || foretold == number(lab, trial)).then_some(observed))
}

/// Whether the score follows when this tooth alone is changed.
pub fn shows(
    lab: &Lab<'_>,
    trial: &Trial,
    index: usize,
    tooth: usize,
) -> anyhow::Result<Option<bool>> {
    let (problem, case) = (lab.problem, &trial.test.cases[0]);
    let is_weighted = problem.score == Score::Weighted;
    if problem.is_contact(case, index, tooth) && !is_weighted {
        return Ok(None);
    }
    // A contact stays as it was if all the gears beyond it are inverted too.
    let change = |(at, gear): (usize, &Gear)| {
        let is_beyond = (at < index && tooth == problem.mesh.left)
            || (at > index && tooth == problem.mesh.right);
        let flipped = if is_beyond {
            u64::MAX
        } else {
            u64::from(at == index) << tooth
        };
        problem.gear(gear.bits() ^ flipped)
    };
    let gears = case.gears().iter().enumerate().map(change).collect();
    let changed = lab.run(problem.case(gears, case.moves().to_vec()))?;
    let Some((before, after)) = number(lab, trial).zip(number(lab, &changed)) else {
        return Ok(None);
    };
    let was_south = is_south(case.gears()[index], tooth);
    let (south, north) = if was_south {
        (before, after)
    } else {
        (after, before)
    };
    Ok(Some(match is_weighted {
        true => ((south & !north) >> index) & 1 == 1,
        false => south == north + 1,
    }))
}

/// Its answer, if some state of the train has that score.
pub fn number(lab: &Lab<'_>, trial: &Trial) -> Option<u128> {
    let all_south = vec![true; trial.test.cases[0].gears().len()];
    let most = lab
        .problem
        .score_of(&lab.problem.solid(&all_south, Vec::new()));
    lab.answer(trial)?
        .parse()
        .ok()
        .filter(|&answer| answer <= most)
}
