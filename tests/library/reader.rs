//! Text as people paste and save it reads the same as clean text.

use std::io::{self, Read};

use geartrain::format::{self, Format, Options, ReadError, Reader};
use geartrain::fuzzing::check_reader;
use geartrain::{Direction, Gear, Move};

pub const GEARS: &str = "01100100\n11010001\n00111010\n10010111\n";
const MOVES: &str = "8\n2 1\n4 -1\n1 1\n3 -1\n3 -1\n2 1\n1 -1\n4 1\n";

pub type Cases = Vec<(Vec<Gear>, Vec<Move>)>;

pub fn read(
    source: impl Read,
    options: Options,
) -> Result<(Format, Cases, Option<u64>), ReadError> {
    let mut reader = Reader::new(source, options)?;
    let mut cases = Vec::new();
    while let Some(case) = reader.next_case()? {
        cases.push((
            case.gears().collect(),
            case.moves().collect::<Result<_, _>>()?,
        ));
    }
    Ok((reader.format(), cases, reader.ignored_line()))
}

pub fn spaced(gears: &str) -> String {
    gears
        .replace('0', "0 ")
        .replace('1', "1 ")
        .replace(" \n", "\n")
}

fn in_each_format() -> [String; 3] {
    let swea_case = format!("8\n{}{}", spaced(GEARS), &MOVES[2..]);
    [
        format!("{GEARS}{MOVES}"),
        format!("4\n{GEARS}{MOVES}"),
        format!("2\n{swea_case}{swea_case}"),
    ]
}

#[track_caller]
fn changes_nothing<B: AsRef<[u8]>>(change: impl Fn(&str) -> B) {
    for (clean, &format) in in_each_format().iter().zip(Format::ALL) {
        let (_, cases, _) = read(clean.as_bytes(), Options::default()).unwrap();
        let changed = change(clean);
        let shown = String::from_utf8_lossy(changed.as_ref());
        let result = read(changed.as_ref(), Options::default()).map_err(|error| error.to_string());
        assert_eq!(result, Ok((format, cases, None)), "{shown:?}");
        check_reader(changed.as_ref()).unwrap();
    }
}

#[test]
fn clean_text_gives_its_gears_and_moves() {
    let text = format!("{GEARS}2\n2 1\n4 -1\n");
    let gears = GEARS.lines().map(|gear| gear.parse().unwrap()).collect();
    let moves = vec![
        Move::new(1, Direction::Clockwise),
        Move::new(3, Direction::CounterClockwise),
    ];
    assert_eq!(
        read(text.as_bytes(), Options::default()).unwrap(),
        (Format::Boj14891, vec![(gears, moves)], None)
    );
}

#[test]
fn any_line_ending_will_do() {
    for ending in [
        "\r\n", "\r", "\r\r\n", " \n", " \r\n", "\t\n", "\n\n", "\n   ", ",\n", "\u{85}",
        "\u{2028}", " ",
    ] {
        changes_nothing(|text| text.replace('\n', ending));
    }
    changes_nothing(|text| text.trim_end().to_owned());
    changes_nothing(|text| format!("\n\n{text}\n\x1A"));
}

#[test]
fn any_separator_will_do() {
    for separator in [
        "\t",
        "   ",
        ",",
        ", ",
        ";",
        " | ",
        "\u{A0}",
        "\u{3000}",
        "\u{202F}",
        "，",
        " \u{200B}",
    ] {
        changes_nothing(|text| text.replace(' ', separator));
    }
    for (open, close) in [
        ("[", "],"),
        ("(", ")"),
        ("{", "}"),
        ("\"", "\""),
        ("“", "”"),
        ("`", "`"),
    ] {
        changes_nothing(|text| {
            text.lines()
                .flat_map(|line| [open, line, close, "\n"])
                .collect::<String>()
        });
    }
}

#[test]
fn any_spelling_of_a_direction_will_do() {
    for minus in [
        "\u{2212}",
        "\u{2013}",
        "\u{2014}",
        "\u{2011}",
        "－",
        "-\u{200B}",
        "\u{FE63}",
    ] {
        changes_nothing(|text| text.replace('-', minus));
    }
    for (forward, back) in [
        ("+1", "-1"),
        ("CW", "ccw"),
        ("Clockwise", "counter-clockwise"),
        ("시계", "반시계"),
        ("시계 방향", "반시계 방향"),
        ("시계방향으로", "시계 반대 방향으로"),
        ("clock wise", "counter clockwise"),
        ("clock\u{AD}wise", "anti-clockwise"),
    ] {
        changes_nothing(|text| {
            text.replace("2 1\n", &format!("2 {forward}\n"))
                .replace("-1", back)
        });
    }
}

#[test]
fn the_last_direction_means_the_same_however_its_words_are_spaced() {
    for word in ["시계반대방향", "시계반대", "반시계방향"] {
        for (gaps, space) in (0..32).flat_map(|gaps| [(gaps, " "), (gaps, "\u{3000}\t")]) {
            let mut text = format!("{GEARS}1\n1 ");
            for (place, letter) in word.chars().enumerate() {
                text.push(letter);
                text += if gaps >> place & 1 == 1 { space } else { "" };
            }
            for typed in [false, true] {
                let options = Options::default().interactive(typed);
                let (_, cases, ignored) = read(text.as_bytes(), options).unwrap();
                let mv = Move::new(0, Direction::CounterClockwise);
                assert_eq!((&cases[0].1[..], ignored), (&[mv][..], None), "{text}");
            }
        }
    }
    changes_nothing(|text| text.replace("-1", "시계\n반대 방향"));
}

#[test]
fn a_remark_on_the_last_move_changes_nothing() {
    for line in [
        "3 -1 # the last",
        "3 -1 the last",
        "3 -1 // as in 3 -1",
        "3 ccw (counter-clockwise)",
        "3 반시계 방향 (시계 반대 방향)",
        "3 반시계 마지막",
        "3 ccw # the opposite of cw",
        "3 \u{AD}-1 done",
    ] {
        let text = format!("{GEARS}1\n{line}\n");
        let (_, cases, ignored) = read(text.as_bytes(), Options::default()).unwrap();
        let mv = Move::new(2, Direction::CounterClockwise);
        assert_eq!((&cases[0].1[..], ignored), (&[mv][..], Some(6)), "{line}");
    }
}

#[test]
fn a_list_with_commas_is_no_count_in_thousands() {
    let text = format!("100,{},2,100,1,100,-1", ["01100100"; 100].join(","));
    assert_eq!(
        read(text.as_bytes(), Options::default()).unwrap().1[0]
            .1
            .len(),
        2
    );
    let options = Options::default().format(Format::Boj15662).teeth(3);
    assert_eq!(read(&b"2,010,100,0"[..], options).unwrap().1[0].0.len(), 2);
}

#[test]
fn any_spelling_of_a_gear_will_do() {
    changes_nothing(|text| {
        text.replace("11010001", "SSnsNNNs")
            .replace("01100100", "NSSNNSNN")
    });
    changes_nothing(|text| {
        text.replace("01100100", "0110 0100")
            .replace("00111010", "0 0 1 1 1 0 1 0")
    });
    changes_nothing(|text| text.replace('1', "１").replace('4', "４"));
    changes_nothing(|text| text.replace(&spaced(GEARS), GEARS));
    changes_nothing(|text| text.replace(GEARS, &spaced(GEARS)));
}

#[test]
fn byte_order_marks_and_utf16_will_do() {
    changes_nothing(|text| format!("\u{FEFF}{text}"));
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        changes_nothing(|text| {
            format!("\u{FEFF}예제\r\n{text}")
                .encode_utf16()
                .flat_map(to_bytes)
                .collect::<Vec<_>>()
        });
    }
}

#[test]
fn titles_are_skipped() {
    for title in [
        "예제 입력 1 복사",
        "Input:",
        "```text",
        "# test\n-----",
        "14891번",
        "14891 톱니바퀴",
        "4013 특이한 자석",
        "2026-12-25",
        "N = 4",
        "NONSENSE",
        "SSAFY 2",
    ] {
        changes_nothing(|text| format!("{title}\n{text}"));
    }
    changes_nothing(|text| [b"\xBF\xB9\xC1\xA6 1\n", text.as_bytes()].concat());
    changes_nothing(|text| "title\n".repeat(100) + text);
    changes_nothing(|text| format!("\n{} b\n{text}", "a".repeat(4094)));
    changes_nothing(|text| format!("{}\n{text}", "a".repeat(4096)));
}

#[test]
fn text_after_the_puzzle_is_ignored_and_its_line_given() {
    let others = in_each_format().map(|puzzle| format!("예제 입력 2\n{puzzle}"));
    let remarks = [
        "11",
        "#1 5\n#2 1",
        "5\n1",
        "12 ms",
        "# 1 1",
        "answer 3 (1 + 2)",
        "output\n11 (1 + 2 + 8)",
        GEARS,
    ];
    for after in remarks.into_iter().chain(others.iter().map(String::as_str)) {
        let text = format!("{GEARS}{MOVES}\n{after}");
        assert_eq!(
            read(text.as_bytes(), Options::default()).unwrap().2,
            Some(15),
            "{after}"
        );
    }
}

#[test]
fn counts_that_look_like_gears_are_counts() {
    let format_of = |text: &str| {
        Reader::new(text.as_bytes(), Options::default())
            .unwrap()
            .format()
    };
    for count in ["1", "10", "1000", "1000000"] {
        assert_eq!(format_of(&format!("{count}\n{GEARS}")), Format::Boj15662);
        assert_eq!(
            format_of(&format!("{count}\n{}", spaced(GEARS))),
            Format::Boj15662
        );
        assert_eq!(
            format_of(&format!("{count}\n{count}\n{}", spaced(GEARS))),
            Format::Swea4013
        );
    }
    assert_eq!(format_of(&format!("1\n1\n{GEARS}")), Format::Swea4013);

    let text = format!("{GEARS}10000000\n");
    let mut reader = Reader::new(text.as_bytes(), Options::default()).unwrap();
    assert_eq!(
        reader.next_case().unwrap().unwrap().move_count(),
        10_000_000
    );
}

#[test]
fn a_count_of_zero_is_no_gear_of_one_tooth() {
    let options = Options::default().gears(2).teeth(1);
    let (_, cases, _) = read(&b"1\n0\n0\n"[..], options).unwrap();
    assert_eq!((cases[0].0.len(), cases[0].1.len()), (2, 0));
}

#[test]
fn any_byte_in_a_line_reads_the_same_by_every_path() {
    let more = "1 1\n".repeat(5);
    for (before, line, after) in [
        ("01100100\n", "11010001\n", "00111010\n10010111\n0\n"),
        (&format!("{GEARS}7\n1 1\n"), "3 -1\n", &more),
        ("7\n1 1\n", "123 -1\n", &more),
    ] {
        for place in before.len()..before.len() + line.len() {
            for byte in 0..=u8::MAX {
                let mut text = [before, line, after].concat().into_bytes();
                text[place] = byte;
                check_reader(&text).unwrap();
            }
        }
    }
}

#[test]
fn unread_moves_are_skipped() {
    let [.., text] = in_each_format();
    let mut reader = Reader::new(text.as_bytes(), Options::default()).unwrap();
    assert_eq!(reader.case_count(), 2);
    assert_eq!(
        format!("{:?}", reader.next_case().unwrap().unwrap()),
        "Case(1)"
    );
    assert_eq!(reader.next_case().unwrap().unwrap().number(), 2);
    assert!(reader.next_case().unwrap().is_none());
    assert_eq!(format!("{reader:?}"), "Reader(swea4013, after case 2)");
}

#[test]
fn input_longer_than_the_buffer_is_read_whole() {
    let gears: Vec<_> = (0..20_000)
        .map(|index| Gear::from_bits(index * 2_654_435_761, 19).unwrap())
        .collect();
    let moves: Vec<_> = (0..20_000)
        .map(|driver| Move::new(driver, Direction::Clockwise))
        .collect();
    let mut text = Vec::new();
    format::write(
        &mut text,
        Format::Boj15662,
        [(gears.clone(), moves.clone())],
    )
    .unwrap();
    let options = Options::default().format(Format::Boj15662).teeth(19);
    assert_eq!(read(text.as_slice(), options).unwrap().1, [(gears, moves)]);
}

struct Failing(Vec<io::ErrorKind>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.pop().map_or(Ok(0), |kind| Err(kind.into()))
    }
}

#[test]
fn an_interactive_reader_asks_for_nothing_after_the_last_move() {
    let endings = ["0\n", "1\n1 시계\n", "1\n1 시계 반대 방향\r"];
    let others = endings.map(|ending| format!("{GEARS}{ending}"));
    for text in in_each_format().into_iter().chain(others) {
        let source = || {
            text.as_bytes()
                .chain(Failing(vec![io::ErrorKind::WouldBlock]))
        };
        assert!(read(source(), Options::default().interactive(true)).is_ok());
        assert!(matches!(
            read(source(), Options::default()),
            Err(ReadError::Io(_))
        ));
    }
}

#[test]
fn an_interrupted_read_is_tried_again() {
    let source = GEARS
        .as_bytes()
        .chain(Failing(vec![io::ErrorKind::Interrupted]))
        .chain(MOVES.as_bytes());
    assert_eq!(read(source, Options::default()).unwrap().1[0].1.len(), 8);
}

#[test]
fn the_writer_is_byte_clean_and_refuses_what_could_not_be_read() {
    let write = |format, cases: Cases| {
        let mut text = Vec::new();
        format::write(&mut text, format, cases)
            .map(|()| String::from_utf8(text).unwrap())
            .map_err(|error| error.kind())
    };
    for text in in_each_format() {
        let (format, cases, _) = read(text.as_bytes(), Options::default()).unwrap();
        assert_eq!(write(format, cases), Ok(text));
    }
    let gear: Gear = "10".parse().unwrap();
    let longer: Gear = "101".parse().unwrap();
    for (format, cases) in [
        (Format::Boj15662, vec![(vec![gear, longer], vec![])]),
        (
            Format::Swea4013,
            vec![(vec![gear], vec![]), (vec![longer], vec![])],
        ),
        (Format::Swea4013, vec![]),
        (Format::Boj14891, vec![(vec![gear], vec![]); 2]),
        (Format::Boj15662, vec![(vec![], vec![])]),
        (
            Format::Boj15662,
            vec![(vec![gear], vec![Move::new(1, Direction::Clockwise)])],
        ),
    ] {
        assert_eq!(write(format, cases), Err(io::ErrorKind::InvalidInput));
    }
}
