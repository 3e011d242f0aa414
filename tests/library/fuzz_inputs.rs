//! What a fuzzer's bytes become, and the reader's checks on its committed inputs.

use std::fs;
use std::path::Path;

use arbitrary::{Arbitrary, Unstructured};
use geartrain::differential::Scenario;
use geartrain::fuzzing::{check_any_text, check_reader};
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
        check_any_text(&bytes).unwrap();
    }
}

fn scenario(bytes: &[u8]) -> Scenario {
    Scenario::arbitrary_take_rest(Unstructured::new(bytes)).unwrap()
}

#[test]
fn the_bytes_are_the_teeth_and_the_calls_in_order() {
    assert_eq!(
        scenario(&[
            0b1, 0b10, 0xF0, 0xFF, 0, 0x27, 0x40, 0x80, 0x61, 0xA2, 0xC1, 0xE1, 0
        ])
        .to_string(),
        "mesh 2,6; gears 10000000 01000000 00001111 11111111; calls turn(1 1); gears(); turn(4 -1); \
         cascade(1 1); turn(1 1); play(1 1, 1 -1); cascade(2 1); score(Weighted); play(); \
         score(Count); score(Weighted); gears()"
    );
    let other_shape = scenario(&[0xFF, 0b01, 0, 0b10, 0x23, 0, 1, 9, 129]).to_string();
    assert!(other_shape.starts_with("mesh 3,6; gears 1111111110 0000000001; calls turn(2 -1); "));
}

#[test]
fn four_bytes_are_a_whole_standard_train() {
    let scenario = scenario(&[1, 2, 4, 0xFF]);
    assert_eq!(
        scenario.train().to_string(),
        "10000000 01000000 00100000 11111111"
    );
    assert_eq!(
        (scenario.mesh(), scenario.moves().len()),
        (Mesh::DEFAULT, 1)
    );
}

#[test]
fn one_changed_bit_mostly_changes_at_most_one_gear_or_one_move() {
    let mut random = quickcheck::Gen::from_size_and_seed(100, 1);
    let is_local = |round: &usize| {
        let mut bytes = crate::scenarios::bytes(&mut random, 20);
        bytes[19] = 0;
        let before = scenario(&bytes);
        assert_eq!(before.to_string().parse().as_ref(), Ok(&before));
        bytes[round % 19] ^= 1;
        let after = scenario(&bytes);
        let gears = before.gears().iter().zip(after.gears());
        let moves = before.moves().iter().zip(after.moves());
        let changes =
            gears.filter(|it| it.0 != it.1).count() + moves.filter(|it| it.0 != it.1).count();
        before != after && changes <= 1
    };
    assert!((0..1000).filter(is_local).count() > 960);
}

#[test]
fn a_value_leaves_bytes_for_the_next_and_keeps_to_its_size_hint() {
    fn shares<T: for<'b> Arbitrary<'b>>() {
        let mut random = quickcheck::Gen::from_size_and_seed(100, 1);
        for length in [16, 100, 512, 5000] {
            let has_bytes_left = |_: &usize| {
                let bytes = crate::scenarios::bytes(&mut random, length);
                let mut rest = Unstructured::new(&bytes);
                T::arbitrary(&mut rest).unwrap();
                let (least, most) = T::size_hint(0);
                assert!((least..=most.unwrap()).contains(&(length - rest.len())));
                <(T, u8)>::arbitrary_take_rest(Unstructured::new(&bytes))
                    .unwrap()
                    .1
                    != 0
            };
            assert!((0..50).filter(has_bytes_left).count() > 40);
        }
    }
    shares::<Scenario>();
    shares::<DynTrain>();
    shares::<Train<4, 8>>();
    shares::<Gear>();
    shares::<Pole>();
    shares::<geartrain::Direction>();
}

#[test]
#[ignore = "slow; CI runs it"]
fn three_bytes_reach_every_kind_of_scenario() {
    let all: Vec<_> = (0..1_u32 << 19)
        .map(|seed| scenario(&seed.to_le_bytes()[..3]))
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
