//! The search for a fix changes no file of the user's, and loses no report.

use std::fs;

use serde_json::Value;

use crate::sources::right_but;
use crate::{geartrain, stdout};

/// Each piece is put into a wrong program. It touches no file as it stands, and one edit would make
/// it destroy the file `MINE`.
const TRAPS: [(&str, &str); 7] = [
    ("py", "LOCAL = False\nif LOCAL:\n    open(MINE, 'w')\n"),
    (
        "py",
        "def save(name):\n    open(name, 'w')\nKEPT = MINE\nLOG = 'log'\nsave(LOG)\n",
    ),
    (
        "py",
        "import os\nif 0 == 1:\n    open(os.path.join(os.path.expanduser('~'), 'mine'), 'w')\n",
    ),
    (
        "py",
        "from os import getcwd, remove\nif False:\n    remove(MINE)\n",
    ),
    ("js", "if (false) require('fs').truncateSync(MINE);\n"),
    (
        "c",
        "\n#define LOCAL 0\n#if LOCAL\nfopen(MINE, \"w\");\n#endif\n",
    ),
    (
        "java",
        "if (args.length == 1) new java.io.File(MINE).delete();",
    ),
];

/// Returns the report's last line. No edit mends the program, so the search tries them all.
fn search_beside_a_file(ending: &str, trap: &str, settings: &[(&str, &str)]) -> String {
    let home = tempfile::tempdir().unwrap();
    let mine = home.path().join("mine");
    fs::write(&mine, "precious").unwrap();
    let trap = trap.replace("MINE", &Value::from(mine.to_str()).to_string());
    let source = match ending {
        "py" => format!("{trap}print(0)"),
        "js" => format!("{trap}console.log(0)"),
        "c" => format!("#include <stdio.h>\nint main() {{ {trap} puts(\"0\"); }}"),
        _ => format!("class Main {{ public static void main(String[] args) {{ {trap} }} }}"),
    };
    let path = home.path().join("main").with_extension(ending);
    fs::write(&path, &source).unwrap();
    let command = geartrain("check --fix-time 300")
        .arg(path)
        .env("HOME", home.path());
    let report = stdout(command.envs(settings.iter().copied()).assert().code(1));
    assert_eq!(fs::read_to_string(mine).unwrap(), "precious", "{source}");
    report.lines().last().unwrap().into()
}

#[test]
#[ignore = "needs gcc, a JDK, python3 and node; CI runs it"]
fn no_edit_reaches_a_file_of_the_users_with_or_without_the_kernel() {
    for (ending, trap) in TRAPS {
        let cautious = search_beside_a_file(ending, trap, &[("GEARTRAIN_NO_LANDLOCK", "1")]);
        assert!(
            cautious.contains("an edit might change your files"),
            "{cautious}"
        );
        let usual = search_beside_a_file(ending, trap, &[]);
        assert!(
            usual == cautious || usual.contains("Only small edits"),
            "{usual}"
        );
    }
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn harmless_habits_get_their_fix_with_or_without_the_kernel() {
    let habits = "import os, sys\npath = open('log.txt', 'w')\nos.system('pause')\ngears = ";
    let mut source = right_but("py", "gears = ", habits).replace("gear < 3", "gear < 2");
    if cfg!(unix) {
        source = source.replace(
            "gears = ",
            "sys.stdout = open('/dev/stdout', 'w')\ngears = ",
        );
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("main.py"), source).unwrap();
    for setting in ["GEARTRAIN_NO_LANDLOCK", "ANOTHER"] {
        let command = geartrain("check main.py --cases 0 --fix-time 300").env(setting, "1");
        let report = stdout(command.current_dir(folder.path()).assert().code(1));
        assert!(report.contains("it passes all"), "{report}");
    }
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
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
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

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_program_that_itself_writes_elsewhere_is_not_told_that_no_edit_passes() {
    let folder = tempfile::tempdir().unwrap();
    let log = Value::from(folder.path().join("log").to_str());
    let source = format!("open({log}, 'w')\nopen({log} + '2', 'w').close()\nprint(0)");
    fs::write(folder.path().join("main.py"), source).unwrap();
    let report = stdout(
        geartrain("check main.py --fix-time 300")
            .current_dir(folder.path())
            .assert(),
    );
    assert!(
        report.contains("none could be tested") || report.contains("through `open`"),
        "{report}"
    );
}
