//! Findings on their way out, a file for each format.

mod json;
pub(crate) mod text;

use std::path::PathBuf;

use anyhow::Result;
use pexgen_codegen::{Finding, Severity};

use crate::Outcome;
use crate::output::{self, Output};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// As rustc prints them
    Text,
    /// One array
    Json,
}

/// The options of every command whose results are findings.
#[derive(clap::Args)]
pub(crate) struct Report {
    /// How to print findings
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    output: Output,
}

impl Report {
    pub(crate) fn write(&self, inputs: &[PathBuf], findings: &[Finding]) -> Result<Outcome> {
        let written = self.output.write(inputs, |out| {
            match self.format {
                Format::Text => text::write(out, findings, self.output.is_colored()),
                Format::Json => json::write(out, findings),
            }?;
            Ok(())
        });
        match written {
            // The verdict stands even if nobody reads to the end.
            Err(error) if !output::is_closed_pipe(&error) => Err(error),
            _ if count(findings, Severity::Error) > 0 => Ok(Outcome::Errors),
            _ => Ok(Outcome::Clean),
        }
    }
}

/// Sums a run up on standard error.
pub(crate) fn summarize(findings: &[Finding], files: usize) {
    let counted =
        |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    output::remark(format_args!(
        "checked {}: {}, {}",
        counted(files, "file"),
        counted(count(findings, Severity::Error), "error"),
        counted(count(findings, Severity::Warning), "warning"),
    ));
}

fn count(findings: &[Finding], severity: Severity) -> usize {
    findings
        .iter()
        .filter(|finding| finding.severity() == severity)
        .count()
}
