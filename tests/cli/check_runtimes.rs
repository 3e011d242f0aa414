//! A reused runtime gives each program the verdict that a new process gives it.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::shapes::{ONE_GEAR, TWO_GEARS};
use crate::sources::{check_both_ways, check_once, right_but};

/// A piece of the right program, what replaces it, and the verdict.
type Habit = (&'static str, &'static str, &'static str);

// A right program takes long without reuse, so each has several habits. Where two exclude each
// other, the score picks one.
const PYTHON: &[Habit] = &[
    (
        "gears = ",
        "import atexit, functools, os
assert 'SEEN' not in os.environ
os.environ['SEEN'] = '1'
input = iter(open(0).read().split('\\n')).__next__
print = functools.partial(atexit.register, print)
gears = ",
        "AC",
    ),
    (
        "gears = ",
        "import sys
assert not hasattr(sys, 'seen')
sys.seen = 1
sys.stdin, out = open('/dev/stdin'), open(1, 'w')
print = lambda it: out.write(str(it))
gears = ",
        "AC",
    ),
    (
        "print(",
        "import threading\n(lambda it: threading.Timer(0.001, print, [it]).start())(",
        "AC",
    ),
    (
        "print(",
        "import os\n(lambda it: (os.write(1, b'%d' % it), os._exit(0)))(",
        "AC",
    ),
    (
        "print(",
        "import os\n(lambda it: (print(it), os._exit(0)))(",
        "WA",
    ),
    ("print(", "(lambda it: (print(it), exit(it == 15)))(", "RE"),
    (
        "    gears[gear].rotate",
        "    while gear == 3:\n        pass\n    gears[gear].rotate",
        "TLE",
    ),
    (
        "    gears[gear].rotate",
        "    while gear == 3:\n        print(gears)\n    gears[gear].rotate",
        "OLE",
    ),
    ("gears = ", "raise MemoryError\ngears = ", "MLE"),
];

const JAVA: &[Habit] = &[
    (
        "System.out.println(score);",
        "class Once { static int runs; } int it = score + Once.runs++; long wide = 1L << 40; in.close();
if (it % 2 == 0) try { System.out.println(it); System.exit(0); } finally { System.out.println(wide * 0.3); }
new Thread(null, () -> { System.out.print(it); System.out.close(); }, \"\", 1 << 26).start();",
        "AC",
    ),
    (
        "System.out.println(score);",
        "System.out.print(score); if (score == 15) new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out), true).println(1);",
        "WA",
    ),
    (
        "System.out.println(score);",
        "new java.io.PrintWriter(System.out).println(score);",
        "WA",
    ),
    (
        "System.out.println(score);",
        "System.out.print(score); if (score == 15) Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(1)));",
        "WA",
    ),
    (
        "System.out.println(score);",
        "System.out.println(score); if (score == 15) System.exit(1);",
        "RE",
    ),
    (
        "System.out.println(score);",
        "try (java.io.PrintWriter out = new java.io.PrintWriter(\"answer.txt\")) { out.print(score); if (score == 11) System.exit(0); } catch (java.io.IOException e) {}",
        "WA",
    ),
];

// Java's habits take the longest, so two tests share them and can run side by side.
const JAVA_PAST_A_LIMIT: &[Habit] = &[
    (
        "System.out.println(score);",
        "System.out.println(score); new java.util.Timer();",
        "TLE",
    ),
    (
        "int score = 0;",
        "int score = 0; while (gears[3] != null) System.out.println(String.join(\" \", java.util.Collections.nCopies(99, gears[0])));",
        "OLE",
    ),
    (
        "int score = 0;",
        "int score = new int[1 << 30].length;",
        "MLE",
    ),
];

const JAVASCRIPT: &[Habit] = &[
    (
        "console.log(",
        "if (global.seen || [].seen) throw 1;\nseen = Array.prototype.seen = 1;\n((it) => { try { console.log(it); process.exit(); } catch { console.log(1); } })(",
        "AC",
    ),
    (
        "const lines = require(\"fs\").readFileSync(\"/dev/stdin\"",
        "console.log = (it) => it % 2
  ? setTimeout(() => require('fs').writeSync(1, `${it}`), 1)
  : process.on('exit', () => process.stdout.write(`${it}`));
const lines = require('fs').readFileSync(0",
        "AC",
    ),
    (
        "console.log(",
        "((it) => { setTimeout(() => console.log(it), 1); process.exit(); })(",
        "WA",
    ),
    (
        "console.log(",
        "((it) => { console.log(it); if (it === 15) process.exitCode = 1; })(",
        "RE",
    ),
    (
        "console.log(",
        "((it) => { console.log(it); if (it === 15) Promise.reject(1); })(",
        "RE",
    ),
    (
        "console.log(",
        "((it) => { console.log(it); if (it === 11) process.exit('done'); })(",
        "RE",
    ),
    (
        "console.log(",
        "setInterval(() => {}, 10);\nconsole.log(",
        "TLE",
    ),
    (
        "console.log(",
        "for (;;) require('fs').writeSync(1, lines.join().repeat(99));\nconsole.log(",
        "OLE",
    ),
    (
        "console.log(",
        "for (const all = []; ; ) all.push(Array(1e6).fill(1));\nconsole.log(",
        "MLE",
    ),
];

fn each_habit(ending: &str, habits: &[Habit]) {
    for (old, new, verdict) in habits {
        assert_verdict(ending, &right_but(ending, old, new), verdict);
    }
}

/// Makes a program append to the log whether it runs in a reused runtime.
fn logging(ending: &str, source: &str, log: &Path) -> String {
    let log = Value::from(log.to_str());
    match ending {
        "py" => format!("import sys\nwith open({log}, 'a') as log: print('_socket' in sys.modules, file=log)\n{source}"),
        "js" => format!("require('fs').appendFileSync({log}, `${{!process.chdir}}\\n`);\n{source}"),
        _ => source.replace("    static String[] gears", &format!(
            "static {{ try (java.io.Writer log = new java.io.FileWriter({log}, true)) {{ \
             log.write((톱니바퀴.class.getClassLoader() != ClassLoader.getSystemClassLoader()) + \"\\n\"); \
             }} catch (Exception e) {{}} }} static String[] gears"
        )),
    }
}

/// The verdicts would agree if no runtime were ever reused, so that is asserted too.
fn assert_verdict(ending: &str, source: &str, verdict: &str) {
    // Elsewhere nothing limits the memory of node.
    if (ending, verdict) == ("js", "MLE") && !cfg!(target_os = "linux") {
        return;
    }
    // A tight limit is met sooner, so it goes to the program that is meant to meet it.
    let flags = match (verdict, ending) {
        ("TLE", _) => "--time-limit 1.5",
        ("MLE", "js") => "--memory-limit 64",
        _ => "",
    };
    let shape = if verdict == "AC" { ONE_GEAR } else { TWO_GEARS };
    let report = shape.check(check_both_ways, flags, ending, source, &[]);
    assert_eq!(report["verdict"], verdict, "{source}\n{report}");

    // Only an unconfined program can keep a log. This check is of the judge's shape, and needs no explanation.
    let log = tempfile::NamedTempFile::new().unwrap();
    let logged = logging(ending, source, log.path());
    let report = check_once(
        &format!("{flags} --unconfined --format boj14891 --shrink-time 0.001"),
        ending,
        logged.as_bytes(),
        &[],
    );
    assert_eq!(report["verdict"], verdict, "{source}\n{report}");

    let reused = fs::read_to_string(log)
        .unwrap()
        .to_lowercase()
        .matches("true")
        .count();
    let expected = match source {
        _ if source.contains("addShutdownHook") => 0..=0,
        // These end the runtime, which is then given up.
        _ if source.contains("os._exit") && cfg!(windows) => 1..=usize::MAX,
        _ if verdict == "AC" => 372..=usize::MAX,
        _ => 1..=usize::MAX,
    };
    assert!(
        expected.contains(&reused),
        "{reused} in a reused runtime: {source}"
    );
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn python_keeps_its_verdicts() {
    each_habit("py", PYTHON);
}

#[test]
#[ignore = "needs a JDK; CI runs it"]
fn java_keeps_its_verdicts() {
    needs!("javac");
    each_habit("java", JAVA);
}

#[test]
#[ignore = "needs a JDK; CI runs it"]
fn java_keeps_its_verdicts_past_a_limit() {
    needs!("javac");
    each_habit("java", JAVA_PAST_A_LIMIT);
}

#[test]
#[ignore = "needs node; CI runs it"]
fn javascript_keeps_its_verdicts() {
    each_habit("js", JAVASCRIPT);
    let by_lines = "const lines = [];\nrequire('readline').createInterface({ input: process.stdin })\n.on('line', (it) => lines.push(it)).on('close', () => { //";
    assert_verdict(
        "js",
        &(right_but("js", "const lines", by_lines) + "process.exit(); });"),
        "AC",
    );
}

/// SWEA's template for Java never closes its input, and Windows does not remove an open file.
#[test]
#[ignore = "needs python3; CI runs it"]
fn a_runtime_outlasts_an_input_file_left_open() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let start = format!(
        "import os
print(os.getcwd(), file=open({}, 'a', encoding='utf-8'))
input = iter(os.read(os.open('res/input.txt', os.O_RDONLY), 9999).decode().split('\\n')).__next__
gears = ",
        Value::from(log.to_str())
    );
    let source = right_but("py", "gears = ", &start);
    let report = check_once("--unconfined", "py", source.as_bytes(), &[]);
    assert_eq!(report["verdict"], "AC", "{report}");
    let log = fs::read_to_string(log).unwrap();
    let places: HashSet<&str> = log.lines().collect();
    assert!(places.len() < 10, "{}", places.len());
}
