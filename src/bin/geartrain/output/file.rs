//! Writes a picture, a table or a report to a file, and tells beforehand whether that can work.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use anyhow::ensure;

use super::error::{OrSay, Worded};
use super::lang::Lang;
use super::terminal;

/// Gives a file these contents. Anything else that it held is first kept beside it, as `NAME.old-N`, and
/// that path is returned. So nothing is lost, and nothing has to guess whose work the old contents are.
pub fn write_keeping(path: &Path, bytes: &[u8]) -> anyhow::Result<Option<PathBuf>> {
    let old = match fs::read(path) {
        Ok(old) if old == bytes => return Ok(None),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        old => old.or_say(|lang| lang.cannot_read(path))?,
    };
    let mut kept = None;
    if !old.is_empty() {
        let mut stem = path.file_stem().unwrap_or_default().to_owned();
        stem.push(".old");
        let place = numbered(
            &path.with_file_name(stem),
            path.extension().unwrap_or_default(),
            &old,
        );
        replace(&place, &old, path)?;
        kept = Some(place);
    }
    replace(path, bytes, path)?;
    Ok(kept)
}

/// Says in one line where earlier contents were kept.
pub fn tell_of(kept: &[PathBuf]) {
    if let Some((first, others)) = kept.split_first() {
        terminal::note(Lang::of_the_user().kept(first, others.len()));
    }
}

/// Writes `STEM-N.extension` under the first free number, unless one of those holds these bytes.
pub fn add(stem: &Path, extension: &OsStr, bytes: &[u8]) -> anyhow::Result<PathBuf> {
    let path = numbered(stem, extension, bytes);
    replace(&path, bytes, &path)?;
    Ok(path)
}

/// The first `STEM-N.extension` that is free, or that holds these bytes already.
fn numbered(stem: &Path, extension: &OsStr, bytes: &[u8]) -> PathBuf {
    let name = |number: u64| {
        let mut name = stem.as_os_str().to_owned();
        name.push(format!("-{number}."));
        name.push(extension);
        PathBuf::from(name)
    };
    let is_usable = |path: &PathBuf| {
        path.symlink_metadata().is_err() || fs::read(path).is_ok_and(|it| it == bytes)
    };
    (1..)
        .map(name)
        .find(is_usable)
        .expect("the numbers never run out")
}

/// Replaces a file in one step, so that a failure leaves it as it was. It gets the permissions of the
/// `model`, if that exists.
fn replace(path: &Path, bytes: &[u8], model: &Path) -> Result<(), Worded> {
    let write = || -> io::Result<()> {
        let path = path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path);
        // `make_in` gives it ordinary permissions, where a temporary file would be private.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Ok(model) = fs::metadata(model) {
            file.as_file().set_permissions(model.permissions())?;
        }
        file.write_all(bytes)?;
        Ok(file.persist(&path).map(drop)?)
    };
    write().or_say(|lang| lang.cannot_write(path))
}

/// Refuses a path for `--flag`, which writes a file of that extension, if the writing would fail or
/// would replace a file of another kind, such as the input.
pub fn ensure_replaceable(path: &Path, flag: &str) -> anyhow::Result<()> {
    let has_extension = path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(flag));
    let lang = Lang::of_the_user();
    let is_of_another_kind = path.is_dir() || (path.exists() && !has_extension);
    ensure!(!is_of_another_kind, lang.of_another_kind(path, flag));

    let absolute = path::absolute(path)?;
    let probe = tempfile::tempfile_in(absolute.parent().unwrap_or(&absolute));
    // The error's own words would name the probe, which the user has never heard of.
    let probe = probe.map_err(|error| io::Error::from(error.kind()));
    probe.or_say(|lang| lang.cannot_write(path))?;
    if !has_extension {
        terminal::warn(lang.misleading_name(path, flag));
    }
    Ok(())
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Refuses a folder that could not be made or written in. It makes nothing.
pub fn ensure_can_hold_files(folder: &Path) -> anyhow::Result<()> {
    let exists = |it: &&Path| it.symlink_metadata().is_ok();
    let nearest = folder.ancestors().find(exists).unwrap_or(Path::new("."));
    ensure!(
        nearest.is_dir(),
        Lang::of_the_user().is_not_a_folder(folder, nearest)
    );
    tempfile::tempfile_in(nearest).or_say(|lang| lang.cannot_save_in(folder))?;
    Ok(())
}
