//! Reads a scenario from the text that [`notation`](super::notation) writes.

use std::iter::repeat_n;
use std::str::FromStr;

use super::Scenario;
use super::calls::Call;
use super::notation::most_repeats;
use crate::bad_piece::{BadPiece, Flaw};
use crate::{Error, Gear, Mesh, Move, Score};

impl FromStr for Scenario {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut sections = text.splitn(3, ';').map(str::trim);
        let mesh = parse_mesh(sections.next().unwrap_or_default())?;
        let gears = parse_gears(sections.next().unwrap_or_default())?;
        let count = gears.len();
        let start = Self::new(gears, mesh, Vec::new())?;

        let last = sections.next().unwrap_or_default();
        if let Some(moves) = last.strip_prefix("moves") {
            let moves = parse_moves(moves, count)?;
            return Ok(Self { moves, ..start });
        }
        let calls = last.strip_prefix("calls");
        let calls = parse_calls(calls.ok_or(bad(last, Flaw::NotMovesOrCalls))?, count)?;
        Ok(start.with_calls(calls.iter().map(|(call, moves)| (*call, &moves[..]))))
    }
}

fn bad(piece: &str, flaw: Flaw) -> Error {
    Error::InScenario(BadPiece::new(piece.trim(), flaw))
}

fn parse_mesh(section: &str) -> Result<Mesh, Error> {
    let mesh = section.strip_prefix("mesh").and_then(|it| it.parse().ok());
    mesh.ok_or(bad(section, Flaw::NotAMesh))
}

fn parse_gears(section: &str) -> Result<Vec<Gear>, Error> {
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
                return Err(bad(word, Flaw::UnlikeTheFirst(teeth, number)));
            }
            gears.push(gear);
        }
        let group = gears.split_off(start);
        gears.extend(group.repeat(parse_repeats(repeats, 1)?));
    }
    Ok(gears)
}

fn parse_moves(list: &str, gears: usize) -> Result<Vec<Move>, Error> {
    let mut moves = Vec::new();
    for (group, repeats) in groups(list, ',') {
        let within_brackets = group.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        let pieces = within_brackets.unwrap_or(group).split(',');
        let group: Result<Vec<Move>, Error> = pieces.map(|it| parse_move(it, gears)).collect();
        moves.extend(group?.repeat(parse_repeats(repeats, 1)?));
    }
    Ok(moves)
}

fn parse_move(piece: &str, gears: usize) -> Result<Move, Error> {
    let mv: Move = piece.parse().or(Err(bad(piece, Flaw::NotAMove)))?;
    mv.checked(gears)
        .or(Err(bad(piece, Flaw::PastTheLastGear(gears as u32))))
}

fn parse_calls(list: &str, gears: usize) -> Result<Vec<(Call, Vec<Move>)>, Error> {
    let mut calls = Vec::new();
    for (group, repeats) in groups(list, ';') {
        let pieces = group.split_inclusive(')');
        let group: Vec<_> = Result::from_iter(pieces.map(|it| parse_call(it, gears)))?;
        let most_moves = group.iter().map(|(_, moves)| moves.len()).max();
        let repeats = parse_repeats(repeats, most_moves.unwrap_or(0))?;
        calls.extend(repeat_n(&group, repeats).flatten().cloned());
    }
    Ok(calls)
}

fn parse_call(piece: &str, gears: usize) -> Result<(Call, Vec<Move>), Error> {
    let not_a_call = bad(piece, Flaw::NotACall);
    let parts = piece.strip_suffix(')').and_then(|it| it.split_once('('));
    let (name, argument) = parts.ok_or(not_a_call)?;
    Ok(match (name.trim(), argument.trim()) {
        ("turn" | "cascade", "") => return Err(not_a_call),
        ("turn", mv) => (Call::Turn, vec![parse_move(mv, gears)?]),
        ("play", moves) => {
            let moves = parse_moves(moves, gears)?;
            (Call::Play(moves.len()), moves)
        }
        ("gears", "") => (Call::Gears, Vec::new()),
        ("score", "Count") => (Call::Score(Score::Count), Vec::new()),
        ("score", "Weighted") => (Call::Score(Score::Weighted), Vec::new()),
        ("cascade", mv) => (Call::Cascade(parse_move(mv, gears)?), Vec::new()),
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

/// Reads a count such as `x5`, for a group whose longest call has this many moves.
fn parse_repeats(piece: &str, moves: usize) -> Result<usize, Error> {
    let most = most_repeats(moves);
    match piece[1..].trim().parse() {
        Ok(repeats) if repeats <= most => Ok(repeats),
        _ => Err(bad(piece, Flaw::NotACount(most as u32))),
    }
}
