//! Source files are built with the tools on PATH.

use crate::geartrain;
use crate::shapes::{ONE_GEAR, TWO_GEARS};
use crate::sources::{
    FIRST_TRY, assert_says, check_both_ways, check_once, check_source, lacks_compiler, right_but,
};

#[test]
fn rust_is_compiled_and_judged() {
    needs!("rustc");
    assert_eq!(
        check_source("rs", FIRST_TRY)["mistake"],
        "follower-turns-early"
    );
}

#[test]
fn a_compile_error_carries_the_compilers_message() {
    needs!("rustc");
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
    needs!("rustc");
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
#[ignore = "slow; CI runs it"]
fn an_endless_recursion_in_rust_is_named() {
    let source =
        "fn deep() -> u8 { std::hint::black_box([1; 999])[0] | deep() } fn main() { deep(); }";
    assert_says(
        &check_once("--memory-limit 64", "rs", source.as_bytes(), &[]),
        "note",
        "recursion",
    );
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
            check_once("--memory-limit 64", "rs", source.as_bytes(), &[])["verdict"],
            "MLE"
        );
    }
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_program_that_never_ends_is_judged_in_its_own_format() {
    for (reading, format) in [
        (
            "for case in range(int(input())):\n    moves = int(input())\n    gears = [input() for _ in range(4)]\n    while moves: pass\n    print(f'#{case}')",
            "swea4013",
        ),
        (
            "gears = [input() for _ in range(int(input()))]\nmoves = int(input()) // len(gears[0]) + len(gears[-1])\nwhile len(gears) > 4: pass",
            "boj15662",
        ),
    ] {
        let report = check_once(
            "--time-limit 0.5",
            "py",
            reading.replace("> 4", "> 0").as_bytes(),
            &[],
        );
        assert_eq!([&report["verdict"], &report["format"]], ["TLE", format]);
    }
}

#[test]
fn only_a_regular_file_of_a_known_kind_and_size_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let refuses = |name: &str, message: &str| {
        let run = geartrain("check")
            .arg(name)
            .current_dir(folder.path())
            .assert();
        run.code(2).stderr_eq(format!("error: [..]{message}[..]\n"));
    };
    for name in ["all.zip", "huge.py"] {
        std::fs::File::create(folder.path().join(name))
            .unwrap()
            .set_len(2 << 20)
            .unwrap();
    }
    refuses("all.zip", "is not C, C++");
    refuses("huge.py", "is over 1 MiB");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("/dev/zero", folder.path().join("zero.py")).unwrap();
        refuses("zero.py", "is not a regular file");
    }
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
        (
            "c",
            right_but(
                "c",
                "ifndef ONLINE_JUDGE",
                "if !defined BOJ || __STDC_VERSION__ != 201112L\n#error",
            ),
        ),
        (
            "c",
            right_but(
                "c",
                main,
                "#include \"mine.h\"\nint main(void) { volatile char room[400 << 20]; room[0] = ONE;",
            ),
        ),
        ("c", right_but("c", main, both_files)),
        ("c", right_but("c", main, scratch)),
        (
            "Cpp",
            right_but(
                "cpp",
                main,
                "#include <bit>\nint main(void) { (void)std::rotl(1u, 1);",
            ),
        ),
        (
            "cpp",
            right_but("cpp", main, "int requires;\nint main(void) {"),
        ),
        (
            "py",
            right_but(
                "py",
                "gears = ",
                "from mine import ONE\nimport os, sys\nsys.stdin = open(os.path.join(os.path.dirname(__file__), 'data', 'in' + '.dat'))\ngears = ",
            ),
        ),
        // Alone, since a module of its own ends reuse, which the next two must keep.
        (
            "js",
            right_but("js", "const gears", "require('./mine');\nconst gears"),
        ),
        (
            "js",
            right_but("js", "\"/dev/stdin\"", "__dirname + '/in.dat'"),
        ),
        ("js", right_but("js", "/dev/stdin", "./dev/stdin")),
        (
            "java",
            right_but(
                "java",
                "System.in",
                "new FileInputStream(\"res/[1] 입력.txt\")",
            ),
        ),
    ] {
        // Many a MinGW is older than C++20.
        if lacks_compiler(ending) || (cfg!(windows) && source.contains("<bit>")) {
            continue;
        }
        let report = ONE_GEAR.check(check_both_ways, "", ending, &source, &beside);
        assert_eq!(report["verdict"], "AC", "{source}\n{report}");
        assert_eq!(
            report["input_file"].is_null(),
            !source.contains(".dat") && !source.contains("입력"),
            "{report}"
        );
    }
}

#[test]
#[ignore = "needs gcc, g++, a JDK, python3 and node; CI runs it"]
fn a_fault_is_traced_to_its_line() {
    for (ending, old, new, line, field, words) in [
        (
            "c",
            "top[gear] + 8 - direction",
            "top[gear] - direction",
            7,
            "cause",
            "index -1 is outside an array of 9",
        ),
        (
            "cpp",
            "static void turn",
            "static int turn",
            9,
            "cause",
            "without returning a value",
        ),
        (
            "c",
            "gear > 0 && from != gear - 1",
            "gear > 0",
            10,
            "note",
            "recursion",
        ),
        ("py", "gear < 3", "gear < 4", 9, "cause", "IndexError"),
        (
            "py",
            " and came_from != gear - 1",
            "",
            8,
            "note",
            "recursion",
        ),
        ("java", " && from != gear - 1", "", 14, "note", "recursion"),
        ("java", "gear < 3", "gear < 4", 10, "cause", "OutOfBounds"),
        ("js", "gear < 3", "gear < 4", 6, "cause", "TypeError"),
    ] {
        // MinGW has no sanitizers.
        if lacks_compiler(ending) || (cfg!(windows) && ending.starts_with('c')) {
            continue;
        }
        let mut source = right_but(ending, old, new);
        if words == "recursion" {
            source = source
                .replace(" && from != gear + 1", "")
                .replace(" and came_from != gear + 1", "");
        }
        let report = TWO_GEARS.check(check_both_ways, "", ending, &source, &[]);
        assert_says(&report, field, words);
        assert_eq!(report["line"], line, "{source}");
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
