//! A definition of any kind with its findings, for commands that go on where they can.

use std::path::PathBuf;

use pexgen_runtime::layout::Layouts;

use super::model::Definition;
use super::syntax::Kind;
use super::{Loader, layouts};
use crate::{Error, Finding, Input, Settings, finding, rules};

pub(crate) struct Inspected {
    pub(crate) findings: Vec<Finding>,
    /// The files that were read from disk.
    pub(crate) files: Vec<PathBuf>,
    /// Absent if a finding leaves a layout in doubt.
    pub(crate) settled: Option<(Definition, Layouts)>,
}

/// Reads and lints a definition. A group gets GENERAL, as it does in generated code.
pub(crate) fn inspect(input: &Input, settings: &Settings) -> Result<Inspected, Error> {
    let mut loader = Loader::new(settings);
    let mut definition = loader.load(input)?;
    if let Some(definition) = &mut definition {
        if definition.kind != Kind::Header {
            loader.complete_run(definition);
        }
        rules::check(definition, &mut loader.findings);
    }
    let settled = definition
        .filter(|_| !loader.findings.iter().any(|found| found.doubts_layout))
        .map(|definition| {
            let layouts = layouts::layouts(&definition);
            (definition, layouts)
        });
    Ok(Inspected {
        findings: finding::tidy(loader.findings),
        files: loader.files_read,
        settled,
    })
}
