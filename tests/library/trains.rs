//! What the two trains promise beyond agreeing with the oracle.

use std::hash::{BuildHasher, RandomState};

use crate::every_path::{check_dyn_train, check_train};
use geartrain::Direction::{Clockwise, CounterClockwise};
use geartrain::differential::Scenario;
use geartrain::{DynTrain, Error, Gear, GearTrain, Mesh, Move, Pole, Score, Train, oracle};

const EXAMPLE: &str = "01100100 11010001 00111010 10010111";

fn scattered_moves(count: usize, gears: usize) -> Vec<Move> {
    let draw = |index: usize| {
        (index as u64)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            .wrapping_pow(2)
            >> 40
    };
    let mv = |draw: u64| {
        Move::new(
            draw as usize / 2 % gears,
            [Clockwise, CounterClockwise][draw as usize % 2],
        )
    };
    (0..count).map(draw).map(mv).collect()
}

fn locked(count: usize) -> Vec<Gear> {
    (0..count)
        .map(|index| Gear::from_bits(0x55 << (index % 2), 8).unwrap())
        .collect()
}

#[test]
fn trains_print_what_they_parse() {
    let (fixed, sized): (Train<4, 8>, DynTrain) =
        (EXAMPLE.parse().unwrap(), EXAMPLE.parse().unwrap());
    assert_eq!([fixed.to_string(), sized.to_string()], [EXAMPLE; 2]);
    assert_eq!(format!("{fixed:?}"), format!("Train({EXAMPLE}, mesh 2,6)"));
    assert_eq!(
        format!("{sized:?}"),
        format!("DynTrain({EXAMPLE}, mesh 2,6)")
    );
    assert_eq!("nSsN".parse::<Gear>().unwrap().to_string(), "0110");
    assert_eq!(format!("{}{}", Pole::North, Pole::South), "01");
    let gear: Gear = "011".parse().unwrap();
    assert_eq!(
        format!("{gear:>5}|{gear:4}|{:^3}", Pole::South),
        "  011|011 | 1 "
    );
}

#[test]
fn a_gear_past_the_end_is_none() {
    let (fixed, sized): (Train<4, 8>, DynTrain) =
        (EXAMPLE.parse().unwrap(), EXAMPLE.parse().unwrap());
    assert_eq!([fixed.gear(3), sized.gear(3)], ["10010111".parse().ok(); 2]);
    assert_eq!([fixed.gear(4), sized.gear(4)], [None; 2]);
    assert_eq!(fixed.gear(3).unwrap().pole(8), None);
}

#[test]
fn bad_text_and_shapes_are_typed_errors() {
    let error = |text: &str| text.parse::<Train<2, 8>>().unwrap_err();
    assert_eq!(
        error("10101111"),
        Error::GearCount {
            expected: 2,
            found: 1
        }
    );
    assert_eq!(
        error(EXAMPLE),
        Error::GearCount {
            expected: 2,
            found: 4
        }
    );
    assert_eq!(
        error("10101111 1010"),
        Error::ToothCount {
            expected: 8,
            found: 4
        }
    );
    assert_eq!(error("10101111 1010111x"), Error::NotAPole('x'));
    assert_eq!(error(&"1".repeat(65)), Error::TeethOutOfRange(65));
    assert_eq!("".parse::<Gear>(), Err(Error::TeethOutOfRange(0)));
    assert_eq!(" ".parse::<DynTrain>(), Err(Error::NoGears));
    let odd_one_far_along = "10101111 ".repeat(100) + "1010111";
    assert_eq!(
        odd_one_far_along.parse::<DynTrain>(),
        Err(Error::ToothCount {
            expected: 8,
            found: 7
        })
    );
}

#[test]
fn the_default_mesh_needs_seven_teeth_and_is_never_wrapped() {
    let does_not_fit = |mesh, teeth| Some(Error::MeshDoesNotFit { mesh, teeth });
    assert_eq!(
        "101011".parse::<Train<1, 6>>().err(),
        does_not_fit(Mesh::new(2, 6), 6)
    );
    assert_eq!(
        DynTrain::parse("101", Mesh::new(3, 0)).err(),
        does_not_fit(Mesh::new(3, 0), 3)
    );
    assert_eq!(
        "1010110".parse::<Train<1, 7>>().unwrap().mesh(),
        Mesh::new(2, 6)
    );
}

#[test]
fn a_bad_driver_leaves_the_train_unchanged() {
    let (good, bad) = (Move::new(0, Clockwise), Move::new(4, Clockwise));
    let refusal = Some(Error::NoSuchGear { index: 4, gears: 4 });
    let (mut fixed, mut sized): (Train<4, 8>, DynTrain) =
        (EXAMPLE.parse().unwrap(), EXAMPLE.parse().unwrap());
    assert_eq!(
        [
            fixed.turn(bad).err(),
            fixed.cascade(bad).err(),
            fixed.play(&[good, bad]).err()
        ],
        [refusal; 3]
    );
    assert_eq!(
        [
            sized.turn(bad).err(),
            sized.cascade(bad).err(),
            sized.play(&[good, bad]).err()
        ],
        [refusal; 3]
    );
    assert_eq!([fixed.to_string(), sized.to_string()], [EXAMPLE; 2]);
}

#[test]
fn a_stream_stops_at_its_first_fault_with_the_moves_before_it_played() {
    // The longer sequence on four gears is cut off inside the table.
    for (gears, count) in [
        (4, 5),
        (4, 100_000),
        (6, 5),
        (200, 5),
        (200, 128),
        (200, 130),
    ] {
        let start: DynTrain = EXAMPLE
            .split(' ')
            .cycle()
            .take(gears)
            .collect::<Vec<_>>()
            .join(" ")
            .parse()
            .unwrap();
        let moves = scattered_moves(count, gears);
        let mut expected = start.clone();
        for &mv in &moves {
            expected.turn(mv).unwrap();
        }

        let beyond = Error::NoSuchGear {
            index: gears,
            gears,
        };
        for (fault, error) in [
            (Ok(Move::new(gears, Clockwise)), beyond),
            (Err(Error::NoGears), Error::NoGears),
        ] {
            let mut stream = moves.iter().copied().map(Ok).chain([fault, Ok(moves[0])]);
            let mut train = start.clone();
            assert_eq!(train.play_stream(&mut stream), Err(error));
            assert_eq!(train, expected);
            assert_eq!(stream.count(), 1);
        }
    }
}

#[test]
fn the_weighted_score_is_exact_to_128_gears_and_refused_after() {
    let all_south = |count| "11111111 ".repeat(count);
    assert_eq!(
        all_south(128)
            .parse::<Train<128, 8>>()
            .unwrap()
            .score(Score::Weighted),
        Ok(u128::MAX)
    );
    let train: DynTrain = all_south(129).parse().unwrap();
    assert_eq!(train.score(Score::Weighted), Err(Error::ScoreOverflow(129)));
    assert_eq!(train.score(Score::Count), Ok(129));
}

#[test]
fn equal_trains_hash_alike_however_they_were_reached() {
    let mut turned = DynTrain::new(locked(500), Mesh::default()).unwrap();
    let start = turned.clone();
    turned.turn(Move::new(250, Clockwise)).unwrap();
    let rebuilt = DynTrain::new(turned.gears(), Mesh::default()).unwrap();
    let hasher = RandomState::new();
    assert_eq!(
        (&turned, hasher.hash_one(&turned)),
        (&rebuilt, hasher.hash_one(&rebuilt))
    );
    assert_ne!(hasher.hash_one(&turned), hasher.hash_one(&start));
    assert_ne!(turned, start);
    assert_ne!(start, DynTrain::new(locked(500), Mesh::new(2, 5)).unwrap());
}

#[test]
fn a_sequence_long_enough_for_the_table_matches_the_oracle() {
    let gears = EXAMPLE
        .split(' ')
        .map(|gear| gear.parse().unwrap())
        .collect();
    let scenario = Scenario::new(gears, Mesh::default(), scattered_moves(100_000, 4)).unwrap();
    check_train::<4, 8>(&scenario).unwrap();
}

#[test]
fn a_train_with_three_full_width_levels_matches_the_oracle() {
    let mut gears = locked(300_000);
    for index in [70, 4_100, 150_001, 270_000] {
        gears[index] = Gear::from_bits(index as u64 / 3, 8).unwrap();
    }
    let scenario = Scenario::new(gears, Mesh::default(), scattered_moves(16, 300_000)).unwrap();
    let roomy = std::thread::Builder::new().stack_size(400 * 300_000);
    roomy
        .spawn(move || check_dyn_train(&scenario))
        .unwrap()
        .join()
        .unwrap()
        .unwrap();
}

#[test]
fn the_oracle_recurses_as_deep_as_it_says() {
    let mut gears: Vec<Vec<Pole>> = locked(5000)
        .iter()
        .map(|gear| gear.poles().collect())
        .collect();
    let turn = move || oracle::turn(&mut gears, Mesh::default(), Move::new(0, Clockwise)).len();
    let thread = std::thread::Builder::new()
        .stack_size(2 << 20)
        .spawn(turn)
        .unwrap();
    assert_eq!(thread.join().unwrap(), 5000);
}

#[test]
fn the_oracle_takes_more_than_64_teeth() {
    let mut gears = [[Pole::North; 100]; 2];
    gears[0][80] = Pole::South;
    let turned = oracle::turn(&mut gears, Mesh::new(80, 99), Move::new(1, Clockwise));
    assert_eq!(turned, [(0, CounterClockwise), (1, Clockwise)]);
    assert_eq!(gears[0][79], Pole::South);
}

#[test]
fn the_trait_gives_both_trains_the_same_methods() {
    fn tour<G: GearTrain + Send + Sync>() -> String {
        let gears = EXAMPLE.split(' ').map(|gear| gear.parse().unwrap());
        let mut train = G::new(gears, Mesh::new(2, 5)).unwrap();
        let mv = Move::new(1, CounterClockwise);
        assert_eq!(train.cascade(mv), train.turn(mv));
        train.play(&[mv]).unwrap();
        train
            .play_stream([Ok::<_, Error>(Move::new(3, Clockwise))])
            .unwrap();
        assert_eq!(train.gear(3), train.gears().next_back());
        let (shape, score) = (
            (train.gear_count(), train.teeth()),
            train.score(Score::Weighted),
        );
        format!(
            "{train} {} {shape:?} {score:?} {mv:>5} {}",
            train.mesh(),
            mv.direction
        )
    }
    let expected = "00110010 10100011 00111010 11001011 2,5 (4, 8) Ok(10)  2 -1 counter-clockwise";
    assert_eq!([tour::<Train<4, 8>>(), tour::<DynTrain>()], [expected; 2]);
}

#[test]
fn trains_sort_as_their_text_and_convert_both_ways() {
    fn property(one: Train<2, 3>, other: Train<2, 3>) -> bool {
        let key = |train: Train<2, 3>| (train.to_string(), train.mesh());
        let order = key(one).partial_cmp(&key(other));
        one.partial_cmp(&other) == order
            && DynTrain::from(one).partial_cmp(&other.into()) == order
            && DynTrain::from(one).try_into() == Ok(one)
    }
    crate::scenarios::holds(2000, property as fn(_, _) -> _);
}

#[test]
fn gears_and_meshes_can_be_constants_and_a_move_parses() {
    const GEAR: Result<Gear, Error> = Gear::from_bits(0b10, 8);
    const _: () = assert!(matches!(GEAR, Ok(it) if it.bits() == 2 && it.teeth() == 8));
    assert_eq!(Mesh::DEFAULT, Mesh::new(2, 6));
    assert_eq!("3 -1".parse(), Ok(Move::new(2, CounterClockwise)));
    assert!(
        ["0 1", "1", "1 2", "1 1 1"]
            .iter()
            .all(|it| it.parse::<Move>().is_err())
    );
}

#[test]
fn either_train_can_be_shared_and_its_iterators_cloned() {
    fn twice(train: &impl geartrain::GearTrain) -> usize {
        let count = || train.gears().cycle().take(4).flat_map(Gear::poles).count();
        std::thread::scope(|scope| scope.spawn(count).join().unwrap())
    }
    assert_eq!(twice(&"10000000 00000000".parse::<DynTrain>().unwrap()), 32);
}
