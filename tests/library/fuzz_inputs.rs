//! Runs the fuzz targets' checks on their committed inputs, with no fuzzer.

use std::fs;
use std::path::Path;

use arbitrary::{Arbitrary, Unstructured};
use geartrain::differential::{Scenario, check_any_train, check_dyn_train, check_reader};
use geartrain::{Direction, DynTrain, Gear, Move, Pole, Train};

fn inputs(target: &str) -> Vec<Vec<u8>> {
    let folder = Path::new("tests/seeds").join(target);
    let inputs: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| fs::read(entry.unwrap().path()).unwrap())
        .collect();
    assert!(!inputs.is_empty());
    inputs
}

#[test]
fn train_inputs_pass() {
    for bytes in inputs("train_vs_oracle") {
        check_any_train(&mut Unstructured::new(&bytes)).unwrap();
    }
}

#[test]
fn dyn_train_inputs_pass() {
    for bytes in inputs("dyn_train_vs_oracle") {
        check_dyn_train(&Scenario::arbitrary_take_rest(Unstructured::new(&bytes)).unwrap())
            .unwrap();
    }
}

#[test]
fn reader_inputs_pass() {
    for bytes in inputs("reader") {
        check_reader(&bytes).unwrap();
    }
}

#[test]
fn arbitrary_values_vary_and_include_long_cascades() {
    let mut random = quickcheck::Gen::from_size_and_seed(100, 1);
    let bytes = crate::scenarios::bytes(&mut random, 20_000);
    let mut bytes = Unstructured::new(&bytes);
    let cascade_length = |train: DynTrain| {
        train
            .cascade(Move::new(0, Direction::Clockwise))
            .unwrap()
            .turns()
            .len()
    };
    assert!(
        (0..200)
            .map(|_| cascade_length(bytes.arbitrary().unwrap()))
            .max()
            > Some(1000)
    );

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
