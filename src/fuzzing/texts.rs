//! Texts that are nearly right. Raw bytes take a fuzzer minutes to become a puzzle, and the
//! reader's fast path starts only on the second line of one.

use super::reading;
use crate::differential::draws::Draws;
use crate::format::{self, Format, MAX_GEARS, Options};
use crate::{Gear, Move};

/// These are digits, the bytes on each side of them, and bytes that end or split a token.
const STRAY_BYTES: &[u8] = b"0123459/:- \n\r\t,+!=\x11\xff";
const STRAY_WORDS: [&str; 12] = [
    "\u{FEFF}", "\u{A0}", "\u{AD}", "\u{2028}", "\u{2212}", "１", ",000", " # ", " cw", " 시계",
    " 반대", "title\n",
];

/// Lets the bytes write a puzzle and damage it, and checks that text as
/// [`check_reader`](super::check_reader) does, with the options that suit it.
///
/// # Errors
///
/// The first difference.
pub fn check_any_text(bytes: &[u8]) -> Result<(), String> {
    let draws = &mut Draws::of(&bytes[..bytes.len().min(512)]);
    let format = draws.pick(Format::ALL);
    let count = draws.pick(&[4, 4, 1, 9, 10, 25, MAX_GEARS]);
    let teeth = draws.pick(&[8, 8, 8, 1, 3, 17, 64]);
    let moves: Vec<Move> = (0..draws.within(0..=16))
        .map(|_| any_move(draws, count))
        .collect();

    let mut text = Vec::new();
    if count == MAX_GEARS {
        text.extend(format!("{}\n", moves.len()).bytes());
        text.extend(moves.iter().flat_map(|mv| format!("{mv}\n").into_bytes()));
        return reading::check_moves_alone(&damaged(draws, text, count));
    }
    let gears = (0..count).filter_map(|_| Gear::from_bits(draws.noise(), teeth).ok());
    let case = (gears.collect::<Vec<_>>(), moves);
    let cases = if format == Format::Swea4013 {
        draws.within(1..=2)
    } else {
        1
    };
    format::write(&mut text, format, vec![case; cases]).expect("it is a puzzle");

    let options = match (count, teeth) {
        (4, 8) => Options::default(),
        _ => Options::default().format(format).gears(count).teeth(teeth),
    };
    reading::check_with(&damaged(draws, text, count), options)
}

fn any_move(draws: &mut Draws<'_>, gears: usize) -> Move {
    let most = gears.min(10_usize.pow(draws.within(1..=7) as u32));
    draws.any_move(most)
}

fn damaged(draws: &mut Draws<'_>, text: Vec<u8>, gears: usize) -> Vec<u8> {
    let ending = draws.pick(&["\n", "\n", "\r\n", " \n", " \r\n", "\r"]);
    let mut lines: Vec<Vec<u8>> = text
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::to_vec)
        .collect();
    for _ in 0..draws.pick(&[1, 1, 1, 2, 0]) {
        let number = draws.below(lines.len());
        let line = &mut lines[number];
        if draws.noise().is_multiple_of(8) {
            *line = format!("{} 1", draws.pick(&[0, gears, gears + 1])).into_bytes();
            continue;
        }
        let place = draws.below(line.len() + 1);
        let (new, old_bytes) = match draws.below(8) {
            0 => (draws.pick(&STRAY_WORDS).as_bytes().to_vec(), 0),
            1 => (vec![draws.bits(8) as u8], 1),
            2 => (Vec::new(), 1),
            3 => ([&line[..], ending.as_bytes()].concat().repeat(5), 0),
            // These two bytes are next to the digits, where a test of a range goes wrong.
            4 | 5 => (vec![draws.pick(b"/:")], 1),
            _ => (vec![draws.pick(STRAY_BYTES)], 1),
        };
        line.splice(place..line.len().min(place + old_bytes), new);
    }
    lines.join(ending.as_bytes())
}
