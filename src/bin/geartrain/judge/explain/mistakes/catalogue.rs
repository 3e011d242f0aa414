//! Mistakes that people make on this puzzle.

use geartrain::Mesh;

use crate::problem::Problem;

/// A mistake, with any detail in which real programs vary.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    TurnThenCompare,
    FollowerTurnsEarly,
    NoStop,
    NeighboursOnly,
    StaleDirections { across_cases: bool },
    StaleBeyondStop { across_cases: bool },
    ContactsSwapped,
    WrongContactTeeth(Mesh),
    GearNumberOffByOne,
    LastGearIgnored,
    DriverNeedsPartner,
    LeftSideSkipped,
    DirectionLeak,
    SmearedShift,
    NegativeModulo { reads_every_contact: bool },
    DirectionReversed,
    NoAlternation,
    DirectionNotReset,
}

impl Mistake {
    pub fn all(problem: &Problem) -> Vec<Self> {
        let mut all = vec![
            Self::TurnThenCompare,
            Self::FollowerTurnsEarly,
            Self::NoStop,
            Self::NeighboursOnly,
            Self::ContactsSwapped,
            Self::GearNumberOffByOne,
            Self::LastGearIgnored,
            Self::DriverNeedsPartner,
            Self::LeftSideSkipped,
            Self::DirectionLeak,
            Self::SmearedShift,
            Self::DirectionReversed,
            Self::NoAlternation,
            Self::DirectionNotReset,
        ];
        for detail in [false, true] {
            all.push(Self::StaleDirections {
                across_cases: detail,
            });
            all.push(Self::StaleBeyondStop {
                across_cases: detail,
            });
            all.push(Self::NegativeModulo {
                reads_every_contact: detail,
            });
        }
        let (teeth, mesh) = (problem.teeth, problem.mesh);
        let meshes = (0..teeth * teeth).map(|pair| Mesh::new(pair / teeth, pair % teeth));
        let wrong =
            meshes.filter(|other| ![mesh, Mesh::new(mesh.left, mesh.right)].contains(other));
        all.extend(wrong.map(Self::WrongContactTeeth));
        all
    }

    /// Whether a report would say the same of both.
    pub fn is_told_as(self, other: Self) -> bool {
        self == other
            || (self.name() == other.name() && !matches!(self, Self::WrongContactTeeth(_)))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::TurnThenCompare => "turn-then-compare",
            Self::FollowerTurnsEarly => "follower-turns-early",
            Self::NoStop => "no-stop",
            Self::NeighboursOnly => "neighbours-only",
            Self::StaleDirections { .. } => "stale-directions",
            Self::StaleBeyondStop { .. } => "stale-beyond-stop",
            Self::ContactsSwapped => "contacts-swapped",
            Self::WrongContactTeeth(_) => "wrong-contact-teeth",
            Self::GearNumberOffByOne => "gear-number-off-by-one",
            Self::LastGearIgnored => "last-gear-ignored",
            Self::DriverNeedsPartner => "driver-needs-partner",
            Self::LeftSideSkipped => "left-side-skipped",
            Self::DirectionLeak => "direction-leak",
            Self::SmearedShift => "smeared-shift",
            Self::NegativeModulo { .. } => "negative-modulo",
            Self::DirectionReversed => "direction-reversed",
            Self::NoAlternation => "no-alternation",
            Self::DirectionNotReset => "direction-not-reset",
        }
    }
}
