use std::path::PathBuf;

use anyhow::Result;
use pexgen_codegen::internal::{Input, Linter};

use crate::definitions::Definitions;
use crate::findings::Report;
use crate::{Outcome, walk};

/// Check .pex files, group definitions, configurations and XSDs
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files, or folders to search [default: the paths in pexgen.toml, or .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    report: Report,

    #[command(flatten)]
    definitions: Definitions,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let settings = self.definitions.settings()?;
        let files = walk::lintable_files(&self.paths, &self.definitions.config()?)?;
        let mut linter = Linter::new(&settings);
        for file in &files {
            linter.lint(&Input::File(file.clone()))?;
        }
        let inputs = linter.files_read();
        let tally = self.report.write_lint(&inputs, linter.finish())?;
        tally.summarize(files.len());
        Ok(tally.outcome())
    }
}
