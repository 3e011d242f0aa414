//! The suite that `check` runs and `gen --out` writes: designed tests, small ones first, and then
//! random ones. Only the random ones depend on the seed.

use geartrain::format::Format;
use geartrain::{Direction, Gear, Mesh, Move};

use super::kind::Kind;
use super::random::{DIRECTIONS, Random};
use crate::problem::{self, Limits, Puzzle, TEETH, Test};

pub const DEFAULT_SEED: u64 = 0;
pub const DEFAULT_RANDOM_TESTS: usize = 150;

// Listed apart from the command line's, so that a new kind leaves existing suites as they are.
const KINDS: [Kind; 6] = [
    Kind::Uniform,
    Kind::Engaged,
    Kind::Runs,
    Kind::OneWay,
    Kind::BackAndForth,
    Kind::Degenerate,
];

pub struct Suite {
    format: Format,
    seed: u64,
    /// Each with the name of its group.
    designed: Vec<(&'static str, Test)>,
    random_tests: usize,
}

impl Suite {
    pub fn new(format: Format, seed: u64, random_tests: usize) -> Self {
        let limits = Limits::of(format);
        let random = &mut Random::new(0, 0);
        let mut designed = Vec::new();
        for (group, cases_a_test, puzzles) in [
            ("one-move", 1, one_move(limits, random)),
            ("two-moves", 1, two_moves(random)),
            ("twins", 1, twins(random)),
            ("one-way", 1, one_way(limits, random)),
            (
                "every-gear",
                limits.cases.min(2),
                every_gear(limits, random),
            ),
            ("full-size", limits.cases, full_size(limits, random)),
        ] {
            let tests = puzzles.chunks(cases_a_test).map(<[Puzzle]>::to_vec);
            designed.extend(tests.map(|cases| (group, Test { format, cases })));
        }
        Self {
            format,
            seed,
            designed,
            random_tests,
        }
    }

    pub fn len(&self) -> usize {
        self.designed.len() + self.random_tests
    }

    /// Names that sort in the order of the tests.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let width = self.len().to_string().len().max(4);
        (0..self.len()).map(move |index| {
            let group = self
                .designed
                .get(index)
                .map_or("random", |(group, _)| group);
            format!("{:0width$}-{group}", index + 1)
        })
    }

    pub fn tests(&self) -> impl Iterator<Item = Test> + Send {
        let designed = self.designed.iter().map(|(_, test)| test.clone());
        designed.chain((0..self.random_tests).map(|index| self.random_test(index)))
    }

    fn random_test(&self, index: usize) -> Test {
        let (format, limits) = (self.format, Limits::of(self.format));
        let random = &mut Random::new(self.seed, index as u64 + 1);
        let size = |random: &mut Random, least: usize, most: usize| {
            let cap = random.pick(&[10, most, most]).clamp(least, most);
            random.between(least, cap)
        };
        let cases = (0..size(random, 1, limits.cases)).map(|_| {
            let gears = size(random, limits.fewest_gears, limits.gears);
            let moves = size(random, 1, limits.moves);
            let other = random.pick(&KINDS);
            let kind = random.pick(&[Kind::Uniform, other]);
            of_kind(kind, gears, moves, random)
        });
        Test {
            format,
            cases: cases.collect(),
        }
    }
}

/// Every driver, direction and pattern of engaged contacts.
fn one_move(limits: Limits, random: &mut Random) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for count in limits.fewest_gears..=4 {
        for south_on_top in [true, false] {
            for play in all_moves(count) {
                for engaged in 0..1 << (count - 1) {
                    let gears = with_contacts(count, engaged, random);
                    puzzles.push(telling(
                        Puzzle {
                            gears,
                            moves: vec![play],
                        },
                        south_on_top,
                    ));
                }
            }
        }
    }
    puzzles
}

/// Every pair of moves, for faults in what one move leaves to the next.
fn two_moves(random: &mut Random) -> Vec<Puzzle> {
    let pairs = all_moves(4).flat_map(|first| all_moves(4).map(move |second| vec![first, second]));
    pairs
        .map(|moves| Puzzle {
            moves,
            ..of_kind(Kind::Uniform, 4, 0, random)
        })
        .collect()
}

/// Gears that equal each other, for solutions that tell gears apart by their teeth.
fn twins(random: &mut Random) -> Vec<Puzzle> {
    let puzzle = |index: usize| {
        let first = random.bits();
        let pair = [[first, first], [first, random.bits()], [0x33, 0x55]][index % 3];
        let gears = (0..4).map(|_| problem::gear(random.pick(&pair))).collect();
        Puzzle {
            gears,
            ..of_kind(Kind::Uniform, 4, 10, random)
        }
    };
    (0..12).map(puzzle).collect()
}

/// The longest run of each move, on random gears and on gears that all follow.
fn one_way(limits: Limits, random: &mut Random) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for play in all_moves(4) {
        for kind in [Kind::Uniform, Kind::Engaged] {
            let moves = vec![play; limits.moves];
            puzzles.push(Puzzle {
                moves,
                ..of_kind(kind, 4, 0, random)
            });
        }
    }
    puzzles
}

/// Each of the 256 gears there are, once.
fn every_gear(limits: Limits, random: &mut Random) -> Vec<Puzzle> {
    let puzzle = |first: u64| Puzzle {
        // An odd multiplier visits every byte, in an order that mixes the neighbours.
        gears: (first..first + 4)
            .map(|index| problem::gear(index * 157))
            .collect(),
        ..of_kind(Kind::Uniform, 4, limits.moves.min(100), random)
    };
    (0..256).step_by(4).map(puzzle).collect()
}

/// Each kind at the judge's limits, and cascades that cross the longest train from each end.
fn full_size(limits: Limits, random: &mut Random) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for driver in [0, limits.gears / 2, limits.gears - 1] {
        let moves = vec![Move::new(driver, Direction::Clockwise)];
        let locked = |index: usize| problem::gear(0x55 << (index % 2));
        let gears = (0..limits.gears).map(locked).collect();
        puzzles.push(telling(Puzzle { gears, moves }, true));
    }
    for bits in [0, 0xFF] {
        let gears = vec![problem::gear(bits); limits.gears];
        puzzles.push(Puzzle {
            gears,
            ..of_kind(Kind::Uniform, limits.gears, limits.moves, random)
        });
    }
    puzzles.push(of_kind(
        Kind::Uniform,
        limits.fewest_gears,
        limits.moves,
        random,
    ));
    while puzzles.len() < 24 * limits.cases {
        let kind = KINDS[puzzles.len() % KINDS.len()];
        puzzles.push(of_kind(kind, limits.gears, limits.moves, random));
    }
    puzzles
}

/// Changes teeth 7, 0 and 1 so that after the puzzle's one move every gear shows the same pole,
/// and would show the other had it done anything else. No two faults can then cancel out.
pub fn telling(mut puzzle: Puzzle, south_on_top: bool) -> Puzzle {
    const NEAR_THE_TOP: u64 = 0b1000_0011;
    let cascade = puzzle
        .train_after(0)
        .cascade(puzzle.moves[0])
        .expect("its own move");
    for (index, gear) in puzzle.gears.iter_mut().enumerate() {
        let comes_to_top: u64 = match cascade.direction_of(index) {
            None => 1,
            Some(Direction::Clockwise) => 1 << (TEETH - 1),
            Some(Direction::CounterClockwise) => 1 << 1,
        };
        let south = if south_on_top {
            comes_to_top
        } else {
            NEAR_THE_TOP ^ comes_to_top
        };
        *gear = problem::gear((gear.bits() & !NEAR_THE_TOP) | south);
    }
    puzzle
}

/// Random gears whose contact `i` is engaged when bit `i` of `engaged` is set.
fn with_contacts(count: usize, engaged: u64, random: &mut Random) -> Vec<Gear> {
    let mesh = Mesh::default();
    let mut gears = vec![problem::gear(random.bits())];
    for contact in 0..count - 1 {
        let pole = ((gears[contact].bits() >> mesh.right) ^ (engaged >> contact)) & 1;
        gears.push(problem::gear(
            (random.bits() & !(1 << mesh.left)) | (pole << mesh.left),
        ));
    }
    gears
}

fn all_moves(gears: usize) -> impl Iterator<Item = Move> {
    (0..gears).flat_map(|driver| DIRECTIONS.map(|direction| Move::new(driver, direction)))
}

fn of_kind(kind: Kind, gears: usize, moves: usize, random: &mut Random) -> Puzzle {
    let kind = if gears < kind.fewest_gears() {
        Kind::Uniform
    } else {
        kind
    };
    Puzzle {
        gears: kind
            .gears(gears, TEETH, Mesh::default(), random.split())
            .collect(),
        moves: kind.moves(moves, gears, random.split()).collect(),
    }
}
