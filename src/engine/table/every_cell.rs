//! Tests every cell of the standard tables. The public API reaches only those that some sequence
//! of moves does.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::*;
use crate::{Mesh, Train};

/// Of the 256 gears, 36 are not rotations of a lesser one.
const TABLES: usize = 36_usize.pow(4);

/// Compares every `stride`th table with `Train::turn`, which `tests/exhaustive.rs` compares
/// with the oracle. Gives the number of cells.
fn compare_tables(stride: usize) -> usize {
    let is_least = |gear: &u8| (1..8).all(|shift| gear.rotate_left(shift) >= *gear);
    let least: Vec<u8> = (0..=255).filter(is_least).collect();
    let (next, cells) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let work = || {
        while let number @ ..TABLES = next.fetch_add(stride, Ordering::Relaxed) {
            let start = [0, 1, 2, 3].map(|gear| least[number / 36_usize.pow(gear) % 36]);
            cells.fetch_add(compare_table(start), Ordering::Relaxed);
        }
    };
    let threads = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));
    cells.into_inner()
}

fn compare_table(start: [u8; 4]) -> usize {
    let gearing = Gearing::new(8, Mesh::default()).unwrap();
    let mut table = empty();
    fill(&mut table, &start.map(u64::from), gearing);
    let train_in = |state: u32| {
        let word = |gear: usize| start[gear].rotate_left((state >> (3 * gear)) & 7);
        let gears = [0, 1, 2, 3].map(|gear| gearing.gear(word(gear).into()));
        Train::<4, 8>::new(gears, gearing.mesh).unwrap()
    };
    let trains: Vec<_> = (0..4096).map(train_in).collect();
    let mut cells = 0;
    for direction in [Direction::Clockwise, Direction::CounterClockwise] {
        for mv in (0..4).map(|driver| Move::new(driver, direction)) {
            for (mut train, next) in trains.iter().copied().zip(table[row(mv)]) {
                train.turn(mv).unwrap();
                assert_eq!(train, trains[usize::from(next)], "{mv} from {start:?}");
                cells += 1;
            }
        }
    }
    cells
}

#[test]
fn a_sample_of_the_standard_tables_agrees_with_turn() {
    assert_eq!(compare_tables(16_797), 100 * 4096 * 8);
}

#[test]
#[ignore = "takes twenty minutes of processor time; run it with --release"]
fn every_standard_table_agrees_with_turn() {
    assert_eq!(compare_tables(1), TABLES * 4096 * 8);
}
