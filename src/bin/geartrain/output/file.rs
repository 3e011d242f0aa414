//! Writes a picture or a table to a file.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;

/// Replaces the file in one step, so that a failure leaves it as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || -> io::Result<()> {
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path);
        // `make_in` gives it ordinary permissions, where a temporary file would be private.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        Ok(file.persist(&path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {path:?}"))
}

/// Whether writing there would replace a file of another kind, such as the input.
pub fn is_of_another_kind(path: &Path, ending: &str) -> bool {
    let found = path.extension().unwrap_or_default();
    path.exists() && !found.eq_ignore_ascii_case(ending)
}
