//! What to read, and where its includes are.

use std::path::{Path, PathBuf};

/// A definition or schema to read.
#[derive(Clone, Debug)]
pub enum Input {
    /// A file on disk.
    File(PathBuf),
    /// Text that is treated as if it were the file at `path`.
    Text {
        /// What findings call it, and where its includes start.
        path: PathBuf,
        /// The XML.
        text: String,
    },
}

impl Input {
    /// The path that names the input.
    pub fn path(&self) -> &Path {
        match self {
            Self::File(path) | Self::Text { path, .. } => path,
        }
    }
}

/// Where includes are looked for.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// What absolute includes are below.
    pub sysroot: Option<PathBuf>,
    /// Folders in which includes are looked for by file name.
    pub include_dirs: Vec<PathBuf>,
}
