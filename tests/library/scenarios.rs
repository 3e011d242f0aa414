//! Seeded runs of quickcheck, and scenarios of one shape.

use arbitrary::Unstructured;
use geartrain::DynTrain;
use geartrain::differential::Scenario;
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

/// Runs a property on `count` cases. `GEARTRAIN_SEED` picks other ones.
pub fn holds(count: u64, property: impl Testable) {
    let seed = std::env::var("GEARTRAIN_SEED").map_or(14891, |seed| seed.parse().unwrap());
    let random = Gen::from_size_and_seed(100, seed);
    let mut check = QuickCheck::new()
        .rng(random)
        .tests(count)
        .max_tests(count)
        .min_tests_passed(count);
    check.quickcheck(property);
}

/// Uniform bytes: quickcheck's own integers favour 0, 1 and the maximum.
pub fn bytes(random: &mut Gen, count: usize) -> Vec<u8> {
    let all: Vec<u8> = (0..=255).collect();
    (0..count).map(|_| *random.choose(&all).unwrap()).collect()
}

/// A scenario of N gears with T teeth, or of any shape when they are 0.
#[derive(Clone, Debug)]
pub struct Shaped<const N: usize = 0, const T: usize = 0>(pub Scenario);

impl<const N: usize, const T: usize> Shaped<N, T> {
    pub fn train(&self) -> DynTrain {
        self.0.train()
    }
}

impl<const N: usize, const T: usize> Arbitrary for Shaped<N, T> {
    fn arbitrary(random: &mut Gen) -> Self {
        Self(match N {
            0 => Scenario::arbitrary(random),
            // Bytes that are read literally give a few moves, and these tests want the generator.
            _ => std::iter::repeat_with(|| [bytes(random, 8), vec![8]].concat())
                .filter_map(|it| {
                    Scenario::arbitrary_with_shape(&mut Unstructured::new(&it), N, T).ok()
                })
                .find(|it| it.moves().len() > 8 || !holds_calls(it))
                .unwrap(),
        })
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let keeps_shape =
            |it: &Scenario| N == 0 || (it.gears().len(), it.gears()[0].teeth()) == (N, T);
        Box::new(self.0.shrink().filter(keeps_shape).map(Self))
    }
}

fn holds_calls(scenario: &Scenario) -> bool {
    scenario.to_string().contains("calls")
}
