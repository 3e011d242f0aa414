//! What one move did, cut down to the gears worth drawing. Every picture is made from this.

use std::collections::BTreeSet;
use std::ops::Range;

use geartrain::{Cascade, Direction, DynTrain, Gear, Mesh, Move, Pole, Score};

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
    LeftOut(Gap),
}

/// Gears that are left out, which all have one role.
pub struct Gap {
    pub gears: Range<usize>,
    pub role: Role,
}

/// What a gear does in a move.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// There is no move.
    AtRest,
    Driver,
    Turns,
    Still,
}

/// Why a cascade goes no further on one side.
#[derive(Clone, Copy)]
pub struct End {
    /// The last gear that turns.
    pub index: usize,
    /// The still gear after it, and the pole that the two share.
    pub beyond: Option<(usize, Pole)>,
    /// The contact's tooth on each of those two.
    pub teeth: [usize; 2],
}

impl Scene {
    /// The two ends of a train at rest.
    pub fn at_rest(train: &DynTrain) -> Self {
        let last = train.gear_count() - 1;
        Self::around(train, &[1, 2, last.saturating_sub(2), last], None)
    }

    /// Shows the gears at these indices and beside them.
    pub fn around(train: &DynTrain, centres: &[usize], cascade: Option<(Move, Cascade)>) -> Self {
        let gear_count = train.gear_count();
        let mesh = train.mesh();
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

    pub fn role_of(&self, index: usize) -> Role {
        match self.cascade {
            None => Role::AtRest,
            Some((mv, _)) if mv.driver == index => Role::Driver,
            Some(_) if self.direction_of(index).is_some() => Role::Turns,
            Some(_) => Role::Still,
        }
    }

    /// The runs of shown gears, and the gaps between them.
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
        let gears = start..end;
        let role = self.role_of(start);
        (start < end).then_some(Part::LeftOut(Gap { gears, role }))
    }
}

pub struct Step {
    pub before: Scene,
    /// The left end of the cascade, and then the right.
    pub ends: [End; 2],
    /// The gears of `before`, once the move is played.
    pub after: Vec<Gear>,
    /// The score with its terms, such as `1 + 2 + 8 = 11`.
    pub score: String,
}

impl Step {
    pub fn play(train: &mut DynTrain, mv: Move, score: Score) -> Result<Self, geartrain::Error> {
        let cascade = train.cascade(mv)?;
        let (first, last) = cascade.gears().into_inner();
        let before = Scene::around(train, &[first, mv.driver, last], Some((mv, cascade)));
        let Mesh { right, left } = train.mesh();
        let end = |index: usize, beyond: Option<usize>, teeth: [usize; 2]| End {
            index,
            beyond: beyond.and_then(|beyond| Some((beyond, train.gear(beyond)?.pole(teeth[1])?))),
            teeth,
        };
        let ends = [
            end(first, first.checked_sub(1), [left, right]),
            end(last, Some(last + 1), [right, left]),
        ];
        train.turn(mv)?;
        Ok(Self {
            after: before
                .shown
                .iter()
                .filter_map(|shown| train.gear(shown.index))
                .collect(),
            before,
            ends,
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
