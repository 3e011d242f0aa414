//! Cases whose score tells what a program did, for any shape.

use geartrain::differential::Scenario;
use geartrain::{Cascade, Direction, Gear, Move, Pole};

use super::Problem;
use super::kind::{Kind, always_engaged_with};
use super::random::{DIRECTIONS, Random};

/// On a longer train there are too many drivers and patterns of contacts, so some are picked.
const WHOLE_TRAIN: usize = 6;

/// Every gear of a short train. Of a long one, the middle and the three at each end.
pub fn some_gears(count: usize) -> Vec<usize> {
    match count {
        ..=WHOLE_TRAIN => (0..count).collect(),
        _ => vec![0, 1, 2, count / 2, count - 3, count - 2, count - 1],
    }
}

pub fn some_moves(count: usize) -> Vec<Move> {
    let both_ways = |driver: usize| DIRECTIONS.map(|direction| Move::new(driver, direction));
    some_gears(count).into_iter().flat_map(both_ways).collect()
}

/// Which contacts are engaged: every pattern on a short train. On a long one, each side of the
/// driver stops at once, soon or never.
fn some_patterns(count: usize, driver: usize) -> Vec<Vec<bool>> {
    if count <= WHOLE_TRAIN {
        let pattern = |bits: u64| {
            (0..count - 1)
                .map(|contact| (bits >> contact) & 1 == 1)
                .collect()
        };
        return (0..1 << (count - 1)).map(pattern).collect();
    }
    let runs = |room: usize| (0..room.min(4)).chain([room]);
    let pattern = |left: usize, right: usize| {
        (0..count - 1)
            .map(|contact| contact + left + 1 != driver && contact != driver + right)
            .collect()
    };
    let sides =
        runs(driver).flat_map(|left| runs(count - 1 - driver).map(move |right| (left, right)));
    sides.map(|(left, right)| pattern(left, right)).collect()
}

/// The tooth that a turn brings to twelve o'clock.
pub fn comes_to_top(turn: Option<Direction>, teeth: usize) -> usize {
    match turn {
        None => 0,
        Some(Direction::Clockwise) => teeth - 1,
        Some(Direction::CounterClockwise) => 1 % teeth,
    }
}

/// The cascade of the case's first move.
pub fn cascade_of(case: &Scenario) -> Cascade {
    let cascade = case.train().cascade(case.moves()[0]);
    cascade.expect("it is its own move")
}

pub fn is_south(gear: Gear, tooth: usize) -> bool {
    gear.pole(tooth) == Some(Pole::South)
}

pub const TURNS: [Option<Direction>; 3] = [None, Some(DIRECTIONS[0]), Some(DIRECTIONS[1])];

impl Problem {
    /// One move in each *situation*: a driver, a direction and a pattern of engaged contacts. The
    /// second half repeats the situations of the first, with north coming to the top.
    pub fn situations(&self, count: usize, random: &mut Random) -> Vec<Scenario> {
        let mut cases = Vec::new();
        for south_on_top in [true, false] {
            for mv in some_moves(count) {
                for engaged in some_patterns(count, mv.driver) {
                    let case = self.case(self.with_contacts(&engaged, random), vec![mv]);
                    cases.push(self.telling(&case, south_on_top));
                }
            }
        }
        cases
    }

    fn with_contacts(&self, engaged: &[bool], random: &mut Random) -> Vec<Gear> {
        let mut gears = vec![self.gear(random.bits())];
        for (contact, &engaged) in engaged.iter().enumerate() {
            let pole = u64::from(is_south(gears[contact], self.mesh.right) != engaged);
            let others = random.bits() & !(1 << self.mesh.left);
            gears.push(self.gear(others | (pole << self.mesh.left)));
        }
        gears
    }

    /// One move that turns every gear.
    pub fn whole_cascade(&self, count: usize, mv: Move) -> Scenario {
        let next = |&bits: &u64| Some(always_engaged_with(bits, self.teeth, self.mesh));
        let words = std::iter::successors(Some(u64::MAX / 3), next).take(count);
        let gears = words.map(|bits| self.gear(bits)).collect();
        self.telling(&self.case(gears, vec![mv]), true)
    }

    /// Sets the teeth around the top so that after the case's one move every gear shows the same
    /// pole, and would show the other had it done anything else. No two faults can then cancel
    /// out. A tooth that is in a contact stays as it is.
    pub fn telling(&self, case: &Scenario, south_on_top: bool) -> Scenario {
        let cascade = cascade_of(case);
        let mark = |(index, gear): (usize, &Gear)| {
            let is_free = |tooth: usize| !self.is_contact(case, index, tooth);
            let top = comes_to_top(cascade.direction_of(index), self.teeth);
            let near_the_top = TURNS.map(|turn| comes_to_top(turn, self.teeth));
            let shown = match near_the_top.into_iter().find(|&tooth| !is_free(tooth)) {
                _ if !is_free(top) => is_south(*gear, top),
                Some(fixed) => !is_south(*gear, fixed),
                None => south_on_top,
            };
            let free = near_the_top.into_iter().filter(|&tooth| is_free(tooth));
            self.gear(free.fold(gear.bits(), |bits, tooth| {
                (bits & !(1 << tooth)) | (u64::from(shown == (tooth == top)) << tooth)
            }))
        };
        self.case(
            case.gears().iter().enumerate().map(mark).collect(),
            case.moves().to_vec(),
        )
    }

    pub fn is_contact(&self, case: &Scenario, index: usize, tooth: usize) -> bool {
        (tooth == self.mesh.left && index > 0)
            || (tooth == self.mesh.right && index + 1 < case.gears().len())
    }

    /// Gears that are all south or all north, which no turn can change.
    pub fn solid(&self, south: &[bool], moves: Vec<Move>) -> Scenario {
        let gear = |&south: &bool| self.gear(if south { u64::MAX } else { 0 });
        self.case(south.iter().map(gear).collect(), moves)
    }

    /// Trains of [solid](Self::solid) gears: with no south gear, then one, and then more. Up to four
    /// gears, that is every pattern.
    pub fn solid_cases(&self) -> Vec<Scenario> {
        let count = self.short_train();
        let pattern =
            |is_south: &dyn Fn(usize) -> bool| (0..count).map(is_south).collect::<Vec<bool>>();
        let mut patterns: Vec<_> = (0..16)
            .map(|bits| pattern(&|index| (bits >> (index % 4)) & 1 == 1))
            .collect();
        patterns.extend(
            some_gears(count)
                .into_iter()
                .map(|one| pattern(&|index| index == one)),
        );
        let souths = |pattern: &[bool]| pattern.iter().filter(|&&south| south).count();
        patterns.sort_by(|one, other| souths(one).cmp(&souths(other)).then(other.cmp(one)));
        patterns.dedup();
        let mv = Move::new(0, Direction::Clockwise);
        patterns
            .iter()
            .map(|south| self.solid(south, vec![mv]))
            .collect()
    }

    pub fn of_kind(&self, kind: Kind, gears: usize, moves: usize, random: &mut Random) -> Scenario {
        let kind = if gears < kind.fewest_gears() {
            Kind::Uniform
        } else {
            kind
        };
        self.case(
            kind.gears(gears, self.teeth, self.mesh, random.split())
                .collect(),
            kind.moves(moves, gears, random.split()).collect(),
        )
    }
}
