//! What a fuzzer's bytes become, and the reader's checks on its committed inputs.

use std::fs;
use std::path::Path;

use arbitrary::{Arbitrary, Unstructured};
use geartrain::differential::{Scenario, check_any_text, check_reader};
use geartrain::{DynTrain, Gear, Mesh, Pole, Train};

fn reader_inputs() -> Vec<Vec<u8>> {
    let folder = Path::new("tests/seeds/reader");
    let inputs: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| fs::read(entry.unwrap().path()).unwrap())
        .collect();
    assert!(!inputs.is_empty());
    inputs
}

#[test]
fn reader_inputs_pass() {
    for bytes in reader_inputs() {
        check_reader(&bytes).unwrap();
        check_any_text(&mut Unstructured::new(&bytes)).unwrap();
    }
}

fn scenario(bytes: &[u8]) -> Scenario {
    Scenario::arbitrary_take_rest(Unstructured::new(bytes)).unwrap()
}

#[test]
fn the_bytes_are_the_teeth_and_the_moves_in_order() {
    assert_eq!(
        scenario(&[0b1, 0b10, 0xF0, 0xFF, 0, 7, 0]).to_string(),
        "mesh 2,6; gears 10000000 01000000 00001111 11111111; moves 1 1, 4 -1"
    );
    assert_eq!(
        scenario(&[0xFF, 0b01, 0, 0b10, 3, 0, 1, 9, 129]).to_string(),
        "mesh 3,6; gears 1111111110 0000000001; moves 2 -1"
    );
}

#[test]
fn four_bytes_are_a_whole_standard_train() {
    assert_eq!(
        scenario(&[1, 2, 4, 0xFF]).to_string(),
        "mesh 2,6; gears 10000000 01000000 00100000 11111111; moves 1 1"
    );
}

#[test]
fn one_changed_byte_mostly_changes_one_gear_or_one_move() {
    let mut random = quickcheck::Gen::from_size_and_seed(100, 1);
    let is_local = |round: &usize| {
        let mut bytes = crate::scenarios::bytes(&mut random, 20);
        bytes[19] = 0;
        let before = scenario(&bytes);
        bytes[round % 19] ^= 1;
        let after = scenario(&bytes);
        let gears = before
            .gears()
            .iter()
            .zip(after.gears())
            .filter(|(one, other)| one != other);
        let moves = before
            .moves()
            .iter()
            .zip(after.moves())
            .filter(|(one, other)| one != other);
        gears.count() + moves.count() == 1
    };
    assert!((0..1000).filter(is_local).count() > 840);
}

#[test]
fn two_bytes_reach_every_kind_of_scenario() {
    let all: Vec<_> = (0..=u16::MAX)
        .map(|seed| scenario(&seed.to_le_bytes()))
        .collect();
    let count = |kind: fn(&Scenario) -> bool| all.iter().filter(|it| kind(it)).count();
    fn cascade(it: &Scenario) -> usize {
        it.train().cascade(it.moves()[0]).unwrap().turns().len()
    }

    assert_eq!(count(|it| it.moves().is_empty()), 0);
    assert!(count(|it| it.moves().len() > 64 && it.gears().len() > 8) > 100);
    assert!(
        count(|it| (it.gears().len(), it.gears()[0].teeth(), it.mesh()) == (4, 8, Mesh::default()))
            > 600
    );
    assert!(count(|it| it.mesh() == Mesh::new(63, 63)) > 2);
    assert!(count(|it| cascade(it) > 1000) > 2);
    assert_eq!(count(|it| cascade(it) > 4502), 0);
    assert!(count(|it| it.moves()[0].driver > u16::MAX.into()) > 0);
}

#[test]
fn arbitrary_values_vary() {
    let mut random = quickcheck::Gen::from_size_and_seed(100, 1);
    let bytes = crate::scenarios::bytes(&mut random, 20_000);
    let mut bytes = Unstructured::new(&bytes);
    let trains: Vec<DynTrain> = (0..20).map(|_| bytes.arbitrary().unwrap()).collect();
    assert!(trains.iter().any(|train| train.gear_count() > 8));

    let values: Vec<(Pole, Gear, Train<3, 5>)> =
        (0..20).map(|_| bytes.arbitrary().unwrap()).collect();
    let (pole, gear, train) = values[0];
    assert!(values.iter().any(|other| other.0 != pole));
    assert!(values.iter().any(|other| other.1.teeth() != gear.teeth()));
    assert!(values.iter().any(|other| other.2.mesh() != train.mesh()));
    assert!(values.iter().any(|other| other.2.gear(2) != train.gear(2)));
}

#[test]
fn an_impossible_shape_gives_no_scenario() {
    for (gears, teeth) in [(0, 8), (4, 0), (4, 65)] {
        assert!(Scenario::arbitrary_with_shape(&mut Unstructured::new(&[]), gears, teeth).is_err());
    }
}
