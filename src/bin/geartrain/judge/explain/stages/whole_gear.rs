//! The rest of the `turn` stage: one move may leave the right tooth on top and corrupt another.
//!
//! A score shows only the top, so the gear is read by turning it back, one tooth further in each
//! run. All the other gears are north, and no turn changes them. The reading counts only if turning
//! back works by itself, and if it shows no mere rotation, which a lost move could explain too.

use std::iter::repeat_n;

use geartrain::differential::Scenario;
use geartrain::{Direction, Gear, Move};

use super::Diagnosis;
use crate::judge::explain::answers::Logic;
use crate::judge::explain::findings::{CorruptGear, Counterexample, Finding};
use crate::judge::explain::lab::Lab;
use crate::judge::run::trial::Trial;
use crate::problem::design::some_gears;
use crate::problem::random::DIRECTIONS;
use crate::problem::train_after;

/// Any two of the first eight teeth differ in one of these, and each tooth has both poles.
const PATTERNS: [u64; 4] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0F0F_0F0F_0F0F_0F0F,
    0xAAAA_AAAA_AAAA_AAAA,
];
/// Reading a gear takes a run for each tooth, so on a larger gear only one driver is tried.
const MOST_TEETH_FOR_EVERY_DRIVER: usize = 16;
/// Each reading on which the program hangs is a wait that tells nothing, so few are put up with.
const MOST_HANGS: usize = 2;

/// `known` is a counterexample that is already shrunk. It is shown if it has fewer moves.
pub fn examine(lab: &Lab<'_>, known: &Counterexample) -> anyhow::Result<Option<Diagnosis>> {
    let mut drivers = some_gears(lab.problem.short_train());
    if lab.problem.teeth > MOST_TEETH_FOR_EVERY_DRIVER {
        drivers.truncate(1);
    }
    let plays = drivers
        .into_iter()
        .flat_map(|driver| DIRECTIONS.map(|direction| Move::new(driver, direction)));
    let mut hangs = 0;
    for (play, bits) in plays.flat_map(|play| PATTERNS.map(|bits| (play, bits))) {
        let before = lab.problem.gear(bits);
        let readings = turned_back(lab, before, &[play], play)?;
        hangs += usize::from(readings.iter().any(Trial::was_stopped));
        if hangs > MOST_HANGS {
            return Ok(Some(Diagnosis::untold(known.clone())));
        } else if let Some(mut diagnosis) = corruption(lab, before, play, &readings)? {
            if let [case] = &known.trial.test.cases[..]
                && (2..diagnosis.example.trial.test.cases[0].moves().len())
                    .contains(&case.moves().len())
            {
                diagnosis.example = known.clone();
            }
            return Ok(Some(diagnosis));
        }
    }
    Ok(None)
}

/// Tells from the `readings` of a gear after one move whether that move corrupted it.
fn corruption(
    lab: &Lab<'_>,
    before: Gear,
    play: Move,
    readings: &[Trial],
) -> anyhow::Result<Option<Diagnosis>> {
    let is_wrong = |trial: &&Trial| matches!(lab.logic(trial), Logic::Wrong(_));
    let Some((failure, found)) = readings
        .iter()
        .find(is_wrong)
        .zip(gear_from(lab, readings, play))
    else {
        return Ok(None);
    };
    let right = train_after(&failure.test.cases[0], 1)
        .gear(play.driver)
        .expect("it is the driver");
    let turns_back_rightly = turned_back(lab, right, &[], play)?
        .iter()
        .all(|it| lab.logic(it) == Logic::Right);
    let (text, below_top) = (before.to_string().repeat(2), &found.to_string()[1..]);
    if !turns_back_rightly || text.contains(below_top) || found.pole(0) != right.pole(0) {
        return Ok(None);
    }

    let starts_alike = |trial: &Trial| {
        let moves = trial.test.cases[0].moves();
        moves.len() > 1
            && moves[0].direction == play.direction
            && moves.iter().all(|it| it.driver == moves[0].driver)
    };
    let example = lab.shrunk_while(failure.clone(), |trial| {
        is_wrong(&trial) && starts_alike(trial)
    })?;
    let direction = play.direction;
    Ok(Some(Diagnosis::of(
        example,
        Finding::CorruptGear(CorruptGear {
            direction,
            before,
            found,
            right,
        }),
    )))
}

/// Plays `first`, and then undoes `play` 0 times, once, twice and so on, with a run for each.
fn turned_back(
    lab: &Lab<'_>,
    gear: Gear,
    first: &[Move],
    play: Move,
) -> anyhow::Result<Vec<Trial>> {
    let problem = lab.problem;
    let mut gears = vec![problem.gear(0); problem.short_train()];
    gears[play.driver] = gear;
    let back = Move::new(play.driver, play.direction.opposite());
    let case = |times: usize| {
        problem.case(
            gears.clone(),
            first.iter().copied().chain(repeat_n(back, times)).collect(),
        )
    };
    let is_allowed = |case: &Scenario| (1..=problem.site.moves).contains(&case.moves().len());
    lab.trials((0..problem.teeth).map(case).filter(is_allowed).collect())
}

/// The gear whose teeth came to the top in these runs, if each score tells of the driver alone.
fn gear_from(lab: &Lab<'_>, readings: &[Trial], play: Move) -> Option<Gear> {
    let (problem, mut bits) = (lab.problem, 0);
    let south: Vec<bool> = (0..problem.short_train())
        .map(|it| it == play.driver)
        .collect();
    let if_south = problem
        .score_of(&problem.solid(&south, Vec::new()))
        .to_string();
    for times in 0..problem.teeth {
        let tooth = match play.direction {
            Direction::Clockwise => times,
            Direction::CounterClockwise => (problem.teeth - times) % problem.teeth,
        };
        let answer = lab
            .answer(readings.get(times)?)
            .filter(|it| *it == if_south || it == "0")?;
        bits |= u64::from(answer != "0") << tooth;
    }
    Some(problem.gear(bits))
}
