//! No verdict comes of how we run a program, and no report says what the suite refutes.

use serde_json::Value;

use crate::sources::{assert_says, check_once, right_but};

fn check(flags: &str, ending: &str, source: &str) -> Value {
    check_once(flags, ending, source.as_bytes(), &[])
}

#[test]
#[ignore = "needs a JDK; CI runs it"]
fn java_runs_with_no_flag_that_could_slow_it() {
    needs!("javac");
    let source = "class Main { public static void main(String[] words) {
        System.out.println(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments()); } }";
    let flags = check("--format boj14891", "java", source)["actual"].to_string();
    assert!(flags.contains("-Xmx"), "{flags}");
    assert!(
        !flags.contains("Tiered") && !flags.contains("-Xms"),
        "{flags}"
    );
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a JDK and node; CI runs it"]
fn a_runtime_that_cannot_start_under_a_limit_gives_no_verdict_and_names_the_limit() {
    for (ending, kilobytes) in [("js", 2 << 20), ("java", 1 << 20)] {
        let script = format!(
            "ulimit -v {kilobytes}; exec \"$0\" check --lang en --format boj14891 --time-limit 0.5 tests/programs/right.{ending}"
        );
        let check = snapbox::cmd::Command::new("sh").args(["-c", &script, crate::BINARY]);
        check.assert().code(2).stdout_eq("").stderr_eq(format!(
            "error: [..]even for an empty program ([..]); `ulimit -v` [..] {} MB [..]\n",
            kilobytes >> 10
        ));
    }
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn an_accepted_program_that_is_near_the_time_limit_is_told_the_limit() {
    let slow_once = "if moves == 1 and gears == [deque('1' * 8)] * 4: time.sleep(1.6)\nprint(";
    let source = right_but("py", "print(", slow_once)
        .replace("range(int(input()))", "range(moves := int(input()))");
    let example = "11111111\n".repeat(4) + "1\n1 1\n";
    let source = format!("import time\n{source}");
    let flags = "--time-limit 3 --format boj14891 --tests slow.in";
    let report = check_once(flags, "py", source.as_bytes(), &[("slow.in", &example)]);
    assert_says(&report, "note", "half of the time limit, which is 3 s");
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_wrong_answer_comes_with_the_line_of_a_crash_on_another_move() {
    let source = right_but("py", "gear < 3", "gear < 2")
        .replace("    turn(number", "    1 / (4 - number)\n    turn(number");
    let report = check("", "py", &source);
    assert_eq!(report["verdict"], "WA");
    assert_says(&report, "note", "gear 4 of 4");
    assert_says(&report, "note", "It crashes at line 16: ZeroDivisionError");
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_test_goes_only_into_the_file_that_the_report_names() {
    let right = right_but("py", "", "");
    let reads = "import sys\nsys.stdin = open('input.txt')\n";
    let compares = "wanted = open('answers.txt').read()\n";
    for parts in [[reads, &right, compares], [compares, reads, &right]] {
        let report = check("", "py", &parts.concat());
        assert_eq!(
            [&report["verdict"], &report["input_file"]],
            ["RE", "input.txt"]
        );
        assert_says(&report, "cause", "answers.txt");
    }
}

#[test]
#[ignore = "needs gcc and g++; CI runs it"]
fn a_function_of_visual_studios_gets_its_standard_name() {
    needs!("gcc");
    for ending in ["c", "cpp"] {
        let report = check("", ending, &right_but(ending, "scanf(", "scanf_s("));
        assert_says(&report, "note", "Use `scanf`");
        assert!(!report["note"].to_string().contains("another file"));
    }
}
