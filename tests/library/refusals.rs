//! Bad text gets one message that says where, what was expected and which option may help.

use std::io::{self, Read};

use geartrain::format::{Format, Hint, MAX_GEARS, Options, ReadError, Reader};
use geartrain::fuzzing::check_reader;

use crate::reader::{GEARS, read, spaced};

fn refusal(source: impl Read, options: Options) -> (String, Option<Hint>) {
    match read(source, options) {
        Err(ReadError::Syntax(error)) => {
            let place = format!("line {}, column {}: ", error.line(), error.column());
            assert!(error.to_string().starts_with(&place));
            (error.to_string(), error.hint())
        }
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn refused(text: impl AsRef<str>, pattern: &str, hint: Option<Hint>) {
    let text = text.as_ref().as_bytes();
    let (message, given) = refusal(text, Options::default());
    snapbox::assert_data_eq!(message.replace('\\', "/"), pattern);
    assert_eq!(given, hint, "{message}");
    check_reader(text).unwrap();
}

#[test]
fn an_input_with_no_puzzle_is_refused() {
    refused(
        " \n",
        "line 1, column 1: expected a puzzle, found an empty input",
        None,
    );
    refused(
        "hello\n",
        r#"line 1, column 1: expected a puzzle, found "hello" [..]"#,
        None,
    );
}

#[test]
fn utf16_with_no_byte_order_mark_is_shown_and_named() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = GEARS.encode_utf16().flat_map(to_bytes).collect();
        let pattern = "line 1, column 1: [..]0/01/01/00[..]UTF-16 with no byte-order mark[..]";
        refused(String::from_utf8(bytes).unwrap(), pattern, None);
    }
}

#[test]
fn no_remark_hides_a_further_move() {
    for (after, place) in [
        (" # first\n1 1", "7, column 1"),
        (" first 1 1", "6, column 12"),
        ("\n// and then\n\n2 -1 # second", "9, column 1"),
        ("\n그 다음: 2 시계 반대 방향", "7, column 7"),
        (" # now 10101111\n5\n1 cw", "8, column 1"),
        ("\n10101111\n1 1", "8, column 1"),
        (&("\nremark".repeat(500) + "\n1 1"), "507, column 1"),
    ] {
        let pattern = format!("line {place}: expected no further move[..]move count as 1)");
        refused(format!("{GEARS}1\n3 -1{after}\n"), &pattern, None);
    }
}

#[test]
fn a_direction_that_could_mean_either_is_refused() {
    for words in [
        "시계 역방향",
        "시계 방향의 반대",
        "시계 방향 반대로",
        "cw reversed",
        "cw (ccw)",
    ] {
        let pattern = "line 6, column [..]: expected nothing that reverses the direction[..]";
        refused(format!("{GEARS}1\n1 {words}\n"), pattern, None);
    }
    for one in ["\u{AD}1", "\u{AD} 1", "\u{AD}\u{200B}1"] {
        refused(
            format!("{GEARS}1\n1 {one}\n"),
            "line 6[..]soft hyphen[..]",
            None,
        );
    }
}

#[test]
fn a_count_with_its_thousands_set_apart_is_refused() {
    for count in ["1,000", "1,200", "1，000", "1 000", "1'000", "1,000,000"] {
        let gears = GEARS.repeat(250);
        for text in [
            format!("{count}\n{gears}1\n1 1\n"),
            format!("{GEARS}{count}\n1 1\n"),
        ] {
            let (message, _) = refusal(text.as_bytes(), Options::default());
            assert!(
                message.contains("a count with no comma or space in it"),
                "{message}"
            );
        }
    }
}

#[test]
fn a_slip_in_a_gear_is_located_and_never_taken_for_a_title() {
    refused(
        GEARS.replace("01100100", "0110O100"),
        r#"line 1, column 5: expected gear 1 of 4, with 8 teeth of 0 or 1, found "0110O100""#,
        None,
    );
    refused(
        GEARS.replace("01100100", "lO100100"),
        "line 1, column 1: expected gear 1 of 4[..]",
        None,
    );
    refused(
        GEARS.replace("01100100", "011O010"),
        "line 1, column 4: expected gear 1 of 4[..]",
        None,
    );
    refused(
        GEARS.replace("00111010", "  00112010"),
        "line 3, column 7: expected gear 3 of 4[..]",
        None,
    );
    refused(
        spaced(GEARS).replacen('0', "O", 1),
        "line 1, column 1: expected nothing but the puzzle[..]",
        None,
    );
    refused(
        format!("input: {GEARS}"),
        r#"line 1, column 1: expected nothing but the puzzle[..]found "input:""#,
        None,
    );
    refused(
        format!("4 gears\n{GEARS}0\n"),
        r#"line 1, column 3: [..]found "gears" [..]"#,
        Some(Hint::Format(Format::Boj15662)),
    );
    refused(
        format!(
            "4\n{}",
            spaced(GEARS).replace("0 1 1 0 0 1 0 0", "11200100")
        ),
        "line 2, column 3: expected gear 1 of 4[..]",
        Some(Hint::Format(Format::Boj15662)),
    );
}

#[test]
fn a_wrong_tooth_count_is_named_and_gets_a_hint_only_if_the_next_gear_has_it_too() {
    refused(
        "11010001\n1101000\n",
        "line 2, column 1: expected gear 2 of 4[..] with 7",
        None,
    );
    refused(
        "2\n1101\n1011\n0\n",
        "line 2, column 1: expected gear 1 of 2[..] with 4 [..]",
        Some(Hint::Teeth(4)),
    );
    refused(
        GEARS.replace("11010001", "1101000"),
        r#"line 2, column 1: expected gear 2 of 4, with 8 teeth, found "1101000" with 7"#,
        None,
    );
    refused(
        GEARS.replace("01100100", "0110010"),
        "line 1, column 1: [..] with 7",
        None,
    );
    refused(
        GEARS.replace("01100100", "111001000"),
        "line 1, column 1: [..] with 9",
        None,
    );
    refused(
        "110010\n101101\n100001\n111000\n0\n",
        "line 1, column 1: [..] with 6",
        Some(Hint::Teeth(6)),
    );
    refused(
        "0101000 01100100 00111010",
        r#"line 1, column 1: [..]"0101000" with 7"#,
        None,
    );
    refused(
        GEARS.replace("01100100", "1110010") + "2\n",
        r#"line 1, column 1: expected gear 1 of 4[..]"1110010" with 7 (if it is a gear count[..]"#,
        Some(Hint::Format(Format::Boj15662)),
    );
    refused(
        spaced(&GEARS.replace("11010001", "1101000")),
        r#"line 2, column 1: [..]"1 1 0 1 0 0 0" with 7"#,
        None,
    );
    refused(
        format!("4\n{}", GEARS.replace("01100100", "1110010")),
        "line 2, column 1: [..] with 7 [..]",
        None,
    );
    refused(
        "1".repeat(80),
        r#"line 1, column 1: [..]1"... with 80"#,
        None,
    );
}

#[test]
fn a_lost_or_extra_gear_points_at_the_gear_count() {
    refused(
        GEARS.repeat(3),
        "line 5, column 1: expected the move count[..]",
        Some(Hint::Gears),
    );
    refused(
        format!("{}2\n1 1\n2 1\n", &GEARS[9..]),
        r#"line 4, column 1: expected gear 4 of 4[..]found "2""#,
        Some(Hint::Gears),
    );
    refused(
        format!("{}1\n1 1\n", &GEARS[9..]),
        "line 4, column 1: expected gear 4 of 4[..]",
        Some(Hint::Gears),
    );
    refused(
        format!("{GEARS}00110011\n1\n1 1\n"),
        r#"line 5, column 1: expected the move count, found "00110011""#,
        Some(Hint::Gears),
    );
    refused(
        format!("{GEARS}10110011\n1\n1 1\n"),
        "[..](line 5 gives the move count as 10110011)",
        Some(Hint::Gears),
    );
    refused(
        spaced(&format!("{GEARS}00110011\n")) + "1\n1 1\n",
        "line 5, column 3: [..]",
        Some(Hint::Gears),
    );
    refused(
        spaced(&format!("{GEARS}11110011\n")) + "1\n1 1\n",
        "line 5, column 7: [..]",
        Some(Hint::Gears),
    );
}

#[test]
fn a_number_in_place_of_the_first_gear_is_no_lost_gear() {
    let options = Options::default().format(Format::Boj14891);
    let (message, hint) = refusal(format!("4\n{GEARS}0\n").as_bytes(), options);
    assert!(message.starts_with("line 1, column 1: expected gear 1 of 4"));
    assert_eq!(hint, None);
}

#[test]
fn half_a_character_at_the_end_is_not_dropped() {
    let text = [GEARS.as_bytes(), b"1\n1 1\xEC\x8B"].concat();
    let (message, _) = refusal(text.as_slice(), Options::default());
    assert!(message.starts_with("line 6, column 3: expected the direction"));
}

#[test]
fn a_bad_count_is_refused() {
    for count in ["-1", "2.0", "two", "18446744073709551616"] {
        refused(
            format!("{GEARS}{count}\n"),
            "line 5, column 1: expected the move count, a whole number[..]",
            None,
        );
    }
    for count in ["0", "-4", "5000001"] {
        let pattern = "line 1, column 1: expected the gear count, from 1 to 5,000,000[..]";
        refused(
            format!("{count}\n{GEARS}"),
            pattern,
            Some(Hint::Format(Format::Boj15662)),
        );
    }
    refused(
        format!("0\n2\n{}", spaced(GEARS)),
        "line 1, column 1: expected the case count[..]",
        None,
    );
    let disagreeing = Options::default().format(Format::Boj15662).gears(5);
    assert_eq!(
        refusal(format!("4\n{GEARS}0").as_bytes(), disagreeing).1,
        Some(Hint::Gears)
    );
}

#[test]
fn a_bad_move_is_located_whichever_path_read_the_lines_before_it() {
    for ending in ["\n", "\r\n", "\r", "\t\n"] {
        let with = |line: &str| {
            format!(
                "{GEARS}20\n{}{line}\n{}",
                "1 -1\n".repeat(9),
                "2 1\n".repeat(10)
            )
            .replace('\n', ending)
        };
        for gear in ["0", "5", "-1", "x"] {
            refused(
                with(&format!("{gear} 1")),
                "line 15, column 1: expected the gear of move 10, from 1 to 4[..]",
                None,
            );
        }
        for direction in ["0", "2", "11", "--1", "-"] {
            refused(
                with(&format!("3 {direction}")),
                "line 15, column 3: expected the direction of move 10, 1 or -1[..]",
                None,
            );
        }
    }
}

#[test]
fn a_wrong_move_count_is_an_error() {
    refused(
        format!("{GEARS}2\n1 1\n"),
        "line 7, column 1: expected the gear of move 2, from 1 to 4, found the end of the input (line 5 gives the move count as 2)",
        None,
    );
    refused(
        format!("{GEARS}1\n1 1\n\n9 -1\n"),
        r#"line 8, column 1: expected no further move, found "9 -1"[..]"#,
        None,
    );
    refused(
        format!("{GEARS}0\n1 1\n"),
        "line 6, column 1: expected no further move[..]",
        None,
    );
    refused(
        format!("{GEARS}2\n1 1 1\n1 1\n"),
        "line 7, column 3: expected no further move[..]",
        None,
    );
    let gears = spaced(GEARS);
    refused(
        format!("2\n1\n{gears}1 1\n2 1\n1\n{gears}1 1\n"),
        "line 8, column 1: expected no further move[..]",
        None,
    );
    refused(
        format!("3\n1\n{gears}1 1\n"),
        "line 8, column 1: expected the move count, found the end of the input (case 2 of 3)",
        None,
    );
}

#[test]
fn control_characters_are_shown_escaped() {
    refused(
        format!("{GEARS}\x1B]0;x\x07\u{9B}"),
        r#"line 5, column 1: [..]found "/u{1b}""#,
        None,
    );
}

#[test]
fn endless_text_is_refused_at_a_limit() {
    let endless = |text: &'static str| io::Cursor::new(text.repeat(5000)).chain(io::repeat(b'x'));
    let message = |text| refusal(endless(text), Options::default()).0;
    assert!(message("1").starts_with("line 1, column 1: expected a token of at most 4,096 bytes"));
    assert!(
        message("a b ")
            .starts_with("line 1, column 1: expected a title line of at most 4,096 bytes")
    );
    assert!(
        message("title\n")
            .starts_with("line 101, column 1: expected a puzzle after at most 100 title")
    );
    refused(
        format!("   {}\n{GEARS}0", "a".repeat(4097)),
        "line 1, column 4: expected a token of[..]",
        None,
    );
}

#[test]
fn impossible_options_are_refused() {
    let open = |options| {
        Reader::new(GEARS.as_bytes(), options)
            .map(drop)
            .map_err(|error| error.to_string())
    };
    let options = Options::default();
    assert_eq!(
        open(options.teeth(65)),
        Err("a gear has 1 to 64 teeth, not 65".into())
    );
    assert_eq!(
        open(options.gears(0)),
        Err("a train needs at least one gear".into())
    );
    assert_eq!(
        open(options.gears(MAX_GEARS + 1)),
        Err("at most 5,000,000 gears can be read, not 5000001".into())
    );
    assert_eq!(open(options.gears(MAX_GEARS)), Ok(()));
}

#[test]
fn nothing_is_read_after_an_error() {
    for text in [
        format!("2\n3\n{GEARS}9 1\n1 1\n1 1\n0\n{GEARS}"),
        format!("2\n0\nx\n0\n{GEARS}"),
    ] {
        let mut reader =
            Reader::new(text.as_bytes(), Options::default().format(Format::Swea4013)).unwrap();
        if let Ok(case) = reader.next_case() {
            assert_eq!(
                case.unwrap()
                    .moves()
                    .map(|mv| mv.is_err())
                    .collect::<Vec<_>>(),
                [true]
            );
        }
        assert!(reader.next_case().unwrap().is_none());
    }
}
