//! A folder of solutions gets a row each.

use std::fs;
use std::path::Path;

use serde_json::Value;
use snapbox::cmd::Command;

use crate::sources::FIRST_TRY;
use crate::{geartrain, refuses, stdout};

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn class() -> tempfile::TempDir {
    folder_with(&[
        ("class/김/main.rs", FIRST_TRY),
        ("class/이/main.rs", FIRST_TRY),
        ("class/=1+1.rs", ""),
        ("class/main.kt", "fun main() {}"),
        ("class/notes.txt", ""),
        ("class/.hidden/main.rs", ""),
        ("class/.gitignore", "build"),
        ("class/build/main.rs", ""),
    ])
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
class/build                 not judged            Its only sources are hidden, or ignored[..]: main.rs
class/main.kt               not judged            [..]give a command after --[..]
class/김/main.rs  boj14891  WA          cascade   follower-turns-early: It turns a neighbour[..]
class/이/main.rs  boj14891  WA          cascade   follower-turns-early: It turns a neighbour[..]

5 students: 2 WA, 1 CE, 2 not judged. Commonest cause: follower-turns-early (2).
",
        );
    for student in ["김", "이"] {
        assert!(
            folder
                .path()
                .join(format!("saved/class/{student}/main.rs/counterexample-1.in"))
                .exists()
        );
        let report = folder
            .path()
            .join(format!("saved/class/{student}/main.rs/report.txt"));
        snapbox::assert_data_eq!(
            fs::read_to_string(report).unwrap(),
            "WA wrong answer on test 2\n...\nSmallest failing input\n..."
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
        "\u{FEFF}file,format,verdict,stage,cause,mistake,student\n'=1+1.rs,,CE,,[..],,'=1+1.rs\n\
         김/main.rs,boj14891,WA,cascade,옆 톱니바퀴를[..],follower-turns-early,main.rs\nmissing.c,,not judged,,[..]\n"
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
    fs::write(folder.path().join("a.in"), "no puzzle").unwrap();
    let table = "\u{FEFF}file,format,verdict,stage,cause,mistake\na.py,boj14891,AC,,,\nb,,,,It is empty.,\n";
    for (flags, (name, value), message) in [
        ("--tests nowhere", ("A", ""), "cannot read"),
        ("--tests a.in", ("A", ""), "in \"a.in\""),
        ("", ("PATH", ""), "rustc is not on PATH"),
        (
            "",
            (if cfg!(windows) { "TMP" } else { "TMPDIR" }, "/nowhere"),
            "cannot make a temporary folder",
        ),
    ] {
        fs::write(folder.path().join("marks.csv"), table).unwrap();
        let check = check_in(folder.path(), &format!("class --csv marks.csv {flags}"));
        check
            .env(name, value)
            .assert()
            .code(2)
            .stderr_eq(format!("...\nerror: [..]{message}[..]\n"));
        assert_eq!(
            fs::read_to_string(folder.path().join("marks.csv")).unwrap(),
            table
        );
    }
}

#[test]
#[ignore = "needs gcc and python3; CI runs it"]
fn every_student_is_in_the_marks_and_only_solutions_are_judged() {
    needs!("gcc");
    let right = include_str!("../programs/right.py");
    let crash = "print(input()[0])\nraise IndexError('\\x1b[31mred\\x1b[0m')";
    // This is how macOS spells 나, which would sort before 가.
    let decomposed = "class/\u{1102}\u{1161}/main.py";
    let folder = folder_with(&[
        ("class/가/main.py", &format!("import gear\n{right}")),
        ("class/가/gear.py", "def show(gear): print(gear)"),
        ("class/가/old/main.py", crash),
        ("class/가/venv/lib/tool.py", "print(1)"),
        ("class/가/node_modules/tool/index.js", "console.log(1)"),
        (decomposed, crash),
        ("class/다/main.c", "int main() { scanf_s(\"\"); }"),
        ("class/다/turn.c", "void turn() {}"),
        ("class/라/main.py.txt", right),
        ("class/라/work.zip", ""),
        ("class/마/.DS_Store", ""),
        ("class/__MACOSX/가/main.py", ""),
        ("class/roll.xlsx", ""),
    ]);
    let run = check_in(folder.path(), "class --csv marks.csv --score weighted")
        .assert()
        .code(1);
    run.stdout_eq("...\n5 students, by their best file: 1 AC, 1 RE, 1 CE, 2 not judged.[..]\n")
        .stderr_eq("warning: skipped loose files that are not solutions: \"[..]roll.xlsx\"\n");
    snapbox::assert_data_eq!(
        fs::read_to_string(folder.path().join("marks.csv")).unwrap(),
        "\u{FEFF}file,format,verdict,stage,cause,mistake,student
class/가/main.py,boj14891,AC,,,,가
class/가/old/main.py,boj14891,RE,,It crashes at line 2: IndexError: red,,가
class/[..]/main.py,boj14891,RE,,It crashes at line 2: IndexError: red,,나
class/다/main.c,,CE,,[..]scanf_s'. Note: Only Visual Studio[..],,다
class/라,,not judged,,\"It holds no source file, only main.py.txt, work.zip\",,라
class/마,,not judged,,The folder is empty.,,마
"
    );
}

#[test]
#[cfg(unix)]
#[ignore = "needs python3; CI runs it"]
fn a_folder_with_no_solution_is_a_student_too() {
    let folder = folder_with(&[
        ("class/a/main.py", include_str!("../programs/right.py")),
        ("class/b/README", ""),
    ]);
    let run = check_in(
        folder.path(),
        "class --gears 4 --score count --mesh 2,6 --format boj14891",
    )
    .assert()
    .code(1);
    run.stdout_eq(
        "...\n2 students: 1 WA, 1 not judged. [..]Not the judge's own shape: [..]count score.\n",
    );
    check_in(folder.path(), "class").assert().code(1);
    fs::remove_dir_all(folder.path().join("class/b")).unwrap();
    check_in(folder.path(), "class").assert().success();
}

#[test]
fn what_cannot_be_written_is_refused_before_anything_is_judged() {
    let folder = class();
    for (flags, message) in [
        (
            "--csv absent/m.csv",
            "...\nerror: cannot write [..]m.csv[..]\n",
        ),
        (
            "--save .",
            "...\nerror: cannot save in [..] is not a folder[..]\n",
        ),
    ] {
        let run = check_in(folder.path(), &format!("class {flags}")).assert();
        run.code(2).stdout_eq("").stderr_eq(message);
    }
}

#[test]
fn a_misleading_name_gets_a_warning_and_a_replaced_table_keeps_its_permissions() {
    let folder = folder_with(&[("a.kt", ""), ("b.kt", ""), ("t/a.in", crate::EXAMPLE)]);
    let check = |flags: &str| {
        check_in(folder.path(), &format!("a.kt b.kt {flags}"))
            .assert()
            .code(1)
    };
    check("--csv m.xlsx").stderr_eq("warning: \"m.xlsx\" will hold CSV[..]\n");
    check("--save new --tests new").stderr_eq("");
    let trace = geartrain("trace t/a.in --svg a.png").current_dir(folder.path());
    trace
        .assert()
        .success()
        .stderr_eq("warning: \"a.png\" will hold SVG[..]\n");
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let table = folder.path().join("m.csv");
        fs::write(&table, "").unwrap();
        fs::set_permissions(&table, fs::Permissions::from_mode(0o600)).unwrap();
        check("--csv m.csv");
        assert_eq!(
            fs::metadata(table).unwrap().permissions().mode() & 0o777,
            0o600
        );
    }
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn no_neighbour_hides_a_solution_or_becomes_a_student() {
    let right = include_str!("../programs/right.py");
    let folder = folder_with(&[
        ("a/solution.py", right),
        ("a/test_it.py", "import solution\nassert solution.gears"),
        ("b/main.py", "print(0)"),
        ("b/pyvenv.cfg", ""),
        ("b/Scripts/activate_this.py", "print(0)"),
        ("c.ipynb", "{}"),
        ("d.zip", ""),
        ("env/pyvenv.cfg", ""),
        ("env/lib/tool.py", "print(0)"),
    ]);
    for _ in 0..2 {
        let run = check_in(folder.path(), ". --save feedback")
            .assert()
            .code(1);
        run.stdout_eq(
            "File[..]\na/solution.py [..] AC\nb/main.py [..] WA [..]\nc.ipynb [..] not judged [..]\n\
             d.zip [..] It is an archive.[..]\n\n4 students: 1 AC, 1 WA, 2 not judged.\n",
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn names_in_cp949_or_in_separate_letters_are_written_as_hangul() {
    use std::os::unix::ffi::OsStrExt;

    let folder = folder_with(&[("반/\u{1102}\u{1161}/a.kt", "")]);
    for name in [b"\xB1\xE8", b"\xC0\xCC", b"\xFF\xFE"] {
        let student = folder
            .path()
            .join("반")
            .join(std::ffi::OsStr::from_bytes(name));
        fs::create_dir(&student).unwrap();
    }
    let table = stdout(
        check_in(folder.path(), "반 --csv marks.csv")
            .assert()
            .code(1),
    );
    let marks = fs::read_to_string(folder.path().join("marks.csv")).unwrap();
    for name in ["반/김", "반/나/a.kt", "반/이", r"반/\xff\xfe"] {
        assert!(
            table.contains(name) && marks.contains(&format!("\n{name},")),
            "{table}{marks}"
        );
    }
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_rerun_keeps_whatever_it_replaces_and_makes_no_file_if_nothing_has_changed() {
    let folder = folder_with(&[
        ("class/a/main.py", "print(0)"),
        ("class/b/main.py", "print(1)"),
    ]);
    let path = |name: &str| folder.path().join(name);
    let read = |name: &str| fs::read_to_string(path(name)).unwrap();
    let told_of_keeping = |sources: &str| {
        let run = check_in(
            folder.path(),
            &format!("{sources} --save out --csv marks.csv"),
        );
        let said = String::from_utf8(run.output().unwrap().stderr).unwrap();
        Vec::from_iter(
            said.lines()
                .filter(|it| it.contains("kept"))
                .map(String::from),
        )
    };
    assert!(told_of_keeping("class").is_empty());

    let marked = read("marks.csv").replace(",WA,", ",AC,");
    let commented = read("out/class/a/main.py/report.txt") + "See me.";
    fs::write(path("marks.csv"), &marked).unwrap();
    fs::write(path("out/class/a/main.py/report.txt"), &commented).unwrap();
    fs::write(
        path("class/a/main.py"),
        include_str!("../programs/right.py"),
    )
    .unwrap();
    assert_eq!(
        told_of_keeping("class"),
        ["note: kept the earlier contents of 2 files beside them, such as in \"marks.old-1.csv\""]
    );
    assert_eq!(read("marks.old-1.csv"), marked);
    assert_eq!(read("out/class/a/main.py/report.old-1.txt"), commented);
    snapbox::assert_data_eq!(
        read("out/class/a/main.py/report.txt"),
        "AC [..] tests passed\n..."
    );
    assert!(told_of_keeping("class").is_empty());

    let whole_class = read("marks.csv");
    assert_eq!(told_of_keeping("class/b/main.py --fix-time 0").len(), 1);
    assert_eq!(read("marks.old-2.csv"), whole_class);
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn the_summary_counts_each_problem_and_says_when_it_picks_a_file_or_sees_one_folder() {
    let right = include_str!("../programs/right.py");
    let wrong_for_swea = "for case in range(int(input())): print(f'#{case + 1} 0')";
    let folder = folder_with(&[
        ("top/class/a/14891.py", right),
        ("top/class/a/4013.py", wrong_for_swea),
        ("top/class/b/new.py", right),
        ("top/class/b/old.py", &right.replace("gear < 3", "gear < 2")),
        ("top/class/c/notes.txt", ""),
    ]);
    check_in(folder.path(), "top/class")
        .assert()
        .stderr_eq("")
        .stdout_eq(
            "...\n\nFor boj14891, 2 students, by their best file: 2 AC.\n\
         For swea4013, 1 student: 1 WA.\nWith no format found, 1 student: 1 not judged.\n",
        );
    let one_level_up = check_in(folder.path(), "top").assert();
    one_level_up.stderr_eq("note: every solution is in [..] geartrain check top/class\n");
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_students_own_ignore_file_hides_nothing_and_a_row_has_every_note() {
    let right = include_str!("../programs/right.py");
    let by_files =
        format!("import sys\nsys.stdin, sys.stdout = open('in'), open('out', 'w')\n{right}");
    let folder = folder_with(&[
        ("a/good.py", &by_files),
        ("a/bad.py", "print(0)"),
        ("a/.gitignore", "bad.py"),
    ]);
    check_in(folder.path(), ".").assert().code(1).stdout_eq(
        "File[..]\na/bad.py [..] WA [..]\na/good.py [..] AC [..]not have \"in\"[..]not read \"out\"[..]\n...",
    );
}

#[test]
fn a_source_with_the_name_of_a_fix_is_nobodys_solution() {
    let folder = folder_with(&[
        ("class/a/main.kt", ""),
        ("class/a/tests/fixed-1.rs", FIRST_TRY),
        ("class/b/fixed-12.rs", FIRST_TRY),
        ("class/b/notes.txt", ""),
        ("class/c/fixed-width.kt", ""),
        ("class/fixed-2.rs", FIRST_TRY),
        ("class/out/fixed-1.rs", FIRST_TRY),
    ]);
    check_in(folder.path(), "class --save class/out").assert().code(1).stdout_eq(
        "File[..]\nclass/a/main.kt [..]\nclass/b [..] not judged [..]gives a fix[..]: fixed-12.rs\n\
         class/c/fixed-width.kt [..]\nclass/fixed-2.rs [..]gives a fix[..]\n\n4 students: 4 not judged.\n",
    );
    let one_by_one = check_in(folder.path(), "class/fixed-2.rs class/b/fixed-12.rs").assert();
    one_by_one.stdout_eq("...\n2 students: 2 not judged.\n");
}

#[test]
fn a_source_that_is_named_among_others_is_judged_alone() {
    needs!("rustc");
    let folder = folder_with(&[
        ("a.rs", "include!(\"marks.csv\");"),
        ("b.kt", ""),
        ("marks.csv", "everyones marks"),
    ]);
    let said = stdout(check_in(folder.path(), "a.rs b.kt --json").assert().code(1));
    assert!(
        said.contains(r#""verdict":"CE""#) && !said.contains("everyones"),
        "{said}"
    );
}
