//! Right programs with students' habits are accepted on any toolchain. `.ci/toolchains` picks these
//! tests by their names, and runs them on the oldest and the newest.

use std::fs;

use serde_json::Value;

use crate::check::report;
use crate::shapes::ONE_GEAR;
use crate::sources::{assert_says, check_once, right_but};
use crate::{EXAMPLE, geartrain};

/// The user's own files, which `check_once` asserts are left as they were.
const USERS_FILES: [(&str, &str); 2] = [("input.txt", EXAMPLE), ("output.txt", "precious")];

#[track_caller]
fn accepted(extension: &str, source: &str, others: &[(&str, &str)]) -> Value {
    let others = [others, &USERS_FILES].concat();
    let report = ONE_GEAR.check(check_once, "", extension, source, &others);
    assert_eq!(report["verdict"], "AC", "{source}\n{report}");
    report
}

/// A right program whose environment has these settings of the user's.
fn check_under(settings: &[(&str, &str)], extension: &str, source: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("main").with_extension(extension);
    fs::write(&path, source).unwrap();
    report(
        geartrain("check --json --cases 0")
            .arg(path)
            .envs(settings.iter().copied()),
    )
}

/// `logging` makes a right program append to the file `LOG` whether it runs in a reused runtime.
/// Only an unconfined program can do that.
#[track_caller]
fn assert_reuses_its_runtime(extension: &str, old: &str, logging: &str) {
    let log = tempfile::NamedTempFile::new().unwrap();
    let logging = logging.replace("LOG", &Value::from(log.path().to_str()).to_string());
    let source = right_but(extension, old, &logging);
    assert_eq!(
        check_once("--unconfined", extension, source.as_bytes(), &[])["verdict"],
        "AC",
        "{source}"
    );
    let runs = fs::read_to_string(log).unwrap().to_lowercase();
    let (reused, new) = (runs.matches("true").count(), runs.matches("false").count());
    assert!(
        reused >= 372 && (2..=8).contains(&new),
        "{reused} and {new}: {source}"
    );
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn python_reuses_its_runtime_whatever_it_imports() {
    for imports in [
        "import sys",
        "import sys, pprint\ndef main():\n    import os.path\nmain()",
    ] {
        let logging =
            format!("{imports}\nprint('_socket' in sys.modules, file=open(LOG, 'a'))\ngears = ");
        assert_reuses_its_runtime("py", "gears = ", &logging);
    }
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn python_modules_reach_no_file_of_the_users() {
    let module = "import os, sys\nhere = os.path.dirname(__file__)\n\
                  sys.stdin = open(os.path.join(here, 'input.txt'))\n\
                  open(os.path.join(here, 'output.txt'), 'w').close()";
    accepted(
        "py",
        &right_but("py", "gears = ", "import mine\ngears = "),
        &[("mine.py", module)],
    );
    let in_package = [
        ("mine/__init__.py", ""),
        ("mine/deep.py", "from .one import ONE"),
        ("mine/one.py", "ONE = 1"),
    ];
    accepted(
        "py",
        &right_but("py", "gears = ", "from mine.deep import ONE\ngears = "),
        &in_package,
    );
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn python_that_is_wrong_for_half_of_the_hash_seeds_is_wrong() {
    let source = right_but(
        "py",
        "rotate(direction)",
        "rotate(direction if gear < 3 or min({'a', 'b'}, key=hash) == 'a' else 1)",
    );
    let report = check_once("--shrink-time 0.001", "py", source.as_bytes(), &[]);
    assert_eq!(report["verdict"], "WA");
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn python_ignores_the_users_settings() {
    let settings = [
        ("FORCE_COLOR", "1"),
        ("PYTHON_COLORS", "1"),
        ("PYTHONOPTIMIZE", "1"),
        ("PYTHONIOENCODING", "utf-16"),
    ];
    let report = check_under(
        &settings,
        "py",
        &right_but(
            "py",
            "    gears[gear].rotate",
            "    assert gear < 3\n    gears[gear].rotate",
        ),
    );
    assert_eq!(report["line"], 11, "{report}");
    assert_says(&report, "cause", "line 11: AssertionError");
}

#[test]
#[ignore = "needs gcc and g++; CI runs it"]
fn c_and_cpp_are_taken_as_the_judges_compiler_takes_them() {
    needs!("gcc");
    let old_c = "static unused; later(); main(void) { int *number = 0; long address = number; \
                 char **other = number; memset(top, 0, sizeof top); gets(teeth[0]); later();";
    let old_c = right_but("c", "int main(void) {", old_c) + "later() { return; }";
    let old_c = old_c
        .replace("\"%8s %8s", "\"%8s")
        .replace("teeth[0], teeth[1]", "teeth[1]");
    accepted("c", &old_c.replace("!= 5", "!= 4"), &[]);

    let narrowing = "#include <bits/stdc++.h>\nint main(void) { register int wide = 1; char narrow[] = {wide}; std::deque<uint32_t> all;";
    assert!(
        accepted("cpp", &right_but("cpp", "int main(void) {", narrowing), &[])["note"].is_null()
    );
}

#[test]
#[ignore = "needs gcc; CI runs it"]
fn c_and_cpp_reach_no_file_of_the_users() {
    needs!("gcc");
    let header = r#"#include <string.h>
static FILE *beside(const char *name, const char *mode) {
    char path[4096] = __FILE__, *slash = strrchr(path, '/');
    strcpy(slash ? slash + 1 : path, name);
    return fopen(path, mode);
}"#;
    let opening = "#include \"mine.h\"\nint main(void) { FILE *in = beside(\"input.txt\", \"r\"), *out = beside(\"output.txt\", \"w\");";
    let source = right_but("c", "int main(void) {", opening);
    let source = source
        .replace("scanf(", "fscanf(in, ")
        .replace("printf(", "fprintf(out, ");
    let report = accepted("c", &source, &[("mine.h", header)]);
    assert_eq!(
        [&report["input_file"], &report["output_file"]],
        ["input.txt", "output.txt"]
    );
}

#[test]
#[cfg(unix)]
#[ignore = "needs g++; CI runs it"]
fn c_and_cpp_that_pass_by_luck_or_do_not_link_get_a_note() {
    let lucky = "int main(void) { static char tail[4]; volatile int past = 4; volatile char read = tail[past];";
    let report = accepted("cpp", &right_but("cpp", "int main(void) {", lucky), &[]);
    assert_says(
        &report,
        "note",
        "At line 15, index 4 is outside an array of 4",
    );

    let report = check_once(
        "",
        "c",
        b"int elsewhere(void); int main(void) { return elsewhere(); }",
        &[],
    );
    assert_eq!(report["verdict"], "CE");
    assert_says(&report, "note", "give a command");
}

#[test]
#[ignore = "needs a JDK; CI runs it"]
fn java_reuses_its_runtime_through_an_exit() {
    needs!("javac");
    let logging = "try (java.io.Writer log = new java.io.FileWriter(LOG, true)) { \
                   log.write((톱니바퀴.class.getClassLoader() != ClassLoader.getSystemClassLoader()) + \"\\n\"); \
                   } catch (Exception e) {} System.out.println(score); System.exit(0);";
    assert_reuses_its_runtime("java", "System.out.println(score);", logging);
}

#[test]
#[ignore = "needs a JDK; CI runs it"]
fn java_finds_its_other_classes_and_ignores_the_users_settings() {
    needs!("javac");
    let source = right_but("java", "int score = 0;", "int score = Start.ZERO;");
    let classes = [
        ("Start.java", "class Start { static int ZERO = Far.ZERO; }"),
        ("Far.java", "class Far { static int ZERO; }"),
    ];
    accepted("java", &source.replace("package boj.gold;", ""), &classes);
    let in_package = classes.map(|(_, class)| format!("package boj.gold; {class}"));
    accepted(
        "java",
        &source,
        &[("Start.java", &in_package[0]), ("Far.java", &in_package[1])],
    );

    // The source imports `java.io.*`, and javac would prefer a class that lies beside it.
    let with_a_wildcard = right_but("java", "package boj.gold;", "");
    accepted(
        "java",
        &with_a_wildcard,
        &[("BufferedReader.java", "class BufferedReader {}")],
    );

    let settings = [
        ("JAVA_TOOL_OPTIONS", "-verbose:class"),
        ("_JAVA_OPTIONS", "-Xmx1k"),
    ];
    assert_eq!(
        check_under(&settings, "java", include_str!("../programs/right.java"))["verdict"],
        "AC"
    );
}

#[test]
#[ignore = "needs a JDK; CI runs it"]
fn java_has_a_relaxed_main_where_its_own_launcher_has_one() {
    needs!("javac");
    let version = std::process::Command::new("javac")
        .arg("-version")
        .output()
        .unwrap();
    let version = String::from_utf8([version.stdout, version.stderr].concat()).unwrap();
    let major: u32 = version
        .split([' ', '.', '\n', '\r'])
        .nth(1)
        .unwrap()
        .parse()
        .unwrap();
    let relaxed = right_but(
        "java",
        "public static void main(String[] args)",
        "void main()",
    );
    let report = check_once("", "java", relaxed.as_bytes(), &[]);
    assert_eq!(report["verdict"], if major >= 25 { "AC" } else { "RE" });
    if major >= 25 {
        let log = tempfile::NamedTempFile::new().unwrap();
        let body = relaxed
            .split_once("톱니바퀴 {")
            .unwrap()
            .1
            .trim_end()
            .strip_suffix('}')
            .unwrap();
        let body = body.replace("BufferedReader in = new BufferedReader(new InputStreamReader(System.in));", &format!(
            "try (var log = new FileWriter({:?}, true)) {{ log.write(ProcessHandle.current().pid() + \" \"); }} catch (Exception e) {{}} \
             var text = new StringBuilder(); for (String line; (line = IO.readln()) != null; ) text.append(line).append('\\n'); \
             var in = new BufferedReader(new StringReader(text.toString()));",
            log.path()
        ));
        assert_eq!(
            check_once("--unconfined", "java", body.as_bytes(), &[])["verdict"],
            "AC"
        );
        let log = fs::read_to_string(log).unwrap();
        assert!(
            log.split(' ')
                .collect::<std::collections::HashSet<_>>()
                .len()
                < 30
        );
    }
}

#[test]
#[ignore = "needs node; CI runs it"]
fn node_reuses_its_runtime_and_ignores_the_users_settings() {
    let logging = "require('fs').appendFileSync(LOG, `${!process.chdir}\\n`);\nconst gears";
    assert_reuses_its_runtime("js", "const gears", logging);
    let settings = [("FORCE_COLOR", "1"), ("NODE_OPTIONS", "--no-such-flag")];
    assert_eq!(
        check_under(&settings, "js", include_str!("../programs/right.js"))["verdict"],
        "AC"
    );
}

#[test]
#[ignore = "needs node; CI runs it"]
fn node_modules_reach_no_file_of_the_users() {
    let module = "import fs from 'fs';\nimport { ONE } from './mine.mjs';\n\
                  fs.writeFileSync(new URL('./output.txt', import.meta.url), '');\n\
                  const lines = fs.readFileSync(new URL('./input.txt', import.meta.url)";
    let source = right_but(
        "js",
        "const lines = require(\"fs\").readFileSync(\"/dev/stdin\"",
        module,
    );
    accepted("mjs", &source, &[("mine.mjs", "export const ONE = 1;")]);

    let script = "require('fs').writeFileSync(__dirname + '/output.txt', '');";
    accepted(
        "js",
        &right_but("js", "const gears", "require('./mine');\nconst gears"),
        &[("mine.js", script)],
    );
}

#[test]
fn rust_may_be_of_the_2024_edition_and_have_modules() {
    needs!("rustc");
    let newer = "mod mine; fn main() { if let Some(_) = mine::ONE && true {}";
    let source = crate::sources::FIRST_TRY.replace("fn main() {", newer);
    let report = check_once(
        "",
        "rs",
        source.as_bytes(),
        &[("mine.rs", "pub const ONE: Option<u8> = Some(1);")],
    );
    assert_eq!(report["mistake"], "follower-turns-early");
}

#[test]
#[ignore = "needs gcc; CI runs it"]
fn c_and_cpp_with_a_plain_inline_function_get_their_fix() {
    needs!("gcc");
    let source = right_but("c", "static int tooth", "inline int tooth").replace("static ", "");
    let report = check_once(
        "--fix-time 300",
        "c",
        source.replace("gear < 3", "gear < 2").as_bytes(),
        &[],
    );
    assert_eq!(report["fix"]["lines"][0], 11, "{report}");
}

#[test]
#[ignore = "needs g++; CI runs it"]
fn c_and_cpp_that_only_gcc_takes_are_accepted_or_get_a_note() {
    needs!("gcc");
    let sized = "int main(void) { int size = 4; bool seen[size] = {false};";
    let report = check_once(
        "",
        "cpp",
        right_but("cpp", "int main(void) {", sized).as_bytes(),
        &[],
    );
    assert!(
        report["verdict"] == "AC" || report["note"].to_string().contains("The judge's GCC"),
        "{report}"
    );
}

#[test]
#[cfg(unix)]
#[ignore = "needs g++; CI runs it"]
fn c_and_cpp_that_crash_within_the_library_keep_their_line_and_message() {
    for (misuse, words) in [
        ("none[0] = 1", "line 3"),
        ("none.at(0) = 1", "out_of_range"),
    ] {
        let source = format!(
            "#include <vector>\nint main() {{ std::vector<int> none;\n{misuse}; return none[0] / none[1]; }}"
        );
        let report = check_once("", "cpp", source.as_bytes(), &[]);
        assert_eq!(report["line"], 3, "{report}");
        assert_says(&report, "cause", words);
    }
}

#[test]
#[ignore = "needs a JDK; CI runs it"]
fn java_that_reads_past_the_input_gets_a_note() {
    needs!("javac");
    let one_more = "println(score); new java.util.Scanner(in).nextInt();";
    let source = right_but("java", "println(score);", one_more);
    assert_says(
        &check_once("", "java", source.as_bytes(), &[]),
        "note",
        "reads past the end",
    );
}

#[test]
#[cfg(unix)]
#[ignore = "needs python3; CI runs it"]
fn python_is_launched_from_the_users_folder_as_pyenv_needs() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let real = std::process::Command::new("python3")
        .args(["-c", "import sys; print(sys.executable)"])
        .output();
    let real = String::from_utf8(real.unwrap().stdout).unwrap();
    let launcher = folder.path().join("python3");
    fs::write(
        &launcher,
        format!(
            "#!/bin/sh\n[ -e .python-version ] && exec '{}' \"$@\"\n",
            real.trim()
        ),
    )
    .unwrap();
    fs::set_permissions(launcher, fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(folder.path().join(".python-version"), "").unwrap();
    fs::copy("tests/programs/right.py", folder.path().join("main.py")).unwrap();
    let command = geartrain("check main.py --cases 0").current_dir(folder.path());
    command.env("PATH", folder.path()).assert().success();
}
