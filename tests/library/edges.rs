//! 2,000 of quickcheck's scenarios reach every edge that the documentation names.

use geartrain::Move;
use geartrain::differential::Scenario;
use quickcheck::{Arbitrary, Gen};

#[test]
fn two_thousand_scenarios_reach_each_edge() {
    for seed in 0..std::env::var("GEARTRAIN_SEEDS").map_or(2, |it| it.parse().unwrap()) {
        let mut random = Gen::from_size_and_seed(100, seed);
        let all: Vec<Scenario> = (0..2000)
            .map(|_| Scenario::arbitrary(&mut random))
            .collect();
        let reaches = |edge: String, is_edge: &dyn Fn(&Scenario) -> bool| {
            assert!(all.iter().any(is_edge), "seed {seed} has no {edge}");
        };
        for size in (1..=12).flat_map(|power| (1 << power) - 1..=(1 << power) + 1) {
            let cascade = |it: &Scenario| it.train().cascade(it.moves()[0]).unwrap().turns().len();
            reaches(format!("cascade of {size}"), &|it| {
                it.gears().len() == size && cascade(it) == size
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
