//! Mistakes that people make on this puzzle, and what to tell them.

use geartrain::Mesh;

/// A mistake, with any detail in which real programs vary.
#[derive(Clone, Copy, PartialEq)]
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

pub const SWAPPED: Mesh = Mesh::new(6, 2);

impl Mistake {
    pub fn all() -> Vec<Self> {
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
        let meshes = (0..8).flat_map(|right| (0..8).map(move |left| Mesh::new(right, left)));
        let wrong = meshes.filter(|mesh| ![Mesh::default(), SWAPPED].contains(mesh));
        all.extend(wrong.map(Self::WrongContactTeeth));
        all
    }

    pub fn name(self) -> &'static str {
        self.entry()[0]
    }

    /// What the program does, and how to fix it.
    pub fn advice(self) -> [String; 2] {
        let [_, symptom, fix] = self.entry();
        let symptom = match self {
            Self::WrongContactTeeth(Mesh { right, left }) => {
                format!("{symptom}: tooth {right} of a gear with tooth {left} of the next")
            }
            _ => symptom.into(),
        };
        [symptom + ".", format!("{fix}.")]
    }

    fn entry(self) -> [&'static str; 3] {
        const DECIDE_FIRST: &str = "Decide every gear's direction first, and only then turn them";
        const RESET: &str = "Clear the whole direction array before each move";
        const CONTACTS: &str = "Compare tooth 2 of the left gear with tooth 6 of the right one";
        match self {
            Self::TurnThenCompare => [
                "turn-then-compare",
                "It turns a gear before reading that gear's contacts",
                DECIDE_FIRST,
            ],
            Self::FollowerTurnsEarly => [
                "follower-turns-early",
                "It turns a neighbour before reading the neighbour's next contact",
                DECIDE_FIRST,
            ],
            Self::NoStop => [
                "no-stop",
                "It turns gears that lie beyond a still gear",
                "On each side, stop at the first contact whose poles are the same",
            ],
            Self::NeighboursOnly => [
                "neighbours-only",
                "Its cascade goes no further than the driver's neighbours",
                "Keep going outward for as long as the poles differ",
            ],
            Self::StaleDirections { .. } => [
                "stale-directions",
                "It keeps directions from earlier moves, so still gears turn",
                RESET,
            ],
            Self::StaleBeyondStop { .. } => [
                "stale-beyond-stop",
                "It clears the first still gear, but keeps old directions beyond it",
                RESET,
            ],
            Self::ContactsSwapped => [
                "contacts-swapped",
                "It compares tooth 6 of a gear with tooth 2 of the next",
                CONTACTS,
            ],
            Self::WrongContactTeeth(_) => [
                "wrong-contact-teeth",
                "It compares the wrong teeth",
                CONTACTS,
            ],
            Self::GearNumberOffByOne => [
                "gear-number-off-by-one",
                "It uses the gear's number as an index",
                "Subtract 1: the input numbers gears from 1",
            ],
            Self::LastGearIgnored => [
                "last-gear-ignored",
                "It does nothing when the last gear is the driver",
                "Check the bounds and branches that pick the driver",
            ],
            Self::DriverNeedsPartner => [
                "driver-needs-partner",
                "It leaves the driver still when no neighbour turns",
                "Turn the driver on every move, whatever its contacts are",
            ],
            Self::LeftSideSkipped => [
                "left-side-skipped",
                "It looks left only when the right neighbour turns",
                "Walk left and right independently of each other",
            ],
            Self::DirectionLeak => [
                "direction-leak",
                "Each gear that turns on the right reverses the whole move",
                "Flip a copy of the direction while walking, not the move's own",
            ],
            Self::SmearedShift => [
                "smeared-shift",
                "Its clockwise turn overwrites teeth before it has copied them",
                "Copy from tooth 7 down to tooth 1, or into a new array",
            ],
            Self::NegativeModulo { .. } => [
                "negative-modulo",
                "Its offset falls below -8, so (tooth + offset + 8) % 8 is negative",
                "Bring the offset back into 0..7 after every turn",
            ],
            Self::DirectionReversed => [
                "direction-reversed",
                "It swaps clockwise and counter-clockwise",
                "For direction 1, move the last tooth to the front",
            ],
            Self::NoAlternation => [
                "no-alternation",
                "It turns all the gears that follow against the driver",
                "Turn each gear against its neighbour, flipping at every step",
            ],
            Self::DirectionNotReset => [
                "direction-not-reset",
                "Its walk to the right starts from the direction that the left ended on",
                "Start each walk from the driver's direction",
            ],
        }
    }
}
