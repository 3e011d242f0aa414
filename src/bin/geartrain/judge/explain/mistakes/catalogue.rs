//! Mistakes that people make on this puzzle, each with any detail in which real programs vary.

use std::mem::discriminant;

use geartrain::Mesh;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    TurnThenCompare,
    FollowerTurnsEarly,
    NoStop,
    NeighboursOnly,
    StaleDirections { across_cases: bool },
    StaleBeyondStop { across_cases: bool },
    ContactsSwapped,
    WrongContactTeeth { its_right: usize, its_left: usize },
    GearNumberOffByOne,
    LastGearIgnored,
    DriverNeedsPartner,
    LeftSideSkipped,
    DirectionLeak,
    SmearedShift,
    ToothLeftBehind { is_clockwise: bool, tooth: usize },
    NegativeModulo { reads_every_contact: bool },
    DirectionReversed,
    NoAlternation,
    DirectionNotReset,
}

impl Mistake {
    /// Each mistake, with every value of its details.
    pub fn all(&Problem { teeth, mesh, .. }: &Problem) -> Vec<Self> {
        let both = [false, true];
        let pairs = (0..teeth).flat_map(|right| (0..teeth).map(move |left| (right, left)));
        let is_named_apart = |right: usize, left: usize| {
            [Mesh::new(right, left), Mesh::new(left, right)].contains(&mesh)
        };
        let variants = |mistake: Self| -> Vec<Self> {
            match mistake {
                Self::StaleDirections { .. } => both
                    .map(|across_cases| Self::StaleDirections { across_cases })
                    .into(),
                Self::StaleBeyondStop { .. } => both
                    .map(|across_cases| Self::StaleBeyondStop { across_cases })
                    .into(),
                Self::NegativeModulo { .. } => both
                    .map(|reads_every_contact| Self::NegativeModulo {
                        reads_every_contact,
                    })
                    .into(),
                Self::WrongContactTeeth { .. } => {
                    let wrong = pairs
                        .clone()
                        .filter(|&(right, left)| !is_named_apart(right, left));
                    wrong
                        .map(|(its_right, its_left)| Self::WrongContactTeeth {
                            its_right,
                            its_left,
                        })
                        .collect()
                }
                // With fewer teeth, a smeared shift is the same mistake.
                Self::ToothLeftBehind { .. } if teeth <= 3 => Vec::new(),
                Self::ToothLeftBehind { .. } => (0..teeth)
                    .flat_map(|tooth| {
                        both.map(|is_clockwise| Self::ToothLeftBehind {
                            is_clockwise,
                            tooth,
                        })
                    })
                    .collect(),
                _ => vec![mistake],
            }
        };
        Self::iter().flat_map(variants).collect()
    }

    /// Whether two are one mistake to a student. Which teeth are wrong matters, and no other detail does.
    pub fn is_like(self, other: Self) -> bool {
        match self {
            Self::WrongContactTeeth { .. } | Self::ToothLeftBehind { .. } => self == other,
            _ => discriminant(&self) == discriminant(&other),
        }
    }
}
