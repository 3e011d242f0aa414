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

/// The languages whose runtimes are reused.
const REUSED: [&str; 3] = ["py", "java", "js"];

/// Makes a right program solve a puzzle of two gears with three teeth, whose suite is a quarter of
/// the size.
pub const SMALL_SHAPE: &str = "--gears 2 --teeth 3 --mesh 0,1";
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

/// This shape has the shortest suite.
pub const SMALLEST_SHAPE: &str = "--gears 1 --teeth 2 --mesh 0,0";

pub fn for_the_small_shape(source: &str) -> String {
    let replace = |text: String, (old, new): (&str, &str)| text.replace(old, new);
    FOR_THE_SMALL_SHAPE.into_iter().fold(source.into(), replace)
}

/// Where the language has a runtime to reuse, `--fresh` must find the same on the whole suite.
pub fn check_source(ending: &str, source: impl AsRef<[u8]>) -> Value {
    check_both_ways("", ending, source.as_ref(), &[])
}

/// A new process for each test is slow, so this one compares `--fresh` on a small shape, unless the flags
/// give a shape of their own.
pub fn check_beside(flags: &str, ending: &str, source: &[u8], others: &[(&str, &str)]) -> Value {
    if REUSED.contains(&ending) && !flags.contains("--gears") {
        let small = for_the_small_shape(&String::from_utf8_lossy(source));
        let flags = format!("{flags} {SMALL_SHAPE}");
        return check_both_ways(&flags, ending, small.as_bytes(), others);
    }
    check_both_ways(flags, ending, source, others)
}

/// Gives the usual report, which must agree with that of `--fresh` if a runtime can be reused.
fn check_both_ways(flags: &str, ending: &str, source: &[u8], others: &[(&str, &str)]) -> Value {
    let report = check_once(flags, ending, source, others);
    if REUSED.contains(&ending) {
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
