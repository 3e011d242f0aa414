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
    Command::new("rustc")
        .args(["-O", "--edition=2021", "tests/programs/solutions.rs", "-o"])
        .arg(&built)
        .assert()
        .success();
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

fn checking(flags: Command, fault: &str) -> Command {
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
fn a_right_program_is_accepted_in_each_format() {
    for (format, tests) in [("boj14891", 458), ("boj15662", 526), ("swea4013", 426)] {
        let report = check(&format!("--format {format}"), &format!("none {format}"));
        assert_eq!(report, json!({"verdict": "AC", "cases_run": tests}));
    }
    assert_eq!(check("--cases 0", "none")["cases_run"], 308);
}

fn catches_and_names_the_catalogue(format: &str) {
    for (mistake, moves) in CATALOGUE {
        let report = check(
            &format!("--format {format}"),
            &format!("{mistake} {format}"),
        );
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
fn each_catalogued_mistake_is_caught_shrunk_and_named() {
    catches_and_names_the_catalogue("boj14891");
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_catalogue_is_named_in_the_other_formats_too() {
    catches_and_names_the_catalogue("boj15662");
    catches_and_names_the_catalogue("swea4013");
}

#[test]
fn uncatalogued_faults_are_caught_and_shrunk_but_not_named() {
    for (fault, moves) in [
        ("same-poles-engage", 1),
        ("north-south-only", 1),
        ("reach-of-two", 1),
        ("last-gear-never-back", 1),
        ("one-gear-sticks", 1),
        ("two-mistakes", 1),
        ("found-by-its-teeth", 1),
        ("repeat-skipped", 2),
        ("hundredth-move-lost", 100),
    ] {
        let report = check("", fault);
        assert_eq!(
            (&report["verdict"], move_count(&report)),
            (&json!("WA"), moves),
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
    let input =
        |format: &str, fault: &str| check(&format!("--format {format} --shrink-time 0.001"), fault);
    assert_eq!(input("boj15662", "reach-of-500 boj15662")["minimal"], false);

    let report = check("--format boj15662 --shrink-time 3", "reach-of-500 boj15662");
    assert!(report["input"].as_str().unwrap().starts_with("502\n"));
    assert_eq!(move_count(&report), 1);

    let report = check("--format swea4013", "score-carried-over swea4013");
    assert!(report["input"].as_str().unwrap().starts_with("2\n"));
    assert_eq!(move_count(&report), 2);
}

#[test]
fn the_report_does_not_depend_on_the_number_of_jobs() {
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
fn a_long_trace_is_abridged_and_a_crash_shows_its_end() {
    let run = checking(geartrain("check"), "negative-modulo")
        .assert()
        .code(1);
    run.stdout_eq(
        "RE runtime error on test [..]101\n...\nStandard error\n...\nCause: negative-modulo\n...",
    );
}

#[test]
fn debug_lines_and_another_format_are_pointed_out() {
    let note = |flags, fault| check(flags, fault)["note"].to_string();
    assert!(note("", "debug-lines").contains("The right answer is there"));
    assert!(note("", "none swea4013").contains("--format swea4013"));
    assert!(note("", "no-stop boj15662").contains("--format boj15662"));
    assert!(note("--format swea4013", "none").contains("--format boj14891"));
}

#[test]
fn a_saved_counterexample_is_run_first_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let with = |flag: &str, fault| {
        report(checking(
            geartrain("check --json").arg(flag).arg(folder.path()),
            fault,
        ))
    };
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();

    let first = with("--save", "stale-directions");
    with("--save", "stale-directions");
    let second = with("--save", "no-stop");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
    assert_eq!(first["input"], read("counterexample-1.in"));
    assert_eq!(first["expected"], read("counterexample-1.out"));
    assert_eq!(second["input"], read("counterexample-2.in"));
    assert_eq!(with("--tests", "stale-directions")["cases_run"], 1);
}

#[test]
fn saved_tests_are_cleaned_and_a_wrong_one_is_not_held_against_the_program() {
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
    fs::write(folder.path().join("a.out"), "\u{FEFF}3\r\n").unwrap();
    run("--cases 0")
        .success()
        .stdout_eq("AC accepted: all 309 tests passed\n");
    run("--format swea4013")
        .code(2)
        .stderr_eq("error: [..]this is a boj14891 input[..]\n");

    fs::write(folder.path().join("a.in"), format!("{EXAMPLE}# mine\n")).unwrap();
    run("--cases 0")
        .stderr_eq("warning: in [..]a.in\": ignored the text after the puzzle, from line 8\n");

    fs::write(folder.path().join("a.out"), "4\n").unwrap();
    run("")
        .code(2)
        .stderr_eq("...\nerror: [..]a.out\" is wrong[..]\n");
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
