//! What the shrinker tries, and when it stops.

use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};

use geartrain::Direction::CounterClockwise;
use geartrain::differential::{Scenario, Scope, Subject, check, shrink};
use geartrain::{DynTrain, Gear, Mesh, Move, Score, Train};
use quickcheck::{Arbitrary, Gen};

#[track_caller]
fn assert_tries(start: &str, simpler: &str) {
    let (start, simpler): (Scenario, Scenario) = (start.parse().unwrap(), simpler.parse().unwrap());
    let fails = |it: &Scenario| Continue(*it == simpler);
    assert_eq!(shrink(start, Scope::ANY, fails), simpler);
}

#[test]
fn moves_that_are_dropped_from_the_start_are_played_first() {
    let eight = "mesh 0,0; gears 100000000; moves 1 1 x8";
    assert_tries(eight, "mesh 0,0; gears 000000100; moves 1 1 x2");
    assert_tries(eight, "mesh 0,0; gears 001000000; moves 1 1 x6");
    assert_tries(eight, "mesh 0,0; gears 000100000; moves 1 1");
}

#[test]
fn a_gear_is_cut_out_with_the_new_contact_engaged_and_not() {
    let three = "mesh 0,0; gears 110 000 100; moves 3 1";
    assert_tries(three, "mesh 0,0; gears 110 100; moves 2 1");
    assert_tries(three, "mesh 0,0; gears 110 011; moves 2 1");
}

#[test]
fn a_move_keeps_its_gear_or_passes_to_the_nearest() {
    let five = "mesh 0,0; gears 100 010 001 110 011; moves 3 1, 5 -1";
    assert_tries(five, "mesh 0,0; gears 010 001 110 011; moves 2 1, 4 -1");
    assert_tries(five, "mesh 0,0; gears 100 010 001 110; moves 3 1, 4 -1");
}

#[test]
fn a_tooth_is_cut_out_and_the_mesh_closes_up() {
    assert_tries(
        "mesh 1,4; gears 01101; moves",
        "mesh 1,3; gears 0111; moves",
    );
}

#[test]
fn each_side_of_the_mesh_is_halved() {
    let start = "mesh 7,5; gears 00000000; moves";
    assert_tries(start, "mesh 3,5; gears 00000000; moves");
    assert_tries(start, "mesh 7,2; gears 00000000; moves");
}

#[test]
fn a_tooth_turns_north_on_every_gear_or_on_one() {
    let start = "mesh 0,0; gears 11 11; moves";
    assert_tries(start, "mesh 0,0; gears 10 10; moves");
    assert_tries(start, "mesh 0,0; gears 11 10; moves");
}

#[test]
fn a_long_train_is_cut_to_the_gear_in_few_tries() {
    let (start, mut tries) = ("mesh 0,0; gears 0 x50000; moves".parse().unwrap(), 0);
    let smallest = shrink(start, Scope::ANY, |it| {
        tries += 1;
        assert!(tries < 500);
        Continue(it.gears().len() > 30_000)
    });
    assert_eq!(smallest.gears().len(), 30_001);
}

#[test]
fn quickcheck_shrinks_scenarios_and_trains() {
    fn smallest<T: Arbitrary>(fails: impl Fn(&T) -> bool) -> T {
        let mut random = Gen::from_size_and_seed(100, 1);
        let mut case = std::iter::repeat_with(|| T::arbitrary(&mut random))
            .find(&fails)
            .unwrap();
        while let Some(smaller) = case.shrink().find(&fails) {
            case = smaller;
        }
        case
    }
    let turns_back = |it: &Scenario| {
        it.gears().len() > 50 && it.moves().iter().any(|mv| mv.direction == CounterClockwise)
    };
    assert_eq!(
        format!("{:?}", smallest(turns_back)),
        "Scenario(mesh 0,0; gears 0 x51; moves 1 -1)"
    );
    assert_eq!(smallest(|gear: &Gear| gear.bits() != 0).to_string(), "1");
    assert_eq!(smallest(|_: &geartrain::Direction| true).sign(), 1);
    let train = smallest(|train: &Train<2, 8>| train.score(Score::Weighted) == Ok(2));
    assert_eq!(format!("{train:?}"), "Train(00000000 10000000, mesh 2,6)");
    let train = smallest(|train: &DynTrain| train.score(Score::Count) == Ok(3));
    assert_eq!(format!("{train:?}"), "DynTrain(1 1 1, mesh 0,0)");
}

#[test]
fn the_shrinker_stops_when_told_and_asks_nothing_twice() {
    let start: Scenario = "mesh 1,2; gears 011 110 101; moves 3 1, 2 -1, 1 1"
        .parse()
        .unwrap();
    assert_eq!(shrink(start.clone(), Scope::ANY, |_| Break(())), start);
    let mut asked = std::collections::HashSet::new();
    shrink(start, Scope::ANY, |it| {
        assert!(asked.insert(it.clone()));
        Continue(it.moves().len() == 2)
    });
    assert!(asked.len() > 5);
}

#[test]
fn shrinking_is_bounded_and_says_when_it_was_cut_short() {
    thread_local!(static STARTS: Cell<usize> = const { Cell::new(0) });
    /// Wrong only on one train, which is so long that a few tries would use up the work.
    struct Cramped(DynTrain);
    impl Subject for Cramped {
        fn start(gears: &[Gear], mesh: Mesh) -> Self {
            STARTS.set(STARTS.get() + 1);
            assert!(!gears.iter().copied().eq(irregular()));
            Self(DynTrain::new(gears.iter().copied(), mesh).unwrap())
        }
        fn turn(&mut self, _: Move) {}
        fn gears(&self) -> Vec<Gear> {
            self.0.gears().collect()
        }
    }
    fn irregular() -> impl Iterator<Item = Gear> {
        (0..40_000).map(|index: u64| Gear::from_bits(index * index, 32).unwrap())
    }
    let scenario = Scenario::new(irregular().collect(), Mesh::DEFAULT, Vec::new()).unwrap();
    let mismatch = check::<Cramped>(&scenario).unwrap_err();
    assert!((100..220).contains(&STARTS.get()), "{}", STARTS.get());
    assert!(mismatch.to_string().contains("Shrinking was cut short"));
}

#[test]
fn a_pass_that_keeps_missing_leaves_tries_for_the_others() {
    // Every move matters here, so the many ways to drop some all miss.
    let start = "mesh 0,0; gears 01 10 x500; moves [1 1, 1 -1] x2000";
    let mut tries = 0..60;
    let smallest = shrink(start.parse().unwrap(), Scope::ANY, |it| {
        match tries.next() {
            Some(_) => Continue(
                it.moves().len() == 4000 && it.gears().len() > 2 && it.moves()[1] != it.moves()[0],
            ),
            None => Break(()),
        }
    });
    assert!(smallest.gears().len() < 10, "{smallest}");
}

#[test]
fn a_long_engaged_run_of_a_fixed_shape_comes_to_repeat_in_pairs() {
    // Each south tooth here holds a contact engaged, so none can be cleared.
    let gears = "00000000 00000010 00000010 00100010 ".repeat(30);
    let start: Scenario = format!("mesh 2,6; gears {gears}; moves 1 1")
        .parse()
        .unwrap();
    let length = |it: &Scenario| {
        let cascade = it
            .moves()
            .first()
            .map(|&mv| it.train().cascade(mv).unwrap());
        cascade.map_or(0, |cascade| cascade.gears().count())
    };
    assert_eq!(length(&start), 120);
    let smallest = shrink(start, Scope::STANDARD.gears(120..=120), |it| {
        Continue(length(it) == 120)
    });
    assert!(smallest.to_string().len() < 80, "{smallest}");
}

#[test]
fn a_few_long_plays_become_one_run_of_turns() {
    let calls = "play(1 1 x90); turn(1 1); play(1 1 x100); play(1 1 x65)";
    let start = format!("mesh 0,0; gears 0; calls {calls}").parse().unwrap();
    let smallest = shrink(start, Scope::ANY, |it| Continue(it.moves().len() == 256));
    assert_eq!(
        smallest.to_string(),
        "mesh 0,0; gears 0; calls turn(1 1) x256"
    );
}
