//! What is known of the compilers or interpreters of a language, before any is found.

use std::path::PathBuf;

/// The compilers or interpreters of one language.
pub struct Tools {
    /// The first of these that works is used.
    pub names: &'static [&'static str],
    /// Where to get a tool.
    pub home: &'static str,
    /// A tool that does not work is called too old if its version is lower than this.
    pub oldest: &'static [u32],
    pub launcher: Option<Launcher>,
}

/// How to ask a program on `PATH` which tool it stands for.
pub struct Launcher {
    pub question: &'static [&'static str],
    /// Finds in the answer the tool, and then any other whose libraries it needs.
    pub tools_in: fn(&str) -> Vec<PathBuf>,
    /// Otherwise only a script or a link to another name is asked, since asking takes time.
    pub is_always_asked: bool,
    /// Whether the answer should depend on the folder that the user is in, as pyenv's does.
    pub heeds_the_users_folder: bool,
}
