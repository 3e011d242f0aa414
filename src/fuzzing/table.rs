//! Checks the table of states, which a small train builds only after thousands of moves.

use super::gearing_of;
use crate::differential::check::check_as;
use crate::differential::generate::could_be_literal;
use crate::differential::reference::Reference;
use crate::differential::{Mismatch, Scenario, Subject};
use crate::engine::table::{self, Table};
use crate::engine::{self, Gearing};
use crate::{Direction, Error, Gear, Mesh, Move};

const NAME: &str = "The table of states";
const CALL: &str = "fuzzing::check_table";

/// Compares every cell of the table for this scenario's train with the oracle, and then plays the
/// scenario through that table. A shape that has no table has nothing to compare, and passes.
///
/// # Errors
///
/// The first difference.
pub fn check_table(scenario: &Scenario) -> Result<(), Mismatch> {
    compare_cells(scenario)?;
    play_through_table(scenario)
}

/// A cheaper [`check_table`], for a fuzzer. It reads every cell only now and then: the larger the table,
/// the less often. It never does for a short list of calls, which is most of what a fuzzer gives.
///
/// It plays only plain moves through the table, and at most 10,000 of them. For more than that, a real
/// train builds its own table.
///
/// # Errors
///
/// The first difference.
pub fn sample_table(scenario: &Scenario) -> Result<(), Mismatch> {
    if could_be_literal(scenario) || scenario.moves.len() > 10_000 {
        return Ok(());
    }
    let is_drawn = |moves: u64| scenario.draws().one_in(1 + moves as usize / 2048);
    if moves_to_build(scenario).is_some_and(is_drawn) {
        compare_cells(scenario)?;
    }
    if scenario.holds_calls() {
        return Ok(());
    }
    play_through_table(scenario)
}

fn compare_cells(scenario: &Scenario) -> Result<(), Mismatch> {
    let wrong_cell = moves_to_build(scenario).and_then(|_| first_wrong_cell(scenario));
    let Some(difference) = wrong_cell else {
        return Ok(());
    };
    let first = scenario.moves.iter().take(1).copied().collect();
    let start = Scenario::new(scenario.gears.clone(), scenario.mesh, first).expect("it was valid");
    Err(Mismatch::new(&NAME, &CALL, &difference, start))
}

fn play_through_table(scenario: &Scenario) -> Result<(), Mismatch> {
    match moves_to_build(scenario).is_some() && !scenario.moves.is_empty() {
        true => check_as::<EarlyTable>(scenario, &NAME, &CALL),
        false => Ok(()),
    }
}

fn moves_to_build(Scenario { gears, mesh, .. }: &Scenario) -> Option<u64> {
    table::break_even(gears.len(), gearing_of(gears, *mesh))
}

/// Reads each cell of the table by itself, since a sequence of moves might never visit it.
fn first_wrong_cell(scenario: &Scenario) -> Option<String> {
    let count = scenario.gears.len();
    let gearing = gearing_of(&scenario.gears, scenario.mesh);
    let start: Vec<u64> = scenario.gears.iter().map(|gear| gear.bits).collect();
    let mut table = table::empty();
    table::fill(&mut table, &start, gearing);

    let mut before = scenario.clone();
    let mut words = start.clone();
    for state in 0..gearing.teeth.pow(count as u32) {
        // With no moves, this gives the gears that the state stands for.
        words.copy_from_slice(&start);
        walk(&table, state, &mut words, gearing, None);
        for (gear, &word) in before.gears.iter_mut().zip(&words) {
            gear.bits = word;
        }
        for driver in 0..count {
            for direction in [Direction::Clockwise, Direction::CounterClockwise] {
                let mv = Move::new(driver, direction);
                let mut reference = Reference::new(&before);
                reference.turn(mv);
                words.copy_from_slice(&start);
                walk(&table, state, &mut words, gearing, Some(mv));
                if !reference.gears().iter().map(|it| &it.bits).eq(&words) {
                    return Some(format!("state {state} is wrong for the move `{mv}`"));
                }
            }
        }
    }
    None
}

fn walk(table: &Table, state: usize, words: &mut [u64], gearing: Gearing, mv: Option<Move>) {
    let moves = mv.into_iter().map(Ok::<Move, Error>);
    table::play_from(state, table, words, gearing, moves).expect("the move is valid");
}

/// A short train that builds its table after one move of a `play`, and not after thousands.
struct EarlyTable(Vec<u64>, Gearing);

impl Subject for EarlyTable {
    fn start(gears: &[Gear], mesh: Mesh) -> Self {
        Self(
            gears.iter().map(|gear| gear.bits).collect(),
            gearing_of(gears, mesh),
        )
    }
    fn turn(&mut self, mv: Move) {
        engine::turn(&mut self.0, self.1, mv);
    }
    fn gears(&self) -> Vec<Gear> {
        self.0.iter().map(|&word| self.1.gear(word)).collect()
    }
    fn play(&mut self, moves: &[Move]) {
        // A mixed order has many short calls of `play`. Those stay away from a large table, since
        // filling it for each of them would take most of the time.
        let is_large = table::break_even(self.0.len(), self.1) > Some(2_000);
        let warm_up = if is_large && moves.len() < 10 { 10 } else { 1 };
        let moves = moves.iter().copied().map(Ok::<Move, Error>);
        engine::play_with_table_after(warm_up, &mut self.0, self.1, moves).expect("they are valid");
    }
}
