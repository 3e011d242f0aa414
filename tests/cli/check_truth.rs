//! A program gets the verdict that its judge would give, and the report says only what is so.

use serde_json::Value;

use crate::check::report;
use crate::sources::{assert_says, check_once, right_but};
use crate::{BINARY, geartrain};

fn check(ending: &str, source: &str) -> Value {
    check_once("", ending, source.as_bytes(), &[])
}

/// A right program for SWEA, with this code at the start of each case.
fn for_swea(ending: &str, code: &str) -> String {
    let logic = "for (int a = 0; a < 32; a++) teeth[a] = READ;
        while (moves-- > 0) {
            int at = READ - 1; for (int i = 0; i < 4; i++) way[i] = 0; way[at] = READ;
            for (int i = at; i < 3; i++) way[i + 1] = -way[i] * (teeth[8 * i + (top[i] + 2) % 8] ^ teeth[8 * i + 8 + (top[i + 1] + 6) % 8]);
            for (int i = at; i > 0; i--) way[i - 1] = -way[i] * (teeth[8 * i + (top[i] + 6) % 8] ^ teeth[8 * i - 8 + (top[i - 1] + 2) % 8]);
            for (int i = 0; i < 4; i++) top[i] = (top[i] + 8 - way[i]) % 8;
        }
        for (int i = 0; i < 4; i++) score += teeth[8 * i + top[i]] << i;";
    let cases = "for (int number = 1, cases = READ; number <= cases; number++)";
    match ending {
        "c" => format!(
            "#include <stdio.h>\nint next() {{ int it; scanf(\"%d\", &it); return it; }}
            int main() {{ {cases} {{ {code} int teeth[32], way[4], top[4] = {{0}}, score = 0, moves = READ;
            {logic} printf(\"#%d %d\\n\", number, score); }} }}"
        )
        .replace("READ", "next()"),
        _ => format!(
            "class Solution {{ static int deep(int n) {{ return n == 0 ? 0 : 1 + deep(n - 1); }}
            public static void main(String[] a0) {{ java.util.Scanner in = new java.util.Scanner(System.in);
            {cases} {{ {code} int teeth[] = new int[32], way[] = new int[4], top[] = new int[4], score = 0, moves = READ;
            {logic} System.out.println(\"#\" + number + \" \" + score); }} }} }}"
        )
        .replace("READ", "in.nextInt()"),
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs gcc and a JDK; CI runs it"]
fn sweas_stack_is_enforced_and_named_but_not_on_a_sanitizers_frames() {
    for (ending, code) in [
        ("c", "volatile char large[4 << 20]; large[0] = 1;"),
        ("java", "deep(200000);"),
    ] {
        let report = check(ending, &for_swea(ending, code));
        assert_eq!([&report["verdict"], &report["format"]], ["RE", "swea4013"]);
        assert_says(&report, "cause", "1 MB of stack");
    }
    // With the sanitizers, each of these small frames takes several times as much.
    let deep = "int deep(int n) { volatile char a[1] = {0}, b[1] = {0}; return n ? deep(n - 1) + a[0] + b[0] : 0; }
                if (number == 1) deep(15000);";
    for (ending, code) in [("c", deep), ("java", "")] {
        let report = check(ending, &for_swea(ending, code));
        assert_eq!(
            (&report["verdict"], &report["note"]),
            (&"AC".into(), &Value::Null)
        );
    }
}

#[test]
#[ignore = "needs a JDK and python3; CI runs it"]
fn what_swea_would_refuse_gets_a_note() {
    let report = check(
        "java",
        &for_swea("java", "").replace("class Solution", "public class Main"),
    );
    assert_says(
        &report,
        "note",
        "SWEA takes Java only as the class `Solution`",
    );
    let report = check(
        "py",
        "import sys\nfor case in range(int(open(0).readline())): print(f'#{case + 1} 0')",
    );
    assert_says(&report, "note", "has `import sys`");
    assert_says(&report, "note", "calls `open`");
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn state_that_is_built_up_and_then_spent_is_tested() {
    // The gear is kept in 32 bits and never masked, so only its sign comes back down.
    let source = "gears = [int(input(), 2) for _ in range(4)]
def turn(at, way, came_from):
    for other, own, its in [(at - 1, 1, 5), (at + 1, 5, 1)]:
        if other in range(4) and other != came_from and (gears[at] >> own ^ gears[other] >> its) & 1:
            turn(other, -way, at)
    it = gears[at]
    it = it >> 1 | (it & 1) << 7 if way == 1 else it << 1 | it >> 7 & 1
    gears[at] = (it + 2**31) % 2**32 - 2**31
for _ in range(int(input())):
    at, way = map(int, input().split())
    turn(at - 1, way, None)
print(sum((it >> 7 & 1) << at for at, it in enumerate(gears)))";
    let report = check("py", source);
    assert!(
        report["verdict"] == "WA" && report["cases_run"].as_u64() > Some(308),
        "{report}"
    );
}

#[test]
fn a_format_that_reads_the_number_of_gears_must_be_named_if_that_number_is_given() {
    let check = |flags: &str| {
        let command = geartrain(&format!(
            "check --json --cases 0 --gears 3 --score count {flags} --"
        ));
        report(command.args([BINARY, "--format", "boj15662"]))
    };
    let unnamed = check("");
    assert_ne!(unnamed["verdict"], "AC");
    assert_says(&unnamed, "note", "--format boj15662");
    assert_eq!(check("--format boj15662")["verdict"], "AC");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs python3; CI runs it"]
fn python_has_baekjoons_extra_memory_unless_a_limit_is_given() {
    let holding = |megabytes: u32, flags: &str| {
        let last = format!(
            "if moves == 100 and gears == [deque('1' * 8)] * 4: held = b'1' * ({megabytes} << 20)\nprint("
        );
        let source = right_but("py", "print(", &last)
            .replace("range(int(input()))", "range(moves := int(input()))");
        check_once(
            &format!("--shrink-time 0.001 {flags}"),
            "py",
            source.as_bytes(),
            &[],
        )["verdict"]
            .clone()
    };
    assert_eq!(
        [
            holding(700, ""),
            holding(1100, ""),
            holding(150, "--memory-limit 100")
        ],
        ["AC", "MLE", "MLE"]
    );
}

#[test]
#[cfg(unix)]
#[ignore = "needs python3 and node; CI runs it"]
fn a_file_past_the_limit_is_ole_in_any_language() {
    for (ending, source) in [
        (
            "py",
            "file = open('log', 'wb'); file.seek(127 << 20); file.write(bytes(2 << 20))",
        ),
        (
            "js",
            "const fs = require('fs'), log = fs.openSync('log', 'w'); for (let at = 127 << 20; ; at += 1 << 19) fs.writeSync(log, Buffer.alloc(1 << 19), 0, 1 << 19, at);",
        ),
    ] {
        assert_eq!(
            check_once(crate::shapes::FEWEST_INPUTS, ending, source.as_bytes(), &[])["verdict"],
            "OLE"
        );
    }
}

#[test]
#[ignore = "needs g++, a JDK, python3 and node; CI runs it"]
fn a_report_blames_only_what_was_seen() {
    let beside = [
        ("Main.py", "unrelated = (\n"),
        ("main.py", "unrelated = (\n"),
    ];
    let report = check_once("", "py", b"return 4", &beside);
    assert_says(&report, "stderr", "return 4");
    assert!(check("js", r"unknown('a b'.split(/\s+/), 'C:/in/put.txt')")["note"].is_null());
    let report = check_once(
        "",
        "cpp",
        b"// \xC5\xE9\xB4\xCF\nint main() { sqrt(4); }",
        &[],
    );
    assert_eq!(
        (&report["verdict"], &report["note"]),
        (&"CE".into(), &Value::Null)
    );
    let report = check(
        "java",
        "public class Main { public static void mian(String[] a) {} }",
    );
    assert_says(&report, "cause", "public static void main(String[] args)");
}

#[test]
#[ignore = "needs g++; CI runs it"]
fn an_exception_that_is_caught_raises_no_alarm() {
    let throwing =
        "void thrower(int n) { char room[64] = {}; if (n) thrower(n - 1 + room[n]); else throw 1; }
        void later() { volatile char room[2000]; for (auto &it : room) it = 0; }
        int main(void) { try { thrower(9); } catch (int) {} later();";
    let report = check("cpp", &right_but("cpp", "int main(void) {", throwing));
    assert_eq!(
        (&report["verdict"], &report["note"]),
        (&"AC".into(), &Value::Null)
    );
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_turn_that_corrupts_a_tooth_below_the_top_is_named() {
    let keeps_one = "    old = gears[gear][4]\n    gears[gear].rotate(direction)\n    if direction == -1: gears[gear][4] = old";
    let report = check(
        "py",
        &right_but("py", "    gears[gear].rotate(direction)", keeps_one),
    );
    assert_eq!(
        [&report["stage"], &report["mistake"]],
        ["turn", "tooth-left-behind"]
    );
    assert_says(&report, "cause", "counter-clockwise turn leaves tooth 4");
}
