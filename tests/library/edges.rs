//! quickcheck's scenarios reach every edge that the documentation names.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use geartrain::Move;
use geartrain::differential::Scenario;
use quickcheck::{Arbitrary, Gen};

fn around_powers(exponents: RangeInclusive<u32>) -> impl Iterator<Item = usize> {
    exponents.flat_map(|exponent| (1 << exponent) - 1..=(1 << exponent) + 1)
}

/// The length of the train, if its first move turns all of it.
fn whole_cascade(scenario: &Scenario) -> Option<usize> {
    let cascade = scenario.train().cascade(scenario.moves()[0]).unwrap();
    Some(cascade.turns().len()).filter(|&length| length == scenario.gears().len())
}

#[test]
#[ignore = "slow; CI runs it"]
fn ten_thousand_scenarios_have_a_whole_cascade_around_each_larger_power() {
    let mut random = Gen::from_size_and_seed(100, 1);
    let lengths = (0..10_000).filter_map(|_| whole_cascade(&Scenario::arbitrary(&mut random)));
    let lengths: HashSet<usize> = lengths.collect();
    assert!(around_powers(9..=12).all(|size| lengths.contains(&size)));
}

#[test]
#[ignore = "slow; CI runs it"]
fn two_thousand_scenarios_reach_each_edge() {
    for seed in 0..std::env::var("GEARTRAIN_SEEDS").map_or(2, |it| it.parse().unwrap()) {
        let mut random = Gen::from_size_and_seed(100, seed);
        let all: Vec<Scenario> = (0..2000)
            .map(|_| Scenario::arbitrary(&mut random))
            .collect();
        let reaches = |edge: String, is_edge: &dyn Fn(&Scenario) -> bool| {
            assert!(all.iter().any(is_edge), "seed {seed} has no {edge}");
        };
        for size in around_powers(1..=8) {
            reaches(format!("cascade of {size}"), &|it| {
                whole_cascade(it) == Some(size)
            });
            reaches(format!("{size} teeth"), &|it| {
                it.gears()[0].teeth() == size.min(64)
            });
        }
        let special: [fn(u64) -> bool; 5] = [
            |bits| bits == 0,
            |bits| bits == !0,
            |bits| bits.count_ones() == 1,
            |bits| bits.count_zeros() == 1,
            |bits| bits.rotate_left(1) == !bits,
        ];
        for (kind, is_special) in special.into_iter().enumerate() {
            let is_it = |gear: &geartrain::Gear| gear.teeth() == 64 && is_special(gear.bits());
            reaches(format!("special gear {kind}"), &|it| {
                it.gears().iter().any(is_it)
            });
        }
        reaches("equal gears".into(), &|it| {
            let first = it.gears()[0];
            it.gears().len() > 3
                && first.bits().count_ones() > 9
                && first.bits().count_zeros() > 9
                && it.gears().iter().all(|gear| *gear == first)
        });
        reaches("long play".into(), &|it| {
            it.moves().chunk_by(Move::eq).count() > 4096
        });
    }
}
