//! No short order of calls is out of reach, and a failure's text is exactly its calls.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use geartrain::differential::{Mismatch, Scenario, Scope, Subject, check};
use geartrain::{Direction, DynTrain, Gear, Mesh, Move, Score};
use quickcheck::{Arbitrary, Gen};

thread_local! {
    /// The subject fails once its calls end with these, a letter each. `^` is `start`.
    static FATAL: RefCell<&'static str> = const { RefCell::new("never") };
    static SEEN: RefCell<HashSet<String>> = RefCell::default();
    static ALL: RefCell<String> = RefCell::default();
}

struct Watched(DynTrain, RefCell<String>);

impl Watched {
    fn note(&self, call: char) {
        let mut calls = self.1.borrow_mut();
        calls.push(call);
        ALL.with_borrow_mut(|all| all.push(call));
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
        ALL.with_borrow_mut(|all| all.push('^'));
        Self(Subject::start(gears, mesh), RefCell::new("^".into()))
    }
    fn turn(&mut self, mv: Move) {
        self.note('t');
        Subject::turn(&mut self.0, mv);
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
    (0..4000).map(move |_| Scenario::arbitrary(&mut random))
}

#[test]
#[ignore = "slow; CI runs it"]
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

/// The calls of a failure, without the train.
fn calls_of(mismatch: &Mismatch) -> String {
    let text = mismatch.scenario().to_string();
    text.split_once("; calls ").expect(&text).1.into()
}

#[test]
fn a_fatal_order_is_shrunk_to_exactly_its_calls() {
    for (fatal, calls) in [
        ("ttt", "turn(1 1); turn(1 1); turn(1 1)"),
        ("cc", "cascade(1 1); cascade(1 1)"),
        ("^e", "play()"),
        ("gtg", "gears(); turn(1 1); gears()"),
        (
            "pctsp",
            "play(1 1); cascade(1 1); turn(1 1); score([..]); play(1 1)",
        ),
        ("tttttttttttt", "turn(1 1) x12"),
    ] {
        FATAL.set(fatal);
        let mismatch = scenarios()
            .find_map(|it| check::<Watched>(&it).err())
            .expect(fatal);
        snapbox::assert_data_eq!(calls_of(&mismatch), calls);
        assert!(check::<Watched>(&mismatch.scenario().to_string().parse().unwrap()).is_err());
    }
}

#[test]
fn a_text_makes_exactly_its_calls_and_a_last_one_that_compares() {
    for (calls, made) in [
        (
            "turn(1 1); play(); cascade(2 1); play(1 1); gears()",
            "^tecpg",
        ),
        ("turn(1 1)", "^tg"),
        // This subject does not answer `score`.
        ("gears() turn(1 1) x2; score(Count)", "^gtgtsg"),
    ] {
        // The second train is out of scope, and has a driver that the fitted one lacks.
        for train in ["gears 00000000 x4", "gears 010 x9"] {
            let calls = calls.replace(
                "(2 1)",
                if train.ends_with('9') {
                    "(9 1)"
                } else {
                    "(2 1)"
                },
            );
            check::<Watched>(&format!("mesh 2,2; {train}; calls {calls}").parse().unwrap())
                .unwrap();
            assert_eq!(ALL.take(), made);
        }
    }
    for text in [
        "mesh 2,6; gears 00000000 x4; calls",
        "mesh 0,0; gears 1; calls gears()",
    ] {
        check::<Watched>(&text.parse().unwrap()).unwrap();
        assert!(ALL.take().contains('t'));
    }
}

#[test]
fn a_fuzzers_scenario_gets_the_same_calls_as_its_text() {
    let mut random = Gen::from_size_and_seed(100, 1);
    for _ in 0..500 {
        let bytes = crate::scenarios::bytes(&mut random, 30);
        let scenario: Scenario = arbitrary::Unstructured::new(&bytes).arbitrary().unwrap();
        let made = [scenario.to_string().parse().unwrap(), scenario].map(|it| {
            check::<Watched>(&it).unwrap();
            ALL.take()
        });
        assert!(made[0] == made[1] && made[0].contains(['t', 'p']));
    }
}

/// Counts the calls of one method in a byte, and loses a move once that wraps.
struct Counting<const METHOD: char>(DynTrain, Cell<u32>, bool);

impl<const METHOD: char> Counting<METHOD> {
    fn count(&self, call: char) {
        self.1.set(self.1.get() + u32::from(call == METHOD));
    }
}

impl<const METHOD: char> Subject for Counting<METHOD> {
    const SCOPE: Scope = Scope::STANDARD;

    fn start(gears: &[Gear], mesh: Mesh) -> Self {
        Self(Subject::start(gears, mesh), Cell::new(0), false)
    }
    fn turn(&mut self, mv: Move) {
        self.count('t');
        if self.1.get() < 256 || !self.2 {
            Subject::turn(&mut self.0, mv);
        }
    }
    fn play(&mut self, moves: &[Move]) {
        self.count('p');
        self.2 |= moves.is_empty();
        Subject::play(&mut self.0, moves);
    }
    fn gears(&self) -> Vec<Gear> {
        self.count('g');
        Subject::gears(&self.0)
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn an_order_that_needs_hundreds_of_calls_still_has_a_short_text() {
    fn is_short<S: Subject>() {
        for skipped in [0, 300, 600] {
            let mut scenarios = scenarios().skip(skipped);
            let mismatch = scenarios.find_map(|it| check::<S>(&it).err()).unwrap();
            assert!(calls_of(&mismatch).len() < 150, "{mismatch}");
        }
    }
    is_short::<Counting<'t'>>();
    is_short::<Counting<'p'>>();
    is_short::<Counting<'g'>>();
}
