//! A source with a small fault gets the edit that a person would write, and is never changed.

use std::fs;
use std::process::Output;

use serde_json::{Value, json};

use crate::geartrain;
use crate::sources::{check_once, lacks_compiler, right_but};

/// No test asserts a time, so the search gets far more than it needs.
fn check(extension: &str, source: &str) -> Value {
    check_once("--fix-time 300", extension, source.as_bytes(), &[])
}

/// The lines that the fix takes out and puts in, without their indentation.
fn changes(report: &Value) -> Vec<String> {
    let diff = report["fix"]["diff"]
        .as_str()
        .unwrap_or_else(|| panic!("{report}"));
    let changed = diff.lines().skip(2).filter(|it| it.starts_with(['+', '-']));
    changed
        .map(|it| format!("{}{}", &it[..1], it[1..].trim()))
        .collect()
}

/// Checks these bytes as `main.py`, saving in `out`. It returns the output and the saved source.
fn check_and_save(flags: &str, source: &[u8]) -> (Output, Option<Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("main.py"), source).unwrap();
    let command = geartrain(&format!("check main.py --cases 0 --save out {flags}"));
    let output = command.current_dir(folder.path()).output().unwrap();
    assert_eq!(fs::read(folder.path().join("main.py")).unwrap(), source);
    (output, fs::read(folder.path().join("out/fixed-1.py")).ok())
}

#[test]
#[ignore = "needs gcc, g++, a JDK, python3 and node; CI runs it"]
fn a_wrong_token_is_corrected_in_each_language() {
    for (extension, right, wrong, line) in [
        ("py", "[2] != gears[gear][6]", "[2] != gears[gear][5]", 7),
        (
            "js",
            "turn(gear + 1, -direction",
            "turn(gear + 1, direction",
            6,
        ),
        ("c", "8 - direction", "8 + direction", 12),
        ("cpp", "4 * tooth(2", "3 * tooth(2", 22),
        ("java", "moves > 0", "moves > 1", 23),
    ] {
        if lacks_compiler(extension) {
            continue;
        }
        let source = right_but(extension, right, wrong);
        let report = check_once("--fix-time 300 --jobs 2", extension, source.as_bytes(), &[]);
        assert_eq!(report["fix"]["lines"], json!([line]), "{report}");
        let added = changes(&report).pop().unwrap();
        assert!(
            added.contains(right) || added.contains("moves >= 1"),
            "{added}"
        );
    }
}

const WITH_LOOPS: &str = "\
#include <stdio.h>
int teeth[4][8], way[4];
int main() {
    int moves, driver, direction, score = 0;
    for (int i = 0; i < 32; i++) scanf(\"%1d\", &teeth[i / 8][i % 8]);
    scanf(\"%d\", &moves);
    while (moves--) {
        for (int i = 0; i < 4; i++) way[i] = 0;
        scanf(\"%d %d\", &driver, &direction);
        int sign = direction;
        for (int i = driver - 2; i >= 0; i--) {
            sign = -sign;
            if (teeth[i][2] != teeth[i + 1][6]) way[i] = sign;
            else break;
        }
        sign = direction;
        for (int i = driver; i < 4 && teeth[i - 1][2] != teeth[i][6]; i++) way[i] = sign = -sign;
        way[driver - 1] = direction;
        for (int i = 0; i < 4; i++) {
            int old[8];
            for (int j = 0; j < 8; j++) old[j] = teeth[i][j];
            for (int j = 0; j < 8; j++) teeth[i][(j + way[i] + 8) % 8] = old[j];
        }
    }
    for (int i = 0; i < 4; i++) score += teeth[i][0] << i;
    printf(\"%d\", score);
    return 0;
}
";

#[test]
#[ignore = "needs gcc; CI runs it"]
fn a_missing_statement_is_added() {
    needs!("gcc");
    for (missing, added) in [
        ("            else break;\n", "+else break;"),
        ("        sign = direction;\n", "+sign = direction;"),
        (
            "        for (int i = 0; i < 4; i++) way[i] = 0;\n",
            "+memset(way, 0, sizeof way);",
        ),
    ] {
        assert_eq!(
            changes(&check("c", &WITH_LOOPS.replace(missing, ""))),
            [added]
        );
    }
}

#[test]
#[ignore = "needs gcc; CI runs it"]
fn an_endless_loop_is_fixed() {
    needs!("gcc");
    let endless = WITH_LOOPS.replace(
        "for (int i = 0; i < 4; i++) score",
        "volatile int i = 0;\n    while (i < 4) score",
    );
    let report = check_once(
        "--fix-time 300 --time-limit 1",
        "c",
        endless.as_bytes(),
        &[],
    );
    assert_eq!(report["verdict"], "TLE");
    assert!(changes(&report).contains(&"+i += 1;".into()), "{report}");
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_statement_is_reindented_and_debug_prints_are_deleted() {
    let outdented = right_but("py", "    turn(number", "turn(number");
    let report = check("py", &outdented);
    assert!(
        report["fix"]["diff"]
            .as_str()
            .unwrap()
            .contains("\n+    turn(number")
    );

    let debugging = right_but(
        "py",
        "    turn(number",
        "    print(number)\n    for it in gears:\n        print(it)\n    turn(number",
    );
    assert_eq!(
        changes(&check("py", &debugging)),
        ["-print(number)", "-for it in gears:", "-print(it)"]
    );
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_statement_that_an_edit_would_only_disable_is_deleted() {
    for line in [
        "open('/no/such/file', 'r')",
        "import no_such_package as np",
        "if gears[0][0] == '1': gears.reverse()",
    ] {
        let source = right_but(
            "py",
            "for _ in range(int(",
            &format!("{line}\nfor _ in range(int("),
        );
        assert_eq!(changes(&check("py", &source)), [format!("-{line}")]);
    }
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn the_saved_copy_differs_in_the_edit_alone() {
    let as_saved = |source: String| {
        // The comment is in CP949.
        [
            b"# coding: cp949\r\n# \xC5\xE9\xB4\xCF\r\n",
            source.replace('\n', "\r\n").as_bytes(),
        ]
        .concat()
    };
    let (right, wrong) = (
        right_but("py", "", ""),
        right_but("py", "    turn(number", "turn(number"),
    );
    let (output, saved) = check_and_save("--fix-time 300", &as_saved(wrong));
    assert_eq!(saved, Some(as_saved(right)));
    snapbox::assert_data_eq!(
        output.stdout,
        "WA [..]\n...\nFix: change line 18, and it passes all 383 tests.\n  17 |     number, [..]\n  \
         18 - turn(number - 1, direction, None)\n  18 +     turn(number - 1, direction, None)\n  19 | print[..]\n"
    );
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn no_fix_is_claimed_where_none_was_found_or_looked_for() {
    let wrong = right_but("py", "gear < 3", "gear < 2");
    for (flags, source, last_line) in [
        (
            "--fix-time 300",
            "print(0)",
            "Fix: none was found. Only small edits are tried[..]",
        ),
        (
            "--fix-time 0.001",
            &wrong,
            "Fix: none was found in time[..]",
        ),
        (
            "",
            &format!("{wrong}# {}", "long ".repeat(20_000)),
            "Fix: none was looked for[..]",
        ),
        ("--fix-time 0", &wrong, "Actual [..]"),
        ("--json", &wrong, "[..]\"fix\":null}"),
    ] {
        let (output, saved) = check_and_save(flags, source.as_bytes());
        let text = String::from_utf8(output.stdout).unwrap();
        snapbox::assert_data_eq!(text.lines().last().unwrap(), last_line);
        assert_eq!((output.status.code(), saved), (Some(1), None));
    }
}

#[test]
#[ignore = "needs a JDK; CI runs it"]
fn no_fix_is_looked_for_in_a_program_with_no_main() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Main.java");
    fs::write(&path, "public class Main { static int gears = 4; }").unwrap();
    let output = geartrain("check").arg(path).assert().code(1);
    let text = String::from_utf8_lossy(&output.get_output().stdout).into_owned();
    assert!(text.starts_with("RE "), "{text}");
    assert!(!text.contains("Fix:"), "{text}");
}

#[test]
#[cfg(unix)]
#[ignore = "needs python3, patch and git; CI runs it"]
fn the_diff_applies_with_patch_and_with_git() {
    let wrong = right_but("py", "<< index", "* index").replace('\n', "\r\n");
    let diff = check("py", wrong.trim_end())["fix"]["diff"]
        .as_str()
        .unwrap()
        .to_owned();
    for command in ["patch --binary -i fix.diff", "git apply fix.diff"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("톱니 바퀴.py"), wrong.trim_end()).unwrap();
        fs::write(folder.path().join("fix.diff"), &diff).unwrap();
        let apply = snapbox::cmd::Command::new("sh").args(["-c", command]);
        apply.current_dir(folder.path()).assert().success();
        assert!(
            fs::read_to_string(folder.path().join("톱니 바퀴.py"))
                .unwrap()
                .contains("<< index")
        );
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs gcc; CI runs it"]
fn a_fix_is_silent_under_the_sanitizers_or_says_what_they_found() {
    let cramped = right_but("c", "teeth[4][9]", "teeth[4][7]");
    assert_eq!(
        changes(&check("c", &cramped))[1],
        "+static char teeth[4][9];"
    );

    let careless = right_but(
        "c",
        "return 0;",
        "volatile char past = teeth[0][moves + 10]; return 0;",
    );
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("main.c"),
        careless.replace("gear < 3", "gear < 2"),
    )
    .unwrap();
    let run = geartrain("check main.c --cases 0 --fix-time 300").current_dir(folder.path());
    run.assert().stdout_eq(
        "...\nFix: change line 11[..]\n...\nNote: [..]At line 23, index 9 is outside[..]\n...",
    );
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_printed_time_does_not_stop_the_search() {
    let source = right_but("py", "", "import time\n") + "print('took', time.time())\n";
    assert_eq!(
        changes(&check("py", &source)),
        ["-print('took', time.time())"]
    );
}

#[test]
#[cfg(unix)]
#[ignore = "needs gcc; CI runs it"]
fn a_search_that_cannot_build_its_edits_says_so() {
    let source = right_but("c", "gear < 3", "gear < 2") + "char geartrain_number;";
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("main.c"), source).unwrap();
    let run = geartrain("check main.c --cases 0 --fix-time 300").current_dir(folder.path());
    run.assert()
        .stdout_eq("...\nFix: the search went wrong: some edits would not build: [..]\n");
}

#[test]
#[ignore = "needs a JDK; CI runs it"]
fn a_declaration_that_is_hard_to_read_does_not_end_the_search() {
    needs!("javac");
    // The outline reads the first line rightly, and takes the second for a plain statement.
    for declaration in [
        "Object all = new ArrayList[4]; ArrayList<Integer> one = null; List<Long> two = List.of();",
        "@SuppressWarnings(\"all\") Object one = left + 1;",
    ] {
        let source = right_but(
            "java",
            "return gears",
            &format!("{declaration}\none = null;\nreturn gears"),
        )
        .replace("java.io.*;", "java.io.*; import java.util.*;")
        .replace("charAt(6)", "charAt(5)");
        snapbox::assert_data_eq!(
            &changes(&check("java", &source))[1],
            "+return [..]charAt(6);"
        );
    }
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_mask_becomes_that_of_the_teeth() {
    let source = right_but(
        "py",
        "deque(input())",
        "deque(format(int(input(), 2) & 0x7F, '08b'))",
    );
    assert!(changes(&check("py", &source))[1].contains("& 0xFF,"));
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn an_edit_at_several_places_keeps_only_those_that_it_needs() {
    // The three lines look alike, and only the first two are used.
    let limits = "left = [6][0] - 1\nlast = [3][0] - 1\nidle = [9][0] - 1\ngears = ";
    let source = right_but("py", "gears = ", limits)
        .replace("[gear + 1][6]", "[gear + 1][left]")
        .replace("gear < 3", "gear < last");
    let changes = changes(&check("py", &source));
    assert_eq!(changes.len(), 4, "{changes:?}");
    assert!(changes.iter().all(|line| !line.contains("idle")));
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn an_edit_that_only_moves_a_rare_fault_is_no_fix() {
    let counted = right_but(
        "py",
        "for _ in range(int(input()))",
        "moves = int(input())\nfor _ in range(moves)",
    );
    // No statement can go, and the suite has no test of 3 or 6 moves, which are tried before 0.
    let source = counted.replace(
        "enumerate(gears)))",
        "enumerate(gears)) if moves != 2 else 0)",
    );
    snapbox::assert_data_eq!(
        &changes(&check("py", &source))[1],
        "+print([..] if moves != 0 else 0)"
    );
}

#[test]
#[cfg(unix)]
#[ignore = "needs python3; CI runs it"]
fn ctrl_c_in_the_search_keeps_the_json_the_table_and_the_counterexample() {
    use std::process::{Command, Stdio};

    // Many of its edits hang, so the search is long. It has begun once a copy has another size.
    let source = "while False: pass\n".repeat(60) + "print(0)";
    let is_edited = format!("-name Main.py -size +9c ! -size {}c", source.len());
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("main.py"), source).unwrap();
    let check = Command::new(crate::BINARY)
        .args("check main.py --fix-time 300 --json --csv marks.csv --save out".split(' '))
        .current_dir(folder.path())
        .env("TMPDIR", folder.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    crate::eventually(|| {
        let found = Command::new("find")
            .arg(folder.path())
            .args(is_edited.split(' '))
            .output();
        !found.unwrap().stdout.is_empty()
    });
    Command::new("kill")
        .args(["-INT", &check.id().to_string()])
        .status()
        .unwrap();
    let output = check.wait_with_output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &report["verdict"]),
        (Some(130), &"WA".into())
    );
    assert!(
        fs::read_to_string(folder.path().join("marks.csv"))
            .unwrap()
            .contains(",WA,")
    );
    assert!(folder.path().join("out/counterexample-1.in").exists());
}
