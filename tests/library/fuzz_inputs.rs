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

#[test]
fn two_bytes_reach_every_kind_of_scenario() {
    let scenario =
        |seed: u16| Scenario::arbitrary_take_rest(Unstructured::new(&seed.to_le_bytes()));
    let all: Vec<_> = (0..8192).map(|seed| scenario(seed).unwrap()).collect();
    let count = |kind: fn(&Scenario) -> bool| all.iter().filter(|it| kind(it)).count();
    fn cascade(it: &Scenario) -> usize {
        it.train().cascade(it.moves()[0]).unwrap().turns().len()
    }

    assert_eq!(count(|it| it.moves().is_empty()), 0);
    assert!(count(|it| it.moves().len() > 64 && it.gears().len() > 8) > 400);
    assert!(
        count(|it| (it.gears().len(), it.gears()[0].teeth(), it.mesh()) == (4, 8, Mesh::default()))
            > 600
    );
    assert!(count(|it| it.mesh() == Mesh::new(63, 63)) > 10);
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
