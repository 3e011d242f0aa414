//! A scenario as text, and back.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::Scenario;
use super::mismatch::abridged;
use crate::Error;
use crate::gear::parse_gears;

const FEWEST_REPEATS: usize = 5;
/// Keeps a few characters from asking for all the memory there is.
const MOST_REPEATS: usize = 1_000_000;

impl Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The gears of an engaged run repeat in pairs.
        let (gears, moves) = (list(&self.gears, 2, " "), list(&self.moves, 1, ", "));
        write!(f, "mesh {}; gears{gears}; moves{moves}", self.mesh)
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

fn list<T: Display + PartialEq>(mut items: &[T], longest_period: usize, gap: &str) -> String {
    let (mut text, mut after_run) = (String::new(), false);
    while !items.is_empty() {
        let run = (1..=longest_period.min(items.len())).find_map(|period| {
            let chunks = items.chunks_exact(period).take(MOST_REPEATS);
            let repeats = chunks
                .take_while(|chunk| *chunk == &items[..period])
                .count();
            (repeats >= FEWEST_REPEATS).then_some((period, repeats))
        });
        let (period, repeats) = run.unwrap_or((1, 1));
        text += match (text.is_empty(), after_run || run.is_some()) {
            (true, _) => " ",
            (false, true) => ", ",
            (false, false) => gap,
        };
        let mut words: Vec<String> = items[..period].iter().map(T::to_string).collect();
        words.extend(run.map(|_| format!("x{repeats}")));
        text += &words.join(" ");
        (items, after_run) = (&items[period * repeats..], run.is_some());
    }
    text
}

impl FromStr for Scenario {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut sections = text.splitn(3, ';');
        let mut section = |name: &str| {
            let rest = sections
                .next()
                .and_then(|text| text.trim().strip_prefix(name));
            rest.ok_or(Error::Expected(
                "text like `mesh 0,1; gears 01 11; moves 1 1, 2 -1`",
            ))
        };
        let mesh = section("mesh")?.parse()?;
        let gears = parse_list(section("gears")?, parse_gears)?;
        let moves = parse_list(section("moves")?, |text| Ok(vec![text.parse()?]))?;
        Self::new(gears, mesh, moves)
    }
}

fn parse_list<T: Copy>(
    text: &str,
    parse: fn(&str) -> Result<Vec<T>, Error>,
) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    for group in text.split_terminator(',') {
        let (group, repeats) = group.split_once('x').unwrap_or((group, "1"));
        let repeats = repeats
            .trim()
            .parse()
            .ok()
            .filter(|&repeats| repeats <= MOST_REPEATS);
        let repeats = repeats.ok_or(Error::Expected("at most 1000000 repeats after an x"))?;
        items.extend(parse(group)?.repeat(repeats));
    }
    Ok(items)
}
