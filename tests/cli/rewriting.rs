//! A file that is written again stays the same file, and loses nothing.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::PathBuf;

use snapbox::cmd::{Command, OutputAssert};

use crate::{BINARY, EXAMPLE, eventually, geartrain};

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(name: &str, text: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.path(name), text).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> OutputAssert {
        geartrain(arguments)
            .current_dir(self.0.path())
            .stdin(EXAMPLE)
            .assert()
    }
}

#[test]
fn links_and_permissions_stay_and_only_the_owner_can_read_the_backup() {
    let folder = Folder::with("real.svg", "mine");
    fs::set_permissions(folder.path("real.svg"), Permissions::from_mode(0o640)).unwrap();
    fs::hard_link(folder.path("real.svg"), folder.path("twin.svg")).unwrap();
    symlink("real.svg", folder.path("link.svg")).unwrap();
    folder.run("trace --svg link.svg").success();

    let mode = |name: &str| folder.path(name).metadata().unwrap().mode() & 0o777;
    assert!(folder.path("link.svg").is_symlink());
    assert!(folder.read("twin.svg").contains("<svg"));
    assert_eq!(folder.read("link.old-1.svg"), "mine");
    assert_eq!([mode("real.svg"), mode("link.old-1.svg")], [0o640, 0o600]);
}

#[test]
fn the_newest_backup_has_the_highest_number() {
    let folder = Folder::with("a.svg", "mine");
    fs::write(folder.path("a.old-2.svg"), "mine").unwrap();
    fs::write(folder.path("a.old-10.svg"), "later").unwrap();
    folder.run("trace --svg a.svg").success();
    assert_eq!(folder.read("a.old-11.svg"), "mine");
}

#[test]
fn a_read_only_file_and_a_fifo_are_refused_before_anything_is_judged() {
    let folder = Folder::with("locked.csv", "marks");
    fs::set_permissions(folder.path("locked.csv"), Permissions::from_mode(0o444)).unwrap();
    Command::new("mkfifo")
        .arg(folder.path("pipe.csv"))
        .assert()
        .success();
    for (name, why) in [
        ("locked.csv", "read-only"),
        ("pipe.csv", "not a regular file"),
    ] {
        let run = folder.run(&format!("check a.kt b.kt --csv {name}"));
        run.code(2)
            .stdout_eq("")
            .stderr_eq(format!("error: [..]{why}\n"));
    }
    assert_eq!(folder.read("locked.csv"), "marks");
}

#[test]
fn a_failure_halfway_says_where_the_old_contents_are() {
    let folder = Folder::with("a.svg", "mine");
    let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" trace --lang en --svg a.svg"#;
    let draw = Command::new("sh")
        .args(["-c", script, BINARY])
        .stdin(EXAMPLE);
    let run = draw.current_dir(folder.0.path()).assert();
    run.code(2)
        .stderr_eq("error: [..]safe in \"a.old-1.svg\"[..]\n");
    assert_eq!(folder.read("a.old-1.svg"), "mine");
}

#[test]
fn ctrl_c_leaves_no_part_of_a_suite() {
    let folder = tempfile::tempdir().unwrap();
    let entries = || fs::read_dir(folder.path()).unwrap().count();
    let mut command = std::process::Command::new(BINARY);
    command.args("gen --format boj15662 --cases 100000 --out".split(' '));
    let mut child = command.arg(folder.path()).spawn().unwrap();
    eventually(|| entries() > 0);
    let interrupt = format!("kill -INT {}", child.id());
    Command::new("sh")
        .args(["-c", &interrupt])
        .assert()
        .success();
    assert_eq!((child.wait().unwrap().code(), entries()), (Some(130), 0));
}
