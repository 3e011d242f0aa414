//! One solution with a choice of faults: `solutions FAULT [FORMAT]`.
//!
//! Each is written as its author would write it, and shares nothing with the simulators.

use std::collections::VecDeque;
use std::io::Read;

type Gear = VecDeque<u8>;

fn rotate(gear: &mut Gear, direction: i32) {
    match direction {
        1 => gear.rotate_right(1),
        -1 => gear.rotate_left(1),
        _ => {}
    }
}

/// Turns each gear as soon as the walk reaches it.
fn play_eagerly(gears: &mut [Gear], driver: usize, direction: i32, driver_first: bool) {
    if driver_first {
        rotate(&mut gears[driver], direction);
    }
    let (mut at, mut way) = (driver, direction);
    while at > 0 && gears[at - 1][2] != gears[at][6] {
        (at, way) = (at - 1, -way);
        rotate(&mut gears[at], way);
    }
    (at, way) = (driver, direction);
    while at + 1 < gears.len() && gears[at][2] != gears[at + 1][6] {
        (at, way) = (at + 1, -way);
        rotate(&mut gears[at], way);
    }
    if !driver_first {
        rotate(&mut gears[driver], direction);
    }
}

/// Fills in a direction for each gear, and then turns them.
fn play(fault: &str, gears: &mut [Gear], ways: &mut [i32], driver: usize, direction: i32) {
    let differ = |left: usize| match fault {
        "contacts-swapped" => gears[left][6] != gears[left + 1][2],
        "wrong-contact-teeth" => gears[left][2] != gears[left + 1][5],
        "same-poles-engage" => gears[left][2] == gears[left + 1][6],
        "north-south-only" => gears[left][2] < gears[left + 1][6],
        _ => gears[left][2] != gears[left + 1][6],
    };
    let reach = match fault {
        "neighbours-only" => 1,
        "reach-of-two" => 2,
        "reach-of-500" => 500,
        _ => gears.len(),
    };
    if !fault.starts_with("stale") {
        ways.fill(0);
    }
    ways[driver] = direction;

    let right_turns = driver + 1 < gears.len() && differ(driver);
    let left: Vec<_> = (0..driver).rev().map(|gear| (gear, differ(gear))).collect();
    let right: Vec<_> = (driver + 1..gears.len())
        .map(|gear| (gear, differ(gear - 1)))
        .collect();
    let mut way = direction;
    for (is_right, side) in [(false, left), (true, right)] {
        if fault == "left-side-skipped" && !is_right && !right_turns {
            continue;
        }
        if fault != "direction-not-reset" {
            way = direction;
        }
        for (gear, engaged) in side.into_iter().take(reach) {
            if engaged && fault == "direction-leak" && is_right {
                ways[gear] = -ways[gear - 1];
                ways.iter_mut().for_each(|way| *way = -*way);
            } else if engaged {
                way = if fault == "no-alternation" {
                    -direction
                } else {
                    -way
                };
                ways[gear] = way;
            } else if fault == "no-stop" {
                way = -way;
            } else {
                if fault == "stale-beyond-stop" {
                    ways[gear] = 0;
                }
                break;
            }
        }
    }
    if fault == "driver-needs-partner" && ways.iter().filter(|&&way| way != 0).count() == 1 {
        return;
    }
    for (gear, &way) in gears.iter_mut().zip(ways.iter()) {
        if fault == "smeared-shift" && way == 1 {
            let last = gear[7];
            (1..8).for_each(|tooth| gear[tooth] = gear[tooth - 1]);
            gear[0] = last;
        } else {
            rotate(gear, way);
        }
    }
}

/// Never moves a tooth, and keeps an offset for each gear instead.
fn tops_by_offset(gears: &[Gear], moves: &[(usize, i32)]) -> Vec<u8> {
    let mut offsets = vec![0; gears.len()];
    let tooth = |offsets: &[i32], gear: usize, tooth: i32| {
        gears[gear][((tooth + offsets[gear] + 8) % 8) as usize]
    };
    for &(driver, direction) in moves {
        let differ = |left: usize| tooth(&offsets, left, 2) != tooth(&offsets, left + 1, 6);
        let first = (0..driver).rev().take_while(|&gear| differ(gear)).last();
        let last = (driver + 1..gears.len())
            .take_while(|&gear| differ(gear - 1))
            .last();
        for (gear, offset) in offsets.iter_mut().enumerate() {
            if (first.unwrap_or(driver)..=last.unwrap_or(driver)).contains(&gear) {
                *offset -= if gear % 2 == driver % 2 {
                    direction
                } else {
                    -direction
                };
            }
        }
    }
    (0..gears.len())
        .map(|gear| tooth(&offsets, gear, 0))
        .collect()
}

fn tops(fault: &str, mut gears: Vec<Gear>, moves: &[(usize, i32)]) -> Vec<u8> {
    let mut ways = vec![0; gears.len()];
    for (number, &(driver, direction)) in moves.iter().enumerate() {
        let is_last_gear = driver + 1 == gears.len();
        match fault {
            "negative-modulo" => return tops_by_offset(&gears, moves),
            "turn-then-compare" => play_eagerly(&mut gears, driver, direction, true),
            "follower-turns-early" => play_eagerly(&mut gears, driver, direction, false),
            "gear-number-off-by-one" => play(fault, &mut gears, &mut ways, driver + 1, direction),
            "direction-reversed" => play(fault, &mut gears, &mut ways, driver, -direction),
            "last-gear-ignored" if is_last_gear => {}
            "last-gear-never-back" if is_last_gear && direction == -1 => {}
            "hundredth-move-lost" if number == 99 => {}
            "repeat-skipped" if number > 0 && moves[number - 1] == moves[number] => {}
            "one-gear-sticks" if gears[driver] == [0, 1, 1, 0, 1, 1, 0, 1] && number % 2 == 0 => {}
            "found-by-its-teeth" => {
                let twin = gears.iter().position(|gear| *gear == gears[driver]);
                play(fault, &mut gears, &mut ways, twin.unwrap(), direction);
            }
            "two-mistakes" if number > 50 => {
                play("no-stop", &mut gears, &mut ways, driver, direction)
            }
            "two-mistakes" => play("neighbours-only", &mut gears, &mut ways, driver, direction),
            _ => play(fault, &mut gears, &mut ways, driver, direction),
        }
    }
    gears.iter().map(|gear| gear[0]).collect()
}

fn main() {
    let fault = std::env::args().nth(1).unwrap_or_default();
    let format = std::env::args().nth(2).unwrap_or("boj14891".into());
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    // As strict as the fussiest real solution, so that every test is checked to be byte-clean.
    let mut lines = input.strip_suffix('\n').unwrap().split('\n');
    let mut line = || lines.next().unwrap();

    let swea = format == "swea4013";
    let cases = if swea { line().parse().unwrap() } else { 1 };
    let mut carried = 0;
    for case in 1..=cases {
        let early_count = swea.then(&mut line);
        let count = if format == "boj15662" {
            line().parse().unwrap()
        } else {
            4
        };
        let teeth = |text: &str| {
            text.bytes()
                .step_by(1 + usize::from(swea))
                .map(|tooth| tooth - b'0')
                .collect()
        };
        let gears: Vec<Gear> = (0..count).map(|_| teeth(line())).collect();
        let move_count = early_count.unwrap_or_else(&mut line).parse().unwrap();
        let parse =
            |(gear, way): (&str, &str)| (gear.parse::<usize>().unwrap() - 1, way.parse().unwrap());
        let moves: Vec<_> = (0..move_count)
            .map(|_| parse(line().split_once(' ').unwrap()))
            .collect();

        let most_moves = if swea {
            20
        } else if format == "boj15662" {
            1000
        } else {
            100
        };
        assert!(
            cases <= 50 && (1..=1000).contains(&count) && (1..=most_moves).contains(&move_count)
        );
        assert!(gears.iter().all(|gear| gear.len() == 8));

        let tops = tops(&fault, gears, &moves);
        let base = if format == "boj15662" { 1 } else { 2 };
        let score = carried
            + tops
                .iter()
                .rev()
                .fold(0, |score, &top| score * base + u32::from(top));
        if fault == "score-carried-over" {
            carried = score;
        }
        if fault == "debug-lines" {
            println!("tops {tops:?}");
        }
        println!(
            "{}{score}",
            if swea {
                format!("#{case} ")
            } else {
                String::new()
            }
        );
    }
}
