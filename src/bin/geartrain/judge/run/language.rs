//! The languages, one entry each.
//!
//! A command is split at its spaces, and then each `{name}` is filled in, so a path with spaces
//! stays one word. A word that starts with `windows:` or `unix:` is left out elsewhere.

use std::path::Path;

use super::java;
use crate::problem::site::Host;

pub struct Language {
    pub endings: &'static [&'static str],
    /// The first of these that works is used.
    pub tools: &'static [&'static str],
    /// Where to get one.
    pub home: &'static str,
    /// The first that compiles is used.
    pub recipes: &'static [Recipe],
    /// A program that does nothing, and so can fail only through its tools.
    pub trivial: &'static str,
    /// Files that are written to `{build}`.
    pub helpers: &'static [(&'static str, &'static str)],
    pub env: &'static [(&'static str, &'static str)],
    /// Finds the names that the compiler insists on. The source is then compiled as a copy.
    pub names: Option<fn(&str) -> java::Names>,
    /// Whether its compiler, on Windows, can open only a path that the system's code page spells.
    pub needs_ascii_path: bool,
    /// More words for the compiler, that make the program check itself.
    pub sanitizers: Option<&'static str>,
    /// A word of its command, and one in its place that lets an endless recursion overflow the
    /// stack before it runs out of memory.
    pub smaller_stack: Option<(&'static str, &'static str)>,
    /// Words in a source that a reused runtime could pass, and a new process fail.
    pub needs_new_process: &'static [&'static str],
    /// On Baekjoon, and on SWEA.
    pub seconds: [u64; 2],
    /// What its runtime takes, over the memory limit.
    pub spare_megabytes: u64,
    /// How it says that it ran out of memory.
    pub out_of_memory: &'static [&'static str],
}

pub struct Recipe {
    pub compile: &'static str,
    pub run: &'static str,
    /// Starts a runtime that runs test after test. It is given a port as its last word.
    pub reuse: Option<&'static str>,
    /// The name of a copy of the source in each test's folder, away from the files beside it.
    pub copy: Option<&'static str>,
}

impl Language {
    pub fn of(path: &Path) -> Option<&'static Self> {
        LANGUAGES
            .iter()
            .find(|language| has_ending(path, language.endings))
    }

    pub fn seconds_on(&self, host: Host) -> u64 {
        match host {
            Host::Baekjoon => self.seconds[0],
            Host::Swea => self.seconds[1],
        }
    }
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let found = path.extension().unwrap_or_default();
    endings
        .iter()
        .any(|ending| found.eq_ignore_ascii_case(ending))
}

/// What a command after `--` gets, and what the entries start from.
pub const COMMAND: Language = Language {
    endings: &[],
    tools: &[],
    home: "",
    recipes: &[],
    trivial: "",
    helpers: &[],
    env: &[],
    names: None,
    needs_ascii_path: false,
    sanitizers: None,
    smaller_stack: None,
    needs_new_process: &[],
    seconds: [2, 3],
    spare_megabytes: 0,
    out_of_memory: &[],
};

const fn native(compile: &'static str) -> Recipe {
    Recipe {
        compile,
        run: "{binary}",
        reuse: None,
        copy: None,
    }
}

macro_rules! gnu {
    ($flags:literal) => {
        native(concat!(
            "{tool} -O2 -w -DONLINE_JUDGE -DBOJ -o {binary} windows:-Wl,--stack,{bytes} ",
            "windows:-iquote. ",
            $flags,
            " {source} -lm"
        ))
    };
}

macro_rules! helpers {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("helpers/", $name)))),*] };
}

/// The last two flags shorten start-up, and the one before them keeps it from leaving files.
macro_rules! jvm {
    ($rest:literal) => {
        concat!(
            "{tools}/java -Xss512m -Xms16m -Xmx{bytes} -Dfile.encoding=UTF-8 -Dstderr.encoding=UTF-8 ",
            "-DBOJ=1 -DONLINE_JUDGE=1 -XX:-UsePerfData -XX:TieredStopAtLevel=1 -XX:+UseSerialGC ",
            "-cp {build}/classes ",
            $rest
        )
    };
}

const C: Language = Language {
    endings: &["c"],
    tools: &["gcc", "clang", "cc"],
    home: "https://gcc.gnu.org/install/binaries.html",
    recipes: &[gnu!("-std=gnu11 -x c")],
    trivial: "int main(void) { return 0; }",
    needs_ascii_path: true,
    env: &[(
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:handle_sigill=1",
    )],
    sanitizers: Some(
        "-O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS",
    ),
    ..COMMAND
};

static LANGUAGES: &[Language] = &[
    C,
    Language {
        endings: &["cpp", "cc", "cxx", "c++"],
        tools: &["g++", "clang++", "c++"],
        recipes: &[gnu!("-std=gnu++17 -x c++"), gnu!("-std=gnu++20 -x c++")],
        out_of_memory: &["std::bad_alloc"],
        ..C
    },
    Language {
        endings: &["rs"],
        tools: &["rustc"],
        home: "https://rustup.rs",
        recipes: &[native(
            "{tool} -O -Awarnings --edition=2021 --crate-name=solution -o {binary} {source}",
        )],
        trivial: "fn main() {}",
        out_of_memory: &["memory allocation of"],
        ..COMMAND
    },
    Language {
        endings: &["py"],
        tools: &["python3", "python", "py", "pypy3"],
        home: "https://www.python.org/downloads",
        // `compiles.py` says where the interpreter is, since a launcher can take ten times as long.
        recipes: &[Recipe {
            compile: "{tool} -B {build}/compiles.py {source}",
            run: "{said} -B Main.py",
            reuse: Some("{said} -B {build}/reuse.py Main.py"),
            copy: Some("Main.py"),
        }],
        helpers: helpers!("compiles.py", "reuse.py", "sitecustomize.py"),
        env: &[
            ("PYTHONPATH", "{build}"),
            ("PYTHONUTF8", "1"),
            ("PYTHONUNBUFFERED", ""),
            ("GEARTRAIN_SOURCE", "{source}"),
        ],
        needs_new_process: &[
            "__del__",
            "__import__",
            "multiprocessing",
            "subprocess",
            "os.fork",
        ],
        seconds: [8, 15],
        out_of_memory: &["\nMemoryError"],
        ..COMMAND
    },
    Language {
        endings: &["java"],
        tools: &["javac"],
        home: "https://adoptium.net",
        recipes: &[Recipe {
            compile: "{tool} -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC \
                      -J-Dfile.encoding=UTF-8 -J-Dstderr.encoding=UTF-8 \
                      -nowarn -encoding UTF-8 -d classes {source} \
                      Launcher.java ReusedRuntime.java TestLoader.java",
            run: jvm!("{entry}"),
            reuse: Some(jvm!("geartrain.ReusedRuntime {entry}")),
            copy: None,
        }],
        helpers: helpers!("Launcher.java", "ReusedRuntime.java", "TestLoader.java"),
        trivial: "class Main { public static void main(String[] words) {} }",
        // Under the POSIX locale, Java cannot name a class in Hangul.
        env: &[("LC_ALL", "C.UTF-8"), ("GEARTRAIN_CLASS", "{class}")],
        names: Some(java::names),
        smaller_stack: Some(("-Xss512m", "-Xss8m")),
        needs_new_process: &[
            "addShutdownHook",
            "setProperty",
            "setDefault",
            "ProcessBuilder",
        ],
        seconds: [5, 3],
        spare_megabytes: 64,
        out_of_memory: &["java.lang.OutOfMemoryError"],
        ..COMMAND
    },
    Language {
        endings: &["js", "cjs", "mjs"],
        tools: &["node", "nodejs"],
        home: "https://nodejs.org",
        recipes: &[
            Recipe {
                compile: "{tool} --check Main.cjs",
                run: "{tool} unix:--stack-size=65536 -r {build}/preload.cjs Main.cjs",
                reuse: Some(
                    "{tool} unix:--stack-size=65536 -r {build}/preload.cjs {build}/reuse.cjs Main.cjs",
                ),
                copy: Some("Main.cjs"),
            },
            // A module with `import` runs where it is, so that its own imports are found.
            Recipe {
                compile: "{tool} --check {source}",
                run: "{tool} unix:--stack-size=65536 -r {build}/preload.cjs {source}",
                reuse: None,
                copy: None,
            },
        ],
        helpers: helpers!("preload.cjs", "reuse.cjs"),
        env: &[("GEARTRAIN_SOURCE", "{source}")],
        needs_new_process: &["child_process", "worker_threads"],
        seconds: [8, 3],
        spare_megabytes: 64,
        out_of_memory: &["heap out of memory"],
        ..COMMAND
    },
];
