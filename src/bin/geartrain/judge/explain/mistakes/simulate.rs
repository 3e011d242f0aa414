//! Predicts what a program with one [`Mistake`] prints.

use geartrain::differential::Scenario;
use geartrain::{Mesh, Move};

use super::catalogue::Mistake;
use crate::problem::{Problem, Test};

/// The answer to each case, or `None` if it would crash.
pub fn answers(mistake: Mistake, test: &Test) -> Option<Vec<String>> {
    let mut directions = Vec::new();
    let mut scores = Vec::new();
    for case in &test.cases {
        let mut program = Simulation::new(mistake, test.problem, case, directions);
        for &mv in case.moves() {
            program.play(mv)?;
        }
        scores.push(program.score()?.to_string());
        directions = match mistake {
            Mistake::StaleDirections { across_cases: true }
            | Mistake::StaleBeyondStop { across_cases: true } => program.directions,
            _ => Vec::new(),
        };
    }
    Some(scores)
}

struct Simulation {
    mistake: Mistake,
    problem: Problem,
    /// Bit `i` is tooth `i`.
    gears: Vec<u64>,
    /// Each gear's turns so far, with clockwise as -1.
    offsets: Vec<isize>,
    /// 1, -1, or 0 for still.
    directions: Vec<i8>,
}

impl Simulation {
    fn new(mistake: Mistake, problem: Problem, case: &Scenario, mut directions: Vec<i8>) -> Self {
        let gears: Vec<u64> = case.gears().iter().map(|gear| gear.bits()).collect();
        directions.resize(gears.len(), 0);
        Self {
            mistake,
            problem,
            offsets: vec![0; gears.len()],
            gears,
            directions,
        }
    }

    fn play(&mut self, mv: Move) -> Option<()> {
        let mut driver = mv.driver;
        let mut direction = mv.direction.sign();
        let count = self.gears.len();
        match self.mistake {
            Mistake::GearNumberOffByOne => {
                driver = Some(driver + 1).filter(|&next| next < count)?
            }
            Mistake::LastGearIgnored if driver + 1 == count => return Some(()),
            Mistake::DirectionReversed => direction = -direction,
            Mistake::NegativeModulo {
                reads_every_contact: true,
            } => {
                (1..count).try_for_each(|right| self.engaged(right - 1, right).map(drop))?;
            }
            _ => {}
        }
        if !matches!(
            self.mistake,
            Mistake::StaleDirections { .. } | Mistake::StaleBeyondStop { .. }
        ) {
            self.directions.fill(0);
        }
        self.directions[driver] = direction;

        let right = self.walk(driver, driver + 1..count)?;
        let left = match self.mistake {
            Mistake::LeftSideSkipped if right == 0 => 0,
            _ => self.walk(driver, (0..driver).rev())?,
        };
        let reversed = match self.mistake {
            Mistake::DriverNeedsPartner if left + right == 0 => return Some(()),
            Mistake::DirectionLeak if right % 2 == 1 => 0..count,
            Mistake::DirectionNotReset if left % 2 == 1 => driver + 1..count,
            _ => 0..0,
        };
        for index in 0..count {
            // Most gears of a long train stand still, and turning them by nothing takes time.
            if self.directions[index] == 0 {
                continue;
            }
            let direction = self.directions[index] * if reversed.contains(&index) { -1 } else { 1 };
            self.gears[index] = self.turned(self.gears[index], direction);
            self.offsets[index] -= isize::from(direction);
        }
        Some(())
    }

    /// Sets the directions on one side, and returns how many gears follow there.
    fn walk(&mut self, driver: usize, outward: impl Iterator<Item = usize>) -> Option<usize> {
        let mut inner = driver;
        let mut followers = 0;
        for outer in outward {
            let distance = outer.abs_diff(driver);
            let against_driver = distance % 2 == 1 || self.mistake == Mistake::NoAlternation;
            let reached = distance == 1 || self.mistake != Mistake::NeighboursOnly;
            let has_turned = match self.mistake {
                Mistake::TurnThenCompare => true,
                Mistake::FollowerTurnsEarly => inner != driver,
                _ => false,
            };
            let before = self.gears[inner];
            if has_turned {
                self.gears[inner] = self.turned(before, self.directions[inner]);
            }
            let engaged = reached && self.engaged(inner.min(outer), inner.max(outer))?;
            self.gears[inner] = before;

            if engaged {
                self.directions[outer] =
                    self.directions[driver] * if against_driver { -1 } else { 1 };
                followers += 1;
            } else if self.mistake != Mistake::NoStop {
                if let Mistake::StaleBeyondStop { .. } = self.mistake {
                    self.directions[outer] = 0;
                }
                break;
            }
            inner = outer;
        }
        Some(followers)
    }

    fn engaged(&self, left: usize, right: usize) -> Option<bool> {
        let mesh = match self.mistake {
            Mistake::ContactsSwapped => Mesh::new(self.problem.mesh.left, self.problem.mesh.right),
            Mistake::WrongContactTeeth {
                its_right,
                its_left,
            } => Mesh::new(its_right, its_left),
            _ => self.problem.mesh,
        };
        Some(self.tooth(left, mesh.right)? != self.tooth(right, mesh.left)?)
    }

    fn tooth(&self, gear: usize, tooth: usize) -> Option<bool> {
        let teeth = self.problem.teeth as isize;
        let index = (tooth as isize + self.offsets[gear] + teeth) % teeth;
        let crashes = index < 0 && matches!(self.mistake, Mistake::NegativeModulo { .. });
        (!crashes).then(|| (self.gears[gear] >> tooth) & 1 == 1)
    }

    fn turned(&self, gear: u64, direction: i8) -> u64 {
        let last = self.problem.teeth - 1;
        let bits = match direction {
            1 if self.mistake == Mistake::SmearedShift => (gear >> last) | ((gear & 1) * !1),
            1 => (gear << 1) | (gear >> last),
            -1 => (gear >> 1) | ((gear & 1) << last),
            _ => gear,
        };
        let kept = match self.mistake {
            Mistake::ToothLeftBehind {
                is_clockwise,
                tooth,
            } if is_clockwise == (direction == 1) => 1 << tooth,
            _ => 0,
        };
        (bits & !kept & (u64::MAX >> (63 - last))) | (gear & kept)
    }

    fn score(&self) -> Option<u128> {
        let tops: Vec<bool> = (0..self.gears.len())
            .map(|index| self.tooth(index, 0))
            .collect::<Option<_>>()?;
        Some(
            self.problem
                .score_of(&self.problem.solid(&tops, Vec::new())),
        )
    }
}
