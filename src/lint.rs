use std::path::PathBuf;

use anyhow::Result;
use pexgen_codegen::internal::{Input, Linter};

use crate::definitions::Definitions;
use crate::findings::{self, Report};
use crate::{Outcome, walk};

/// Check .pex files, group definitions, configurations and XSDs
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files, or folders to search
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    report: Report,

    #[command(flatten)]
    definitions: Definitions,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let settings = self.definitions.settings()?;
        let files = walk::lintable_files(&self.paths)?;
        let mut linter = Linter::new(&settings);
        for file in &files {
            linter.lint(&Input::File(file.clone()))?;
        }
        let inputs = linter.files_read();
        let found = linter.finish();
        let outcome = self.report.write(&inputs, &found)?;
        findings::summarize(&found, files.len());
        Ok(outcome)
    }
}
