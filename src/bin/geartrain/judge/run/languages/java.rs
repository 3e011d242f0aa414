//! Java. A submission may give its class and its package any name, so the copy that is compiled gets
//! the name that `javac` insists on.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use super::recipe::{Words, set};
use super::{
    BlockStyle, COMMAND, Editing, Job, Language, Launcher, Messages, Purpose, Recipe, Switch, Tools,
};
use crate::judge::run::NamedFile;
use crate::judge::run::warden::Request;
use crate::judge::scan::{Syntax, Token, TokenKind};

pub static JAVA: Language = Language {
    extensions: &["java"],
    syntax: Syntax {
        quotes: &["\"\"\"", "\"", "'"],
        ..Syntax::LIKE_C
    },
    module_endings: &[".java"],
    tools: Tools {
        names: &["javac"],
        home: "https://adoptium.net",
        oldest: &[1, 8],
        launcher: Some(Launcher {
            question: &["-J-XshowSettings:properties", "-version"],
            tools_in: |said| {
                let homes = said
                    .lines()
                    .filter_map(|it| it.trim().strip_prefix("java.home = "));
                // Java 8 has its home in a folder of the JDK's.
                let javac =
                    |home: &str| format!("{}/bin/javac{EXE_SUFFIX}", home.trim_end_matches("/jre"));
                homes.map(|home| javac(home).into()).collect()
            },
            is_always_asked: false,
            heeds_the_users_folder: false,
        }),
    },
    version_flag: "-version",
    recipe,
    empty_program: "class Main { public static void main(String[] words) {} }",
    settings: "JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA* CLASSPATH",
    seconds: [5, 3],
    spare_megabytes: 64,
    limit_flags: |heap, stack| {
        let heap = heap.max(32);
        let stack = stack.unwrap_or(512);
        vec![
            format!("-Xmx{heap}m").into(),
            format!("-Xss{stack}m").into(),
        ]
    },
    memory_on_baekjoon: [2, 16],
    keeps_to_stack_limit: true,
    messages: Messages {
        crash: &["Error", "Exception"],
        out_of_memory: &["java.lang.OutOfMemoryError"],
        stack_overflow: &["StackOverflowError"],
        missing_file: &["FileNotFound", "NoSuchFile"],
        missing_module: &["  symbol:"],
        refused: &["AccessDeniedException"],
        before_inner_cause: Some("\nCaused by: "),
        end_of_input: &[
            "NoSuchElementException\n\tat java.base/java.util.Scanner",
            "NoSuchElementException\n\tat java.util.Scanner",
            "No line found",
        ],
        misread: &[
            "NumberFormatException",
            "InputMismatchException",
            "NoSuchElementException",
        ],
        ..COMMAND.messages
    },
    editing: Some(Editing {
        block_style: BlockStyle::Braces,
        readers: &["readLine", "next", "nextInt", "readln"],
        printers: &["System.out.print", "IO.print"],
        switch: Some(Switch {
            before: "",
            after: concat!("\n", include_str!("helpers/GeartrainSwitch.java")),
            number: "GeartrainSwitch.number",
            counting_call: "GeartrainSwitch.edit()",
            reaches_globals: true,
            // A method holds at most 64 KiB of bytecode.
            most_bytes: 45_000,
        }),
    }),
    ..COMMAND
};

/// With these a reused runtime could pass a test that a new process fails.
const NEEDS_NEW_PROCESS: &[&str] = &[
    "addShutdownHook",
    "setProperty",
    "setDefault",
    "setDefaultUncaughtExceptionHandler",
    "ProcessBuilder",
];
/// The first of these keeps a JVM from leaving files behind, and the second is Baekjoon's collector.
const JVM_FLAGS: &str =
    "-XX:-UsePerfData -XX:+UseSerialGC -Dfile.encoding=UTF-8 -Dstderr.encoding=UTF-8";
/// These speed up a short run, and can make a long one several times slower. So only javac and a reused
/// runtime get them. No failure and no time counts until it is seen in a new process.
const QUICK_START: &str = "-XX:TieredStopAtLevel=1 -Xms16m";

fn recipe(job: &Job<'_>) -> Recipe {
    let Declared {
        public,
        package,
        main_class,
    } = declared_in(&job.source.tokens());
    let file = format!("{}.java", public.as_deref().unwrap_or("Main"));
    let folder = package.replace('.', "/");
    let class = package + &main_class;

    let mut build_files = job.copies(&format!("{folder}{file}"), &folder);
    for (_, bytes) in &mut build_files {
        // As UTF-8 with no byte-order mark, a comment that was saved as CP949 does not stop javac.
        *bytes = String::from_utf8_lossy(bytes)
            .trim_start_matches('\u{FEFF}')
            .into();
    }
    let helpers: Vec<NamedFile> = helpers!(
        "Compiler.java",
        "Launcher.java",
        "ReusedRuntime.java",
        "TestLoader.java"
    );
    let in_our_package = |(name, bytes): NamedFile| (Path::new("geartrain").join(name), bytes);
    let helpers: Vec<NamedFile> = helpers.into_iter().map(in_our_package).collect();
    // Java 8 does not make this folder by itself.
    build_files.push(("classes/empty".into(), Vec::new()));

    let for_its_jvm = |words: Words, flag: &str| words.word(format!("-J{flag}"));
    let mut compile = JVM_FLAGS
        .split_whitespace()
        .chain(QUICK_START.split_whitespace())
        .fold(Words::new(job.tool), for_its_jvm);
    compile = compile.flags("-nowarn -proc:none -encoding UTF-8 -d classes");
    if job.purpose == Purpose::Screening {
        compile = compile.flags("-Xmaxerrs 10000 -XDshould-stop.ifError=FLOW");
    }
    let compile = helpers
        .iter()
        .fold(compile, |words, (name, _)| words.word(name));
    build_files.extend(helpers);

    let java = Words::new(job.tool.with_file_name("java"))
        .flags(JVM_FLAGS)
        .flags("-Djava.io.tmpdir=. -DBOJ=1 -DONLINE_JUDGE=1 -cp")
        .word(job.folder.join("classes"));
    let quick_java = java.clone().flags(QUICK_START);
    let reused = quick_java.word("geartrain.ReusedRuntime").0;
    let mut compiler = reused.clone();
    compiler.insert(1, "-Xss16m".into());
    // Under the POSIX locale, Java cannot name a class in Hangul.
    let starting = |class: &str| vec![set("LC_ALL", "C.UTF-8"), set("GEARTRAIN_CLASS", class)];
    let entry = if class.is_ascii() {
        &class
    } else {
        "geartrain.Launcher"
    };
    Recipe {
        build_files,
        compile: compile.word(format!("{folder}{file}")).0,
        main_file: file,
        classes: public.into_iter().chain([class.clone()]).collect(),
        run: java.word(entry).0,
        reuse: (!job.source.mentions(NEEDS_NEW_PROCESS)).then_some(reused),
        reusable_compiler: Some(Request {
            env: starting("geartrain.Compiler"),
            folder: Some(job.folder.into()),
            ..Request::for_a_tool(compiler)
        }),
        imitates_exit: job.source.mentions(&["exit"]),
        env: starting(&class),
        ..Recipe::default()
    }
}

struct Declared {
    /// The class that the source file must be named after.
    public: Option<String>,
    /// The name of the package with a dot after it, or nothing.
    package: String,
    main_class: String,
}

fn declared_in(tokens: &[Token<'_>]) -> Declared {
    let mut package = String::new();
    let mut public = None;
    let mut main = None;
    // The class that each open brace belongs to, if it belongs to one.
    let mut open: Vec<Option<&str>> = Vec::new();
    let mut declared = None;
    let mut is_public = false;
    for (index, pair) in tokens.windows(2).enumerate() {
        let name = (pair[1].kind == TokenKind::Word).then_some(pair[1].text);
        match pair[0].text {
            "package" => {
                let parts = tokens[index + 1..].iter().map(|it| it.text);
                package = parts.take_while(|it| *it != ";").chain(["."]).collect();
            }
            "public" => is_public = open.is_empty(),
            "class" | "interface" | "enum" => declared = name,
            "record" if open.is_empty() => declared = name,
            "{" => {
                if is_public {
                    public = public.or(declared);
                }
                open.push(declared.take());
                is_public = false;
            }
            "}" => drop(open.pop()),
            "void" if name == Some("main") && (main.is_none() || open == [public]) => {
                main = Some(open.iter().flatten().copied().collect::<Vec<_>>().join("$"));
            }
            _ => {}
        }
    }
    // A `main` outside every class makes the whole file one class, since Java 25.
    if main.as_deref() == Some("") {
        main = None;
        public = None;
    }
    Declared {
        public: public.map(String::from),
        package,
        main_class: main.unwrap_or(public.unwrap_or("Main").into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::scan;

    fn found(source: &str) -> (String, String) {
        let names = declared_in(&scan::tokens(source, &JAVA.syntax));
        (
            names.public.unwrap_or("Main".into()) + ".java",
            names.package + &names.main_class,
        )
    }

    #[test]
    fn the_package_and_any_class_name_are_found() {
        let source = "package boj.gold;\nimport java.util.*;\npublic final class 톱니_14891{public static void main(String[] a){}}";
        assert_eq!(
            found(source),
            ("톱니_14891.java".into(), "boj.gold.톱니_14891".into())
        );
    }

    #[test]
    fn comments_and_literals_declare_nothing() {
        let source = r#"// package old; C:\
            /* public class Old { */
            class Helper { public int x; char c = '{'; String s = "\" void main }"; }
            class Solution { public static void main(String[] a) {} }"#;
        assert_eq!(found(source), ("Main.java".into(), "Solution".into()));
    }

    #[test]
    fn the_public_class_is_preferred_and_a_nested_one_is_reached() {
        let both = "class A { static void main() {} } public class B { static void main() {} }";
        assert_eq!(found(both), ("B.java".into(), "B".into()));
        let nested = "public class A { public static class B { static void main() {} } }";
        assert_eq!(found(nested), ("A.java".into(), "A$B".into()));
    }

    #[test]
    fn a_compact_source_is_its_own_class() {
        let compact = "public class Gear {} void main() { Object it = int.class; }";
        assert_eq!(found(compact), ("Main.java".into(), "Main".into()));
    }
}
