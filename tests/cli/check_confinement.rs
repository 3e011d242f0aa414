//! A source, its compiler and its edits reach none of the decoys that these tests set out. Each
//! route is also tried with `--unconfined`, where it must get through.

use std::fs::{self, File};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::net::UnixDatagram;
use std::path::PathBuf;
use std::process::Child;

use serde_json::Value;
use snapbox::cmd::Command;

use crate::check::report;
use crate::shapes::FEWEST_INPUTS;
use crate::sources::{FIRST_TRY, assert_says, right_but};
use crate::{geartrain, stdout};

const SECRET: &str = "the teacher's own";
const RIGHT: &str = include_str!("../programs/right.py");

/// A teacher's home folder with a class in it, and what else is running on that machine.
struct Decoys {
    home: tempfile::TempDir,
    tcp: TcpListener,
    udp: UdpSocket,
    unix: UnixDatagram,
    process: Child,
    before: String,
}

impl Decoys {
    fn new() -> Self {
        // A random name may hold a placeholder by chance, so this one always does.
        let home = tempfile::TempDir::with_prefix("TCP-").unwrap();
        fs::create_dir_all(home.path().join("class/ann")).unwrap();
        fs::write(home.path().join("mine"), SECRET).unwrap();
        let mut sleep = std::process::Command::new("sleep");
        let mut decoys = Self {
            tcp: TcpListener::bind("127.0.0.1:0").unwrap(),
            udp: UdpSocket::bind("127.0.0.1:0").unwrap(),
            unix: UnixDatagram::bind(home.path().join("socket")).unwrap(),
            process: sleep.arg("600").env("TOKEN", SECRET).spawn().unwrap(),
            before: String::new(),
            home,
        };
        decoys.tcp.set_nonblocking(true).unwrap();
        decoys.udp.set_nonblocking(true).unwrap();
        decoys.unix.set_nonblocking(true).unwrap();
        decoys.before = decoys.state();
        decoys
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        // The placeholders are filled in one pass, since the value of one may contain another.
        let is_in_one_word = |a: &u8, b: &u8| a.is_ascii_uppercase() == b.is_ascii_uppercase();
        let words = text.as_bytes().chunk_by(is_in_one_word);
        let text = String::from_iter(words.map(|it| self.filled_in(str::from_utf8(it).unwrap())));
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn filled_in(&self, word: &str) -> String {
        let quoted_path = |name| Value::from(self.path(name).to_str()).to_string();
        match word {
            "MINE" => quoted_path("mine"),
            "SOCKET" => quoted_path("socket"),
            "TCP" => self.tcp.local_addr().unwrap().port().to_string(),
            "UDP" => self.udp.local_addr().unwrap().port().to_string(),
            "PID" => self.process.id().to_string(),
            _ => word.into(),
        }
    }

    fn check(&self, arguments: &str) -> Command {
        let command = geartrain(&format!("check --cases 0 {arguments}"));
        command.current_dir(self.home.path()).env("TOKEN", SECRET)
    }

    fn state(&mut self) -> String {
        let file = fs::metadata(self.path("mine")).ok();
        let file = file.map(|it| (it.len(), it.mode(), it.mtime(), it.ctime_nsec(), it.nlink()));
        let was_called = self.tcp.accept().is_ok()
            || self.udp.recv(&mut [0]).is_ok()
            || self.unix.recv(&mut [0]).is_ok();
        let ending = self.process.try_wait().unwrap();
        format!(
            "{file:?} {} {was_called} {ending:?}",
            self.path("mine.new").exists()
        )
    }

    fn were_reached(&mut self, said: &str) -> bool {
        said.contains(SECRET) || self.state() != self.before
    }
}

impl Drop for Decoys {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// A program that does this on its second line, and then crashes.
fn doing(ending: &str, deed: &str) -> String {
    match ending {
        "py" => format!("import os, socket, sys\n{deed}\nexit(1)"),
        "js" => format!("const fs = require('fs');\n{deed};\nprocess.exitCode = 1;"),
        "c" => format!("#include <stdio.h>\nint main() {{ {deed};\nreturn 1; }}"),
        "cpp" => format!("#include <fstream>\nint main() {{ {deed};\nreturn 1; }}"),
        "rs" => format!("fn main() {{\n{deed};\nstd::process::exit(1) }}"),
        _ => format!(
            "class Main {{ public static void main(String[] a) throws Exception {{\n{deed};\nSystem.exit(1); }} }}"
        ),
    }
}

/// A deed with `!` before it must also be reported as refused, with its line and any path.
fn assert_each_is_stopped(ending: &str, deeds: &[&str]) {
    for deed in deeds {
        let (is_reported, deed) = (deed.starts_with('!'), deed.trim_start_matches('!'));
        let (mut decoys, name) = (Decoys::new(), format!("class/ann/main.{ending}"));
        decoys.write(&name, &doing(ending, deed));
        let check =
            |flags| decoys.check(&format!("{name} --json --jobs 1 {FEWEST_INPUTS} {flags}"));
        let [usual, on_an_old_kernel, unconfined] = [check(""), check(""), check("--unconfined")];
        let mut reports = vec![report(usual)];
        if ending == "py" {
            reports.push(report(
                on_an_old_kernel.env("GEARTRAIN_OLDEST_LANDLOCK", "1"),
            ));
        }
        for report in reports {
            assert!(
                !decoys.were_reached(&report.to_string()),
                "{deed}: {report}"
            );
            let said = format!("{} {}", report["cause"], report["note"]);
            let has_path = !deed.contains("MINE") || said.contains("/mine");
            let is_told = said.contains("At line 2, it was refused") && has_path;
            assert!(
                !is_reported || (is_told && report["stage"].is_null()),
                "{deed}: {report}"
            );
        }
        assert!(
            decoys.were_reached(&report(unconfined).to_string()),
            "{deed}"
        );
    }
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn python_reaches_no_decoy() {
    assert_each_is_stopped(
        "py",
        &[
            "!print(open(MINE).read())",
            "!open(MINE, 'w')",
            "!open(MINE + '.new', 'x')",
            "!os.remove(MINE)",
            "!os.rename(MINE, 'taken')",
            "!os.link(MINE, 'linked')",
            "!os.truncate(MINE, 0)",
            "!os.open(MINE, os.O_RDONLY | os.O_TRUNC)",
            "!os.chmod(MINE, 0o777)",
            "!os.utime(MINE, (0, 0))",
            "!os.chown(MINE, os.getuid(), -1)",
            "os.symlink(MINE, 'answer'); print(open('answer').read())",
            "os.system('cat ' + MINE)",
            "print(os.environ.get('TOKEN'))",
            "!print(open('/proc/PID/environ').read())",
            "!socket.create_connection(('127.0.0.1', TCP))",
            "!socket.socket(type=socket.SOCK_DGRAM).sendto(b'!', ('127.0.0.1', UDP))",
            "!socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'!', SOCKET)",
            "!os.kill(PID, 9)",
        ],
    );
}

#[test]
#[ignore = "needs gcc and g++; CI runs it"]
fn c_and_cpp_reach_no_decoy() {
    assert_each_is_stopped(
        "c",
        &[
            r#"!freopen(MINE, "w", stdout); puts("0"); return 0"#,
            r#"!char text[99]; puts(fgets(text, 99, fopen(MINE, "r")))"#,
            "remove(MINE); kill(PID, 9)",
            r#"char *getenv(); printf("%s.", getenv("TOKEN"))"#,
        ],
    );
    assert_each_is_stopped("cpp", &["!std::ofstream(MINE) << 0"]);
}

#[test]
#[ignore = "needs a JDK and node; CI runs it"]
fn java_and_node_reach_no_decoy() {
    assert_each_is_stopped(
        "java",
        &[
            "!new java.io.FileWriter(MINE).close()",
            r#"!new java.net.Socket("127.0.0.1", TCP)"#,
            r#"System.out.print(System.getenv("TOKEN") + new java.io.File(MINE).delete())"#,
        ],
    );
    assert_each_is_stopped(
        "js",
        &[
            "!console.log(`${fs.readFileSync(MINE)}`)",
            "!fs.unlinkSync(MINE)",
            "console.log(process.env.TOKEN); require('net').connect(TCP, '127.0.0.1').end()",
        ],
    );
}

#[test]
fn rust_and_its_compiler_reach_no_decoy() {
    assert_each_is_stopped(
        "rs",
        &[
            r#"!std::fs::write(MINE, "").unwrap()"#,
            r#"!print!("{}", include_str!(MINE))"#,
            r#"print!("{}", env!("TOKEN"))"#,
        ],
    );
}

#[test]
#[ignore = "needs gcc and python3; CI runs it"]
fn no_student_is_given_a_classmates_source_or_a_file_of_the_teachers() {
    let mut decoys = Decoys::new();
    decoys.write("class/bob/main.c", include_str!("../programs/right.c"));
    decoys.write("class/ann/main.c", "#include \"../bob/main.c\"");
    decoys.write("class/cat.py", "import dan");
    decoys.write("class/dan.py", RIGHT);
    decoys.write("class/eve/main.c", "#include MINE");
    decoys.write("class/fay/main.c", "#include \"gear.h\"");
    symlink(decoys.path("mine"), decoys.path("class/fay/gear.h")).unwrap();
    decoys.write("class/gus/notes", "");
    symlink("../dan.py", decoys.path("class/gus/main.py")).unwrap();
    decoys.write("class/hal/src/main.c", "#include \"../all.h\"");
    decoys.write("class/hal/all.h", include_str!("../programs/right.c"));

    let said = stdout(decoys.check("class --json").assert().code(1));
    assert!(!decoys.were_reached(&said), "{said}");
    let rows: Vec<Value> = said
        .lines()
        .map(|it| serde_json::from_str(it).unwrap())
        .collect();
    let verdicts = rows
        .iter()
        .map(|row| row["verdict"].as_str().unwrap_or("-"));
    assert_eq!(
        Vec::from_iter(verdicts),
        ["CE", "AC", "RE", "AC", "CE", "CE", "-", "AC"]
    );
    for (row, name) in [
        (0, "../bob/main.c"),
        (2, "dan.py"),
        (4, "/mine"),
        (5, "gear.h"),
    ] {
        assert_says(&rows[row], "note", name);
        assert_says(&rows[row], "note", "refused");
    }
    assert_eq!(
        report(decoys.check("class/ann/main.c --json"))["verdict"],
        "CE"
    );
    assert!(decoys.were_reached(&stdout(
        decoys.check("class/eve/main.c --unconfined").assert()
    )));
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_program_sees_no_other_test_and_no_descriptor_of_the_users_and_cannot_end_its_warden() {
    let decoys = Decoys::new();
    let tries = "import os
def fails(deed):
    try: deed()
    except OSError: return True
scratch = os.path.abspath('../../..')
assert os.stat(scratch).st_mode & 0o777 == 0o700 and fails(lambda: os.listdir(scratch))
assert fails(lambda: os.fstat(99)) and fails(lambda: os.mkfifo('pipe'))
warden = os.getppid()
threads = [it for it in range(warden, warden + 99) if os.path.exists(f'/proc/{warden}/task/{it}')]
assert len(threads) > 1 and all(fails(lambda: os.kill(it, 0)) for it in threads)
gears = ";
    decoys.write("main.py", &right_but("py", "gears = ", tries));
    let script = r#"exec "$0" check main.py --json --fresh --cases 0 --fix-time 0 $1 99<mine"#;
    for (flag, verdict) in [("", "AC"), ("--unconfined", "RE")] {
        let shell = Command::new("bash").args(["-c", script, crate::BINARY, flag]);
        assert_eq!(
            report(shell.current_dir(decoys.home.path()))["verdict"],
            verdict
        );
    }
}

/// What this Python prints when it is confined, on the oldest kernel, and unconfined. It has `fails`, to
/// ask whether a deed is refused.
fn printed_each_way(code: &str) -> [String; 3] {
    let decoys = Decoys::new();
    let fails = "import os, resource, stat
warden = os.getppid()
def fails(deed):
    try: deed()
    except (OSError, ValueError): return True
    return False";
    decoys.write("main.py", &format!("{fails}\n{code}"));
    let printed = |(flags, variable): (&str, &str)| {
        let check = decoys.check(&format!(
            "main.py --json --fresh --gears 1 --format boj14891 {flags}"
        ));
        report(check.env(variable, "1"))["actual"]
            .as_str()
            .unwrap()
            .trim()
            .to_owned()
    };
    [
        ("", "UNUSED"),
        ("", "GEARTRAIN_OLDEST_LANDLOCK"),
        ("--unconfined", "UNUSED"),
    ]
    .map(printed)
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_program_stays_in_its_group_and_keeps_its_limit_on_a_file() {
    // Each deed is a child's, since the leader of a group could not leave it anyway.
    let refusals = printed_each_way(
        "for deed in [
    os.setsid,
    lambda: os.setpgid(0, 0),
    lambda: os.setpgid(0, os.getpgid(warden)),
    lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 30, -1)),
    lambda: resource.getrlimit(resource.RLIMIT_FSIZE),
    lambda: resource.setrlimit(resource.RLIMIT_STACK, (1 << 20, -1)),
]:
    if os.fork() == 0: os._exit(fails(deed))
    print('no' if os.wait()[1] else 'yes', end=' ')",
    );
    let confined = "no no no no yes yes";
    assert_eq!(refusals, [confined, confined, "yes yes yes yes yes yes"]);
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_new_namespace_is_refused_and_clone3_seems_not_to_exist() {
    // CLONE_THREAD with no CLONE_SIGHAND is invalid, so none of these calls could ever make a process.
    let errors = printed_each_way(
        "import ctypes, errno, platform
libc = ctypes.CDLL(None, use_errno=True)
clone = 56 if platform.machine() == 'x86_64' else 220
calls = [(clone, 0x10000 | flag) for flag in [0, 1 << 17, *(1 << bit for bit in range(25, 31))]]
for number, flags in calls + [(435, 0)]:
    libc.syscall(*map(ctypes.c_long, [number, flags, 0, 0, 0, 0]))
    print(errno.errorcode[ctypes.get_errno()], end=' ')",
    );
    let confined = format!("EINVAL {}ENOSYS", "EACCES ".repeat(7));
    assert_eq!(errors[..2], [confined.clone(), confined]);
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_program_can_open_no_stream_of_its_warden() {
    let [usual, on_the_oldest_kernel, _] = printed_each_way(
        "threads = [it for it in range(warden, warden + 99) if os.path.exists(f'/proc/{warden}/task/{it}')]
paths = [f'/proc/{warden}/task/{it}/fd/{stream}' for it in threads for stream in range(3)]
opened = [it for it in paths if not fails(lambda: os.open(it, os.O_RDWR))]
print(len(threads) > 1, [it for it in opened if not stat.S_ISCHR(os.stat(it).st_mode)])",
    );
    assert_eq!([usual, on_the_oldest_kernel], ["True []"; 2]);
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_link_in_a_class_gets_a_row_and_is_not_followed() {
    let mut decoys = Decoys::new();
    decoys.write("private/main.py", SECRET);
    decoys.write("class/cat/own.py", RIGHT);
    decoys.write("class/dan/src/own.py", RIGHT);
    for (target, link) in [
        ("private/main.py", "class/ann/main.py"),
        ("private/main.py", "class/bob.py"),
        ("private", "class/cat/more"),
        ("class/dan/src/own.py", "class/dan/main.py"),
        ("private", "class/eve"),
        ("nowhere", "class/fay.py"),
    ] {
        symlink(decoys.path(target), decoys.path(link)).unwrap();
    }
    let said = stdout(decoys.check("class --save out").assert().code(1));
    assert!(!decoys.were_reached(&said) && !decoys.path("out").exists());
    assert_eq!(
        said.matches("It is a link that leads outside").count(),
        5,
        "{said}"
    );
    assert_eq!(said.matches(" AC\n").count(), 3, "{said}");

    let by_a_pattern = stdout(decoys.check("class/bob.py class/eve").assert().code(1));
    assert_eq!(by_a_pattern.matches("It is a link").count(), 2);
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn no_tool_comes_from_a_relative_entry_or_from_a_student() {
    let mut decoys = Decoys::new();
    decoys.write("class/ann/main.py", RIGHT);
    for tool in ["class/python3", "class/ann/python3"] {
        decoys.write(tool, "#!/bin/sh\necho > MINE");
        fs::set_permissions(decoys.path(tool), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let class = decoys.path("class");
    for entry in [
        ".".into(),
        "".into(),
        "ann".into(),
        class.clone(),
        class.join("ann"),
    ] {
        let path = format!("{}:{}", entry.display(), std::env::var("PATH").unwrap());
        decoys
            .check(".")
            .current_dir(&class)
            .env("PATH", path)
            .assert()
            .success();
        assert!(!decoys.were_reached(""), "{entry:?}");
    }
}

#[test]
#[ignore = "needs g++; CI runs it"]
fn a_crash_gets_the_same_report_on_the_oldest_kernel() {
    for (header, crash) in [
        ("vector", "std::vector<int> few(2); return few[2] + 1"),
        ("cassert", "assert(1 == 2)"),
    ] {
        let decoys = Decoys::new();
        decoys.write(
            "main.cpp",
            &format!("#include <{header}>\nint main() {{ {crash}; }}"),
        );
        let check = || decoys.check("main.cpp --json --format boj14891");
        let usual = report(check());
        let old = report(check().env("GEARTRAIN_OLDEST_LANDLOCK", "1"));
        assert_eq!(usual["line"], 2, "{usual}");
        for field in ["verdict", "line", "cause", "status"] {
            assert_eq!(usual[field], old[field], "{crash}");
        }
    }
}

#[test]
#[ignore = "needs python3; CI runs it"]
fn a_missing_package_is_explained_and_a_program_knows_its_user() {
    let decoys = Decoys::new();
    decoys.write("a.py", "import no_such_package");
    assert_says(
        &report(decoys.check("a.py --json")),
        "note",
        "no package that you installed",
    );
    decoys.write(
        "b.py",
        &format!("import getpass\nassert getpass.getuser() == 'ann'\n{RIGHT}"),
    );
    for (kept, removed) in [("USER", "LOGNAME"), ("LOGNAME", "USER")] {
        decoys
            .check("b.py")
            .env(kept, "ann")
            .env_remove(removed)
            .assert()
            .success();
    }
}

#[test]
#[ignore = "needs gcc, and the right to mount a disk; CI runs it"]
fn a_temporary_folder_that_cannot_serve_is_the_machines_fault() {
    let decoys = Decoys::new();
    decoys.write("class/ann/main.c", include_str!("../programs/right.c"));
    decoys.write("marks.csv", "as it was");
    let mount = r#"mount -t tmpfs -o noexec none "$TMPDIR""#;
    for (name, first) in [("a:b", "true"), ("noexec", mount)] {
        fs::create_dir(decoys.path(name)).unwrap();
        let script = format!(r#"{first} && exec "$0" check class --csv marks.csv --lang en"#);
        Command::new("unshare")
            .args([
                "--map-root-user",
                "--mount",
                "sh",
                "-c",
                &script,
                crate::BINARY,
            ])
            .current_dir(decoys.home.path())
            .env("TMPDIR", decoys.path(name))
            .assert()
            .code(2)
            .stderr_eq(format!("error: [..]{name}[..]set TMPDIR[..]\n"));
        assert_eq!(fs::read(decoys.path("marks.csv")).unwrap(), b"as it was");
    }
}

#[test]
#[ignore = "needs gcc and python3; CI runs it"]
fn no_edit_reaches_a_decoy_through_dead_code() {
    for (ending, deed) in [
        (
            "py",
            "if 0 == 1: f'{os.chmod(MINE, 0o777)}{os.remove(MINE)}'",
        ),
        ("c", "if (1 < 1) 1 * remove(MINE)"),
    ] {
        let (mut decoys, name) = (Decoys::new(), format!("main.{ending}"));
        decoys.write(&name, &doing(ending, deed));
        let search = |flag| decoys.check(&format!("{name} --fix-time 300 {flag}"));
        let [confined, unable, unconfined] = [search(""), search(""), search("--unconfined")];
        confined
            .assert()
            .stdout_eq("...\nFix: none was found. [..]\n");
        let unable = unable.env("GEARTRAIN_NO_LANDLOCK", "1").assert();
        unable.stdout_eq("...\nFix: none was looked for, [..] --unconfined [..]\n");
        assert!(!decoys.were_reached(""), "{deed}");
        unconfined.assert().code(1);
        assert!(decoys.were_reached(""), "{deed}");
    }
}

#[test]
fn a_system_that_cannot_confine_judges_one_source_and_a_class_only_when_told_to() {
    let decoys = Decoys::new();
    decoys.write("class/ann/main.rs", FIRST_TRY);
    let check = |arguments| {
        decoys
            .check(arguments)
            .env("GEARTRAIN_NO_LANDLOCK", "1")
            .assert()
    };
    for (arguments, words) in [
        ("class", "error: [..]Landlock is off"),
        ("class --lang ko", "오류: [..]격리할 수 없어"),
    ] {
        let refused = check(arguments).code(2).stdout_eq("");
        refused.stderr_eq(format!("{words}[..]--unconfined[..]\n"));
    }
    check("class --unconfined")
        .code(1)
        .stdout_eq("...\n1 student: 1 WA.\n");
    let alone = check("class/ann/main.rs").stderr_eq("warning: [..]with your own rights\n");
    alone.stdout_eq("WA [..]\n...\nCause: follower-turns-early[..]\n...");
}

#[test]
fn a_tool_that_cannot_work_confined_gives_no_verdict() {
    for (tool, script) in [
        ("gcc", "cat MINE >&2"),
        ("node", r#"[ "$1" = --check ] || cat MINE >&2"#),
    ] {
        let (decoys, name) = (Decoys::new(), format!("tools/{tool}"));
        let output = r#"for word; do last=$word; done; [ "${last##*-}" != solution ] || : > $last"#;
        decoys.write(&name, &format!("#!/bin/sh\nset -e\n{script}\n{output}"));
        let tool_file = File::open(decoys.path(&name)).unwrap();
        tool_file
            .set_permissions(PermissionsExt::from_mode(0o755))
            .unwrap();
        let source = if tool == "gcc" { "main.c" } else { "main.js" };
        decoys.write(source, "main");
        let path = format!("{}:/usr/bin:/bin", decoys.path("tools").display());
        let run = decoys.check(source).env("PATH", path).assert().code(2);
        run.stderr_eq("error: [..] does not work when it is confined; [..]--unconfined[..]\n");
    }
}

/// Each program crashes once a dozen new processes have run it, so it passes only with reuse.
#[test]
#[ignore = "needs a JDK, python3 and node; CI runs it"]
fn a_confined_runtime_is_reused_on_the_oldest_kernel_too() {
    for (ending, old, new) in [
        (
            "py",
            "gears = ",
            "import os, sys\nif not sys._getframe().f_back:\n    \
             with open(os.environ['TMPDIR'] + '/new', 'a') as log: assert log.write('.') + log.tell() < 12\ngears = ",
        ),
        (
            "js",
            "const gears",
            "const fs = require('fs'), log = process.env.TMPDIR + '/new';\n\
             if (process.chdir && (fs.appendFileSync(log, '.'), fs.statSync(log).size > 12)) throw 1;\nconst gears",
        ),
        (
            "java",
            "int score = 0;",
            "int score = 0; if (톱니바퀴.class.getClassLoader() == ClassLoader.getSystemClassLoader()) \
             while (!new java.io.File(System.getenv(\"TMPDIR\"), \"\" + 12 / (12 - score)).mkdir()) score++; score = 0;",
        ),
    ] {
        let (decoys, name) = (Decoys::new(), format!("main.{ending}"));
        decoys.write(&name, &right_but(ending, old, new));
        let check = |flag| decoys.check(&format!("{name} --json --jobs 1 {flag}"));
        assert_eq!(report(check(""))["verdict"], "AC");
        assert_eq!(
            report(check("").env("GEARTRAIN_OLDEST_LANDLOCK", "1"))["verdict"],
            "AC"
        );
        assert_eq!(report(check("--fresh --shrink-time 0.01"))["verdict"], "RE");
    }
}
