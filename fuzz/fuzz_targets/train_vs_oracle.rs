//! Compares `Train<N, T>` with the recursive oracle, move by move, on three shapes and any mesh.
#![no_main]

use geartrain::differential::Scenario;
use geartrain::{Gear, Pole, Train, oracle};
use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};

libfuzzer_sys::fuzz_target!(|input: Input| match input.0.gears().len() {
    4 => compare::<4, 8>(&input.0),
    3 => compare::<3, 64>(&input.0),
    _ => compare::<9, 7>(&input.0),
});

fn compare<const N: usize, const T: usize>(scenario: &Scenario) {
    let gears = scenario.gears();
    let mut train = Train::<N, T>::new(gears.iter().copied(), scenario.mesh()).unwrap();
    let mut plain: Vec<Vec<Pole>> = gears.iter().map(|gear| gear.poles().collect()).collect();

    for (move_number, &mv) in (1..).zip(scenario.moves()) {
        train.turn(mv).unwrap();
        oracle::turn(&mut plain, scenario.mesh(), mv);
        for (gear_number, (actual, poles)) in (1..).zip(train.gears().zip(&plain)) {
            let expected = Gear::from_poles(poles.iter().copied()).unwrap();
            assert_eq!(
                actual, expected,
                "move {move_number}, gear {gear_number}: {scenario:?}"
            );
        }
    }
}

/// cargo-fuzz prints the input after any failure, so even a panic comes with its scenario.
#[derive(Debug)]
struct Input(Scenario);

impl Arbitrary<'_> for Input {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let &(gears, teeth) = bytes.choose(&[(4, 8), (3, 64), (9, 7)])?;
        Scenario::arbitrary_with_shape(bytes, gears, teeth).map(Self)
    }
}
