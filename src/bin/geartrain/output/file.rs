//! Writes a picture, a table or a report to a file, and tells beforehand whether that can work.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::terminal;

/// Replaces the file in one step, so that a failure leaves it as it was. It keeps its permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || -> io::Result<()> {
        let path = path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path);
        // `make_in` gives it ordinary permissions, where a temporary file would be private.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&path) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        Ok(file.persist(&path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {path:?}"))
}

/// Writes `STEM-N.extension` under the first free number, unless one of those holds these bytes.
pub fn add(
    folder: &Path,
    stem: &str,
    extension: &std::ffi::OsStr,
    bytes: &[u8],
) -> anyhow::Result<PathBuf> {
    let mut paths = (1..).map(|number| {
        folder
            .join(format!("{stem}-{number}"))
            .with_extension(extension)
    });
    let is_usable = |path: &PathBuf| {
        path.symlink_metadata().is_err() || fs::read(path).is_ok_and(|it| it == bytes)
    };
    let path = paths.find(is_usable).expect("the numbers never run out");
    replace(&path, bytes).map(|()| path)
}

/// Refuses a path for `--flag`, which writes a file of that extension, if the writing would fail or
/// would replace a file of another kind, such as the input.
pub fn ensure_replaceable(path: &Path, flag: &str) -> anyhow::Result<()> {
    let has_extension = path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(flag));
    if path.is_dir() || (path.exists() && !has_extension) {
        let article = if flag.starts_with('s') { "an" } else { "a" };
        bail!(
            "{path:?} exists and is not {article} .{flag} file; --{flag} names the file to write"
        );
    }
    let absolute = path::absolute(path)?;
    let probe = tempfile::tempfile_in(absolute.parent().unwrap_or(&absolute));
    probe
        .map_err(|error| io::Error::from(error.kind()))
        .with_context(|| format!("cannot write {path:?}"))?;
    if !has_extension {
        let kind = flag.to_uppercase();
        terminal::warn(format_args!(
            "{path:?} will hold {kind}, though its name does not end in .{flag}"
        ));
    }
    Ok(())
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether replacing this file would lose something. `is_ours` is asked about its contents.
pub fn holds_other_work(path: &Path, is_ours: impl Fn(&[u8]) -> bool) -> bool {
    path.exists() && !fs::read(path).is_ok_and(|bytes| bytes.is_empty() || is_ours(&bytes))
}

/// Refuses a folder that could not be made or written in. It makes nothing.
pub fn ensure_can_hold_files(folder: &Path) -> anyhow::Result<()> {
    let exists = |it: &&Path| it.symlink_metadata().is_ok();
    let nearest = folder.ancestors().find(exists).unwrap_or(Path::new("."));
    ensure!(
        nearest.is_dir(),
        "cannot save in {folder:?}, since {nearest:?} is not a folder; pass another folder to --save"
    );
    tempfile::tempfile_in(nearest)
        .map(drop)
        .with_context(|| format!("cannot save in {folder:?}"))
}
