//! The engine equals the oracle, and obeys laws that need no oracle.

use geartrain::format::{self, Format, Options, Reader};
use geartrain::fuzzing::check_any_text;
use geartrain::{Direction, DynTrain, Gear, Mesh, Move, Train};
use quickcheck::{Arbitrary, Gen};

use crate::every_path::{check_dyn_train, check_train};
use crate::scenarios::{Shaped, bytes, holds};

/// They only seed a case, so fewer of them would make it no smaller.
#[derive(Clone, Debug)]
struct Bytes(Vec<u8>);

impl Arbitrary for Bytes {
    fn arbitrary(random: &mut Gen) -> Self {
        Self(bytes(random, 24))
    }
}

fn changed(case: &Shaped, mesh: Mesh, change: impl Fn(Gear) -> Gear, reverse: bool) -> DynTrain {
    let mut gears: Vec<_> = case.0.gears().iter().copied().map(change).collect();
    if reverse {
        gears.reverse();
    }
    DynTrain::new(gears, mesh).unwrap()
}

fn written(case: &Shaped, format: Format) -> Vec<u8> {
    let mut text = Vec::new();
    let cases = [(case.0.gears().to_vec(), case.0.moves().to_vec())];
    format::write(&mut text, format, cases).unwrap();
    text
}

#[test]
fn the_standard_train_equals_the_oracle() {
    holds(
        500,
        (|case| check_train::<4, 8>(&case.0)) as fn(Shaped<4, 8>) -> _,
    );
}

#[test]
fn trains_of_every_listed_shape_equal_the_oracle() {
    holds(
        20_000,
        (|bytes| crate::shapes_vs_oracle::run(&bytes.0)) as fn(Bytes),
    );
}

#[test]
fn dyn_trains_equal_the_oracle() {
    holds(800, (|case| check_dyn_train(&case.0)) as fn(Shaped) -> _);
}

#[test]
fn train_equals_dyn_train() {
    fn property<const N: usize, const T: usize>(case: Shaped<N, T>) -> bool {
        let mut fixed = Train::<N, T>::new(case.0.gears().iter().copied(), case.0.mesh()).unwrap();
        let mut sized = case.train();
        case.0
            .moves()
            .iter()
            .all(|&mv| fixed.turn(mv) == sized.turn(mv) && DynTrain::from(fixed) == sized)
    }
    holds(200, property::<4, 8> as fn(_) -> _);
    holds(200, property::<9, 64> as fn(_) -> _);
    holds(200, property::<130, 7> as fn(_) -> _);
}

#[test]
fn each_gear_stays_a_rotation_of_itself() {
    fn property(case: Shaped) -> bool {
        let mut train = case.train();
        train.play(case.0.moves()).unwrap();
        let is_rotation =
            |(now, then): (Gear, &Gear)| then.to_string().repeat(2).contains(&now.to_string());
        train.gears().zip(case.0.gears()).all(is_rotation)
    }
    holds(300, property as fn(_) -> _);
}

#[test]
fn a_cascade_is_one_alternating_run_around_the_driver_and_nothing_else_moves() {
    fn property(case: Shaped) -> bool {
        let mut train = case.train();
        case.0.moves().iter().all(|&mv| {
            let before: Vec<_> = train.gears().collect();
            let cascade = train.turn(mv).unwrap();
            let turns: Vec<_> = (0..train.gear_count())
                .filter_map(|index| Some((index, cascade.direction_of(index)?)))
                .collect();
            turns.contains(&(mv.driver, mv.direction))
                && turns
                    .windows(2)
                    .all(|pair| pair[1] == (pair[0].0 + 1, pair[0].1.opposite()))
                && train
                    .gears()
                    .enumerate()
                    .all(|(index, gear)| cascade.gears().contains(&index) || gear == before[index])
        })
    }
    holds(150, property as fn(_) -> _);
}

#[test]
fn inverting_every_pole_changes_no_cascade() {
    fn property(case: Shaped) -> bool {
        let invert = |gear: Gear| Gear::from_bits(!gear.bits(), gear.teeth()).unwrap();
        let (mut train, mut inverted) =
            (case.train(), changed(&case, case.0.mesh(), invert, false));
        case.0
            .moves()
            .iter()
            .all(|&mv| train.turn(mv) == inverted.turn(mv))
            && train.gears().map(invert).eq(inverted.gears())
    }
    holds(300, property as fn(_) -> _);
}

#[test]
fn mirroring_the_train_and_its_mesh_mirrors_the_result() {
    fn property(case: Shaped) -> bool {
        let mut train = case.train();
        let (last, teeth, mesh) = (train.gear_count() - 1, train.teeth(), train.mesh());
        let across = |tooth| (teeth - tooth) % teeth;
        let mirror = |gear: Gear| {
            Gear::from_poles((0..teeth).map(|tooth| gear.pole(across(tooth)).unwrap())).unwrap()
        };
        let mut mirrored = changed(
            &case,
            Mesh::new(across(mesh.left), across(mesh.right)),
            mirror,
            true,
        );
        for &mv in case.0.moves() {
            train.turn(mv).unwrap();
            mirrored
                .turn(Move::new(last - mv.driver, mv.direction.opposite()))
                .unwrap();
        }
        train.gears().rev().map(mirror).eq(mirrored.gears())
    }
    holds(300, property as fn(_) -> _);
}

#[test]
fn a_lone_gear_is_restored_by_a_turn_for_each_tooth() {
    fn property(case: Shaped, clockwise: bool) -> bool {
        let start = DynTrain::new([case.0.gears()[0]], case.0.mesh()).unwrap();
        let direction = if clockwise {
            Direction::Clockwise
        } else {
            Direction::CounterClockwise
        };
        let mut train = start.clone();
        train
            .play(&vec![Move::new(0, direction); start.teeth()])
            .unwrap();
        train == start
    }
    holds(300, property as fn(_, _) -> _);
}

#[test]
fn writing_then_reading_is_the_identity_in_each_format() {
    fn property(case: Shaped) -> bool {
        let (gears, moves) = (case.0.gears(), case.0.moves());
        Format::ALL.iter().all(|&format| {
            let text = written(&case, format);
            let options = Options::default()
                .format(format)
                .gears(gears.len())
                .teeth(gears[0].teeth());
            let mut reader = Reader::new(text.as_slice(), options).unwrap();
            let read = reader.next_case().unwrap().unwrap();
            read.gears().eq(gears.iter().copied())
                && read.moves().map(Result::unwrap).eq(moves.iter().copied())
        })
    }
    holds(150, property as fn(_) -> _);
}

#[test]
fn the_format_of_what_was_written_is_recognised() {
    fn property(case: Shaped<4, 8>) -> bool {
        Format::ALL.iter().all(|&format| {
            let text = written(&Shaped(case.0.clone()), format);
            Reader::new(text.as_slice(), Options::default())
                .unwrap()
                .format()
                == format
        })
    }
    holds(300, property as fn(_) -> _);
}

#[test]
fn damaged_text_reads_the_same_by_every_path() {
    holds(3000, (|bytes| check_any_text(&bytes.0)) as fn(Bytes) -> _);
}
