//! Makes a failing test as small as it can be with the same verdict.
//!
//! Each pass proposes strictly simpler tests, boldest first. None goes under a judge's minimum.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::time::Instant;

use geartrain::{Gear, Move};

use crate::problem::suite;
use crate::problem::{self, Limits, Puzzle, TEETH, Test};
use crate::run::judge::{Judge, Trial};

type Proposals<'a, T> = Box<dyn Iterator<Item = T> + Send + 'a>;
type Pass = fn(&Test) -> Proposals<'_, Test>;

const PASSES: [Pass; 7] = [
    fewer_cases,
    |test| in_each_case(test, first_or_last_moves),
    |test| in_each_case(test, fewer_moves),
    |test| in_each_case(test, one_telling_move),
    |test| fewer_gears(test, ends),
    |test| fewer_gears(test, chunks),
    |test| in_each_case(test, simpler_teeth),
];

/// Returns the smallest failure found, and whether the search finished before the deadline.
pub fn shrink(
    judge: Judge<'_>,
    mut best: Trial,
    deadline: Instant,
) -> anyhow::Result<(Trial, bool)> {
    let verdict = best.verdict;
    // Hashes, since thousands of full-size tests would take too much memory.
    let (hasher, mut cleared) = (RandomState::new(), HashSet::new());
    loop {
        let start = best.test.clone();
        for pass in PASSES {
            // After a success a pass goes on from where it was: earlier proposals have just failed.
            let mut position = 0;
            loop {
                let (mut offered, mut out_of_time) = (Vec::new(), false);
                let proposals = pass(&best.test).enumerate().skip(position);
                let fresh = proposals.filter(|(_, test)| !cleared.contains(&hasher.hash_one(test)));
                let tests = fresh.map_while(|(place, test)| {
                    out_of_time = Instant::now() >= deadline;
                    offered.push((place, hasher.hash_one(&test)));
                    (!out_of_time).then_some(test)
                });
                let found = judge.find(tests, |trial| trial.verdict == verdict)?;
                let tried = found.as_ref().map_or(offered.len(), |(index, _)| *index);
                cleared.extend(offered[..tried].iter().map(|(_, hash)| *hash));
                match found {
                    Some((index, smaller)) => (position, best) = (offered[index].0, smaller),
                    None if out_of_time => return Ok((best, false)),
                    None => break,
                }
            }
        }
        if best.test == start {
            return Ok((best, true));
        }
    }
}

fn in_each_case(test: &Test, pass: fn(&Puzzle) -> Proposals<'_, Puzzle>) -> Proposals<'_, Test> {
    Box::new(
        test.cases
            .iter()
            .enumerate()
            .flat_map(move |(index, case)| {
                pass(case).map(move |simpler| {
                    let mut test = test.clone();
                    test.cases[index] = simpler;
                    test
                })
            }),
    )
}

fn fewer_cases(test: &Test) -> Proposals<'_, Test> {
    let alone = test
        .cases
        .iter()
        .filter(|_| test.cases.len() > 1)
        .map(|case| vec![case.clone()]);
    let cut = chunks(test.cases.len()).map(|range| without(&test.cases, range));
    Box::new(alone.chain(cut).map(|cases| Test { cases, ..*test }))
}

/// Keeps only the first moves, or only the last with the others already played.
fn first_or_last_moves(case: &Puzzle) -> Proposals<'_, Puzzle> {
    let count = case.moves.len();
    let kept = (1..count.min(12)).chain(halvings(count).map(move |cut| count - cut));
    Box::new(
        kept.flat_map(move |kept| [moves_of(case, 0..kept), moves_of(case, count - kept..count)]),
    )
}

fn fewer_moves(case: &Puzzle) -> Proposals<'_, Puzzle> {
    Box::new(chunks(case.moves.len()).map(|range| Puzzle {
        gears: case.gears.clone(),
        moves: without(&case.moves, range),
    }))
}

/// A wrong turn may take several moves to reach twelve o'clock. With other teeth it shows at once.
fn one_telling_move(case: &Puzzle) -> Proposals<'_, Puzzle> {
    let count = case.moves.len();
    let alone = (0..count.min(32))
        .filter(move |_| count > 1)
        .map(|index| moves_of(case, index..index + 1));
    Box::new(alone.flat_map(|one| {
        [
            suite::telling(one.clone(), true),
            suite::telling(one.clone(), false),
            one,
        ]
    }))
}

fn fewer_gears(
    test: &Test,
    cuts: fn(usize) -> Proposals<'static, Range<usize>>,
) -> Proposals<'_, Test> {
    let case = &test.cases[0];
    let spare = case.gears.len() - Limits::of(test.format).fewest_gears;
    Box::new(
        cuts(case.gears.len())
            .filter(move |cut| cut.len() <= spare)
            .map(move |cut| {
                let gears = without(&case.gears, cut.clone());
                // A move on a gear that is gone passes to the next one.
                let renumber = |play: &Move| {
                    let driver = play.driver - (play.driver.clamp(cut.start, cut.end) - cut.start);
                    Move::new(driver.min(gears.len() - 1), play.direction)
                };
                let moves = case.moves.iter().map(renumber).collect();
                Test {
                    cases: vec![Puzzle { gears, moves }],
                    ..*test
                }
            }),
    )
}

/// Turns south teeth north: on all the gears, then on runs of them, then one tooth at a time.
fn simpler_teeth(case: &Puzzle) -> Proposals<'_, Puzzle> {
    let count = case.gears.len();
    let whole = std::iter::once(0..count)
        .chain(chunks(count))
        .map(|range| (range, 0));
    let single =
        (0..count * TEETH).map(|tooth| (tooth / TEETH..tooth / TEETH + 1, !(1 << (tooth % TEETH))));
    Box::new(
        whole
            .chain(single)
            .filter_map(|(range, kept): (Range<usize>, u64)| {
                let has_south = |gear: &Gear| gear.bits() & !kept != 0;
                let mut simpler = case.gears[range.clone()]
                    .iter()
                    .any(has_south)
                    .then(|| case.clone())?;
                for gear in &mut simpler.gears[range] {
                    *gear = problem::gear(gear.bits() & kept);
                }
                Some(simpler)
            }),
    )
}

fn moves_of(case: &Puzzle, range: Range<usize>) -> Puzzle {
    Puzzle {
        gears: case.train_after(range.start).gears().collect(),
        moves: case.moves[range].to_vec(),
    }
}

/// Half of `len`, a quarter, and so on down to 1.
fn halvings(len: usize) -> impl Iterator<Item = usize> {
    (1..usize::BITS)
        .map(move |times| len >> times)
        .take_while(|&size| size > 0)
}

fn ends(len: usize) -> Proposals<'static, Range<usize>> {
    Box::new(halvings(len).flat_map(move |size| [len - size..len, 0..size]))
}

fn chunks(len: usize) -> Proposals<'static, Range<usize>> {
    let of_size = move |size: usize| {
        (0..len)
            .step_by(size)
            .map(move |start| start..len.min(start + size))
    };
    Box::new(halvings(len).flat_map(of_size))
}

fn without<T: Clone>(items: &[T], cut: Range<usize>) -> Vec<T> {
    [&items[..cut.start], &items[cut.end..]].concat()
}
