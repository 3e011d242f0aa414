//! The kinds of edit, by which a hint picks the edits to try first.

use crate::judge::explain::mistakes::catalogue::Mistake;

/// What an edit does, as far as a hint can tell one edit from another.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// A comparison or a size changes.
    Bound,
    /// A number becomes a tooth of the mesh.
    Contact,
    Sign,
    /// A value gains or loses a term.
    Term,
    /// A value gets another type, or a string other text.
    Text,
    /// A statement moves, or a loop runs the other way.
    Order,
    /// A variable starts anew.
    Reset,
    /// A loop ends sooner.
    Stop,
    Other,
}

impl Change {
    pub fn that_fixes(mistake: Mistake) -> Self {
        use Mistake::*;
        match mistake {
            TurnThenCompare | FollowerTurnsEarly | DriverNeedsPartner | LeftSideSkipped
            | SmearedShift => Self::Order,
            NoStop => Self::Stop,
            NeighboursOnly | LastGearIgnored | ToothLeftBehind { .. } => Self::Bound,
            StaleDirections { .. } | StaleBeyondStop { .. } | DirectionLeak | DirectionNotReset => {
                Self::Reset
            }
            ContactsSwapped | WrongContactTeeth { .. } => Self::Contact,
            GearNumberOffByOne | NegativeModulo { .. } => Self::Term,
            DirectionReversed | NoAlternation => Self::Sign,
        }
    }
}
