//! Seeded, shrinkable scenarios for quickcheck.

use arbitrary::Unstructured;
use geartrain::differential::Scenario;
use geartrain::{Direction, DynTrain, Gear, Mesh, Move};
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
        DynTrain::new(self.0.gears().iter().copied(), self.0.mesh()).unwrap()
    }
}

impl<const N: usize, const T: usize> Arbitrary for Shaped<N, T> {
    fn arbitrary(random: &mut Gen) -> Self {
        let length = *random.choose(&[50, 100, 300]).unwrap();
        let bytes = bytes(random, length);
        let mut bytes = Unstructured::new(&bytes);
        Self(match N {
            0 => bytes.arbitrary().unwrap(),
            _ => Scenario::arbitrary_with_shape(&mut bytes, N, T).unwrap(),
        })
    }

    /// Fewer moves, then fewer gears and teeth where the shape is free, then simpler gears.
    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let (gears, mesh, moves) = (
            self.0.gears().to_vec(),
            self.0.mesh(),
            self.0.moves().to_vec(),
        );
        let teeth = gears[0].teeth();
        let resized = move |gear: &Gear, teeth| Gear::from_bits(gear.bits(), teeth).unwrap();
        let mut smaller: Vec<(Vec<Gear>, Mesh, Vec<Move>)> = Vec::new();

        for cut in cuts(moves.len()) {
            smaller.push((
                gears.clone(),
                mesh,
                [&moves[..cut.start], &moves[cut.end..]].concat(),
            ));
        }
        for cut in cuts(gears.len()).filter(|_| N == 0).take(64) {
            let kept = moves.iter().filter(|play| !cut.contains(&play.driver));
            let shift = |driver| {
                if driver < cut.start {
                    driver
                } else {
                    driver - cut.len()
                }
            };
            let moves = kept
                .map(|play| Move::new(shift(play.driver), play.direction))
                .collect();
            smaller.push((
                [&gears[..cut.start], &gears[cut.end..]].concat(),
                mesh,
                moves,
            ));
        }
        if T == 0 && teeth > 1 {
            let mesh = Mesh::new(mesh.right.min(teeth - 2), mesh.left.min(teeth - 2));
            smaller.push((
                gears.iter().map(|gear| resized(gear, teeth - 1)).collect(),
                mesh,
                moves.clone(),
            ));
        }
        for (index, gear) in gears
            .iter()
            .enumerate()
            .filter(|(_, gear)| gear.bits() != 0)
            .take(64)
        {
            let mut gears = gears.clone();
            gears[index] = Gear::from_bits(gear.bits() & (gear.bits() - 1), teeth).unwrap();
            smaller.push((gears, mesh, moves.clone()));
        }
        let valid = smaller
            .into_iter()
            .filter_map(|(gears, mesh, moves)| Scenario::new(gears, mesh, moves).ok());
        Box::new(valid.map(Self))
    }
}

/// The whole, its halves, its quarters, and so on.
fn cuts(len: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let sizes = (0..usize::BITS)
        .map(move |times| len >> times)
        .take_while(|&size| size > 0);
    sizes.flat_map(move |size| {
        (0..len)
            .step_by(size)
            .map(move |start| start..len.min(start + size))
    })
}

#[test]
fn a_failure_shrinks_to_the_least_that_shows_it() {
    let fails = |case: &Shaped| {
        case.0
            .moves()
            .iter()
            .any(|play| play.direction == Direction::CounterClockwise)
    };
    let mut random = Gen::from_size_and_seed(100, 1);
    let mut case = std::iter::repeat_with(|| Shaped::arbitrary(&mut random))
        .find(|case| fails(case) && case.0.gears().len() > 50)
        .unwrap();
    while let Some(smaller) = case.shrink().find(fails) {
        case = smaller;
    }
    assert_eq!(case.0.gears(), ["0".parse().unwrap()]);
    assert_eq!(case.0.moves(), [Move::new(0, Direction::CounterClockwise)]);
}
