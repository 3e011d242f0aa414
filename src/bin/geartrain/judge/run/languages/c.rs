//! C and C++, built so that any GCC or clang takes what the judge's GCC 10 takes.

use std::path;

use super::recipe::{Words, set};
use super::{
    BlockStyle, COMMAND, DebugBuild, Editing, Job, Language, Messages, Purpose, Recipe, Switch,
    sanitizers,
};
use crate::judge::scan::Syntax;

const ANY_C: Language = Language {
    module_extensions: &["h", "hpp", "hh", "inc", "inl", "c", "cpp", "cc"],
    syntax: Syntax {
        has_directives: true,
        ..Syntax::LIKE_C
    },
    home: "https://gcc.gnu.org/install/binaries.html",
    oldest: &[5],
    recipe,
    trivial: "int main(void) { return 0; }",
    settings: &[
        "GCC_COLORS",
        "ASAN_*",
        "UBSAN_*",
        "LSAN_*",
        "MALLOC_*",
        "LANGUAGE",
    ],
    debug_build: DebugBuild::Sanitizers,
    exits_with_value_of_main: true,
    openers: &["open", "fstream"],
    writers: &["stdout", "ofstream"],
    messages: Messages {
        not_linked: &[
            "undefined reference to",
            "undefined symbol",
            ", referenced from",
        ],
        crash: &["terminate called", "Assertion"],
        out_of_memory: &["std::bad_alloc"],
        stack_overflow: &["stack-overflow"],
        ..COMMAND.messages
    },
    ..COMMAND
};

pub static C: Language = Language {
    extensions: &["c"],
    tools: &["gcc", "clang", "cc"],
    dialects: |_| &["-std=gnu11"],
    editing: Some(EDITING),
    ..ANY_C
};

pub static CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++"],
    tools: &["g++", "clang++", "c++"],
    dialects: |_| &["-std=gnu++17", "-std=gnu++20"],
    editing: Some(Editing {
        resets: &["NAME.clear();", "for (auto &each : NAME) each = 0;"],
        siblings: &[
            (2, "push_back push_front"),
            (2, "pop_back pop_front"),
            (2, "front back"),
            (3, "begin end"),
            (3, "first second"),
        ],
        ..EDITING
    }),
    ..ANY_C
};

const EDITING: Editing = Editing {
    block_style: BlockStyle::Braces,
    readers: &[
        "scanf", "fscanf", "cin", "getchar", "getline", "gets", "fgets",
    ],
    printers: &["printf(", "puts(", "putchar(", "cout<<", "std::cout<<"],
    dangers: &[
        "system(",
        "popen",
        "fork",
        "vfork",
        "execl",
        "execlp",
        "execv",
        "execvp",
        "execve",
        "posix_spawn",
        "CreateProcess",
        "remove(",
        "remove_all",
        "unlink",
        "rmdir",
        "rename(",
        "DeleteFile",
    ],
    resets: &["memset(NAME, 0, sizeof NAME);"],
    siblings: &[],
    switch: Some(Switch {
        before: include_str!("helpers/switch.h"),
        after: "",
        number: "geartrain_number",
        counting_call: "geartrain_edit()",
        most_bytes: 60_000,
    }),
};

/// Newer compilers have made errors of these warnings. One that does not know a `-Wno-` flag passes
/// over it, which it would not do for `-Wno-error=`.
const OLD_C: &str = "-x c -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion \
                     -Wno-incompatible-pointer-types -Wno-incompatible-function-pointer-types \
                     -Wno-return-type -Wno-return-mismatch -Wno-declaration-missing-parameter-type";
/// The judge's library declares `uint32_t` and its like in nearly every header.
const OLD_CPP: &str =
    "-x c++ -Wno-c++11-narrowing -Wno-register -Wno-return-mismatch -include stdint.h";

/// The words that need one of the headers which a quick build leaves out of `bits/stdc++.h`.
const OF_HEAVY_HEADERS: &[&str] = &[
    "chrono", "complex", "optional", "mt19937", "regex", "valarray", "variant",
];

/// Asks for every error, each on one line. Each compiler refuses the other's flags for that.
fn screening_flags(tool: &path::Path) -> &'static str {
    // On a Mac, the system's `gcc` is another name for clang.
    let is_apples = cfg!(target_os = "macos") && tool.starts_with("/usr/bin");
    match tool
        .file_stem()
        .and_then(|it| it.to_str())
        .filter(|_| !is_apples)
    {
        None | Some("clang" | "clang++") => "-O0 -ferror-limit=0 -fno-caret-diagnostics",
        Some("gcc" | "g++") => "-O0 -pipe -fno-diagnostics-show-caret",
        Some(_) => "-O0",
    }
}

fn recipe(job: &Job<'_>) -> Recipe {
    let main_file = job.file_name();
    let mut build_files = job.copies(&main_file, "");
    // It is searched last, so it serves only where the library has no such header, as on a Mac.
    let all_headers = include_bytes!("helpers/stdc++.h").to_vec();
    let folders = ["geartrain", "geartrain/quick"].map(path::Path::new);
    build_files.extend(folders.map(|it| (it.join("bits/stdc++.h"), all_headers.clone())));

    let mut compile = Words::new(job.tool)
        .flags("-w -DONLINE_JUDGE -DBOJ -idirafter geartrain")
        .flags(match job.purpose {
            Purpose::Judging => "-O2",
            Purpose::Diagnosing => sanitizers::FLAGS,
            Purpose::Screening => screening_flags(job.tool),
        });
    if job.purpose == Purpose::Screening && !job.source.mentions(OF_HEAVY_HEADERS) {
        compile = compile.flags("-I geartrain/quick -DGEARTRAIN_FEWER_HEADERS");
    }
    if cfg!(windows) {
        compile = compile.word(format!("-Wl,--stack,{}", job.memory));
    }
    // A header that lies too far above the source to have been copied is found from here.
    if let Some(home) = path::absolute(&job.source.path)
        .ok()
        .as_ref()
        .and_then(|it| it.parent())
    {
        compile = compile.word("-iquote").word(home);
    }
    let habits = if job.dialect.contains("++") {
        OLD_CPP
    } else {
        OLD_C
    };
    let compile = compile.flags(job.dialect).flags(habits).word(&main_file);
    Recipe {
        build_files,
        main_file,
        env: vec![set("ASAN_OPTIONS", sanitizers::OPTIONS)],
        compile: compile.flags("-lm -o").word(job.binary()).0,
        run: Words::new(job.binary()).0,
        ..Recipe::default()
    }
}
