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
fn has_runtime(ending: &str) -> bool {
    ["py", "java", "js", "mjs"].contains(&ending)
}

/// This shape has the shortest suite.
pub const SMALLEST_SHAPE: &str = "--gears 1 --teeth 2 --mesh 0,0";

/// This shape still has a contact, and its suite is a third of the judge's.
const SMALL_SHAPE: &str = "--gears 2 --teeth 3 --mesh 0,1";
const TESTS_OF_THE_SMALL_SHAPE: u64 = 121;
/// These edits make a right program solve the small shape.
const FOR_THE_SMALL_SHAPE: [(&str, &str); 15] = [
    ("gear == 3", "gear == 1"),
    ("gears[3]", "gears[1]"),
    ("== 15", "== 3"),
    ("== 11", "== 2"),
    ("[2]", "[0]"),
    ("[6]", "[1]"),
    ("charAt(2)", "charAt(0)"),
    ("charAt(6)", "charAt(1)"),
    ("? 7 :", "? 2 :"),
    ("gear < 3", "gear < 1"),
    ("gear < 4", "gear < 2"),
    ("new String[4]", "new String[2]"),
    ("range(4)", "range(2)"),
    ("slice(0, 4)", "slice(0, 2)"),
    ("slice(5)", "slice(3)"),
];

/// Takes flags, a source's ending and its text, and the names and texts of the files beside it.
type Check = fn(&str, &str, &[u8], &[(&str, &str)]) -> Value;

/// Checks a variant of a right program. One that needs a runtime is checked on the small shape, since it
/// may get a new process for each test.
pub fn briefly(
    check: Check,
    flags: &str,
    ending: &str,
    source: &str,
    others: &[(&str, &str)],
) -> Value {
    if !has_runtime(ending) {
        return check(flags, ending, source.as_bytes(), others);
    }
    let replace = |text: String, (old, new): (&str, &str)| text.replace(old, new);
    let source = FOR_THE_SMALL_SHAPE.into_iter().fold(source.into(), replace);
    let flags = format!("{flags} {SMALL_SHAPE}");
    let report = check(&flags, ending, source.as_bytes(), others);
    if report["verdict"] == "AC" {
        assert_eq!(report["cases_run"], TESTS_OF_THE_SMALL_SHAPE);
    }
    report
}

/// Checks a source both ways, on the whole suite.
pub fn check_source(ending: &str, source: impl AsRef<[u8]>) -> Value {
    check_both_ways("", ending, source.as_ref(), &[])
}

/// Gives the usual report. Where there is a runtime to reuse, that report must agree with one that takes
/// no short cut: a new process for each test, and one test at a time.
pub fn check_both_ways(flags: &str, ending: &str, source: &[u8], others: &[(&str, &str)]) -> Value {
    let report = check_once(flags, ending, source, others);
    if has_runtime(ending) {
        let fresh = check_once(&format!("{flags} --fresh --jobs 1"), ending, source, others);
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
    let command = geartrain(&format!("check --json --cases 0 {flags}"))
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
