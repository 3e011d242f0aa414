//! Each part of the comparison can fail, and what it finds is shrunk and fit to read.

use geartrain::Direction::Clockwise;
use geartrain::differential::{Mismatch, Scenario, Scope, Subject, check};
use geartrain::{Direction, DynTrain, Error, Gear, Mesh, Move, Score};
use quickcheck::{Arbitrary, Gen};

use crate::scenarios::holds;

const SHORT_REACH: u8 = 0;
const WRONG_START: u8 = 1;
const GEAR_LOST: u8 = 2;
const WRONG_CASCADE: u8 = 3;
const WRONG_COUNT: u8 = 4;
const WRONG_WEIGHTS: u8 = 5;
const WRONG_PLAY: u8 = 6;
const PANICS: u8 = 7;
const NEVER_BACK: u8 = 8;
const THIRD_MOVE_LOST: u8 = 9;
const SIXTEEN_BIT_DRIVER: u8 = 10;
const STANDARD_SHORT_REACH: u8 = 11;
const TOOTH_ADDED: u8 = 12;

/// A right train with one fault laid over it.
struct Faulty<const FAULT: u8>(DynTrain, usize);

impl<const FAULT: u8> Subject for Faulty<FAULT> {
    const SCOPE: Scope = if FAULT == STANDARD_SHORT_REACH {
        Scope::STANDARD
    } else {
        Scope::ANY
    };

    fn start(gears: &[Gear], mesh: Mesh) -> Self {
        let mut gears = gears.to_vec();
        match FAULT {
            WRONG_START => gears.reverse(),
            TOOTH_ADDED => gears = vec![format!("1{}", gears[0]).parse().unwrap()],
            STANDARD_SHORT_REACH => assert_eq!(
                (gears.len(), gears[0].teeth(), mesh),
                (4, 8, Mesh::default())
            ),
            _ => {}
        }
        Self(DynTrain::new(gears, mesh).unwrap(), 0)
    }

    fn turn(&mut self, mut mv: Move) {
        self.1 += 1;
        match FAULT {
            PANICS if mv.driver == 2 => panic!("no third\ngear"),
            THIRD_MOVE_LOST if self.1 == 3 => return,
            NEVER_BACK => mv.direction = Clockwise,
            SIXTEEN_BIT_DRIVER => mv.driver &= 0xFFFF,
            _ => {}
        }
        let before = self.0.clone();
        self.0.turn(mv).unwrap();
        if let SHORT_REACH | STANDARD_SHORT_REACH = FAULT {
            let reached = |index: usize| {
                if index.abs_diff(mv.driver) > 2 {
                    &before
                } else {
                    &self.0
                }
            };
            let gears = (0..before.gear_count()).filter_map(|index| reached(index).gear(index));
            self.0 = DynTrain::new(gears, before.mesh()).unwrap();
        }
    }

    fn gears(&self) -> Vec<Gear> {
        self.0
            .gears()
            .take(if FAULT == GEAR_LOST { 5 } else { usize::MAX })
            .collect()
    }

    fn cascade(&self, mv: Move) -> Option<Vec<(usize, Direction)>> {
        (FAULT == WRONG_CASCADE).then(|| self.0.cascade(mv).unwrap().turns().take(2).collect())
    }

    fn score(&self, score: Score) -> Option<u128> {
        match (FAULT, score) {
            (WRONG_COUNT, Score::Count) => Some(self.0.score(score).unwrap().min(2)),
            (WRONG_WEIGHTS, Score::Weighted) => {
                Some(self.0.score(score).unwrap() & (u128::MAX >> 1))
            }
            _ => None,
        }
    }

    fn play(&mut self, moves: &[Move]) {
        let most = if FAULT == WRONG_PLAY { 1 } else { usize::MAX };
        moves.iter().take(most).for_each(|&mv| self.turn(mv));
    }
}

fn found<S: Subject>(seed: u64) -> Mismatch {
    let mut random = Gen::from_size_and_seed(100, seed);
    let mismatch = (0..20_000).find_map(|_| check::<S>(&Scenario::arbitrary(&mut random)).err());
    mismatch.expect("the fault is found")
}

/// From any start it shrinks to this many moves, gears and teeth, and its test repeats it.
#[track_caller]
fn shrinks_to<const FAULT: u8>(size: [usize; 3], difference: &str) {
    for seed in 0..12 {
        let mismatch = found::<Faulty<FAULT>>(seed);
        let (moves, gears) = (mismatch.scenario().moves(), mismatch.scenario().gears());
        assert_eq!(
            [moves.len(), gears.len(), gears[0].teeth()],
            size,
            "{mismatch}"
        );
        let text = mismatch.to_string();
        snapbox::assert_data_eq!(
            text.lines().next().unwrap(),
            format!("Faulty<{FAULT}> differs from the oracle: {difference}")
        );
        let pasted = text.split('"').nth(1).unwrap().parse().unwrap();
        assert_eq!(check::<Faulty<FAULT>>(&pasted), Err(mismatch));
    }
}

#[test]
fn a_wrong_pole_does_not_hide_a_wrong_tooth_count() {
    let scenario = "mesh 0,0; gears 00; moves".parse().unwrap();
    assert!(check::<Faulty<TOOTH_ADDED>>(&scenario).is_err());
}

#[test]
fn three_right_methods_are_enough_to_pass() {
    struct Least(DynTrain);
    impl Subject for Least {
        fn start(gears: &[Gear], mesh: Mesh) -> Self {
            Self(Subject::start(gears, mesh))
        }
        fn turn(&mut self, mv: Move) {
            self.0.turn(mv).unwrap();
        }
        fn gears(&self) -> Vec<Gear> {
            self.0.gears().collect()
        }
    }
    holds(50, (|it| check::<Least>(&it)) as fn(Scenario) -> _);
}

#[test]
fn a_wrong_tooth_is_caught() {
    shrinks_to::<SHORT_REACH>(
        [1, 4, 2],
        "after move 1, gear [..] is [..] and should be [..]",
    );
    shrinks_to::<NEVER_BACK>([1, 1, 3], "after move 1, gear 1 is [..]");
    shrinks_to::<THIRD_MOVE_LOST>([3, 1, 2], "after move 3, gear 1 is [..]");
    shrinks_to::<WRONG_START>([0, 2, 1], "at the start, gear 1 is [..]");
    shrinks_to::<GEAR_LOST>([0, 6, 1], "at the start, it has 5 gears and should have 6");
}

#[test]
fn a_wrong_cascade_is_caught() {
    shrinks_to::<WRONG_CASCADE>(
        [1, 3, 1],
        "in move 1, the cascade has no more gears where it should have gear 3 clockwise",
    );
}

#[test]
fn a_wrong_score_is_caught() {
    shrinks_to::<WRONG_COUNT>([0, 3, 1], "Score::Count is 2 and should be 3");
    let last_alone = "mesh 0,0; gears 0 x127, 1; moves".parse().unwrap();
    let mismatch = check::<Faulty<WRONG_WEIGHTS>>(&last_alone).unwrap_err();
    assert!(mismatch.to_string().contains(&format!(
        "Score::Weighted is 0 and should be {}",
        1_u128 << 127
    )));
    assert_eq!(
        check::<Faulty<WRONG_WEIGHTS>>(&"mesh 0,0; gears 1 x129; moves".parse().unwrap()),
        Ok(())
    );
}

#[test]
fn a_play_that_differs_is_caught() {
    shrinks_to::<WRONG_PLAY>([2, 1, 2], "after `play`, gear 1 is [..]");
}

#[test]
fn a_panic_is_a_mismatch_that_says_where() {
    shrinks_to::<PANICS>(
        [1, 3, 1],
        "it panicked at [..]differential.rs:[..]: no third gear",
    );
}

#[test]
fn a_subject_of_one_shape_is_given_no_other() {
    shrinks_to::<STANDARD_SHORT_REACH>([1, 4, 8], "after move 1, gear [..]");
    let check = |text: &str| check::<Faulty<STANDARD_SHORT_REACH>>(&text.parse().unwrap());
    assert!(check("mesh 9,1; gears 1010101011 0101010111 x5; moves 8 1").is_err());
    assert!(check("mesh 2,6; gears 10101010 01010101; moves 1 1").is_err());
}

#[test]
fn a_mesh_is_wrapped_to_fit_the_teeth_that_are_kept() {
    /// Fails on one mesh, which no shrinking of another leads to.
    struct Small(Vec<Gear>);
    impl Subject for Small {
        const SCOPE: Scope = Scope::ANY.teeth(3..=3);
        fn start(gears: &[Gear], mesh: Mesh) -> Self {
            assert_ne!(mesh, Mesh::new(2, 0));
            Self(gears.to_vec())
        }
        fn turn(&mut self, _: Move) {}
        fn gears(&self) -> Vec<Gear> {
            self.0.clone()
        }
    }
    let mismatch = check::<Small>(&"mesh 5,3; gears 000000; moves".parse().unwrap());
    let smallest = mismatch.unwrap_err().scenario().to_string();
    assert_eq!(smallest, "mesh 2,0; gears 000; moves");
}

#[test]
fn a_scope_that_holds_no_train_is_refused() {
    let standard = Scope::STANDARD;
    assert_eq!(
        standard.teeth(7..=7).gears(1..=1).teeth(8..=8).gears(4..=4),
        standard
    );
    let empty: [fn() -> Scope; 10] = [
        || Scope::ANY.moves(0..=0),
        || Scope::ANY.moves(std::ops::RangeInclusive::new(5, 4)),
        || Scope::ANY.gears(0..=0),
        || Scope::ANY.teeth(0..=0),
        || Scope::ANY.teeth(1..=99).mesh(Mesh::new(0, 64)),
        || Scope::ANY.gears(usize::MAX..=usize::MAX),
        || Scope::ANY.teeth(65..=70),
        || Scope::STANDARD.teeth(1..=6),
        || Scope::STANDARD.mesh(Mesh::new(8, 0)),
        || Scope::ANY.gears(std::ops::RangeInclusive::new(5, 4)),
    ];
    assert!(
        empty
            .iter()
            .all(|scope| std::panic::catch_unwind(scope).is_err())
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_fault_that_needs_a_huge_train_still_prints_a_few_lines() {
    for seed in 0..4 {
        let mismatch = found::<Faulty<SIXTEEN_BIT_DRIVER>>(seed);
        assert!(mismatch.scenario().gears().len() > 65_536);
        assert!(mismatch.to_string().len() < 1000, "seed {seed}");
    }
}

#[test]
fn a_mismatch_prints_a_test_that_calls_the_same_check() {
    let scenario = "mesh 1,2; gears 010 000; moves 1 -1".parse().unwrap();
    assert_eq!(
        format!("{:?}", check::<Faulty<NEVER_BACK>>(&scenario).unwrap_err()),
        r#"Faulty<8> differs from the oracle: after move 1, gear 1 is 010 and should be 001

#[test]
fn agrees_with_the_oracle() {
    let scenario = "mesh 0,0; gears 100; moves 1 -1";
    geartrain::differential::check::<Faulty<8>>(&scenario.parse().unwrap()).unwrap();
}
"#
    );
}

#[test]
fn a_scenario_parses_back_from_its_text() {
    holds(
        500,
        (|it| it.to_string().parse() == Ok(it)) as fn(Scenario) -> bool,
    );
}

#[test]
fn an_error_in_a_text_quotes_the_piece_and_numbers_gears_from_one() {
    for (text, message) in [
        ("", "expected a mesh [..], found nothing"),
        (
            "mesh 0; gears 1; moves",
            "expected a mesh [..], found `mesh 0`",
        ),
        (
            "mesh 0,0; gear 1; moves",
            "expected gears [..], found `gear 1`",
        ),
        (
            "mesh 0,0; gears 1",
            "expected `moves` or `calls` [..], found nothing",
        ),
        ("mesh 0,1; gears 1; moves", "the mesh 0,1 does not fit [..]"),
        ("mesh 0,0; gears; moves", "a train needs at least one gear"),
        (
            "mesh 0,0; gears 1 x5, 2; moves",
            "[..] in gear 6, found `2`",
        ),
        (
            "mesh 0,0; gears 1 11; moves",
            "[..] in gear 2 as the 1 of gear 1, found `11`",
        ),
        (
            "mesh 0,0; gears 1 x10000001; moves",
            "expected at most 10000000 gears, moves and calls in all, found `x10000001`",
        ),
    ] {
        let error = text.parse::<Scenario>().unwrap_err();
        snapbox::assert_data_eq!(error.to_string(), message);
    }
    for (ending, message) in [
        ("moves 0 1", "expected a move such as [..], found `0 1`"),
        (
            "moves 1 1, [1 1, 1 2] x9",
            "expected a move such as [..], found `1 2`",
        ),
        (
            "moves 1 1, 3 1",
            "expected a move of a gear from 1 to 2, found `3 1`",
        ),
        ("calls cascade(3 1)", "[..] from 1 to 2, found `3 1`"),
        ("calls play(1 1, 4 -1)", "[..] from 1 to 2, found `4 -1`"),
        ("calls turn()", "expected a call [..], found `turn()`"),
        (
            "calls gears(); gears(1 1)",
            "expected a call [..], found `gears(1 1)`",
        ),
        (
            "calls score(Count",
            "expected a call [..], found `score(Count`",
        ),
        (
            "calls play(1 1 x1000) x10001",
            "[..] in all, found `x10001`",
        ),
        (
            "moves 1 1 x1000000, [1 1, 2 1] x4500000",
            "[..] in all, found `x4500000`",
        ),
        (
            "calls gears() gears() x18446744073709551615",
            "[..] in all, found `x184467440737[..]`",
        ),
        (
            "moves 1 1 xmany",
            "expected a count after an x, found `xmany`",
        ),
        (
            "moves 1 시계방향으로돌린다",
            "[..], found `1 시계방향으...`",
        ),
    ] {
        let text = format!("mesh 0,0; gears 1 1; {ending}");
        let error = text.parse::<Scenario>().unwrap_err();
        snapbox::assert_data_eq!(error.to_string(), message);
        assert!(format!("{error:?}").contains(&error.to_string()));
    }
    // Every move that the reader yields has room for an error, so a larger one would slow it.
    assert!(size_of::<Error>() <= 32);
}

#[test]
fn moves_that_repeat_together_are_written_once() {
    let text = "mesh 0,0; gears 1 1; calls play(2 1, [1 1, 2 -1, 1 -1] x2000, 2 1)";
    let scenario: Scenario = text.parse().unwrap();
    assert_eq!(scenario.moves().len(), 6002);
    assert_eq!(scenario.to_string(), text);
}
