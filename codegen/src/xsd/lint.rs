//! Lints XSDs, some of which may be parts of others.

use std::path::PathBuf;
use std::sync::Arc;

use pexgen_runtime::source::Source;

use super::load::{Loaded, XsdLoader};
use crate::{Error, Finding, Input, Settings};

/// A file that another includes may use names that only the whole defines. So a file is judged as
/// a schema of its own only if no other that is linted leads to it.
pub(crate) struct SchemaLinter<'a> {
    loader: XsdLoader<'a>,
    wholes: Vec<Loaded>,
}

impl<'a> SchemaLinter<'a> {
    pub(crate) fn new(settings: &'a Settings) -> Self {
        Self {
            loader: XsdLoader::new(settings),
            wholes: Vec::new(),
        }
    }

    pub(crate) fn lint(&mut self, input: &Input) -> Result<(), Error> {
        let root = self.loader.read(input)?;
        if !self.wholes.iter().any(|whole| has_part(whole, &root)) {
            let loaded = Loaded {
                schema: None,
                ..self.loader.compile(&[root])
            };
            self.wholes
                .retain(|earlier| !has_part(&loaded, &earlier.schema_files[0].source));
            self.wholes.push(loaded);
        }
        Ok(())
    }

    pub(crate) fn files_read(&self) -> impl Iterator<Item = &PathBuf> {
        self.wholes.iter().flat_map(|whole| &whole.files)
    }

    pub(crate) fn finish(self) -> impl Iterator<Item = Finding> {
        self.wholes.into_iter().flat_map(|whole| whole.findings)
    }
}

fn has_part(whole: &Loaded, source: &Arc<Source>) -> bool {
    whole
        .schema_files
        .iter()
        .any(|file| Arc::ptr_eq(&file.source, source))
}
