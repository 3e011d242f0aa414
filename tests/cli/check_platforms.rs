//! What differs from one platform to the next comes out the same. Python is on all of them.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;

use serde_json::Value;

use crate::shapes::{FEWEST_INPUTS, ONE_GEAR};
use crate::sources::{assert_says, check_both_ways, check_once, lacks_compiler, right_but};
use crate::{BINARY, geartrain};

fn check_broken(ending: &str, source: &str) -> Value {
    check_both_ways(FEWEST_INPUTS, ending, source.as_bytes(), &[])
}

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
        ONE_GEAR.check(check_once, "", "py", &source, &[])["verdict"],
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
            assert_says(&check_broken(ending, source), "stderr", "톱니");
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
        assert_says(&check_broken("py", &source), "cause", words);
    }
}

/// A folder that holds only this shell script.
#[cfg(unix)]
fn folder_with_tool(name: &str, script: &str) -> tempfile::TempDir {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let tool = folder.path().join(name);
    fs::write(&tool, format!("#!/bin/sh\n{script}")).unwrap();
    fs::set_permissions(tool, fs::Permissions::from_mode(0o755)).unwrap();
    folder
}

#[test]
#[cfg(unix)]
fn a_tool_that_compiles_but_runs_nothing_gives_no_verdict() {
    let tools = folder_with_tool("node", r#"test "$1" = --check"#);
    let check = geartrain("check tests/programs/right.js").env("PATH", tools.path());
    let run = check.assert().code(2);
    run.stderr_eq("error: [..]node\" does not work[..]\n");
}

#[test]
#[cfg(unix)]
fn a_tool_that_is_too_old_is_named_as_that() {
    let tools = folder_with_tool(
        "node",
        r#"case "$1" in --version) echo v12.22.9 ;; --check) ;; *) exit 1 ;; esac"#,
    );
    let check = geartrain("check tests/programs/right.js").env("PATH", tools.path());
    let run = check.assert().code(2);
    run.stderr_eq("error: [..] is version 12.22, which is too old; install 16 or later[..]\n");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs the right to mount a small disk; CI runs it"]
fn a_full_disk_gives_no_verdict() {
    let disk = tempfile::tempdir().unwrap();
    let script = r#"mount -t tmpfs -o size=4k none "$TMPDIR" && exec "$0" check --jobs 2 -- "$0""#;
    let command = snapbox::cmd::Command::new("unshare").args([
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        script,
        BINARY,
    ]);
    let run = command
        .env("TMPDIR", disk.path())
        .env("LANGUAGE", "en")
        .assert();
    run.code(2)
        .stderr_eq("error: the disk that holds [..] is full[..]\n");
}

#[test]
#[cfg(unix)]
fn an_old_compiler_is_quoted_on_the_source_and_not_on_our_flags() {
    let tools = folder_with_tool(
        "g++",
        r#"case "$*" in
             *gnu++20*) echo "unrecognized option" >&2 ;;
             *empty*) exit 0 ;;
             *) printf "in main:\nfoo is not declared\n" >&2 ;;
           esac; exit 1"#,
    );
    let source = tools.path().join("main.cpp");
    fs::write(&source, "int main() { foo(); }").unwrap();
    let run = geartrain("check").arg(source).env("PATH", tools.path());
    let run = run.assert().code(1);
    run.stdout_eq("CE [..]\n...\nfoo is not declared\n...");
}

#[test]
#[cfg(unix)]
#[ignore = "needs python3; CI runs it"]
fn a_missing_file_is_provided_in_a_temporary_folder_behind_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let (link, source) = (folder.path().join("link"), folder.path().join("main.py"));
    std::os::unix::fs::symlink(folder.path(), &link).unwrap();
    let opening = "import os, sys\nsys.stdin = open(os.path.abspath('a' + 'b'))\ngears = ";
    fs::write(&source, right_but("py", "gears = ", opening)).unwrap();
    let check = geartrain("check --cases 0").arg(source).env("TMPDIR", link);
    check.assert().success();
}
