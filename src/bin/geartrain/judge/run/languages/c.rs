//! C and C++, built so that any GCC or clang takes what the judge's GCC 10 takes.

use std::path::Path;

use super::recipe::{Words, set};
use super::{
    BlockStyle, COMMAND, Editing, Job, Language, Messages, Purpose, Recipe, Switch, Tools,
    sanitizers,
};
use crate::judge::scan::Syntax;

const GCC: Tools = Tools {
    names: &["gcc", "clang", "cc"],
    home: "https://gcc.gnu.org/install/binaries.html",
    oldest: &[5],
    launcher: None,
};

const ANY_C: Language = Language {
    syntax: Syntax {
        has_directives: true,
        ..Syntax::LIKE_C
    },
    import_words: &["include"],
    module_endings: &[""],
    recipe,
    empty_program: "int main(void) { return 0; }",
    settings: "GCC_COLORS ASAN_* UBSAN_* LSAN_* MALLOC_* LANGUAGE",
    has_sanitizers: true,
    exits_with_value_of_main: true,
    keeps_to_stack_limit: true,
    messages: Messages {
        not_linked: &[
            "undefined reference to",
            "undefined symbol",
            ", referenced from",
        ],
        only_in_visual_studio: &[
            ("scanf_s", "scanf"),
            ("sscanf_s", "sscanf"),
            ("fscanf_s", "fscanf"),
            ("printf_s", "printf"),
            ("sprintf_s", "sprintf"),
            ("gets_s", "fgets"),
            ("fopen_s", "fopen"),
            ("freopen_s", "freopen"),
            ("strcpy_s", "strcpy"),
            ("strncpy_s", "strncpy"),
            ("memcpy_s", "memcpy"),
        ],
        crash: &["terminate called", "uncaught exception", "Assertion"],
        out_of_memory: &["std::bad_alloc"],
        stack_overflow: &["stack-overflow"],
        ..COMMAND.messages
    },
    ..COMMAND
};

pub static C: Language = Language {
    extensions: &["c"],
    tools: GCC,
    dialects: &["-std=gnu11"],
    editing: Some(EDITING),
    ..ANY_C
};

pub static CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++"],
    tools: Tools {
        names: &["g++", "clang++", "c++"],
        ..GCC
    },
    messages: Messages {
        refused_by_clang_alone: &["variable-sized object may not be initialized"],
        ..ANY_C.messages
    },
    dialects: &["-std=gnu++17", "-std=gnu++20"],
    editing: Some(Editing {
        switch: Some(Switch {
            reaches_globals: true,
            ..SWITCH
        }),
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
    switch: Some(SWITCH),
};

const SWITCH: Switch = Switch {
    before: include_str!("helpers/switch.h"),
    after: "",
    number: "geartrain_number",
    counting_call: "geartrain_edit()",
    reaches_globals: false,
    most_bytes: 60_000,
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

/// Only clang reads this variable, whatever name it goes by. It drops GCC's flag for errors of one
/// line, and adds clang's own flags for that and for listing every error.
const FOR_CLANG: (&str, &str) = (
    "CCC_OVERRIDE_OPTIONS",
    "# x-fno-diagnostics-show-caret +-fno-caret-diagnostics +-ferror-limit=0",
);

fn recipe(job: &Job<'_>) -> Recipe {
    let main_file = job.file_name();
    let mut build_files = job.copies(&main_file, "");
    // This header is searched last, so it serves only where the library has no such header, as on a Mac.
    let all_headers = include_bytes!("helpers/stdc++.h").to_vec();
    let folders = ["geartrain", "geartrain/quick"].map(Path::new);
    build_files.extend(folders.map(|it| (it.join("bits/stdc++.h"), all_headers.clone())));

    let mut compile = Words::new(job.tool)
        .flags("-w -DONLINE_JUDGE -DBOJ -idirafter geartrain")
        .flags(match job.purpose {
            Purpose::Judging => "-O2",
            Purpose::Sanitizing => sanitizers::FLAGS,
            Purpose::Screening => "-O0 -pipe -fno-diagnostics-show-caret",
        });
    // The headers take most of the time of a C++ build.
    if job.purpose != Purpose::Judging && !job.source.mentions(OF_HEAVY_HEADERS) {
        compile = compile.flags("-I geartrain/quick -DGEARTRAIN_FEWER_HEADERS");
    }
    if cfg!(windows) {
        // There the stack is fixed by the linker, so it gets the largest limit of any judge.
        compile = compile.word(format!("-Wl,--stack,{}", 512 << 20));
    } else if cfg!(target_os = "linux") && job.purpose == Purpose::Sanitizing {
        compile = compile.flags("-include geartrain/refusals.h");
        let watcher = include_bytes!("helpers/refusals.h");
        build_files.push(("geartrain/refusals.h".into(), watcher.into()));
    }
    let habits = match (job.dialect.contains("++"), job.purpose) {
        (true, _) => OLD_CPP,
        (false, Purpose::Judging) => OLD_C,
        // Without optimisation, a plain `inline` function would get no body to link with.
        (false, _) => &format!("{OLD_C} -fgnu89-inline"),
    };
    // Where `gcc` is a link to ccache, that would write to the home folder.
    let mut env = vec![set("CCACHE_DISABLE", "1")];
    env.extend(sanitizers::OPTIONS.map(|(name, value)| set(name, value)));
    env.extend((job.purpose == Purpose::Screening).then(|| set(FOR_CLANG.0, FOR_CLANG.1)));
    let compile = compile.flags(job.dialect).flags(habits).word(&main_file);
    Recipe {
        build_files,
        main_file,
        env,
        compile: compile.flags("-lm -o").word(job.binary()).0,
        run: Words::new(job.binary()).0,
        ..Recipe::default()
    }
}
