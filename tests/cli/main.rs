//! The command line, through the real binary.

/// Ends a test whose tool is absent.
macro_rules! needs {
    ($tool:literal) => {
        if crate::lacks($tool) {
            return;
        }
    };
}

mod check;
mod check_causes;
mod check_claims;
mod check_class;
#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
mod check_confinement;
mod check_fix;
mod check_habits;
mod check_languages;
mod check_platforms;
mod check_runtimes;
#[cfg(target_os = "linux")]
mod check_shortages;
mod check_truth;
#[cfg(unix)]
mod check_unruly;
mod docs;
mod generate;
mod korean;
mod layers;
#[cfg(unix)]
mod rewriting;
mod shapes;
mod solve;
mod sources;
mod trace;

use std::io::{Read, Write};
use std::process::Stdio;

use snapbox::cmd::{Command, OutputAssert};

const BINARY: &str = env!("CARGO_BIN_EXE_geartrain");
const EXAMPLE: &str = include_str!("../inputs/example.txt");

/// The binary with these space-separated arguments.
fn geartrain(arguments: &str) -> Command {
    let mut words: Vec<&str> = arguments.split_whitespace().collect();
    let can_confine = cfg!(all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64")
    ));
    if !can_confine && words.first() == Some(&"check") && !words.contains(&"--unconfined") {
        words.insert(1, "--unconfined");
    }
    Command::new(BINARY)
        .args(words)
        .env_remove("CLICOLOR_FORCE")
        .env("LANGUAGE", "en")
        // Loading certificates would double the time that node takes to start.
        .env_remove("NODE_EXTRA_CA_CERTS")
        .env("RUST_BACKTRACE", "0")
}

/// Whether a test must be left out, which it then says. Under Wine there is no `rustc`.
fn lacks(tool: &str) -> bool {
    let is_absent = cfg!(windows)
        && std::process::Command::new(tool)
            .arg("--version")
            .output()
            .is_err();
    if is_absent {
        // Past the harness, which would hide it.
        let test = std::thread::current();
        let notice = format!(
            "{} needs {tool}, and skips what does\n",
            test.name().unwrap()
        );
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    is_absent
}

fn stdout(run: OutputAssert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// What `geartrain gen` prints with these flags.
fn generated(flags: &str) -> String {
    stdout(geartrain(&format!("gen {flags}")).assert().success())
}

#[track_caller]
fn refuses(arguments: &str, input: &str, message: &str) {
    let run = geartrain(arguments)
        .stdin(input)
        .assert()
        .code(2)
        .stdout_eq("");
    let stderr = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(stderr.contains(message), "{stderr}");
}

/// Reads a little of the output, closes the pipe, and expects a quiet end.
#[track_caller]
fn ends_quietly_on_a_closed_pipe(arguments: &str, input: Stdio) {
    let mut command = std::process::Command::new(BINARY);
    command
        .args(arguments.split(' '))
        .stdin(input)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 100])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

/// Feeds `use_it` the output of `geartrain gen` as it is made.
fn with_generated_stream(flags: &str, use_it: impl FnOnce(Stdio)) {
    let mut command = std::process::Command::new(BINARY);
    let mut child = command
        .arg("gen")
        .args(flags.split(' '))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    use_it(child.stdout.take().unwrap().into());
    assert!(child.wait().unwrap().success());
}

#[cfg(unix)]
#[track_caller]
fn eventually(condition: impl Fn() -> bool) {
    for _ in 0..1000 {
        if condition() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("it never came true");
}
