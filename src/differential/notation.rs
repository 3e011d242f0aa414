//! A scenario as text, and back.

use std::fmt::{self, Display};
use std::iter::repeat_n;
use std::str::FromStr;

use super::Scenario;
use super::calls::{Call, Step};
use super::mismatch::abridged;
use crate::gear::parse_gears;
use crate::{Error, Move, Score};

const FEWEST_REPEATS: usize = 5;
/// Keeps a few characters from asking for all the memory there is.
const MOST_REPEATS: usize = 1_000_000;

impl Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The gears of an engaged run repeat in pairs.
        let gears = list(&self.gears, 2, [" ", ", "], |_| 1, ToString::to_string);
        write!(f, "mesh {}; gears{gears}; ", self.mesh)?;
        match self.calls {
            Some(_) => write!(f, "calls{}", calls_as_text(&Vec::from_iter(self.steps()))),
            None => write!(f, "moves{}", moves_as_text(&self.moves)),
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

fn moves_as_text(moves: &[Move]) -> String {
    list(moves, 1, [", "; 2], |_| 1, ToString::to_string)
}

pub(super) fn calls_as_text(steps: &[Step<'_>]) -> String {
    let text = |&(call, moves): &Step<'_>| match call {
        Call::Turn => format!("turn({})", moves[0]),
        Call::Play(_) => format!("play({})", moves_as_text(moves).trim_start()),
        Call::Gears => "gears()".into(),
        Call::Score(score) => format!("score({score:?})"),
        Call::Cascade(play) => format!("cascade({play})"),
    };
    list(steps, 3, ["; "; 2], |step| step.1.len(), text)
}

/// Writes items with a space before the first. `gaps` come between two items, and beside a run.
fn list<T: PartialEq>(
    mut items: &[T],
    longest_period: usize,
    gaps: [&str; 2],
    moves_in: fn(&T) -> usize,
    text_of: impl Fn(&T) -> String,
) -> String {
    let (mut text, mut after_run) = (String::new(), false);
    while !items.is_empty() {
        let run = (1..=longest_period.min(items.len())).find_map(|period| {
            let most = most_repeats(items[..period].iter().map(moves_in));
            let chunks = items.chunks_exact(period).take(most);
            let repeats = chunks
                .take_while(|chunk| *chunk == &items[..period])
                .count();
            (repeats >= FEWEST_REPEATS).then_some((period, repeats))
        });
        let (period, repeats) = run.unwrap_or((1, 1));
        text += if text.is_empty() {
            " "
        } else {
            gaps[usize::from(after_run || run.is_some())]
        };
        let mut words: Vec<String> = items[..period].iter().map(&text_of).collect();
        words.extend(run.map(|_| format!("x{repeats}")));
        text += &words.join(" ");
        (items, after_run) = (&items[period * repeats..], run.is_some());
    }
    text
}

/// A `play` that is repeated repeats each of its moves, so those count towards the limit too.
fn most_repeats(moves_in_each: impl Iterator<Item = usize>) -> usize {
    (MOST_REPEATS / moves_in_each.max().unwrap_or(1).max(1)).max(1)
}

impl FromStr for Scenario {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let expected = Error::Expected("text like `mesh 0,1; gears 01 11; moves 1 1, 2 -1`");
        let mut sections = text.splitn(3, ';').map(str::trim);
        let mut section = |name: &str| sections.next()?.strip_prefix(name);
        let mesh = section("mesh").ok_or(expected)?.parse()?;
        let gears = parse_list(section("gears").ok_or(expected)?, ',', |_| 1, parse_gears)?;
        let last = section("").ok_or(expected)?;
        let Some(calls) = last.strip_prefix("calls") else {
            return Self::new(
                gears,
                mesh,
                parse_moves(last.strip_prefix("moves").ok_or(expected)?)?,
            );
        };
        let parse_calls = |group: &str| group.trim().split_inclusive(')').map(parse_call).collect();
        let steps = parse_list(
            calls,
            ';',
            |step: &(Call, Vec<Move>)| step.1.len(),
            parse_calls,
        )?;
        let steps = steps.iter().map(|(call, moves)| (*call, &moves[..]));
        Self::of_valid(gears, mesh, Vec::new())
            .with_steps(steps)
            .checked()
    }
}

fn parse_moves(text: &str) -> Result<Vec<Move>, Error> {
    parse_list(text, ',', |_| 1, |text| Ok(vec![text.parse()?]))
}

fn parse_call(text: &str) -> Result<(Call, Vec<Move>), Error> {
    let parts = text.strip_suffix(')').and_then(|text| text.split_once('('));
    Ok(
        match parts.map(|(name, within)| (name.trim(), within.trim())) {
            Some(("turn", play)) => (Call::Turn, vec![play.parse()?]),
            Some(("play", moves)) => {
                parse_moves(moves).map(|moves| (Call::Play(moves.len()), moves))?
            }
            Some(("gears", "")) => (Call::Gears, Vec::new()),
            Some(("score", "Count")) => (Call::Score(Score::Count), Vec::new()),
            Some(("score", "Weighted")) => (Call::Score(Score::Weighted), Vec::new()),
            Some(("cascade", play)) => (Call::Cascade(play.parse()?), Vec::new()),
            _ => {
                return Err(Error::Expected(
                    "calls like `turn(1 1); play(1 1, 2 -1); cascade(2 1); score(Count); gears()`",
                ));
            }
        },
    )
}

fn parse_list<T: Clone>(
    text: &str,
    gap: char,
    moves_in: fn(&T) -> usize,
    parse: impl Fn(&str) -> Result<Vec<T>, Error>,
) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    for group in text.split_terminator(gap) {
        // An `x` within brackets belongs to the moves of a `play`.
        let repeated = group
            .rsplit_once('x')
            .filter(|(_, repeats)| !repeats.contains(')'));
        let (group, repeats) = repeated.unwrap_or((group, "1"));
        let group = parse(group)?;
        let most = most_repeats(group.iter().map(moves_in));
        let repeats = repeats
            .trim()
            .parse()
            .ok()
            .filter(|&repeats| repeats <= most);
        let repeats = repeats.ok_or(Error::Expected("at most 1000000 repeats after an x"))?;
        items.extend(repeat_n(&group, repeats).flatten().cloned());
    }
    Ok(items)
}
