//! One student cannot spoil the marks of the others. Each program here takes a fixed amount at most.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use snapbox::cmd::Command;

use crate::BINARY;
use crate::shapes::ONE_GEAR;
use crate::sources::{assert_says, check_once, right_but};

const STARTS_300_PROCESSES: &str =
    "for (int i = 0; i < 300; i++) if (fork() == 0) { sleep(20); _exit(0); }";
const WRITES_40_MB: &str = r#"FILE *log = fopen("debug.log", "w"); static char line[1 << 20];
    for (int i = 0; i < 40; i++) fwrite(line, 1, sizeof line, log);"#;

fn right_after(code: &str) -> String {
    right_but(
        "c",
        "int main(void) {",
        &format!("int main(void) {{ {code}"),
    )
}

/// A folder that any user may work in. It holds the binary, and a class in which `b` first runs this code.
fn class_where_one(code: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o777)).unwrap();
    fs::copy(BINARY, path("geartrain")).unwrap();
    fs::create_dir(path("class")).unwrap();
    fs::write(path("class/a.c"), right_after("")).unwrap();
    fs::write(path("class/b.c"), right_after(code)).unwrap();
    fs::write(path("class/c.c"), right_but("c", "gear < 3", "gear < 2")).unwrap();
    fs::write(path("class/d.c"), right_after("")).unwrap();
    folder
}

/// The limit does not bind root, and counts all of a user's processes. So each test has a user of its own.
fn with_few_processes(folder: &Path, user: u32, most: u32, arguments: &str) -> Command {
    let script =
        format!("ulimit -u {most}; exec ./geartrain check --lang en --cases 0 {arguments}");
    let ids = ["--reuid", "--regid"].map(|flag| format!("{flag}={user}"));
    let command = Command::new("setpriv")
        .args(ids)
        .args(["--clear-groups", "bash", "-c", &script]);
    command
        .current_dir(folder)
        .env("PATH", "/usr/bin:/bin")
        .env("HOME", folder)
}

fn is_root() -> bool {
    Command::new("id").arg("-u").output().unwrap().stdout == b"0\n"
}

#[track_caller]
fn assert_marks(folder: &Path, of_the_greedy: &str) {
    snapbox::assert_data_eq!(
        fs::read_to_string(folder.join("marks.csv")).unwrap(),
        format!(
            "[..]\nclass/a.c,boj14891,AC,,,,a.c\nclass/b.c,boj14891,{of_the_greedy}\n\
             class/c.c,boj14891,WA,contact,[..]\nclass/d.c,boj14891,AC,,,,d.c\n"
        )
    );
}

#[test]
#[ignore = "needs gcc, and to be run by root; CI runs it"]
fn a_student_who_uses_up_the_processes_is_the_only_one_to_fail_for_it() {
    if !is_root() {
        return eprintln!("only root can become another user");
    }
    let folder = class_where_one(STARTS_300_PROCESSES);
    let check = with_few_processes(folder.path(), 61_491, 150, "class --jobs 4 --csv marks.csv");
    check.assert().code(1).stderr_eq("");
    assert_marks(folder.path(), "RE,,It started so many processes[..]");
}

#[test]
#[ignore = "needs gcc and python3, and to be run by root; CI runs it"]
fn too_few_processes_are_the_machines_fault_and_never_a_panic() {
    if !is_root() {
        return eprintln!("only root can become another user");
    }
    let folder = class_where_one("");
    let shape = ONE_GEAR.flags;
    let command = format!("--jobs 4 {shape} -- ./geartrain {shape}");
    fs::copy("tests/programs/right.py", folder.path().join("a.py")).unwrap();
    // With a few more processes than these, gcc would wait long for one to come free.
    let in_c = (1..=2).map(|most| (most, "class/a.c --jobs 4"));
    let in_python = (3..=8).map(|most| (most, "a.py --jobs 4"));
    let as_a_command = (1..=12).map(|most| (most, &*command));
    for (most, arguments) in in_c.chain(in_python).chain(as_a_command) {
        let output = with_few_processes(folder.path(), 61_492, most, arguments)
            .output()
            .unwrap();
        let says_why = String::from_utf8_lossy(&output.stderr).contains("no more processes");
        let code = output.status.code();
        assert!(
            code == Some(0) || (code == Some(2) && says_why),
            "{most}: {output:?}"
        );
    }
}

#[test]
#[ignore = "needs gcc, and the right to mount a small disk; CI runs it"]
fn a_student_who_fills_the_disk_is_the_only_one_to_fail_for_it() {
    let folder = class_where_one(WRITES_40_MB);
    let script = r#"mkdir disk && mount -t tmpfs -o size=24m none disk &&
        TMPDIR=$PWD/disk exec ./geartrain check --lang en --cases 0 class --jobs 4 --csv marks.csv"#;
    let check = Command::new("unshare").args(["--map-root-user", "--mount", "sh", "-c", script]);
    check
        .current_dir(folder.path())
        .assert()
        .code(1)
        .stderr_eq("");
    assert_marks(
        folder.path(),
        "OLE,,It wrote so much that it filled the disk[..]",
    );
}

#[test]
fn what_a_test_leaves_running_is_reaped_before_the_next() {
    // The script fails while the child of the test before it exists, even as a zombie.
    let script = r#"read last < $LAST && [ -e /proc/$last ] && exit 1; sleep 20 & echo $! > $LAST; exec "$0" $@"#;
    let last = tempfile::NamedTempFile::new().unwrap();
    let shape = ONE_GEAR.flags;
    let check = crate::geartrain(&format!("check --cases 0 --jobs 1 {shape} -- sh -c"));
    let check = check.args([script, BINARY]).args(shape.split(' '));
    check.env("LAST", last.path()).assert().success();
}

/// The system ends a program with `SIGKILL` when memory runs out, so here a program sends that itself.
#[test]
#[ignore = "needs gcc; CI runs it"]
fn a_program_that_is_killed_for_memory_is_blamed_only_if_it_held_much() {
    let holding = |megabytes: u32| {
        let code = format!(
            "static volatile char held[{megabytes} << 20];
            for (int i = 0; i < sizeof held; i += 4096) held[i] = 1; raise(SIGKILL);"
        );
        let source = format!("#include <signal.h>\n{}", right_after(&code));
        let flags = "--unconfined --format 14891 --shrink-time 0.001";
        check_once(flags, "c", source.as_bytes(), &[])
    };
    let report = holding(140);
    assert_eq!(report["verdict"], "MLE");
    assert_says(&report, "cause", "the system killed it");
    assert_eq!(holding(1)["verdict"], "RE");
}
