//! Decides what a confined program may read, where tools are looked for, and which of the user's variables any program gets.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::warden::Confinement;

// In all of these lists, a `*` stands for any ending.

/// Where the system keeps tools, their libraries and their settings.
const SYSTEM: [(&str, &str); 8] = [
    ("/", "bin lib lib32 lib64 snap"),
    ("/usr", "bin sbin lib* include share x86_64-* aarch64-*"),
    ("/usr/local", "bin lib* include"),
    ("/dev", "zero random urandom"),
    (
        "/etc",
        "ld.so* ld-musl* java* jvm* python* pypy* clang* crypto-policies os-release",
    ),
    ("/home/linuxbrew", ".linuxbrew"),
    ("/nix", "store"),
    ("/gnu", "store"),
];
/// What belongs to a tool, beside the `bin` that holds it. The rest of a folder such as `~/.cargo`
/// may hold credentials.
const BESIDE_A_TOOL: &str = "bin lib lib64 libexec include conf jre pyvenv.cfg x86_64-* aarch64-*";
/// The variables that a confined program gets, besides `PATH`.
const PASSED_ON: &str = "HOME USER LOGNAME LANG LC_ALL LC_CTYPE LD_LIBRARY_PATH PYTHONHOME";
/// The variables that no program gets. Colour would change the very answer.
const COLOURS: &str = "FORCE_COLOR CLICOLOR_FORCE";

pub type Env = Vec<(OsString, OsString)>;

/// What the programs of a check may reach.
#[derive(Clone)]
pub struct Access {
    /// Programs with no fence have the user's own rights.
    fence: Option<Fence>,
    /// The value of `PATH`, for us and for the programs.
    tool_path: Option<OsString>,
}

/// Programs may read these paths, and write only in a folder of their own.
#[derive(Clone)]
struct Fence {
    readable: Vec<PathBuf>,
    /// These stay unreadable, even if they lie within the folder of a tool.
    private: Vec<PathBuf>,
}

impl Access {
    /// The user's own rights, and their `PATH` as it is.
    pub fn of_the_user() -> Self {
        Self {
            fence: None,
            tool_path: env::var_os("PATH"),
        }
    }

    /// Takes off `PATH` each folder that a student could have put a tool in. A relative entry is always
    /// one, since it names the folder that the user is in.
    pub fn without_tools_from(&self, is_a_students: impl Fn(&Path) -> bool) -> Self {
        let is_trusted = |folder: &PathBuf| {
            folder.is_absolute() && !folder.canonicalize().is_ok_and(|it| is_a_students(&it))
        };
        let folders = self.tool_path.iter().flat_map(env::split_paths);
        // An empty `PATH` would name the current folder too, so with no folder left there is none.
        let joined = env::join_paths(folders.filter(is_trusted)).ok();
        Self {
            tool_path: joined.filter(|path| !path.is_empty()),
            ..self.clone()
        }
    }

    /// Confines programs to the system's tools. The home folder and the temporary one are always
    /// `private`.
    pub fn confined(self, private: impl Iterator<Item = PathBuf>) -> Self {
        let private = private.chain(env::home_dir()).chain([env::temp_dir()]);
        let fence = Some(Fence {
            readable: Vec::new(),
            private: private.filter_map(|it| it.canonicalize().ok()).collect(),
        });
        let system = SYSTEM
            .iter()
            .flat_map(|(folder, names)| entries(folder.as_ref(), names));
        Self { fence, ..self }.with(system)
    }

    pub fn unconfined(&self) -> Self {
        Self {
            fence: None,
            ..self.clone()
        }
    }

    pub fn is_confined(&self) -> bool {
        self.fence.is_some()
    }

    /// Each tool of this name, in the order of `PATH`.
    pub fn tools_named(&self, name: &'static str) -> Vec<PathBuf> {
        let found = which::which_in_global(name, self.tool_path.clone());
        found.into_iter().flatten().collect()
    }

    /// Lets programs read these paths too.
    pub fn with(&self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut access = self.clone();
        if let Some(Fence { readable, private }) = &mut access.fence {
            for path in paths.into_iter().filter_map(|it| it.canonicalize().ok()) {
                add_all_but(private, path, readable);
            }
        }
        access
    }

    /// Lets programs run this tool, both where it is named and where that name leads.
    pub fn with_tool(&self, tool: &Path) -> Self {
        let files = [Some(tool.into()), tool.canonicalize().ok()];
        let installed = files.into_iter().flatten().flat_map(|file: PathBuf| {
            let bin = file.parent().filter(|folder| folder.ends_with("bin"));
            let beside = bin
                .and_then(Path::parent)
                .map(|it| entries(it, BESIDE_A_TOOL));
            beside.into_iter().flatten().chain([file])
        });
        self.with(installed)
    }

    pub fn confinement(&self, writable: &Path) -> Option<Confinement> {
        let readable = &self.fence.as_ref()?.readable;
        Some(Confinement {
            writable: writable.into(),
            readable: readable.iter().map(OsString::from).collect(),
            acts_as_oldest_kernel: env::var_os("GEARTRAIN_OLDEST_LANDLOCK").is_some(),
        })
    }

    /// The user's variables that a program gets. Even an unconfined one goes without its language's
    /// `settings`, which a judge would not have. Python cannot start without its home, if that is set.
    pub fn variables(&self, settings: &str) -> Env {
        let is_passed_on = |(name, _): &(OsString, OsString)| {
            let is_setting = is_listed(name, settings) || is_listed(name, COLOURS);
            is_listed(name, PASSED_ON) || !(self.is_confined() || is_setting)
        };
        let others = env::vars_os().filter(|(name, _)| !name.eq_ignore_ascii_case("PATH"));
        let path = self.tool_path.clone().map(|path| ("PATH".into(), path));
        others.filter(is_passed_on).chain(path).collect()
    }
}

/// Landlock has no rule that denies, so a folder that holds a private path is added piece by piece.
fn add_all_but(private: &[PathBuf], path: PathBuf, readable: &mut Vec<PathBuf>) {
    if private.contains(&path) || readable.iter().any(|it| path.starts_with(it)) {
        return;
    } else if !private.iter().any(|it| it.starts_with(&path)) {
        return readable.push(path);
    }
    for entry in entries(&path, "*")
        .into_iter()
        .filter(|it| !it.is_symlink())
    {
        add_all_but(private, entry, readable);
    }
}

fn entries(folder: &Path, names: &str) -> Vec<PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    let listed = all.filter(|entry| is_listed(&entry.file_name(), names));
    listed.map(|entry| entry.path()).collect()
}

fn is_listed(name: &OsStr, names: &str) -> bool {
    let name = name.to_string_lossy();
    names
        .split_whitespace()
        .any(|listed| match listed.strip_suffix('*') {
            Some(start) => name.starts_with(start),
            None => name == listed,
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tool_brings_its_own_folders_but_no_class_within_them_and_nothing_beside_them() {
        let folder = tempfile::tempdir().unwrap();
        let prefix = folder.path().canonicalize().unwrap();
        for name in [
            "bin/tool",
            "lib/own",
            "lib/deep/own",
            "lib/deep/class/a",
            "credentials",
        ] {
            fs::create_dir_all(prefix.join(name)).unwrap();
        }
        let fence = Some(Fence {
            readable: Vec::new(),
            private: vec![prefix.join("lib/deep/class")],
        });
        let access = Access {
            fence,
            tool_path: None,
        }
        .with_tool(&prefix.join("bin/tool"));
        let mut readable = access.confinement(&prefix).unwrap().readable;
        readable.sort();
        assert_eq!(
            readable,
            ["bin", "lib/deep/own", "lib/own"].map(|it| prefix.join(it))
        );
    }
}
