//! A folder of solutions gets a row each.

use std::fs;
use std::path::Path;

use serde_json::Value;
use snapbox::cmd::Command;

use crate::sources::FIRST_TRY;
use crate::{geartrain, refuses, stdout};

fn class() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("class/김/main.rs", FIRST_TRY),
        ("class/이/main.rs", FIRST_TRY),
        ("class/=1+1.rs", ""),
        ("class/main.kt", "fun main() {}"),
        ("class/notes.txt", ""),
        ("class/.hidden/main.rs", ""),
        ("class/.gitignore", "build"),
        ("class/build/main.rs", ""),
    ] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn check_in(folder: &Path, arguments: &str) -> Command {
    geartrain(&format!("check --cases 0 {arguments}")).current_dir(folder)
}

#[test]
fn each_source_gets_a_row_and_its_own_counterexample() {
    needs!("rustc");
    let folder = class();
    check_in(folder.path(), "class --save saved")
        .assert()
        .code(1)
        .stdout_eq(
            "\
File              Format    Verdict     Stage     Cause
class/=1+1.rs               CE                    error[E0601]: `main` function not found[..]
class/main.kt               not judged            [..]give a command after --[..]
class/김/main.rs  boj14891  WA          cascade   follower-turns-early: It turns a neighbour[..]
class/이/main.rs  boj14891  WA          cascade   follower-turns-early: It turns a neighbour[..]

4 in all: 2 WA, 1 CE, 1 not judged. Commonest cause: follower-turns-early (2).
",
        );
    for student in ["김", "이"] {
        assert!(
            folder
                .path()
                .join(format!("saved/class/{student}/main.rs/counterexample-1.in"))
                .exists()
        );
    }
}

#[test]
fn json_has_a_line_a_file_and_csv_suits_a_spreadsheet() {
    needs!("rustc");
    let folder = class();
    let run = check_in(
        &folder.path().join("class"),
        "=1+1.rs 김 missing.c --json --lang ko --csv marks.csv",
    );
    let text = stdout(run.assert().code(1));
    let rows: Vec<Value> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        [&rows[0]["file"], &rows[1]["mistake"]],
        ["=1+1.rs", "follower-turns-early"]
    );
    assert!(rows[2]["verdict"].is_null() && rows[2]["error"].to_string().contains("cannot read"));
    snapbox::assert_data_eq!(
        fs::read_to_string(folder.path().join("class/marks.csv")).unwrap(),
        "\u{FEFF}file,format,verdict,stage,cause,mistake\n'=1+1.rs,,CE,,[..]\n\
         김/main.rs,boj14891,WA,cascade,follower-turns-early: 옆 톱니바퀴를[..],follower-turns-early\nmissing.c,,,,[..]\n"
    );
}

#[test]
fn a_class_that_cannot_be_judged_loses_nothing() {
    refuses("check docs", "", "holds no source file");
    refuses(
        "check tests/programs --csv README.md",
        "",
        "is not a .csv file",
    );
    let folder = class();
    fs::write(folder.path().join("marks.csv"), "precious").unwrap();
    check_in(folder.path(), "class --csv marks.csv --tests nowhere")
        .assert()
        .code(2);
    assert_eq!(
        fs::read_to_string(folder.path().join("marks.csv")).unwrap(),
        "precious"
    );
}
