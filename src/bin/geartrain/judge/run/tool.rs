//! Knows where a compiler or an interpreter really is, and which version it is.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::Ending;
use super::access::Access;
use super::languages::{Language, Words};
use super::warden::{Request, Warden};

/// Asks a launcher, such as pyenv's or rustup's, for the tool that it starts. A launcher needs
/// much of the home folder, and can take ten times as long to start as the tool.
///
/// Gives that tool, and the access that it needs.
pub fn behind(
    found: PathBuf,
    language: &Language,
    access: &Access,
    scratch: &Path,
) -> (PathBuf, Access) {
    let launcher = language.tools.launcher.as_ref();
    let launcher = launcher.filter(|it| it.is_always_asked || is_script_or_alias(&found));
    let said = launcher.and_then(|launcher| {
        let folder = (!launcher.heeds_the_users_folder).then_some(scratch);
        let said = says(&found, launcher.question, folder, language, access, scratch)?;
        Some((launcher.tools_in)(&said))
    });
    let mut tools = said.unwrap_or_default();
    if !tools
        .first()
        .is_some_and(|tool| tool.is_absolute() && tool.exists())
    {
        tools = vec![found];
    }
    let access = tools
        .iter()
        .fold(access.clone(), |access, it| access.with_tool(it));
    (tools.swap_remove(0), access)
}

/// The first two numbers of the first word like `3.11.7` that the tool says of itself.
pub fn version(
    tool: &Path,
    language: &Language,
    access: &Access,
    scratch: &Path,
) -> Option<Vec<u32>> {
    let numbers = |word: &str| -> Option<Vec<u32>> {
        let (major, rest) = word.trim_start_matches('v').split_once('.')?;
        let major = major.parse().ok().filter(|&it| it > 0)?;
        Some(vec![major, rest.split('.').next()?.parse().ok()?])
    };
    let said = says(
        tool,
        &[language.version_flag],
        Some(scratch),
        language,
        access,
        scratch,
    )?;
    said.split_whitespace().find_map(numbers)
}

fn is_script_or_alias(tool: &Path) -> bool {
    let mut start = [0; 2];
    let read = File::open(tool).and_then(|mut file| file.read_exact(&mut start));
    let is_alias = tool
        .canonicalize()
        .is_ok_and(|it| it.file_name() != tool.file_name());
    is_alias || (read.is_ok() && start == *b"#!")
}

/// No source has a part in these questions, so the tool answers them with the user's own rights.
fn says(
    tool: &Path,
    question: &[&str],
    folder: Option<&Path>,
    language: &Language,
    access: &Access,
    scratch: &Path,
) -> Option<String> {
    let words = question.iter().copied().fold(Words::new(tool), Words::word);
    let request = Request {
        folder: folder.map(OsString::from),
        ..Request::for_a_tool(words.0)
    };
    let variables = access.unconfined().variables(language.settings);
    let said = Warden::start(scratch, None, &variables)
        .ok()?
        .ask(&request)
        .ok()?;
    (said.ending == Ending::Clean).then_some(said.stdout + &said.stderr)
}
