//! The rest of the `turn` stage. One move can bring the right tooth to the top and spoil another, which a
//! score does not show. So one gear is turned all the way round between solid neighbours, a tooth further
//! in each run, and must show every tooth in order.

use geartrain::differential::Scenario;
use geartrain::{Gear, Move};

use super::Diagnosis;
use crate::judge::explain::answers::Logic;
use crate::judge::explain::findings::Finding;
use crate::judge::explain::lab::Lab;
use crate::judge::run::trial::Trial;
use crate::problem::design::some_moves;

/// A whole turn takes a run for each tooth, so with more teeth than this only one gear is tried.
const MOST_TEETH_FOR_EVERY_DRIVER: usize = 16;

pub enum WholeTurn {
    Passes,
    Fails(Box<Diagnosis>),
    /// It goes wrong, but a fault between one move and the next could do the same.
    Unproven,
}

/// Only a program that gives a wrong answer in its `known` failure is given a wrong answer as its example.
pub fn examine(lab: &Lab<'_>, known: &Trial) -> anyhow::Result<WholeTurn> {
    let mut moves = some_moves(lab.problem.short_train());
    if lab.problem.teeth > MOST_TEETH_FOR_EVERY_DRIVER {
        moves.truncate(2);
    }
    let whole_turn =
        |mv: Move| Vec::from_iter((1..=lab.problem.teeth).flat_map(|it| cases(lab, mv, it)));
    let Some(failure) = lab.first_not_right(moves.into_iter().flat_map(whole_turn).collect())?
    else {
        return Ok(WholeTurn::Passes);
    };
    let is_wrong = |trial: &Trial| matches!(lab.logic(trial), Logic::Wrong(_));
    if !is_wrong(known) || !is_wrong(&failure) {
        return Ok(WholeTurn::Unproven);
    }

    let mv = failure.test.cases[0].moves()[0];
    let times = failure.test.cases[0].moves().len();
    // A fault between moves is as likely to show one way as the other.
    let back = Move::new(mv.driver, mv.direction.opposite());
    let is_one_way = lab.first_not_right(whole_turn(back))?.is_none();
    if !is_one_way && !depends_on_the_tooth(lab, mv, times)? {
        return Ok(WholeTurn::Unproven);
    }

    let turns_one_gear = |case: &Scenario| {
        let driver = case.moves()[0].driver;
        let is_solid = |(index, gear): (usize, &Gear)| index == driver || gear.bits() == 0;
        case.moves().iter().all(|it| it.driver == driver)
            && case.moves()[0].direction == mv.direction
            && case.gears().iter().enumerate().all(is_solid)
    };
    let example = lab.shrunk_while(failure, |it| {
        is_wrong(it) && turns_one_gear(&it.test.cases[0])
    })?;
    let finding = Finding::ToothOutOfOrder { mv, times };
    Ok(WholeTurn::Fails(Diagnosis::of(example, finding).into()))
}

/// Whether the gear has already made two moves rightly, and makes a move just as late rightly too, if the
/// earlier ones are another gear's.
fn depends_on_the_tooth(lab: &Lab<'_>, mv: Move, times: usize) -> anyhow::Result<bool> {
    if times <= 2 {
        return Ok(false);
    }
    // A neighbour could turn the gear, and the next gear but one cannot.
    let other = Move::new((mv.driver + 2) % lab.problem.short_train(), mv.direction);
    let moves = [vec![other; times - 1], vec![mv]].concat();
    let delayed = |case: Scenario| lab.problem.case(case.gears().to_vec(), moves.clone());
    let late_moves = cases(lab, mv, 1).into_iter().map(delayed).collect();
    Ok(lab.first_not_right(late_moves)?.is_none())
}

/// Plays one move so many `times`, if the judge allows that. Between them, the cases tell which tooth is
/// then on top: each marks the teeth whose number has one bit set, and one more inverts the first.
fn cases(lab: &Lab<'_>, mv: Move, times: usize) -> Vec<Scenario> {
    let problem = lab.problem;
    if times > problem.site.moves {
        return Vec::new();
    }
    let marking = |bit: u32| {
        (0..64)
            .map(|tooth: u64| ((tooth >> bit) & 1) << tooth)
            .sum::<u64>()
    };
    let bits_of_a_tooth = problem.teeth.next_power_of_two().ilog2();
    let words = (0..bits_of_a_tooth).map(marking).chain([!marking(0)]);
    let case = |word: u64| {
        let mut gears = vec![problem.gear(0); problem.short_train()];
        gears[mv.driver] = problem.gear(word);
        problem.case(gears, vec![mv; times])
    };
    words.map(case).collect()
}
