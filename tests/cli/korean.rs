//! In Korean, all that a person reads is Korean, from the help and the first error on.

use snapbox::cmd::Command;

use crate::{EXAMPLE, geartrain};

/// These are names of things that stay as they are typed.
const NAMES: &str = "geartrain solve trace gen check completions Java JavaScript Python Rust Linux SWEA \
    JSON SVG UTF BOM NUL boj swea codetree weighted count uniform engaged runs one way back and forth \
    degenerate bash elvish fish powershell zsh python class test out cpp svg absent chek nine";

/// All that it prints, on both streams.
fn said(command: Command) -> String {
    let output = command.output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[track_caller]
fn assert_korean(text: &str) {
    assert!(text.contains(|it| ('가'..='힣').contains(&it)), "{text}");
    let is_in_a_word = |it: char| it.is_ascii_alphabetic() || "-./".contains(it);
    let words = text
        .split(|it| !is_in_a_word(it))
        .map(|it| it.trim_end_matches('.'));
    // Flags and file names stay as they are typed, too.
    let plain = words.filter(|it| !it.starts_with('-') && !it.contains(['.', '/']));
    for word in plain.flat_map(|it| it.split('-')).filter(|it| it.len() > 2) {
        assert!(
            NAMES.split_whitespace().any(|it| it == word),
            "{word}: {text}"
        );
    }
}

fn in_a_korean_locale(arguments: &str) -> Command {
    geartrain(arguments)
        .env("LANGUAGE", "ko_KR")
        .env("LC_ALL", "ko_KR.UTF-8")
}

#[test]
fn all_help_is_korean_and_has_every_flag() {
    for command in ["", "solve", "trace", "gen", "check", "completions"] {
        let korean = said(in_a_korean_locale(&format!("{command} --help")));
        assert_korean(&korean);
        assert_korean(&said(in_a_korean_locale(&format!("{command} -h"))));
        assert_eq!(
            said(geartrain(&format!("--lang ko help {command}"))),
            korean
        );

        let english = said(geartrain(&format!("{command} --help")));
        let flags = english.split_whitespace().filter(|it| it.starts_with("--"));
        for flag in flags.map(|it| it.trim_end_matches([',', ';', ']'])) {
            assert!(korean.contains(flag), "{flag}");
        }
    }
}

#[test]
fn a_mistake_in_the_arguments_is_told_in_korean() {
    for (arguments, words) in [
        ("--gear 4", "비슷한 옵션이 있습니다: --gears"),
        ("--teeth 99", "'99'. 1 이상 64 이하"),
        ("--teeth nine", "1 이상 64 이하"),
        ("--teeth", "값이 필요"),
        ("--teeth 4", "--mesh 1,3"),
        ("--mesh 2", "예: 2,6"),
        ("--format 1489", "비슷한 값이 있습니다: 14891"),
        ("--state --state", "한 번만"),
        ("--state=1", "쓸 수 없는 값"),
        ("a.txt b.txt", "하나만 풀 수 있는데, \"b.txt\""),
        ("--gears 4 trace e.txt", "geartrain trace --gears 4 e.txt"),
        ("--lang ko chek", "비슷한 명령이 있습니다: 'check'"),
        ("check python3 -u r.py", "명령 앞에 '--'를"),
        ("--json check a.py", "geartrain check --json"),
        ("check example.txt", "--tests"),
        ("absent.txt", "그런 파일이나 폴더가 없습니다"),
        ("tests/", "폴더입니다"),
        ("tests/programs/right.py", "geartrain check"),
        ("chek", "비슷한 명령이 있습니다: 'check'"),
        ("gen --seed nine", "정수"),
        ("gen --cases 3", "--out과 함께"),
        ("gen --out a.b --count 3", "함께 쓸 수 없습니다"),
        ("trace --moves 3..1", "예: 3..5"),
        ("trace --svg README.md", ".svg 파일이 아닙니다"),
        ("trace --svg absent/a.svg", "쓸 수 없습니다"),
        ("check", "빠졌습니다"),
        ("check absent.py", "그런 파일이나 폴더가 없습니다"),
        ("check -- ./absent", "실행할 수 없습니다"),
        ("check docs/", "소스 파일이 없습니다"),
        ("check a.py --time-limit 0", "예: 0.5"),
        ("check a.py --gears 2000", "1,000개까지"),
        ("check --tests README.md -- ./absent", "오류"),
    ] {
        let text = said(in_a_korean_locale(arguments));
        assert!(
            text.starts_with("오류: ") && text.contains(words),
            "{arguments}: {text}"
        );
        // The source's own first word is quoted.
        assert_korean(&text.replace("\"from\"", "").replace("\"gears\"", ""));
    }
}

#[test]
fn a_mistake_in_an_input_is_told_in_korean_with_its_place() {
    let gears = "01100100\n11010001\n00111010\n10010111\n";
    for (input, words) in [
        ("", "입력이 비어 있습니다"),
        ("01100100\n1101000\n", "2번째 줄 1번째 글자"),
        (
            "0110010\n1101000\n",
            "도움말: 모든 톱니바퀴의 톱니가 7개라면 --teeth 7",
        ),
        ("01100100\n11020001\n", "2번째 줄 4번째 글자"),
        (
            &format!("{gears}2\n1 1\n"),
            "5번째 줄에 적힌 회전 횟수는 2회",
        ),
        (&format!("{gears}1\n5 1\n"), "1 이상 4 이하"),
        (&format!("{gears}1\n1 0\n"), "1 또는 -1"),
        (&format!("{gears}{gears}"), "--gears"),
        (&format!("{EXAMPLE}1 1\n"), "회전이 더 없어야"),
        ("2\n1\n0 1 1 0 0 1 0 0\n", "케이스 2개 중 1번째"),
    ] {
        let text = said(geartrain("--lang ko").stdin(input));
        assert!(text.starts_with("오류: ") && text.contains(words), "{text}");
        assert_korean(&text);
    }
}

#[test]
fn a_flag_outranks_the_locale_and_json_stays_english() {
    assert!(said(in_a_korean_locale("absent.txt --lang=en")).starts_with("error: cannot open"));
    let plain = in_a_korean_locale("absent.txt").env("LC_ALL", "C");
    assert!(said(plain).starts_with("error: cannot open"));
    let rows = said(in_a_korean_locale("check absent.py absent.c --json"));
    assert!(rows.contains(r#""error":"cannot read"#), "{rows}");
}

#[test]
fn a_format_may_be_named_by_its_number() {
    for format in ["boj14891", "boj15662", "swea4013"] {
        let number = format.trim_start_matches(char::is_alphabetic);
        let [short, long] =
            [number, format].map(|it| crate::generated(&format!("--seed 1 --format {it}")));
        assert_eq!(short, long);
    }
}

/// The library may add variants, so the compiler cannot ask for their translations.
#[test]
fn every_part_of_a_syntax_error_has_a_translation() {
    let library = include_str!("../../src/format/wording.rs");
    let translations = include_str!("../../src/bin/geartrain/output/words.rs");
    let words = translations.split(|it: char| !it.is_alphanumeric() && it != ':');
    let translated = Vec::from_iter(words);
    for name in ["Expected", "Found", "Remark"] {
        let (_, rest) = library.split_once(&format!("pub enum {name} {{")).unwrap();
        let (body, _) = rest.split_once("\n}").unwrap();
        let lines = body.lines().map(str::trim);
        let variants = Vec::from_iter(lines.filter(|it| it.starts_with(char::is_uppercase)));
        assert!(variants.len() > 4, "{name}");
        for line in variants {
            let variant = format!("{name}::{}", line.split([' ', '(', ',']).next().unwrap());
            assert!(translated.contains(&&*variant), "{variant}");
        }
    }
}
