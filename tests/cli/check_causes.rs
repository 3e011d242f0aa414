//! A report sends the student to the right place.

use serde_json::Value;

use crate::sources::{assert_says, check_once, right_but};

fn check(ending: &str, source: &str) -> Value {
    check_once("", ending, source.as_bytes(), &[])
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_program_that_crashes_after_reading_keeps_its_format_and_its_line() {
    let reads = "import sys\nline = sys.stdin.readline\ngears = [line() for _ in range(COUNT)]\n\
                 moves = [line().split() for _ in range(int(line()))]\nprint(unknown)";
    for (count, format) in [("4", "boj14891"), ("int(line())", "boj15662")] {
        let report = check("py", &reads.replace("COUNT", count));
        assert_eq!(
            (&report["format"], &report["line"]),
            (&format.into(), &5.into())
        );
    }
    // On a thread it ends cleanly, and it prints something whenever it misreads a count as 0.
    let on_a_thread = "import threading\ndef main():\n gears = [input() for _ in range(4)]\n \
                       for _ in range(int(input())): gears[4]\n print(gears[0])\nthreading.Thread(target=main).start()";
    assert_eq!(check("py", on_a_thread)["format"], "boj14891");
    let spares_three_gears = right_but(
        "py",
        "    turn(number",
        "    1 / (number - 1)\n    turn(number",
    );
    assert_eq!(check("py", &spares_three_gears)["format"], "boj14891");
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_stage_comes_with_no_guess_at_where_to_look_and_blames_no_stage_that_passed() {
    for (old, new, stage) in [
        ("deque(input())", "deque(input() + '\\n')", "turn"),
        ("int(gear[0])", "ord(gear[0])", "score"),
    ] {
        let source = right_but("py", old, new).replace("int(gear[0])", "(gear[0] == '1')");
        let report = check("py", &source);
        assert_eq!(report["stage"], stage);
        assert!(
            !report["cause"].to_string().contains("look for"),
            "{report}"
        );
    }
    let report = check(
        "py",
        &right_but(
            "py",
            "[gear][2] != gears[gear + 1][6]",
            "[gear][6] != gears[gear + 1][2]",
        ),
    );
    assert_eq!(report["stage"], "contact");
    assert!(!report["cause"].to_string().contains("score"), "{report}");
}

#[test]
#[ignore = "needs a JDK and python3; CI runs it"]
fn a_crash_on_another_thread_is_shown_with_its_line() {
    let java = "class Main { public static void main(String[] words) { new Thread(() ->\nwords[0].trim()).start(); } }";
    let python = "import threading\ndef main(): [][0]\nthreading.Thread(target=main).start()";
    for (ending, source) in [("java", java), ("py", python)] {
        let report = check(ending, source);
        assert_says(&report, "cause", "It crashes at line 2");
        assert!(
            !report["cause"].to_string().contains("prints nothing"),
            "{report}"
        );
    }
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_pattern_holds_on_short_trains_of_every_length() {
    let source = right_but("py", "range(4)", "range(int(input()))").replace(" << index", "");
    let report = check("py", &source);
    assert_eq!([&report["format"], &report["verdict"]], ["boj15662", "RE"]);
    assert_says(
        &report,
        "cause",
        "the last gear is the driver or should follow",
    );
}

#[test]
#[ignore = "needs gcc and g++; CI runs it"]
fn a_compile_error_says_nothing_of_our_flags() {
    for ending in ["c", "cpp"] {
        let message = check(ending, "int main() { return unknown; }")["stderr"].to_string();
        assert!(
            message.contains("unknown") && !message.contains("-Wno-"),
            "{message}"
        );
    }
}

#[test]
#[ignore = "needs a JDK; CI runs it"]
fn java_that_baekjoon_would_refuse_for_its_names_gets_a_note() {
    let renamed = right_but("java", "class 톱니바퀴", "class Main");
    assert_says(&check("java", &renamed), "note", "no `package` line");
    assert!(check("java", &renamed.replace("package boj.gold;", ""))["note"].is_null());
}

#[test]
fn an_example_beside_a_solution_is_not_taken_for_a_student() {
    crate::refuses(
        "check tests/programs/right.py tests/inputs/example.txt",
        "",
        "pass --tests",
    );
    crate::refuses(
        "--lang ko check tests/programs/right.py a.in",
        "",
        "풀이 파일이 아닙니다",
    );
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_program_for_another_puzzle_is_not_said_to_read_this_one() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("a.py"),
        "print(int(input()) + int(input()))",
    )
    .unwrap();
    let run = crate::geartrain("check a.py --fix-time 0").current_dir(folder.path());
    run.assert().stdout_eq(
        "WA [..]\nJudged as boj14891, since its runs told no format[..]\n\n\
         Cause: It does not seem to solve this puzzle[..]\n...",
    );
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn only_a_recursion_that_must_be_deep_gets_the_command_for_pypy() {
    let any_train = right_but("py", "range(4)", "range(int(input()))")
        .replace("gear < 3", "gear + 1 < len(gears)")
        .replace(" << index", "");
    let check = |source: &str| check_once("--shrink-time 0.1", "py", source.as_bytes(), &[]);
    let report = check(&any_train);
    assert_eq!(report["verdict"], "RE");
    assert_says(&report, "note", "geartrain check -- pypy3 '톱니 바퀴.py'");

    let endless = check(&any_train.replace("came_from != ", "-9 != "));
    assert_says(&endless, "note", "recursion");
    assert!(!endless["note"].to_string().contains("PyPy"));
}
