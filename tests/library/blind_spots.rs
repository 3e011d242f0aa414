//! Faults that need a certain scope, a long sequence or a mix of calls are found, and right subjects
//! with awkward habits pass. Each subject here is written plainly, and uses none of our trains.

use std::any::type_name;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard};

use geartrain::differential::{Mismatch, Scenario, Scope, Subject, check};
use geartrain::{Direction, DynTrain, Gear, Mesh, Move, Score, Train};
use quickcheck::{Arbitrary, Gen, QuickCheck};

const RIGHT: u8 = 0;
const EMPTY_TURN: u8 = 1;
const ONE_GEAR_SHORT: u8 = 2;
const I8_OFFSET: u8 = 3;
const I16_OFFSET: u8 = 4;
const U8_STAMP: u8 = 5;
const U16_STAMP: u8 = 6;
const LOG_OF_256: u8 = 7;
const LOG_OF_1024_CHANGES: u8 = 8;
const PLAY_KEEPS_SCORE: u8 = 9;
const PLAY_FORGETS_TURNS: u8 = 10;
const TURN_TRUSTS_CASCADE: u8 = 11;
const U8_LENGTH: u8 = 12;
const PLAY_OF_4096_CHANGES: u8 = 13;
const LAST_CHUNK_OF_A_LARGE_PLAY: u8 = 14;
const REST_OF_A_CYCLE: u8 = 15;
const U8_PATTERN_ID: u8 = 16;
const U8_SCORE_STAMP: u8 = 17;

const ANY: usize = 0;
const STANDARD: usize = 4;

/// Keeps an offset and a stamp for each gear, and recurses. `GEARS` picks its scope.
struct Mine<const FAULT: u8, const GEARS: usize = ANY> {
    start: Vec<Gear>,
    mesh: Mesh,
    offsets: Vec<i64>,
    stamps: Vec<u64>,
    moves: u64,
    log: Vec<Move>,
    score: Cell<Option<u128>>,
    scored_at: Cell<u8>,
    asked: Cell<Option<Move>>,
}

impl<const FAULT: u8, const GEARS: usize> Mine<FAULT, GEARS> {
    fn tooth(&self, gear: usize, tooth: usize) -> u64 {
        let teeth = self.start[gear].teeth() as i64;
        (self.start[gear].bits() >> (tooth as i64 - self.offsets[gear]).rem_euclid(teeth)) & 1
    }

    fn spread(&mut self, gear: usize, step: i64, depth: usize) {
        let stamp = match FAULT {
            U8_STAMP => self.moves as u8 as u64,
            U16_STAMP => self.moves as u16 as u64,
            _ => self.moves,
        };
        if (depth > 0 && self.stamps[gear] == stamp)
            || (FAULT, depth + 1) == (ONE_GEAR_SHORT, GEARS)
            || (FAULT, depth + 1, self.start.len()) == (U8_LENGTH, 256, 256)
        {
            return;
        }
        self.stamps[gear] = stamp;
        for (left, next) in [
            (gear.wrapping_sub(1), gear.wrapping_sub(1)),
            (gear, gear + 1),
        ] {
            if next < self.start.len()
                && self.tooth(left, self.mesh.right) != self.tooth(left + 1, self.mesh.left)
            {
                self.spread(next, -step, depth + 1);
            }
        }
        self.offsets[gear] = match FAULT {
            I8_OFFSET => (self.offsets[gear] + step) as i8 as i64,
            I16_OFFSET => (self.offsets[gear] + step) as i16 as i64,
            _ => self.offsets[gear] + step,
        };
    }

    fn apply(&mut self, mv: Move) {
        if FAULT == LOG_OF_256 || self.log.last() != Some(&mv) {
            self.log.push(mv);
        }
        match FAULT {
            EMPTY_TURN => return,
            LOG_OF_256 if self.log.len() > 256 => return,
            LOG_OF_1024_CHANGES if self.moves >= 1024 && self.log.len() > 256 => return,
            _ => self.moves += 1,
        }
        self.spread(mv.driver, mv.direction.sign().into(), 0);
    }
}

impl<const FAULT: u8, const GEARS: usize> Subject for Mine<FAULT, GEARS> {
    const SCOPE: Scope = match GEARS {
        ANY => Scope::ANY,
        _ => Scope::STANDARD.gears(GEARS..=GEARS),
    };

    fn start(gears: &[Gear], mesh: Mesh) -> Self {
        assert!(GEARS == ANY || (gears.len(), gears[0].teeth(), mesh) == (GEARS, 8, Mesh::DEFAULT));
        let mut start = gears.to_vec();
        if FAULT == U8_PATTERN_ID {
            let mut patterns = start.clone();
            patterns.sort_by_key(|gear| gear.bits());
            patterns.dedup();
            for gear in &mut start {
                let id = patterns.partition_point(|other| other.bits() < gear.bits());
                *gear = patterns[id % 256];
            }
        }
        Self {
            start,
            scored_at: Cell::new(0),
            mesh,
            offsets: vec![0; gears.len()],
            stamps: vec![0; gears.len()],
            moves: 0,
            log: Vec::new(),
            score: Cell::new(None),
            asked: Cell::new(None),
        }
    }

    fn turn(&mut self, mv: Move) {
        if FAULT != U8_SCORE_STAMP {
            self.score.set(None);
        }
        let asked = self.asked.take().filter(|_| FAULT == TURN_TRUSTS_CASCADE);
        self.apply(asked.unwrap_or(mv));
    }

    fn play(&mut self, moves: &[Move]) {
        match FAULT {
            PLAY_KEEPS_SCORE | U8_SCORE_STAMP => {}
            PLAY_FORGETS_TURNS => self.offsets.fill(0),
            _ => self.score.set(None),
        }
        let most = if FAULT == PLAY_OF_4096_CHANGES {
            4096
        } else {
            usize::MAX
        };
        let repeats = |period: &usize| moves[*period..] == moves[..moves.len() - period];
        let chunk = match FAULT {
            LAST_CHUNK_OF_A_LARGE_PLAY if self.start.len() > 256 && moves.len() > 4096 => 4096,
            REST_OF_A_CYCLE if moves.len() >= 64 => (1..=16).find(repeats).unwrap_or(1),
            _ => 1,
        };
        moves[..moves.len() / chunk * chunk]
            .chunk_by(Move::eq)
            .take(most)
            .flatten()
            .for_each(|&mv| self.apply(mv));
    }

    fn gears(&self) -> Vec<Gear> {
        let turned = |(gear, offset): (&Gear, &i64)| {
            let (bits, teeth) = (u128::from(gear.bits()), gear.teeth());
            let shifted = bits << offset.rem_euclid(teeth as i64);
            Gear::from_bits((shifted | (shifted >> teeth)) as u64, teeth).unwrap()
        };
        self.start.iter().zip(&self.offsets).map(turned).collect()
    }

    fn cascade(&self, mv: Move) -> Option<Vec<(usize, Direction)>> {
        self.asked.set(Some(mv));
        None
    }

    fn score(&self, score: Score) -> Option<u128> {
        let count = || {
            (0..self.start.len())
                .map(|it| self.tooth(it, 0) as u128)
                .sum()
        };
        let is_stale = self.scored_at.replace(self.moves as u8) != self.moves as u8;
        if FAULT == PLAY_FORGETS_TURNS || (FAULT == U8_SCORE_STAMP && is_stale) {
            self.score.set(None);
        }
        let cached = self.score.get();
        self.score.set(Some(cached.unwrap_or_else(count)));
        self.score.get().filter(|_| score == Score::Count)
    }
}

fn first_mismatch<S: Subject>(seed: u64, cases: usize) -> Option<Mismatch> {
    let mut random = Gen::from_size_and_seed(100, seed);
    (0..cases).find_map(|_| check::<S>(&Scenario::arbitrary(&mut random)).err())
}

/// On each seed the fault is found within this many cases, and its text alone repeats the failure.
/// `GEARTRAIN_SEEDS` sets how many seeds there are.
#[track_caller]
fn found_within<S: Subject>(cases: usize) -> Vec<String> {
    let seeds = std::env::var("GEARTRAIN_SEEDS").map_or(2, |it| it.parse().unwrap());
    let text = |seed: u64| {
        let mismatch = first_mismatch::<S>(seed, cases);
        let mismatch = mismatch.unwrap_or_else(|| panic!("{}, seed {seed}", type_name::<S>()));
        let text = mismatch.scenario().to_string();
        assert!(check::<S>(&text.parse().unwrap()).is_err(), "{text}");
        text
    };
    (0..seeds).map(text).collect()
}

#[track_caller]
fn assert_short(texts: Vec<String>) {
    assert!(texts.iter().all(|it| it.len() < 500), "{texts:#?}");
}

#[test]
fn an_empty_turn_is_found_at_once_whatever_the_scope() {
    found_within::<Mine<EMPTY_TURN, 1000>>(2);
    found_within::<Mine<EMPTY_TURN, STANDARD>>(2);
    // A scenario with no moves seeds one that has some. That one's gears may hide a turn, by being solid.
    let no_moves = (1..=20).map(|count| format!("mesh 0,0; gears 10 x{count}; moves"));
    let failures =
        no_moves.filter(|text| check::<Mine<EMPTY_TURN>>(&text.parse().unwrap()).is_err());
    assert!(failures.count() >= 10);
}

#[test]
fn a_cascade_crosses_the_whole_train_whatever_the_scope() {
    found_within::<Mine<ONE_GEAR_SHORT, STANDARD>>(100);
    found_within::<Mine<ONE_GEAR_SHORT, 1000>>(100);
    assert!(first_mismatch::<Mine<ONE_GEAR_SHORT, 6000>>(1, 100).is_some());
}

#[test]
fn an_8_bit_counter_is_found_within_100_cases() {
    assert_short(found_within::<Mine<I8_OFFSET>>(100));
    assert_short(found_within::<Mine<U8_STAMP>>(100));
    assert_short(found_within::<Mine<U8_STAMP, STANDARD>>(100));
}

#[test]
fn a_limit_on_the_moves_is_found_within_100_cases() {
    assert_short(found_within::<Mine<LOG_OF_256>>(100));
    assert_short(found_within::<Mine<LOG_OF_256, STANDARD>>(100));
    found_within::<Mine<LOG_OF_1024_CHANGES>>(100);
    assert!(first_mismatch::<Mine<LOG_OF_256, 1000>>(1, 100).is_some());
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_16_bit_counter_is_found_within_2000_cases() {
    for text in found_within::<Mine<I16_OFFSET>>(2000) {
        assert_eq!(text, "mesh 0,0; gears 100; moves 1 1 x32768");
    }
    assert_short(found_within::<Mine<U16_STAMP>>(2000));
    assert_short(found_within::<Mine<U16_STAMP, STANDARD>>(2000));
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_length_in_a_byte_and_a_limit_on_one_play_are_found_within_2000_cases() {
    assert_short(found_within::<Mine<U8_LENGTH>>(2000));
    assert_short(found_within::<Mine<PLAY_OF_4096_CHANGES>>(2000));
    assert_short(found_within::<Mine<PLAY_OF_4096_CHANGES, STANDARD>>(2000));
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_fault_that_needs_two_things_at_once_is_found_within_2000_cases() {
    assert_short(found_within::<Mine<LAST_CHUNK_OF_A_LARGE_PLAY>>(2000));
    assert_short(found_within::<Mine<REST_OF_A_CYCLE>>(2000));
    assert_short(found_within::<Mine<U8_SCORE_STAMP>>(2000));
    // No short text has 257 distinct gears.
    assert!(first_mismatch::<Mine<U8_PATTERN_ID>>(1, 2000).is_some());
}

#[test]
fn a_fault_between_two_methods_is_found_and_names_the_calls() {
    fn difference<S: Subject>() -> String {
        found_within::<S>(20);
        let text = first_mismatch::<S>(1, 20).unwrap().to_string();
        text.lines()
            .next()
            .unwrap()
            .split_once(": ")
            .unwrap()
            .1
            .into()
    }
    snapbox::assert_data_eq!(
        difference::<Mine<PLAY_KEEPS_SCORE>>(),
        "in the last call of `score([..]); play([..]); score(Count)`, Score::Count is [..]"
    );
    snapbox::assert_data_eq!(
        difference::<Mine<PLAY_FORGETS_TURNS>>(),
        "in the last call of `turn(1 1); play(); gears()`, gear 1 is [..]"
    );
    snapbox::assert_data_eq!(
        difference::<Mine<TURN_TRUSTS_CASCADE>>(),
        "in the last call of `cascade([..]); turn([..]); [..]`, [..]"
    );
}

#[test]
fn a_text_of_moves_is_played_in_mixed_orders_too() {
    let text = "mesh 0,0; gears 100; moves 1 1, 1 1, 1 1";
    assert!(check::<Mine<PLAY_FORGETS_TURNS>>(&text.parse().unwrap()).is_err());
}

#[test]
fn a_right_subject_passes_in_every_scope() {
    assert_eq!(first_mismatch::<Mine<RIGHT>>(1, 300), None);
    assert_eq!(first_mismatch::<Mine<RIGHT, STANDARD>>(1, 300), None);
    assert_eq!(first_mismatch::<Mine<RIGHT, 20_000>>(1, 3), None);
}

#[test]
fn a_cascade_of_100_000_gears_overflows_no_stack() {
    let long = "mesh 1,2; gears 000 111 x50000; moves 8 1".parse().unwrap();
    assert_eq!(check::<DynTrain>(&long), Ok(()));
    assert_eq!(check::<Train<100_000, 3>>(&long), Ok(()));
    assert_eq!(check::<Mine<RIGHT>>(&long), Ok(()));
}

/// Adds a habit to a right subject. `habit` is called before each `turn`.
macro_rules! subject {
    ($name:ident($kept:ty = $keep:expr), $habit:expr) => {
        struct $name(Mine<RIGHT>, #[allow(dead_code)] $kept);
        impl Subject for $name {
            fn start(gears: &[Gear], mesh: Mesh) -> Self {
                Self(Mine::start(gears, mesh), $keep)
            }
            fn turn(&mut self, mv: Move) {
                let habit: fn(Move) = $habit;
                habit(mv);
                self.0.turn(mv);
            }
            fn gears(&self) -> Vec<Gear> {
                self.0.gears()
            }
        }
    };
}

#[test]
fn a_subject_may_hold_a_lock_even_when_it_panics() {
    static LOCK: Mutex<()> = Mutex::new(());
    subject!(Locking(MutexGuard<'static, ()> = LOCK.try_lock().unwrap()), |mv| {
        assert!(mv.driver < 2, "too far")
    });
    let check = |text: &str| check::<Locking>(&text.parse().unwrap());
    assert_eq!(check("mesh 0,0; gears 10 10 10; moves 2 1"), Ok(()));
    let mismatch = check("mesh 0,0; gears 10 x9; moves 2 1, 7 1").unwrap_err();
    assert_eq!(
        mismatch.scenario().to_string(),
        "mesh 0,0; gears 0 0 0; moves 3 1"
    );
    assert!(mismatch.to_string().contains("too far"));
}

#[test]
fn a_panic_inside_std_names_the_subjects_line() {
    const LINE: u32 = line!() + 1;
    subject!(Careless(() = ()), |_| VecDeque::<u8>::new().rotate_left(1));
    let mismatch = first_mismatch::<Careless>(1, 1).unwrap().to_string();
    assert!(mismatch.contains("vec_deque"), "{mismatch}");
    assert!(
        mismatch.contains(&format!("blind_spots.rs:{LINE}:")),
        "{mismatch}"
    );
}

#[test]
fn a_failure_that_does_not_repeat_says_so() {
    thread_local!(static TURNS: Cell<u32> = const { Cell::new(0) });
    subject!(Ageing(() = ()), |_| assert_ne!(
        TURNS.replace(TURNS.get() + 1),
        500
    ));
    let mismatch = first_mismatch::<Ageing>(1, 100).unwrap();
    assert!(mismatch.to_string().contains("did not happen again"));
    let steady = first_mismatch::<Mine<EMPTY_TURN>>(1, 100).unwrap();
    assert!(!steady.to_string().contains("did not happen again"));
}

#[test]
fn a_fault_that_shows_one_time_in_two_is_said_to_and_blames_no_order() {
    thread_local!(static COIN: RefCell<Gen> = RefCell::new(Gen::from_size_and_seed(1, 1)));
    struct Flaky(Mine<RIGHT>, bool);
    impl Subject for Flaky {
        fn start(gears: &[Gear], mesh: Mesh) -> Self {
            Self(
                Mine::start(gears, mesh),
                COIN.with_borrow_mut(bool::arbitrary),
            )
        }
        fn turn(&mut self, mv: Move) {
            if self.1 {
                self.0.turn(mv);
            }
        }
        fn gears(&self) -> Vec<Gear> {
            self.0.gears()
        }
    }
    for seed in 0..20 {
        let message = first_mismatch::<Flaky>(seed, 100).unwrap().to_string();
        assert!(
            message.contains("may pass") && !message.contains("call"),
            "{message}"
        );
    }
}

#[test]
fn a_subject_keeps_its_thread_local_setting_on_a_long_train() {
    thread_local!(static IS_FAULTY: Cell<bool> = const { Cell::new(false) });
    subject!(Tuned(() = ()), |_| assert!(!IS_FAULTY.get()));
    let long = "mesh 1,2; gears 000 111 x2000; moves 8 1".parse().unwrap();
    assert_eq!(check::<Tuned>(&long), Ok(()));
    IS_FAULTY.set(true);
    assert!(check::<Tuned>(&long).is_err());
}

#[test]
fn quickcheck_goes_straight_to_the_scenario_that_check_shrank() {
    thread_local!(static FAILURES: Cell<u32> = const { Cell::new(0) });
    fn agrees(scenario: Scenario) -> Result<(), Mismatch> {
        check::<Mine<EMPTY_TURN, STANDARD>>(&scenario)
            .inspect_err(|_| FAILURES.set(FAILURES.get() + 1))
    }
    let mut quickcheck = QuickCheck::new().rng(Gen::from_size_and_seed(100, 1));
    let failure = quickcheck.quicktest(agrees as fn(_) -> _).unwrap_err();
    assert!(format!("{failure:?}").contains("Scenario(mesh 2,6; gears "));
    assert_eq!(FAILURES.get(), 2);
}
