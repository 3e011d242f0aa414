//! Reads a scenario from the text that [`notation`](super::notation) writes.

use std::str::FromStr;

use super::Scenario;
use super::calls::Call;
use crate::bad_piece::{BadPiece, Flaw};
use crate::{Error, Gear, Mesh, Move, Score};

/// The most gears, moves and calls that a text may stand for, so that a few characters cannot ask for all
/// the memory there is. A generated scenario has well under a million.
const MOST_ITEMS: usize = 10_000_000;

impl FromStr for Scenario {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let room = &mut Room(MOST_ITEMS);
        let mut sections = text.splitn(3, ';').map(str::trim);
        let mesh = parse_mesh(sections.next().unwrap_or_default())?;
        let gears = parse_gears(sections.next().unwrap_or_default(), room)?;
        let mut scenario = Self::new(gears, mesh, Vec::new())?;

        let last = sections.next().unwrap_or_default();
        if let Some(moves) = last.strip_prefix("moves") {
            add_moves(&mut scenario, moves, room)?;
        } else {
            let calls = last.strip_prefix("calls");
            let calls = calls.ok_or(bad(last, Flaw::NotMovesOrCalls))?;
            add_calls(&mut scenario, calls, room)?;
        }
        Ok(scenario)
    }
}

/// How many more items a text may stand for.
struct Room(usize);

impl Room {
    /// Repeats the items from `start` on, as a count such as `x5` says.
    fn repeat<T: Copy>(
        &mut self,
        items: &mut Vec<T>,
        start: usize,
        count: &str,
    ) -> Result<(), Error> {
        let repeats: usize = count[1..]
            .trim()
            .parse()
            .or(Err(bad(count, Flaw::NotACount)))?;
        let length = items.len() - start;
        let added = length.saturating_mul(repeats.saturating_sub(1));
        self.take(added, count)?;
        let group = items.split_off(start);
        items.extend(group.iter().cycle().take(length * repeats));
        Ok(())
    }

    fn take(&mut self, items: usize, piece: &str) -> Result<(), Error> {
        let too_many = || bad(piece, Flaw::TooMany(MOST_ITEMS as u32));
        self.0 = self.0.checked_sub(items).ok_or_else(too_many)?;
        Ok(())
    }
}

fn bad(piece: &str, flaw: Flaw) -> Error {
    Error::InScenario(BadPiece::new(piece.trim(), flaw))
}

fn parse_mesh(section: &str) -> Result<Mesh, Error> {
    let mesh = section.strip_prefix("mesh").and_then(|it| it.parse().ok());
    mesh.ok_or(bad(section, Flaw::NotAMesh))
}

fn parse_gears(section: &str, room: &mut Room) -> Result<Vec<Gear>, Error> {
    let list = section.strip_prefix("gears");
    let list = list.ok_or(bad(section, Flaw::NotGears))?;
    let mut gears: Vec<Gear> = Vec::new();
    for (group, repeats) in groups(list, ',') {
        let start = gears.len();
        for word in group.split_whitespace() {
            let number = gears.len() as u32 + 1;
            let gear: Gear = word.parse().or(Err(bad(word, Flaw::NotAGear(number))))?;
            if gears.first().is_some_and(|first| first.teeth != gear.teeth) {
                let teeth = gears[0].teeth as u8;
                return Err(bad(word, Flaw::OtherToothCount(teeth, number)));
            }
            room.take(1, word)?;
            gears.push(gear);
        }
        room.repeat(&mut gears, start, repeats)?;
    }
    Ok(gears)
}

fn add_moves(scenario: &mut Scenario, list: &str, room: &mut Room) -> Result<(), Error> {
    for (group, repeats) in groups(list, ',') {
        let start = scenario.moves.len();
        let within_brackets = group.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        for piece in within_brackets.unwrap_or(group).split(',') {
            add_move(scenario, piece, room)?;
        }
        room.repeat(&mut scenario.moves, start, repeats)?;
    }
    Ok(())
}

fn add_move(scenario: &mut Scenario, piece: &str, room: &mut Room) -> Result<(), Error> {
    let mv = parse_move(piece, scenario.gears.len())?;
    room.take(1, piece)?;
    scenario.moves.push(mv);
    Ok(())
}

fn parse_move(piece: &str, gears: usize) -> Result<Move, Error> {
    let mv: Move = piece.parse().or(Err(bad(piece, Flaw::NotAMove)))?;
    mv.checked(gears)
        .or(Err(bad(piece, Flaw::PastTheLastGear(gears as u32))))
}

fn add_calls(scenario: &mut Scenario, list: &str, room: &mut Room) -> Result<(), Error> {
    let mut calls = Vec::new();
    for (group, repeats) in groups(list, ';') {
        let first_call = calls.len();
        let first_move = scenario.moves.len();
        for piece in group.split_inclusive(')') {
            room.take(1, piece)?;
            calls.push(parse_call(piece, scenario, room)?);
        }
        room.repeat(&mut calls, first_call, repeats)?;
        room.repeat(&mut scenario.moves, first_move, repeats)?;
    }
    scenario.calls = Some(calls);
    Ok(())
}

/// The moves that the call plays are added to the scenario.
fn parse_call(piece: &str, scenario: &mut Scenario, room: &mut Room) -> Result<Call, Error> {
    let not_a_call = bad(piece, Flaw::NotACall);
    let parts = piece.strip_suffix(')').and_then(|it| it.split_once('('));
    let (name, argument) = parts.ok_or(not_a_call)?;
    Ok(match (name.trim(), argument.trim()) {
        ("turn" | "cascade", "") => return Err(not_a_call),
        ("turn", mv) => {
            add_move(scenario, mv, room)?;
            Call::Turn
        }
        ("play", moves) => {
            let earlier = scenario.moves.len();
            add_moves(scenario, moves, room)?;
            Call::Play(scenario.moves.len() - earlier)
        }
        ("gears", "") => Call::Gears,
        ("score", "Count") => Call::Score(Score::Count),
        ("score", "Weighted") => Call::Score(Score::Weighted),
        ("cascade", mv) => Call::Cascade(parse_move(mv, scenario.gears.len())?),
        _ => return Err(not_a_call),
    })
}

/// Splits a list at each `gap` outside square brackets. Each group comes with its count, such as `x5`.
fn groups(list: &str, gap: char) -> impl Iterator<Item = (&str, &str)> {
    let mut is_in_brackets = false;
    let is_gap = move |letter: char| {
        is_in_brackets = letter == '[' || (is_in_brackets && letter != ']');
        letter == gap && !is_in_brackets
    };
    list.split_terminator(is_gap).map(|group| {
        // An `x` within round brackets belongs to the moves of a `play`.
        match group.rfind('x') {
            Some(at) if !group[at..].contains(')') => (group[..at].trim(), &group[at..]),
            _ => (group.trim(), "x1"),
        }
    })
}
