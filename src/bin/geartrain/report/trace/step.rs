//! What one move did, cut down to the gears worth drawing. Every picture is made from this.

use std::collections::BTreeSet;

use geartrain::{Cascade, Direction, DynTrain, Gear, Mesh, Move, Pole, Score};

/// What a beginner needs in order to read a picture.
pub const RULES: [&str; 2] = [
    "A turning gear turns its neighbour the other way if their touching poles differ.",
    "Each move shows the gears before it, since every contact is read first.",
];

/// A train up to this long is always shown whole.
const WHOLE_TRAIN: usize = 8;

/// One gear of a picture.
#[derive(Clone, Copy)]
pub struct Shown {
    pub index: usize,
    pub gear: Gear,
    /// The contact with the next gear, if that is shown too.
    pub contact: Option<Contact>,
}

/// The poles that touch: of a gear, and of the next.
#[derive(Clone, Copy)]
pub struct Contact(pub Pole, pub Pole);

impl Contact {
    pub fn is_engaged(self) -> bool {
        self.0 != self.1
    }
}

/// A train at one moment.
pub struct Scene {
    pub shown: Vec<Shown>,
    pub gear_count: usize,
    pub mesh: Mesh,
    /// What is about to happen.
    pub cascade: Option<(Move, Cascade)>,
}

/// A stretch of a picture.
pub enum Part<'s> {
    Gears(&'s [Shown]),
    LeftOut(String),
}

impl Scene {
    /// The two ends of a train at rest.
    pub fn at_rest(train: &DynTrain) -> Self {
        let last = train.gear_count() - 1;
        Self::around(train, &[1, 2, last.saturating_sub(2), last], None)
    }

    /// Shows the gears at these indices and beside them.
    fn around(train: &DynTrain, centres: &[usize], cascade: Option<(Move, Cascade)>) -> Self {
        let (gear_count, mesh) = (train.gear_count(), train.mesh());
        let mut indices: BTreeSet<usize> = BTreeSet::new();
        if gear_count <= WHOLE_TRAIN {
            indices.extend(0..gear_count);
        }
        for &centre in centres {
            indices.extend(centre.saturating_sub(1)..gear_count.min(centre + 2));
        }
        let pole = |index: usize, tooth: usize| train.gear(index)?.pole(tooth);
        let show = |&index: &usize| {
            let next = indices.get(&(index + 1));
            let poles = next.and_then(|&next| pole(index, mesh.right).zip(pole(next, mesh.left)));
            let contact = poles.map(|(right, left)| Contact(right, left));
            Some(Shown {
                index,
                gear: train.gear(index)?,
                contact,
            })
        };
        let shown = indices.iter().filter_map(show).collect();
        Self {
            shown,
            gear_count,
            mesh,
            cascade,
        }
    }

    pub fn direction_of(&self, index: usize) -> Option<Direction> {
        self.cascade?.1.direction_of(index)
    }

    /// `driver`, `turns` or `still`; nothing for a train at rest.
    pub fn role_of(&self, index: usize) -> &'static str {
        match self.cascade {
            None => "",
            Some((play, _)) if play.driver == index => "driver",
            Some(_) if self.direction_of(index).is_some() => "turns",
            Some(_) => "still",
        }
    }

    /// The runs of shown gears, and a sentence for each gap.
    pub fn parts(&self) -> Vec<Part<'_>> {
        let mut parts = Vec::new();
        let mut next = 0;
        for run in self.shown.chunk_by(|left, _| left.contact.is_some()) {
            parts.extend(self.left_out(next, run[0].index));
            parts.push(Part::Gears(run));
            next = run[0].index + run.len();
        }
        parts.extend(self.left_out(next, self.gear_count));
        parts
    }

    fn left_out(&self, start: usize, end: usize) -> Option<Part<'_>> {
        let gears = match end - start {
            0 => return None,
            1 => format!("gear {end}"),
            _ => format!("gears {} to {end}", start + 1),
        };
        Some(Part::LeftOut(match self.role_of(start) {
            "" => format!("{gears} not shown"),
            "still" => format!("{gears} not shown: still"),
            _ => format!("{gears} not shown: engaged and turning"),
        }))
    }
}

pub struct Step {
    /// Such as `Move 1 of 2: gear 3 turns clockwise`.
    pub title: String,
    pub before: Scene,
    /// Why the cascade ends where it does, on the left and on the right.
    pub reasons: [String; 2],
    /// The gears of `before`, once the move is played.
    pub after: Vec<Gear>,
    /// Such as `1 + 2 + 8 = 11`.
    pub score: String,
}

impl Step {
    /// Plays move `number` of `count`.
    pub fn play(
        train: &mut DynTrain,
        play: Move,
        (number, count): (u64, u64),
        score: Score,
    ) -> Result<Self, geartrain::Error> {
        let cascade = train.cascade(play)?;
        let (first, last) = cascade.gears().into_inner();
        let before = Scene::around(train, &[first, play.driver, last], Some((play, cascade)));
        let mesh = train.mesh();
        let reasons = [
            reason(train, (first, mesh.left), first.checked_sub(1), mesh.right),
            reason(train, (last, mesh.right), Some(last + 1), mesh.left),
        ];
        train.turn(play)?;
        let (driver, way) = (play.driver + 1, direction_name(play.direction));
        Ok(Self {
            title: format!("Move {number} of {count}: gear {driver} turns {way}"),
            after: before
                .shown
                .iter()
                .filter_map(|shown| train.gear(shown.index))
                .collect(),
            before,
            reasons,
            score: sum(train, score)?,
        })
    }
}

/// The score, after its terms if the train is shown whole.
fn sum(train: &DynTrain, score: Score) -> Result<String, geartrain::Error> {
    let total = train.score(score)?;
    if train.gear_count() > WHOLE_TRAIN {
        return Ok(total.to_string());
    }
    let base: u32 = if score == Score::Weighted { 2 } else { 1 };
    let south = (0..)
        .zip(train.gears())
        .filter(|(_, gear)| gear.pole(0) == Some(Pole::South));
    let terms: Vec<String> = south
        .map(|(index, _)| base.pow(index).to_string())
        .collect();
    Ok(match terms.len() {
        0 | 1 => total.to_string(),
        _ => format!("{} = {total}", terms.join(" + ")),
    })
}

fn reason(
    train: &DynTrain,
    (end, end_tooth): (usize, usize),
    beyond: Option<usize>,
    tooth: usize,
) -> String {
    let pole = beyond.and_then(|beyond| train.gear(beyond)?.pole(tooth));
    match (beyond, pole) {
        (Some(beyond), Some(pole)) => format!(
            "gear {} is still: its tooth {tooth} and gear {}'s tooth {end_tooth} are both {}",
            beyond + 1,
            end + 1,
            if pole == Pole::North {
                "0 (N)"
            } else {
                "1 (S)"
            },
        ),
        _ => format!("the train ends at gear {}", end + 1),
    }
}

pub fn direction_name(direction: Direction) -> &'static str {
    match direction {
        Direction::Clockwise => "clockwise",
        Direction::CounterClockwise => "counter-clockwise",
    }
}
