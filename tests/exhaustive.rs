//! Every state, mesh and move of small shapes, and every state and move of the standard one.

#[path = "library/every_path.rs"]
mod every_path;

use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use every_path::{check_dyn_train, check_train};
use geartrain::Direction::{Clockwise, CounterClockwise};
use geartrain::differential::Scenario;
use geartrain::{Gear, Mesh, Move, Pole, Train, oracle};

fn all_moves(gears: usize) -> impl Iterator<Item = Move> {
    (0..gears).flat_map(|driver| [Clockwise, CounterClockwise].map(|way| Move::new(driver, way)))
}

fn enumerate<const N: usize, const T: usize>() {
    for state in 0..1_u64 << (N * T) {
        let gears: Vec<_> = (0..N)
            .map(|index| Gear::from_bits(state >> (index * T), T).unwrap())
            .collect();
        for mesh in (0..T * T).map(|pair| Mesh::new(pair / T, pair % T)) {
            for mv in all_moves(N) {
                let scenario = Scenario::new(gears.clone(), mesh, vec![mv]).unwrap();
                check_train::<N, T>(&scenario).unwrap();
                check_dyn_train(&scenario).unwrap();
            }
        }
    }
}

#[test]
fn trains_of_one_or_two_gears_match_the_oracle_everywhere() {
    enumerate::<1, 1>();
    enumerate::<1, 5>();
    enumerate::<2, 4>();
}

#[test]
fn trains_of_three_gears_match_the_oracle_everywhere() {
    enumerate::<3, 3>();
}

#[test]
fn trains_of_five_gears_match_the_oracle_everywhere() {
    enumerate::<5, 2>();
}

#[test]
fn every_pattern_of_contacts_matches_the_oracle_on_both_sides_of_short() {
    enumerate::<8, 1>();
    enumerate::<10, 1>();
}

/// `check_train` allocates too much for 34 billion moves, so it is called only to report one.
#[test]
#[ignore = "takes half an hour of processor time; run it with --release"]
fn the_standard_train_matches_the_oracle_in_every_state() {
    let gear_of: [Gear; 256] = std::array::from_fn(|bits| Gear::from_bits(bits as u64, 8).unwrap());
    let poles_of: [[Pole; 8]; 256] =
        gear_of.map(|gear| std::array::from_fn(|tooth| gear.pole(tooth).unwrap()));
    let mesh = Mesh::default();

    let agrees = |bytes: [u8; 4], mv: Move| {
        let mut train =
            Train::<4, 8>::new(bytes.map(|byte| gear_of[usize::from(byte)]), mesh).unwrap();
        let mut poles = bytes.map(|byte| poles_of[usize::from(byte)]);
        let turned = oracle::turn(&mut poles, mesh, mv);
        train.turn(mv).unwrap().turns().eq(turned)
            && train
                .gears()
                .map(|gear| poles_of[gear.bits() as usize])
                .eq(poles)
    };

    let (next_half, compared) = (AtomicU64::new(0), AtomicU64::new(0));
    let work = || {
        while let Ok(high) = u16::try_from(next_half.fetch_add(1, Ordering::Relaxed)) {
            let mut count = 0;
            for mv in all_moves(4) {
                for low in 0..=u16::MAX {
                    let bytes = ((u32::from(high) << 16) | u32::from(low)).to_le_bytes();
                    if !agrees(bytes, mv) {
                        let gears = bytes.map(|byte| gear_of[usize::from(byte)]).to_vec();
                        let scenario = Scenario::new(gears, mesh, vec![mv]).unwrap();
                        panic!("{:?}\n{scenario:?}", check_train::<4, 8>(&scenario));
                    }
                    count += 1;
                }
            }
            compared.fetch_add(count, Ordering::Relaxed);
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    assert_eq!(compared.into_inner(), 8 << 32);
}
