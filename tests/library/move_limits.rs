//! A scope's limit on the moves holds for all that one started subject is given.

use std::cell::Cell;

use geartrain::differential::{Scenario, Scope, Subject, check};
use geartrain::{Direction, DynTrain, Gear, Mesh, Move};
use quickcheck::{Arbitrary, Gen};

thread_local! {
    static STARTS: Cell<usize> = const { Cell::new(0) };
    static FULL: Cell<usize> = const { Cell::new(0) };
    static MOST_GIVEN: Cell<usize> = const { Cell::new(0) };
    static FEWEST_GIVEN: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Counts its moves. Its cascades are wrong once it has played `WRONG_AFTER`.
struct Counting<const FEWEST: usize, const MOST: usize, const WRONG_AFTER: usize = 9999>(
    DynTrain,
    usize,
);

impl<const FEWEST: usize, const MOST: usize, const WRONG_AFTER: usize> Subject
    for Counting<FEWEST, MOST, WRONG_AFTER>
{
    const SCOPE: Scope = Scope::ANY.gears(1..=20).moves(FEWEST..=MOST);

    fn start(gears: &[Gear], mesh: Mesh) -> Self {
        STARTS.set(STARTS.get() + 1);
        Self(Subject::start(gears, mesh), 0)
    }
    fn turn(&mut self, mv: Move) {
        self.1 += 1;
        self.0.turn(mv).unwrap();
    }
    fn gears(&self) -> Vec<Gear> {
        self.0.gears().collect()
    }
    fn cascade(&self, _: Move) -> Option<Vec<(usize, Direction)>> {
        (self.1 >= WRONG_AFTER).then(Vec::new)
    }
}

impl<const FEWEST: usize, const MOST: usize, const WRONG_AFTER: usize> Drop
    for Counting<FEWEST, MOST, WRONG_AFTER>
{
    fn drop(&mut self) {
        FULL.set(FULL.get() + usize::from(self.1 == MOST));
        MOST_GIVEN.set(MOST_GIVEN.get().max(self.1));
        FEWEST_GIVEN.set(FEWEST_GIVEN.get().min(self.1));
    }
}

fn scenarios() -> impl Iterator<Item = Scenario> {
    let mut random = Gen::from_size_and_seed(100, 1);
    std::iter::repeat_with(move || Scenario::arbitrary(&mut random)).take(100)
}

#[test]
fn the_most_moves_are_reached_often_and_never_passed() {
    scenarios().for_each(|it| check::<Counting<0, 100>>(&it).unwrap());
    assert_eq!(MOST_GIVEN.get(), 100);
    assert!(4 * FULL.get() > STARTS.get());
}

#[test]
fn the_fewest_moves_are_always_played() {
    scenarios().for_each(|it| check::<Counting<400, 511>>(&it).unwrap());
    assert_eq!((FEWEST_GIVEN.get(), MOST_GIVEN.get()), (400, 511));
}

#[test]
fn a_failure_at_the_limit_is_shrunk_and_printed_within_it() {
    let mismatch = scenarios().find_map(|it| check::<Counting<0, 100, 100>>(&it).err());
    let smallest = mismatch.unwrap().scenario().clone();
    assert_eq!((smallest.moves().len(), MOST_GIVEN.get()), (100, 100));
    assert!(smallest.to_string().len() < 100, "{smallest}");
}

#[test]
fn a_failure_before_the_fewest_moves_is_shrunk_all_the_same() {
    let mismatch = scenarios().find_map(|it| check::<Counting<50, 100, 1>>(&it).err());
    let smallest = mismatch.unwrap().scenario().clone();
    assert_eq!(smallest.to_string(), "mesh 0,0; gears 0; moves 1 1, 1 1");
    assert!(check::<Counting<50, 100, 1>>(&smallest).is_err());
}
