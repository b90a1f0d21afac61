//! Lints any number of files in one run.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use pexgen_runtime::source::Source;

use crate::pdt::{self, Loader};
use crate::{Error, Finding, Input, Settings, finding, rules};

/// Enough for any licence comment before the first tag.
const SNIFFED_BYTES: u64 = 64 * 1024;

/// Collects the findings of several files. A file that is reached twice is reported once.
pub struct Linter<'a> {
    loader: Loader<'a>,
}

impl<'a> Linter<'a> {
    /// A linter that has seen no file.
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            loader: Loader::new(settings),
        }
    }

    /// Lints one file and all that it includes.
    pub fn lint(&mut self, input: &Input) -> Result<(), Error> {
        if let Some(definition) = self.loader.load(input)? {
            rules::check(&definition, &mut self.loader.findings);
        }
        Ok(())
    }

    /// The files that have been read from disk, includes too.
    pub fn files_read(&self) -> &[PathBuf] {
        &self.loader.files_read
    }

    /// The findings, by file and place.
    pub fn finish(self) -> Vec<Finding> {
        finding::tidy(self.loader.findings)
    }
}

/// Whether a file that was found in a folder is of a kind that pexgen lints.
pub fn is_lintable(path: &Path) -> Result<bool, Error> {
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(SNIFFED_BYTES).read_to_end(&mut start))
        .map_err(|cause| Error::io(path, cause))?;
    Ok(pdt::looks_like_definition(&Source::from_bytes(
        path.into(),
        &start,
    )))
}
