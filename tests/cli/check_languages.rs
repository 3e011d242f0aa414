//! Source files are built with the tools on PATH.

use std::fs;

use serde_json::Value;

use crate::check::report;
use crate::geartrain;

/// Checks this source under a name with spaces and Hangul, and that nothing is left beside it.
fn check_source(ending: &str, source: &[u8]) -> Value {
    let folder = tempfile::Builder::new()
        .prefix("내 풀이 ")
        .tempdir()
        .unwrap();
    let name = format!("톱니 바퀴.{ending}");
    fs::write(folder.path().join(&name), source).unwrap();
    let command = geartrain("check --json --cases 0 --time-limit 20")
        .arg(name)
        .current_dir(folder.path());
    let report = report(command.env("LC_ALL", "C").env("TMPDIR", folder.path()));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    report
}

#[test]
fn rust_is_compiled_and_judged() {
    assert_eq!(
        check_source("rs", include_bytes!("../programs/first_try.rs"))["mistake"],
        "follower-turns-early"
    );
}

#[test]
fn a_compile_error_carries_the_compilers_message() {
    let report = check_source("rs", b"fn main() { undefined_name }");
    assert_eq!(report["verdict"], "CE");
    assert!(
        report["stderr"]
            .as_str()
            .unwrap()
            .contains("undefined_name")
    );
}

#[test]
fn a_program_that_reads_a_file_is_told_its_name() {
    let source = include_str!("../programs/first_try.rs").replace(
        "std::io::stdin()",
        r#"std::fs::File::open("src/sample_input.txt").unwrap()"#,
    );
    let report = check_source("rs", source.as_bytes());
    assert!(
        report["note"]
            .as_str()
            .unwrap()
            .ends_with("--input-file src/sample_input.txt")
    );
}

#[test]
fn a_missing_compiler_is_named() {
    for (file, tool) in [
        ("right.c", "gcc"),
        ("right.java", "javac"),
        ("right.py", "python3"),
        ("right.js", "node"),
    ] {
        let run = geartrain(&format!("check tests/programs/{file}"))
            .env("PATH", "")
            .assert();
        run.code(2)
            .stderr_eq(format!("error: {tool} is not on PATH[..]\n"));
    }
}

#[test]
#[ignore = "needs gcc, g++, a JDK, python3 and node; CI runs it"]
fn every_other_language_is_accepted_when_right_and_rejected_when_malformed() {
    // A byte-order mark, and a comment in CP949.
    let java = [
        b"\xEF\xBB\xBF// \xC5\xE9\xB4\xCF\n".as_slice(),
        include_bytes!("../programs/right.java"),
    ]
    .concat();
    for (ending, source) in [
        ("c", include_bytes!("../programs/right.c").as_slice()),
        ("cpp", include_bytes!("../programs/right.c")),
        ("java", &java),
        ("py", include_bytes!("../programs/right.py")),
        ("js", include_bytes!("../programs/right.js")),
    ] {
        let report = check_source(ending, source);
        assert_eq!(report["verdict"], "AC", "{ending}: {report}");
        assert_eq!(
            check_source(ending, b"} not a program (")["verdict"],
            "CE",
            "{ending}"
        );
    }
}
