//! Source files are built with the tools on PATH.

use std::fs;

use serde_json::Value;

use crate::check::report;
use crate::geartrain;

const FIRST_TRY: &str = include_str!("../programs/first_try.rs");

/// Checks this source under a name with spaces and Hangul, beside other files, and that their
/// folder is left as it was.
pub fn check_beside(flags: &str, ending: &str, source: &[u8], others: &[(&str, &str)]) -> Value {
    let folder = tempfile::Builder::new()
        .prefix("내 풀이 ")
        .tempdir()
        .unwrap();
    let name = format!("톱니 바퀴.{ending}");
    fs::write(folder.path().join(&name), source).unwrap();
    for (name, text) in others {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let command = geartrain(&format!("check --json --cases 0 {flags}"))
        .arg(name)
        .current_dir(folder.path());
    let report = report(command.env("LC_ALL", "C").env("TMPDIR", folder.path()));
    assert_eq!(
        fs::read_dir(folder.path()).unwrap().count(),
        1 + others.len()
    );
    for (name, text) in others {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), *text);
    }
    report
}

fn lacks_compiler(ending: &str) -> bool {
    match ending {
        "py" | "js" => false,
        "java" => crate::lacks("javac"),
        _ => crate::lacks("gcc"),
    }
}

fn check_source(ending: &str, source: impl AsRef<[u8]>) -> Value {
    check_beside("", ending, source.as_ref(), &[])
}

/// A right program with one piece replaced.
#[track_caller]
pub fn right_but(ending: &str, old: &str, new: &str) -> String {
    let source = fs::read_to_string(format!(
        "tests/programs/right.{}",
        ending.trim_end_matches("pp")
    ))
    .unwrap();
    assert!(source.contains(old), "{old}");
    source.replacen(old, new, 1)
}

#[track_caller]
fn assert_says(report: &Value, field: &str, words: &str) {
    assert!(
        report[field].to_string().contains(words),
        "{words}: {report}"
    );
}

#[test]
fn rust_is_compiled_and_judged() {
    if crate::lacks("rustc") {
        return;
    }
    assert_eq!(
        check_source("rs", FIRST_TRY)["mistake"],
        "follower-turns-early"
    );
}

#[test]
fn a_compile_error_carries_the_compilers_message() {
    if crate::lacks("rustc") {
        return;
    }
    let warnings = (0..900)
        .map(|it| format!("fn Unused{it}() {{}}\n"))
        .collect::<String>();
    let report = check_source("rs", warnings + "fn main() { undefined_name }");
    assert_eq!(report["verdict"], "CE");
    assert!(
        report["stderr"]
            .as_str()
            .unwrap()
            .contains("undefined_name")
    );
}

#[test]
fn a_program_is_given_the_file_that_it_reads_and_a_crash_its_line() {
    if crate::lacks("rustc") {
        return;
    }
    let opening = |name: &str| {
        FIRST_TRY.replace(
            "std::io::stdin()",
            &format!("std::fs::File::open({name:?}).unwrap()"),
        )
    };
    let report = check_source("rs", opening("../자료/(1) input"));
    assert_eq!(
        [&report["input_file"], &report["mistake"]],
        ["../자료/(1) input", "follower-turns-early"]
    );
    assert_says(&report, "note", "A judge would not have");

    let source = opening("/no/such/input.txt");
    let report = check_source("rs", &source);
    assert_says(&report, "note", "absolute path");
    let line = source
        .lines()
        .nth(report["line"].as_u64().unwrap() as usize - 1);
    assert!(line.unwrap().contains("File::open"));
}

#[test]
#[cfg(target_os = "linux")]
fn too_much_memory_is_mle_whether_it_ends_or_not() {
    for hog in [
        "std::hint::black_box(vec![1_u8; 70 << 20]);",
        "loop { std::hint::black_box(vec![1_u8; 1 << 20].leak()); }",
    ] {
        let source = FIRST_TRY.replace("fn main() {", &format!("fn main() {{ {hog}"));
        assert_eq!(
            check_beside("--memory-limit 64", "rs", source.as_bytes(), &[])["verdict"],
            "MLE"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_tool_that_does_not_work_is_never_the_students_fault() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("/bin/false", folder.path().join("rustc")).unwrap();
    let with = |path: String| {
        geartrain("check tests/programs/first_try.rs")
            .env("PATH", path)
            .assert()
    };
    with(folder.path().display().to_string())
        .code(2)
        .stderr_eq("error: [..]rustc\" does not work[..]\n");
    with(format!(
        "{}:{}",
        folder.path().display(),
        std::env::var("PATH").unwrap()
    ))
    .code(1)
    .stdout_eq("WA [..]\n...");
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
        if lacks_compiler(ending) {
            continue;
        }
        let report = check_source(ending, source);
        assert_eq!(report["verdict"], "AC", "{ending}: {report}");
        assert_eq!(
            check_source(ending, b"} not a program (")["verdict"],
            "CE",
            "{ending}"
        );
    }
}

#[test]
#[ignore = "needs gcc, g++, a JDK, python3 and node; CI runs it"]
fn it_is_built_and_run_as_on_the_judge_whatever_lies_beside_it() {
    let main = "int main(void) {";
    let both_files = r#"int main(void) { freopen("in.dat", "r", stdin); freopen("out/answer.txt", "w", stdout);"#;
    let scratch = r#"int main(void) { if (!fopen("seen", "wx")) return 1;"#;
    let beside = [
        ("mine.h", "#define ONE 1"),
        ("mine.py", "ONE = 1"),
        ("collections.py", "# Another exercise."),
        ("mine.js", "module.exports = 1;"),
        ("package.json", r#"{"type": "module"}"#),
        ("in.dat", crate::EXAMPLE),
    ];
    for (ending, source) in [
        ("c", right_but("c", "ifndef ONLINE_JUDGE", "if !defined BOJ || __STDC_VERSION__ != 201112L\n#error")),
        ("c", right_but("c", main, "#include \"mine.h\"\nint main(void) { volatile char room[400 << 20]; room[0] = ONE;")),
        ("c", right_but("c", main, both_files)),
        ("c", right_but("c", main, scratch)),
        ("Cpp", right_but("cpp", main, "#include <bit>\nint main(void) { (void)std::rotl(1u, 1);")),
        ("cpp", right_but("cpp", main, "int requires;\nint main(void) {")),
        ("py", right_but("py", "gears = ", "from mine import ONE\ngears = ")),
        ("py", right_but("py", "gears = ", "import os, sys\nsys.stdin = open(os.path.join(os.path.dirname(__file__), 'data', 'in' + '.dat'))\ngears = ")),
        ("js", right_but("js", "const gears", "require('./mine');\nconst gears")),
        ("js", right_but("js", "\"/dev/stdin\"", "__dirname + '/in.dat'")),
        ("js", right_but("js", "/dev/stdin", "./dev/stdin")),
        ("java", right_but("java", "Scanner(System.in)", "Scanner(open())").replace("    static boolean", "static java.io.InputStream open() { try { return new java.io.FileInputStream(\"res/[1] 입력.txt\"); } catch (Exception e) { throw new Error(e); } }\nstatic boolean")),
    ] {
        if lacks_compiler(ending) {
 continue;
 }
        let report = check_beside("", ending, source.as_bytes(), &beside);
        assert_eq!(report["verdict"], "AC", "{source}\n{report}");
        assert_eq!(report["input_file"].is_null(), !source.contains(".dat") && !source.contains("입력"), "{report}");
    }
}

#[test]
#[ignore = "needs gcc, g++, a JDK, python3 and node; CI runs it"]
fn a_fault_is_traced_to_its_line() {
    for (ending, old, new, field, words) in [
        (
            "c",
            "top[gear] + 8 - direction",
            "top[gear] - direction",
            "cause",
            "index -1 is outside an array of 9",
        ),
        (
            "cpp",
            "static void turn",
            "static int turn",
            "cause",
            "without returning a value",
        ),
        (
            "c",
            "gear > 0 && from != gear - 1",
            "gear > 0",
            "note",
            "never ends",
        ),
        ("py", "gear < 3", "gear < 4", "stderr", "IndexError"),
        ("py", " and came_from != gear - 1", "", "note", "never ends"),
        ("java", " && from != gear - 1", "", "note", "never ends"),
        ("java", "gear < 3", "gear < 4", "stderr", "OutOfBounds"),
        ("js", "gear < 3", "gear < 4", "stderr", "TypeError"),
    ] {
        if lacks_compiler(ending) {
            continue;
        }
        let mut source = right_but(ending, old, new);
        if words == "never ends" {
            source = source
                .replace(" && from != gear + 1", "")
                .replace(" and came_from != gear + 1", "");
        }
        let report = check_source(ending, &source);
        assert_says(&report, field, words);
        let line = source
            .lines()
            .nth(report["line"].as_u64().expect(&source) as usize - 1)
            .unwrap();
        assert!(line.contains("gear") || line.trim() == "}", "{line}");
    }

    let in_cp949 = [
        b"# \xC5\xE9\xB4\xCF\n",
        include_bytes!("../programs/right.py").as_slice(),
    ]
    .concat();
    let report = check_source("py", in_cp949);
    assert_eq!(report["verdict"], "CE");
    assert_says(&report, "note", "Save it as UTF-8");
    if !lacks_compiler("c") {
        assert_says(
            &check_source("c", right_but("c", "return 0", "return 3")),
            "note",
            "return 0",
        );
    }
}
