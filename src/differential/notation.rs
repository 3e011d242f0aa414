//! Writes a scenario as text. [`parse`](super::parse) reads it back.

use std::fmt::{self, Display};

use super::Scenario;
use super::calls::{Call, CallWithMoves};
use super::mismatch::abridged;
use crate::{Gear, Move};

const FEWEST_REPEATS: usize = 5;

impl Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "mesh {}; gears{}; ", self.mesh, list(&self.gears))?;
        match self.calls {
            Some(_) => write!(f, "calls{}", list(&Vec::from_iter(self.each_call()))),
            None => write!(f, "moves{}", list(&self.moves)),
        }
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match f.alternate() {
            true => write!(f, "Scenario({self})"),
            false => write!(f, "Scenario({})", abridged(&self.to_string())),
        }
    }
}

/// What a list in the text can hold. A *group* is a few items that one `x` repeats.
pub(super) trait Item: PartialEq + Sized {
    const LONGEST_GROUP: usize;
    /// This stands between two items that are not repeated.
    const GAP: &'static str;
    /// This separates a repeated group from its neighbours.
    const GAP_BESIDE_A_GROUP: &'static str;

    fn group_as_text(group: &[Self]) -> String;
}

impl Item for Gear {
    /// The gears of a locked run repeat in pairs.
    const LONGEST_GROUP: usize = 2;
    const GAP: &'static str = " ";
    const GAP_BESIDE_A_GROUP: &'static str = ", ";

    fn group_as_text(group: &[Self]) -> String {
        joined(group, ToString::to_string, " ")
    }
}

impl Item for Move {
    const LONGEST_GROUP: usize = 16;
    const GAP: &'static str = ", ";
    const GAP_BESIDE_A_GROUP: &'static str = ", ";

    fn group_as_text(group: &[Self]) -> String {
        match group {
            [one] => one.to_string(),
            several => format!("[{}]", joined(several, ToString::to_string, ", ")),
        }
    }
}

impl Item for CallWithMoves<'_> {
    const LONGEST_GROUP: usize = 4;
    const GAP: &'static str = "; ";
    const GAP_BESIDE_A_GROUP: &'static str = "; ";

    fn group_as_text(group: &[Self]) -> String {
        let text = |&(call, moves): &Self| match call {
            Call::Turn => format!("turn({})", moves[0]),
            Call::Play(_) => format!("play({})", list(moves).trim_start()),
            Call::Gears => "gears()".into(),
            Call::Score(score) => format!("score({score:?})"),
            Call::Cascade(mv) => format!("cascade({mv})"),
        };
        joined(group, text, " ")
    }
}

fn joined<T>(items: &[T], text: impl Fn(&T) -> String, gap: &str) -> String {
    Vec::from_iter(items.iter().map(text)).join(gap)
}

/// Writes items with a space before the first.
pub(super) fn list<T: Item>(mut items: &[T]) -> String {
    let mut text = String::new();
    let mut follows_a_group = false;
    while !items.is_empty() {
        let (group, repeats) = leading_group(items);
        let is_repeated = repeats > 1;
        text += if text.is_empty() {
            " "
        } else if follows_a_group || is_repeated {
            T::GAP_BESIDE_A_GROUP
        } else {
            T::GAP
        };
        text += &T::group_as_text(group);
        if is_repeated {
            text += &format!(" x{repeats}");
        }
        items = &items[group.len() * repeats..];
        follows_a_group = is_repeated;
    }
    text
}

/// The shortest group that the items start by repeating, and how often. Failing that it is one item, once.
fn leading_group<T: Item>(items: &[T]) -> (&[T], usize) {
    for length in 1..=T::LONGEST_GROUP.min(items.len()) {
        let group = &items[..length];
        let chunks = items.chunks_exact(length);
        let repeats = chunks.take_while(|chunk| *chunk == group).count();
        if repeats >= FEWEST_REPEATS {
            return (group, repeats);
        }
    }
    (&items[..1], 1)
}
