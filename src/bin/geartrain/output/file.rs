//! Writes a picture, a table or a report to a file, and tells beforehand whether that can work.
//!
//! A file that exists is saved as an editor saves it: a backup is made, and then the file itself is written.
//! So it keeps its links, its owner and its permissions.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{self, Path, PathBuf};

use anyhow::ensure;

use super::error::{OrSay, Worded};
use super::lang::Lang;
use super::terminal;

/// Gives a file these contents. Anything else that it held is first kept beside it, as `NAME.old-N`, and
/// that path is returned. So nothing is lost, and nothing has to guess whose work the old contents are.
pub fn write_keeping(path: &Path, bytes: &[u8]) -> anyhow::Result<Option<PathBuf>> {
    let Some(mut file) = open_existing(path)? else {
        let created = File::create(path).and_then(|mut file| overwrite(&mut file, bytes));
        created.or_say(|lang| lang.cannot_write(path))?;
        return Ok(None);
    };
    let mut old = Vec::new();
    file.read_to_end(&mut old)
        .or_say(|lang| lang.cannot_read(path))?;
    if old == bytes {
        return Ok(None);
    }
    let kept = (!old.is_empty()).then(|| back_up(path, &old)).transpose()?;
    overwrite(&mut file, bytes).or_say(|lang| match &kept {
        Some(kept) => lang.cannot_finish_writing(path, kept),
        None => lang.cannot_write(path),
    })?;
    Ok(kept)
}

/// Opens a file for reading and writing, if it exists, and changes nothing in it.
pub fn open_existing(path: &Path) -> anyhow::Result<Option<File>> {
    let metadata = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        metadata => metadata.or_say(|lang| lang.cannot_write(path))?,
    };
    let lang = Lang::of_the_user();
    ensure!(metadata.is_file(), lang.is_not_a_regular_file(path));
    // The system would let root write it all the same.
    ensure!(!metadata.permissions().readonly(), lang.is_read_only(path));
    let file = File::options().read(true).write(true).open(path);
    Ok(Some(file.map_err(|why| {
        Worded::new(|lang| lang.cannot_open_to_write(path, &why))
    })?))
}

fn overwrite(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Keeps these bytes under a higher number than any earlier backup has, unless the latest holds them.
fn back_up(path: &Path, old: &[u8]) -> Result<PathBuf, Worded> {
    let mut stem = path.file_stem().unwrap_or_default().to_owned();
    stem.push(".old");
    let stem = path.with_file_name(stem);
    let extension = path.extension().unwrap_or_default();
    let listing = fs::read_dir(folder_of(path)).or_say(|lang| lang.cannot_back_up(path))?;
    let numbers = listing
        .flatten()
        .filter_map(|it| number_of(&it.path(), &stem));
    let latest = numbers.max().unwrap_or(0);

    let mut options = File::options();
    // Only its owner may read it, since its group may not be the original's.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let from = if holds(&numbered(&stem, latest, extension), old) {
        latest
    } else {
        latest + 1
    };
    let backup = add_from(from, &stem, extension, old, &mut options)
        .or_say(|lang| lang.cannot_back_up(path))?;
    // The backup's name must reach the disk too. Not every system can do that for a folder.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(backup)
}

/// Says in one line where earlier contents were kept.
pub fn tell_of(kept: &[PathBuf]) {
    if let Some((first, others)) = kept.split_first() {
        terminal::note(Lang::of_the_user().kept(first, others.len()));
    }
}

/// Writes `STEM-N.extension` under the first free number, unless an earlier one holds these bytes.
pub fn add(stem: &Path, extension: &OsStr, bytes: &[u8]) -> Result<PathBuf, Worded> {
    let added = add_from(1, stem, extension, bytes, &mut File::options());
    added.or_say(|lang| lang.cannot_save_in(&folder_of(stem)))
}

fn add_from(
    first: u64,
    stem: &Path,
    extension: &OsStr,
    bytes: &[u8],
    options: &mut fs::OpenOptions,
) -> io::Result<PathBuf> {
    let is_usable = |path: &PathBuf| path.symlink_metadata().is_err() || holds(path, bytes);
    let mut paths = (first..).map(|number| numbered(stem, number, extension));
    let path = paths.find(is_usable).expect("the numbers never run out");
    if !holds(&path, bytes) {
        let mut file = options.write(true).create_new(true).open(&path)?;
        let written = overwrite(&mut file, bytes);
        drop(file);
        // A part of the contents must not pass for the whole.
        written.inspect_err(|_| drop(fs::remove_file(&path)))?;
    }
    Ok(path)
}

fn numbered(stem: &Path, number: u64, extension: &OsStr) -> PathBuf {
    let mut name = stem.as_os_str().to_owned();
    name.push(format!("-{number}."));
    name.push(extension);
    name.into()
}

/// The `N` of a file that is named `STEM-N.extension`, in whatever folder.
pub fn number_of(file: &Path, stem: &Path) -> Option<u64> {
    let name = file.file_stem()?.to_string_lossy();
    let digits = name.strip_prefix(&format!("{}-", stem.file_name()?.display()))?;
    let number: u32 = digits.parse().ok()?;
    (number.to_string() == digits).then_some(number.into())
}

/// Anything but a regular file holds nothing, since reading a FIFO would never end.
pub fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|held| held == bytes)
}

fn folder_of(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.into());
    path.parent().unwrap_or(&path).into()
}

/// Refuses a path for `--flag`, which writes a file of that extension, if the writing would fail or
/// would go over a file of another kind, such as the input.
pub fn ensure_writable(path: &Path, flag: &str) -> anyhow::Result<()> {
    let has_extension = path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(flag));
    let lang = Lang::of_the_user();
    let is_of_another_kind = path.is_dir() || (path.exists() && !has_extension);
    ensure!(!is_of_another_kind, lang.of_another_kind(path, flag));
    open_existing(path)?;

    // A new file or a backup needs the folder too.
    let probe = tempfile::tempfile_in(folder_of(path));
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
