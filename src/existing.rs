//! The file that generated text would replace.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};

/// Whether the file holds `text`, with either kind of line end: git may have changed them.
pub(crate) fn holds(path: &Path, text: &str) -> Result<bool> {
    match fs::read(path) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n") == text),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(cause) => Err(cause).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// Refuses an output path that leads to one of `inputs`.
pub(crate) fn ensure_not_among(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    if let Ok(output) = path.canonicalize() {
        let is_input = inputs
            .iter()
            .flat_map(fs::canonicalize)
            .any(|input| input == output);
        ensure!(
            !is_input,
            "{} is an input, and would be overwritten",
            path.display()
        );
    }
    Ok(())
}
