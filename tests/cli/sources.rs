//! Writes a source file as a student would keep it, and checks it.

use std::fs;

use serde_json::Value;

use crate::check::report;
use crate::geartrain;

pub const FIRST_TRY: &str = include_str!("../programs/first_try.rs");

/// A right program with one piece replaced.
#[track_caller]
pub fn right_but(ending: &str, old: &str, new: &str) -> String {
    let path = format!("tests/programs/right.{}", ending.trim_end_matches("pp"));
    let source = fs::read_to_string(path).unwrap();
    assert!(source.contains(old), "{old}");
    source.replacen(old, new, 1)
}

pub fn lacks_compiler(ending: &str) -> bool {
    match ending {
        "py" | "js" => false,
        "java" => crate::lacks("javac"),
        _ => crate::lacks("gcc"),
    }
}

/// A runtime is slow to start, and so is reused.
pub fn has_runtime(ending: &str) -> bool {
    ["py", "java", "js", "mjs"].contains(&ending)
}

/// Checks a source both ways, on the judge's shape and with several jobs.
pub fn check_source(ending: &str, source: impl AsRef<[u8]>) -> Value {
    check_both_ways("--jobs 2", ending, source.as_ref(), &[])
}

/// Gives the usual report, which must agree with that of `--fresh` if there is a runtime to reuse.
pub fn check_both_ways(flags: &str, ending: &str, source: &[u8], others: &[(&str, &str)]) -> Value {
    let report = check_once(flags, ending, source, others);
    if has_runtime(ending) {
        let fresh = check_once(&format!("{flags} --fresh"), ending, source, others);
        for field in "verdict cases_run format input_file stage mistake line note".split(' ') {
            let source = String::from_utf8_lossy(source);
            assert_eq!(report[field], fresh[field], "{field} of {source}");
        }
    }
    report
}

/// Checks this source under a name with spaces and Hangul, beside other files. Their folder must be
/// left as it was, with nothing running in it.
pub fn check_once(flags: &str, ending: &str, source: &[u8], others: &[(&str, &str)]) -> Value {
    let folder = tempfile::TempDir::with_prefix("내 풀이 ").unwrap();
    let (folder, name) = (folder.path(), format!("톱니 바퀴.{ending}"));
    fs::write(folder.join(&name), source).unwrap();
    for (name, text) in others {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), text).unwrap();
    }
    let entries = || fs::read_dir(folder).unwrap().count();
    let before = entries();
    // Other tests keep the cores busy, and each further job would start a runtime of its own.
    let jobs = if flags.contains("--jobs") {
        ""
    } else {
        "--jobs 1"
    };
    let command = geartrain(&format!("check --json --cases 0 {jobs} {flags}"))
        .arg(name)
        .current_dir(folder)
        .env("TMPDIR", folder);
    let report = report(command.env("LC_ALL", "C"));

    assert_eq!(entries(), before);
    for (name, text) in others {
        assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), *text);
    }
    // Windows would have refused to remove the folder of a running process.
    #[cfg(target_os = "linux")]
    crate::eventually(|| {
        let processes = fs::read_dir("/proc").unwrap().flatten();
        let mut folders = processes.filter_map(|it| fs::read_link(it.path().join("cwd")).ok());
        !folders.any(|it| it.starts_with(folder))
    });
    report
}

#[track_caller]
pub fn assert_says(report: &Value, field: &str, words: &str) {
    let said = report[field].to_string();
    assert!(said.contains(words), "{words}: {report}");
}
