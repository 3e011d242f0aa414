//! No short order of calls is out of reach, and a failure's text repeats its order.

use std::cell::RefCell;
use std::collections::HashSet;

use geartrain::differential::{Scenario, Scope, Subject, check};
use geartrain::{Direction, DynTrain, Gear, Mesh, Move, Score};
use quickcheck::{Arbitrary, Gen};

thread_local! {
    /// The subject fails once its calls end with these, a letter each. `^` is `start`.
    static FATAL: RefCell<&'static str> = const { RefCell::new("never") };
    static SEEN: RefCell<HashSet<String>> = RefCell::default();
}

struct Watched(DynTrain, RefCell<String>);

impl Watched {
    fn note(&self, call: char) {
        let mut calls = self.1.borrow_mut();
        calls.push(call);
        assert!(!calls.ends_with(FATAL.with_borrow(|fatal| *fatal)));
        if calls.len() < 100 {
            let last_four = calls[calls.len().saturating_sub(4)..].to_owned();
            SEEN.with_borrow_mut(|seen| seen.insert(last_four));
        }
    }
}

impl Subject for Watched {
    const SCOPE: Scope = Scope::STANDARD;

    fn start(gears: &[Gear], mesh: Mesh) -> Self {
        Self(Subject::start(gears, mesh), RefCell::new("^".into()))
    }
    fn turn(&mut self, play: Move) {
        self.note('t');
        Subject::turn(&mut self.0, play);
    }
    fn play(&mut self, moves: &[Move]) {
        self.note(if moves.is_empty() { 'e' } else { 'p' });
        Subject::play(&mut self.0, moves);
    }
    fn gears(&self) -> Vec<Gear> {
        self.note('g');
        Subject::gears(&self.0)
    }
    fn cascade(&self, _: Move) -> Option<Vec<(usize, Direction)>> {
        self.note('c');
        None
    }
    fn score(&self, _: Score) -> Option<u128> {
        self.note('s');
        None
    }
}

fn scenarios() -> impl Iterator<Item = Scenario> {
    let mut random = Gen::from_size_and_seed(100, 1);
    (0..2000).map(move |_| Scenario::arbitrary(&mut random))
}

#[test]
fn every_order_of_four_calls_occurs_and_so_does_every_first_pair() {
    scenarios().for_each(|scenario| check::<Watched>(&scenario).unwrap());
    let seen = SEEN.take();
    let count = |kind: fn(&&String) -> bool| seen.iter().filter(kind).count();
    assert_eq!(count(|calls| !calls.starts_with('^')), 6_usize.pow(4));
    assert_eq!(
        count(|calls| calls.starts_with('^') && calls.len() == 3),
        6 * 6
    );
}

#[test]
fn a_fatal_order_is_found_and_shrunk_and_its_text_repeats_it() {
    for (fatal, most_moves) in [
        ("ttt", 3),
        ("cc", 1),
        ("^e", 1),
        ("pctsp", 9),
        ("tttttttttttt", 12),
    ] {
        FATAL.set(fatal);
        let mismatch = scenarios()
            .find_map(|it| check::<Watched>(&it).err())
            .expect(fatal);
        assert!(
            mismatch.scenario().moves().len() <= most_moves,
            "{mismatch}"
        );
        assert!(check::<Watched>(&mismatch.scenario().to_string().parse().unwrap()).is_err());
    }
}
