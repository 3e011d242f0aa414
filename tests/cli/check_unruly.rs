//! Ill-behaved programs get a verdict, and leave nothing behind.

use std::fs;
use std::path::Path;
use std::process::{self, Stdio};

use serde_json::Value;
use snapbox::cmd::Command;

use crate::check::report;
use crate::shapes::ONE_GEAR;
use crate::{BINARY, eventually, geartrain, stdout};

/// Checks a shell script in which `$0` is a right solution.
fn checking(flags: &str, script: &str) -> Command {
    geartrain(&format!("check --cases 0 {flags} -- sh -c"))
        .arg(script)
        .arg(BINARY)
}

/// Also asserts that no temporary file is left, nor any process that the script lists in `$PIDS`.
fn check(flags: &str, script: &str) -> Value {
    let (scratch, list) = (
        tempfile::tempdir().unwrap(),
        tempfile::NamedTempFile::new().unwrap(),
    );
    let report = report(
        checking(&format!("--json {flags}"), script)
            .env("TMPDIR", scratch.path())
            .env("PIDS", list.path()),
    );
    assert_eq!(
        script.contains("$PIDS"),
        fs::metadata(list.path()).unwrap().len() > 0
    );
    assert_nothing_is_left(scratch.path(), list.path());
    report
}

/// The smallest shape has the shortest suite. `SOLVE` in the script is a right solution for it.
fn check_on_one_gear(script: &str) -> Value {
    let shape = ONE_GEAR.flags;
    check(shape, &script.replace("SOLVE", &format!("\"$0\" {shape}")))
}

fn assert_nothing_is_left(scratch: &Path, list: &Path) {
    assert_eq!(fs::read_dir(scratch).unwrap().count(), 0);
    assert_no_process_is_left(list);
}

fn assert_no_process_is_left(list: &Path) {
    let pids = fs::read_to_string(list).unwrap();
    let pids: Vec<_> = pids.split_whitespace().collect();
    // A killed orphan stays a zombie until init reaps it, and in a container that may be never.
    let is_zombie = |pid: &str| {
        fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|it| it.contains(") Z "))
    };
    let exists = |pid: &str| {
        let probe = process::Command::new("sh")
            .args(["-c", "kill -0 $0", pid])
            .output();
        probe.unwrap().status.success()
    };
    eventually(|| pids.iter().all(|pid| is_zombie(pid) || !exists(pid)));
}

#[test]
fn a_program_that_ignores_sigterm_and_never_reads_times_out() {
    let report = check(
        "--time-limit 0.3",
        "trap '' TERM; sleep 600 & echo $$ $! >> $PIDS; wait",
    );
    assert_eq!(report["verdict"], "TLE");
    assert_eq!(report["deterministic"], true);
}

#[test]
fn a_flood_on_either_stream_is_cut_off() {
    let report = check("", "yes");
    assert_eq!(
        (&report["verdict"], &report["actual"]),
        (&"OLE".into(), &"y\n".repeat(512).into())
    );
    assert_eq!(
        check("--shrink-time 0.001 --time-limit 60", "yes >&2")["verdict"],
        "OLE"
    );
}

#[test]
fn a_program_that_leaves_a_child_on_its_output_is_judged_on_its_answer() {
    let report = check_on_one_gear("SOLVE; sleep 600 & echo $! >> $PIDS");
    assert_eq!(report["verdict"], "AC");
}

#[test]
fn a_crash_gives_its_code_or_signal_and_the_end_of_standard_error() {
    let report = check("", r#""$0"; echo oh no >&2; exit 3"#);
    assert_eq!(
        [&report["verdict"], &report["status"], &report["stderr"]],
        ["RE", "exit status: 3", "oh no\n"]
    );
    checking("", "seq 100000 >&2; kill -USR1 $$")
        .assert()
        .code(1)
        .stdout_eq("RE [..]\n...\nCause: [..](SIGUSR1).\n...\n100000\n...");
}

#[test]
fn trailing_whitespace_and_a_missing_newline_are_forgiven_but_nothing_else() {
    for (script, verdict) in [
        (r#"printf '%s \t\r\n\r\n' "$(SOLVE)""#, "AC"),
        (r#"printf %s "$(SOLVE /dev/stdin)""#, "AC"),
        (r#"printf '0%s\n' "$(SOLVE)""#, "WA"),
        ("true", "WA"),
    ] {
        assert_eq!(check_on_one_gear(script)["verdict"], verdict, "{script}");
    }
}

#[test]
fn output_is_shown_as_text_whatever_it_holds() {
    let text = stdout(
        checking("", r"printf '\033[2J\r\377\342\200\256x'")
            .assert()
            .code(1),
    );
    assert!(
        text.contains("\nActual    \\u{1b}[2J\\r\u{FFFD}\\u{202e}x\n"),
        "{text}"
    );
}

#[test]
fn a_program_that_answers_differently_is_called_non_deterministic() {
    let report = check("", "echo $$");
    assert_eq!(
        (&report["deterministic"], &report["mistake"]),
        (&false.into(), &Value::Null)
    );
}

#[test]
fn an_input_file_is_provided_without_touching_the_users_own() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("input.txt"), crate::EXAMPLE).unwrap();
    fs::write(
        folder.path().join("my solve.sh"),
        format!("'{BINARY}' \"$1\"; : > output.txt"),
    )
    .unwrap();
    let run = |flags| {
        let command = geartrain(&format!("check --json --cases 0 {flags} -- sh"))
            .args(["my solve.sh", "input.txt"]);
        report(command.current_dir(folder.path()))
    };
    assert_eq!(run("--input-file input.txt")["verdict"], "AC");
    assert_eq!(
        fs::read_to_string(folder.path().join("input.txt")).unwrap(),
        crate::EXAMPLE
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    let found = run("");
    assert_eq!(
        [&found["verdict"], &found["input_file"]],
        ["AC", "input.txt"]
    );
}

/// Starts a check of a program that never ends, sends it a signal, and waits until all is gone.
fn signalled(signal: &str, time_limit: &str, launcher: &str) -> process::Output {
    let (scratch, list) = (
        tempfile::tempdir().unwrap(),
        tempfile::NamedTempFile::new().unwrap(),
    );
    let mut command = process::Command::new(launcher);
    command.args([
        BINARY,
        "check",
        "--time-limit",
        time_limit,
        "--",
        "sh",
        "-c",
    ]);
    command
        .arg("sleep 600 & echo $$ $! >> $PIDS; wait")
        .stdout(Stdio::piped());
    let child = command
        .env("TMPDIR", scratch.path())
        .env("PIDS", list.path())
        .spawn()
        .unwrap();
    eventually(|| fs::metadata(list.path()).unwrap().len() > 0);

    let send = |signal: &str| {
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .assert()
            .success()
    };
    send(signal);
    if signal == "STOP" {
        assert_no_process_is_left(list.path());
        send("CONT");
    }
    let output = child.wait_with_output().unwrap();
    eventually(|| fs::read_dir(scratch.path()).unwrap().count() == 0);
    assert_no_process_is_left(list.path());
    output
}

#[test]
fn no_signal_leaves_the_program_or_its_files_behind() {
    for (signal, code) in [
        ("INT", Some(130)),
        ("TERM", Some(130)),
        ("KILL", None),
        ("USR1", None),
    ] {
        let output = signalled(signal, "600", "env");
        assert_eq!((output.status.code(), output.stdout), (code, vec![]));
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_check_that_is_stopped_or_hung_up_on_under_nohup_keeps_its_limits_and_goes_on() {
    for (signal, launcher) in [("STOP", "env"), ("HUP", "nohup")] {
        assert!(
            signalled(signal, "0.3", launcher)
                .stdout
                .starts_with(b"TLE")
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow; CI runs it"]
fn waiting_for_a_processor_is_not_charged_but_using_one_is() {
    // More loops than cores, each of which stretches the wall time of all the others.
    let counting = |to: u32| format!(r#"i=0; while [ $i -lt {to} ]; do i=$((i+1)); done; "$0""#);
    let shape = ONE_GEAR.flags;
    let crowded = format!("--jobs 200 {shape} --format boj14891 --time-limit 0.3");
    let solves = format!(" {shape}");
    assert_eq!(
        check(&crowded, &(counting(20_000) + &solves))["verdict"],
        "AC"
    );
    assert_eq!(
        check("--time-limit 0.2", "while :; do :; done")["verdict"],
        "TLE"
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_program_that_starts_slowly_still_has_its_format_found() {
    let script = r#"echo $$ >> $PIDS; (read a; read b; read c; read d) < $PIDS || sleep 0.6; exec "$0" --format boj15662"#;
    let report = check("--jobs 1", script);
    assert_eq!([&report["verdict"], &report["format"]], ["AC", "boj15662"]);
}
