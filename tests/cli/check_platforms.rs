//! What differs from one platform to the next comes out the same. Python is on all of them.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;

use crate::sources::{assert_says, check_once, check_source, lacks_compiler, right_but};
use crate::{BINARY, geartrain};

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_tool_that_does_not_work_is_never_the_students_fault() {
    // Like the Microsoft Store's stub, it starts and fails whatever it is given.
    let stubs = tempfile::tempdir().unwrap();
    fs::copy(BINARY, stubs.path().join(format!("python3{EXE_SUFFIX}"))).unwrap();
    let check = || geartrain("check --cases 0 tests/programs/right.py");
    let alone = check().env("PATH", stubs.path()).assert();
    alone
        .code(2)
        .stderr_eq("error: [..]python3[EXE]\" does not work[..]\n");

    let usual = env::var_os("PATH").unwrap();
    let both = std::iter::once(stubs.path().into()).chain(env::split_paths(&usual));
    let path = env::join_paths(both).unwrap();
    check().env("PATH", path).assert().success();
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_child_that_is_left_running_is_killed_and_costs_no_time() {
    let source = right_but(
        "py",
        "for _ in range(int(input())):",
        "import subprocess, sys
moves = int(input())
if moves == 100 and not any(len(set(gear)) > 1 for gear in gears):
    subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])
for _ in range(moves):",
    );
    assert_eq!(
        check_once("", "py", source.as_bytes(), &[])["verdict"],
        "AC"
    );
}

#[test]
#[ignore = "needs a JDK, python3 and node; CI runs it"]
fn a_message_in_korean_comes_back_as_it_was_written() {
    for (ending, source) in [
        ("py", "raise ValueError('톱니')"),
        ("py", "톱니 = ("),
        ("js", "throw new Error('톱니');"),
        (
            "java",
            "class 바퀴 { public static void main(String[] a) { throw new Error(\"톱니\"); } }",
        ),
        ("java", "class Main { 톱니 gear; }"),
    ] {
        if !lacks_compiler(ending) {
            assert_says(&check_source(ending, source), "stderr", "톱니");
        }
    }
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_crash_is_named() {
    for (signal, code, words) in [
        ("SIGSEGV", 0xC000_0005_u32, "an access violation"),
        ("SIGFPE", 0xC000_0094, "a division by zero"),
        // A signal does not tell an overflow from another bad access.
        ("", 0xC000_00FD, "a stack overflow"),
    ] {
        let source = match cfg!(windows) {
            true => format!("import os\nos._exit({})", code.cast_signed()),
            false if signal.is_empty() => continue,
            false => format!("import signal\nsignal.raise_signal(signal.{signal})"),
        };
        assert_says(&check_source("py", source), "cause", words);
    }
}

#[test]
#[cfg(unix)]
fn a_tool_that_compiles_but_runs_nothing_gives_no_verdict() {
    use std::os::unix::fs::PermissionsExt;

    let tools = tempfile::tempdir().unwrap();
    let node = tools.path().join("node");
    fs::write(&node, "#!/bin/sh\ntest \"$1\" = --check").unwrap();
    fs::set_permissions(node, fs::Permissions::from_mode(0o755)).unwrap();
    let check = geartrain("check tests/programs/right.js").env("PATH", tools.path());
    let run = check.assert().code(2);
    run.stderr_eq("error: [..]node\" does not work[..]\n");
}
