//! Wrong programs are caught, shrunk and explained.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::{Value, json};
use snapbox::cmd::Command;

use crate::{EXAMPLE, geartrain, refuses, stdout};

/// Each catalogued mistake, and the fewest moves that can show it.
const CATALOGUE: [(&str, usize); 18] = [
    ("turn-then-compare", 1),
    ("follower-turns-early", 1),
    ("no-stop", 1),
    ("neighbours-only", 1),
    ("stale-directions", 2),
    ("stale-beyond-stop", 2),
    ("contacts-swapped", 1),
    ("wrong-contact-teeth", 1),
    ("gear-number-off-by-one", 1),
    ("last-gear-ignored", 1),
    ("driver-needs-partner", 1),
    ("left-side-skipped", 1),
    ("direction-leak", 1),
    ("smeared-shift", 2),
    ("negative-modulo", 9),
    ("direction-reversed", 1),
    ("no-alternation", 1),
    ("direction-not-reset", 1),
];

static SOLUTIONS: LazyLock<PathBuf> = LazyLock::new(|| {
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join("solutions.exe");
    // Built aside and moved in, since a runner may start several test processes at once.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = folder.path().join("solutions.exe");
    let rustc = || {
        let words = ["-O", "--edition=2021", "tests/programs/solutions.rs", "-o"];
        Command::new("rustc").args(words).arg(&built)
    };
    // It starts thousands of times, and sooner if it is static. Not every system has a static C library.
    let statically = rustc().arg("-Ctarget-feature=+crt-static").output();
    if !statically.unwrap().status.success() {
        rustc().assert().success();
    }
    fs::rename(built, &binary).unwrap();
    binary
});

pub fn report(command: Command) -> Value {
    let output = command.output().unwrap();
    let report: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(
        output.status.code(),
        Some((report["verdict"] != "AC").into())
    );
    report
}

pub fn checking(flags: Command, fault: &str) -> Command {
    flags.arg("--").arg(&*SOLUTIONS).args(fault.split(' '))
}

fn check(flags: &str, fault: &str) -> Value {
    report(checking(geartrain(&format!("check --json {flags}")), fault))
}

fn move_count(report: &Value) -> usize {
    report["input"]
        .as_str()
        .unwrap()
        .lines()
        .filter(|line| line.split(' ').count() == 2)
        .count()
}

#[test]
fn a_right_program_is_accepted_in_each_format_with_no_flag() {
    needs!("rustc");
    for (format, tests) in [("boj14891", 533), ("boj15662", 655), ("swea4013", 505)] {
        let report = check("", &format!("none {format}"));
        assert_eq!(
            json!([
                report["verdict"],
                report["cases_run"],
                report["format"],
                report["input_file"],
                report["note"]
            ]),
            json!(["AC", tests, format, null, null])
        );
    }
    assert_eq!(check("--cases 0", "none")["cases_run"], 383);
}

fn catches_and_names(mistakes: &[(&str, usize)], format: &str) {
    for &(mistake, moves) in mistakes {
        let report = check("", &format!("{mistake} {format}"));
        assert_eq!(report["format"], format, "{mistake}");
        assert_eq!(
            (&report["mistake"], move_count(&report)),
            (&json!(mistake), moves),
            "{report}"
        );
        assert_eq!([&report["minimal"], &report["deterministic"]], [true, true]);
        assert_ne!(report["actual"], report["expected"]);
        let answer = geartrain("")
            .stdin(report["input"].as_str().unwrap())
            .assert();
        assert_eq!(stdout(answer), report["expected"]);
    }
}

#[test]
fn the_first_catalogued_mistakes_are_caught_shrunk_and_named() {
    needs!("rustc");
    catches_and_names(&CATALOGUE[..2], "boj14891");
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_whole_catalogue_is_named_in_every_format() {
    needs!("rustc");
    for format in ["boj14891", "boj15662", "swea4013"] {
        catches_and_names(&CATALOGUE, format);
    }
}

#[test]
fn uncatalogued_faults_are_caught_shrunk_and_placed_but_not_named() {
    needs!("rustc");
    places_but_does_not_name(&[
        ("same-poles-engage", 1, "contact"),
        ("repeat-skipped", 2, "sequence"),
    ]);
}

#[test]
#[ignore = "slow; CI runs it"]
fn uncatalogued_faults_are_placed_at_every_stage_of_a_move() {
    needs!("rustc");
    places_but_does_not_name(&[
        ("north-south-only", 1, "contact"),
        ("reach-of-two", 1, "cascade"),
        ("last-gear-never-back", 1, "turn"),
        ("one-gear-sticks", 1, "turn"),
        ("two-mistakes", 1, "cascade"),
        ("found-by-its-teeth", 1, "turn"),
        ("hundredth-move-lost", 100, "sequence"),
    ]);
}

fn places_but_does_not_name(faults: &[(&str, usize, &str)]) {
    for &(fault, moves, stage) in faults {
        let report = check("", fault);
        assert_eq!(
            (&report["verdict"], move_count(&report), &report["stage"]),
            (&json!("WA"), moves, &json!(stage)),
            "{fault}: {report}"
        );
        assert_eq!(
            [&report["mistake"], &report["note"]],
            [&Value::Null; 2],
            "{fault}"
        );
    }
}

#[test]
fn gears_and_cases_are_shrunk_too() {
    needs!("rustc");
    let input =
        |format: &str, fault: &str| check(&format!("--format {format} --shrink-time 0.001"), fault);
    assert_eq!(input("boj15662", "reach-of-500 boj15662")["minimal"], false);

    let report = check("--format boj15662", "reach-of-500 boj15662");
    assert!(report["input"].as_str().unwrap().starts_with("502\n"));
    assert_eq!(report["stage"], "size");
    assert_eq!(move_count(&report), 1);

    let report = check("--format swea4013", "score-carried-over swea4013");
    assert!(report["input"].as_str().unwrap().starts_with("2\n"));
    assert_eq!(move_count(&report), 2);
}

#[test]
fn the_report_does_not_depend_on_the_number_of_jobs() {
    needs!("rustc");
    let text = |jobs| {
        stdout(
            checking(
                geartrain(&format!("check --jobs {jobs}")),
                "stale-beyond-stop",
            )
            .assert()
            .code(1),
        )
    };
    assert_eq!(text(1), text(7));
}

#[test]
fn a_crash_shows_its_cause_and_then_its_message() {
    needs!("rustc");
    let run = checking(geartrain("check"), "negative-modulo")
        .assert()
        .code(1);
    run.stdout_eq("RE runtime error on test 205\n...\nCause: negative-modulo: [..]\n...\n[..]First to fail: sequence.\n...\nStandard error\n...\nOut of bounds access\n...");
}

#[test]
fn a_failure_of_one_move_fits_in_forty_lines() {
    needs!("rustc");
    assert_fit_in_forty_lines(&[("", "reach-of-two"), ("--lang ko", "reach-of-two")]);
}

/// These take thousands of runs to explain, since a long train has many situations and gears to observe.
#[test]
#[ignore = "slow; CI runs it"]
fn a_named_mistake_or_a_long_train_fits_in_forty_lines_too() {
    needs!("rustc");
    let failures = [
        ("", "no-stop"),
        ("", "reach-of-500 boj15662"),
        ("--mesh 3,7", "none"),
        ("--format boj15662 --gears 20", "reach-of-two boj15662"),
    ];
    assert_fit_in_forty_lines(&failures);
}

fn assert_fit_in_forty_lines(failures: &[(&str, &str)]) {
    for (flags, fault) in failures {
        let text = stdout(
            checking(geartrain(&format!("check {flags}")), fault)
                .assert()
                .code(1),
        );
        assert!(text.lines().count() <= 40, "{text}");
    }
}

#[test]
fn debug_lines_and_another_format_are_pointed_out() {
    needs!("rustc");
    let report = check("", "debug-lines");
    assert_eq!(report["stage"], "output");
    assert!(report["note"].to_string().contains("debug lines"));
    let report = check("--format swea4013", "none");
    assert_eq!([&report["verdict"], &report["format"]], ["RE", "swea4013"]);
    assert!(report["note"].to_string().contains("--format boj14891"));
}

#[test]
fn another_shape_is_judged_stated_saved_and_run_again() {
    let (folder, shape) = (
        tempfile::tempdir().unwrap(),
        "--gears 3 --teeth 12 --mesh 3,9",
    );
    let run = |flag: &str, solves: &str| {
        let command = geartrain(&format!("check {shape} --cases 0 {flag}")).arg(folder.path());
        command
            .arg("--")
            .arg(crate::BINARY)
            .args(solves.split(' '))
            .assert()
    };
    run("--save", "--gears 3 --teeth 12 --mesh 3,8").code(1).stdout_eq(
        "WA [..]\nJudged as boj14891[..]\nNot the judge's own shape: 3 gears of 12 teeth, mesh 3,9, weighted score.\n\n\
         Cause: wrong-contact-teeth: [..]tooth 3 of a gear with tooth 8 of the next.\n...",
    );
    run("--tests", shape)
        .success()
        .stdout_eq("AC accepted: all [..] tests passed[..]\n...");

    refuses(
        "check --gears 1001 --score count -- x",
        "",
        "at most 1,000 gears",
    );
    refuses("check --gears 129 -- x", "", "pass --score count");
    refuses("check --teeth 4 -- x", "", "--mesh 1,3");
}

#[test]
fn the_report_follows_the_locale_and_json_does_not() {
    needs!("rustc");
    let in_korea = |flags: &str| {
        let command = match cfg!(target_os = "linux") {
            true => geartrain(flags)
                .env_remove("LANGUAGE")
                .env("LC_ALL", "ko_KR.UTF-8"),
            false => geartrain(flags).env("LANGUAGE", "ko_KR"),
        };
        // Any wrong answer will do, and this one is quick to explain.
        stdout(
            command
                .args(["--", crate::BINARY, "--version"])
                .assert()
                .code(1),
        )
    };
    let korean = in_korea("check --lang ko");
    assert!(korean.starts_with("WA 틀렸습니다"));
    assert_eq!(in_korea("check"), korean);
    assert!(in_korea("check --lang en").is_ascii());
    assert!(in_korea("check --json --lang ko").is_ascii());
}

#[test]
fn a_saved_counterexample_is_run_first_and_never_overwritten() {
    needs!("rustc");
    let folder = tempfile::tempdir().unwrap();
    let with = |flag: &str, fault| {
        report(checking(
            geartrain("check --json").arg(flag).arg(folder.path()),
            fault,
        ))
    };
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();

    let first = with("--save", "reach-of-two");
    with("--save", "reach-of-two");
    let second = with("--save", "same-poles-engage");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
    assert_eq!(first["input"], read("counterexample-1.in"));
    assert_eq!(first["expected"], read("counterexample-1.out"));
    assert_eq!(second["input"], read("counterexample-2.in"));
    assert_eq!(with("--tests", "reach-of-two")["cases_run"], 1);
}

#[test]
fn saved_tests_are_cleaned_and_a_wrong_one_is_not_held_against_the_program() {
    needs!("rustc");
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str| {
        checking(
            geartrain(&format!("check {flags} --tests")).arg(folder.path()),
            "none",
        )
        .assert()
    };
    run("")
        .code(2)
        .stderr_eq("error: [..] holds no NAME.in file\n");

    fs::write(folder.path().join("a.in"), EXAMPLE.replace('\n', " \r\n")).unwrap();
    fs::write(folder.path().join("._a.in"), "\0\u{5}").unwrap();
    fs::write(folder.path().join("a.out"), "\u{FEFF}3\r\n").unwrap();
    run("--cases 0")
        .success()
        .stdout_eq("AC accepted: all 384 tests passed[..]\n...");
    run("--format swea4013")
        .code(2)
        .stderr_eq("error: [..]this is a boj14891 input[..]\n");

    fs::write(folder.path().join("a.in"), format!("{EXAMPLE}# mine\n")).unwrap();
    run("--cases 0")
        .stderr_eq("warning: in [..]a.in\": ignored the text after the puzzle, from line 8\n");

    fs::write(
        folder.path().join("b.in"),
        crate::generated("--count 150 --seed 1"),
    )
    .unwrap();
    run("")
        .code(1)
        .stderr_eq("...\nwarning: [..]b.in\" is outside the judge's limits[..]\n");

    fs::remove_file(folder.path().join("a.out")).unwrap();
    for name in ["a.out", "a.OUT", "a.ans"] {
        fs::write(folder.path().join(name), "4\n").unwrap();
        run("")
            .code(2)
            .stderr_eq("...\nerror: [..]a.[..]\" is wrong[..]\n");
        fs::remove_file(folder.path().join(name)).unwrap();
    }

    let one_file = geartrain("check --cases 0 --tests tests/inputs/example.txt");
    checking(one_file, "none")
        .assert()
        .stdout_eq("AC accepted: all 384 tests passed[..]\n...");
}

#[test]
fn a_check_that_cannot_run_says_why() {
    refuses("check", "", "required");
    refuses("check missing.cpp", "", "cannot read \"missing.cpp\"");
    refuses("check README.md", "", "give a command after --");
    refuses(
        "check -- no-such-program-anywhere",
        "",
        "cannot start \"no-such-program-anywhere\"",
    );
    refuses(
        "check --input-file ../input.txt -- x",
        "",
        "expected a relative name",
    );
    refuses("check --time-limit 0 -- x", "", "expected seconds");
}
