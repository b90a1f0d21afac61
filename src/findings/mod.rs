//! Findings on their way out, a file for each format.

mod json;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use pexgen_codegen::{Finding, Severity};

use self::json::Json;
use self::text::Text;
use crate::Outcome;
use crate::output::{self, Output};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// As rustc prints them
    Text,
    /// One array
    Json,
}

/// A format takes findings one at a time, since a document or a trace can have millions.
trait Printer {
    fn print(&mut self, out: &mut dyn Write, finding: &Finding) -> io::Result<()>;

    fn finish(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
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
    /// Whether the format shows the line that a finding is on.
    pub(crate) fn quotes_lines(&self) -> bool {
        self.format == Format::Text
    }

    pub(crate) fn write(&self, inputs: &[PathBuf], findings: &[Finding]) -> Result<Outcome> {
        self.stream(inputs, |sink| {
            findings.iter().try_for_each(|finding| sink.add(finding))
        })?;
        Ok(Tally::of(findings).outcome())
    }

    /// Prints findings as `produce` comes upon them.
    pub(crate) fn stream(
        &self,
        inputs: &[PathBuf],
        produce: impl FnOnce(&mut Sink<'_>) -> Result<()>,
    ) -> Result<Tally> {
        let mut printer: Box<dyn Printer> = match self.format {
            Format::Text => Box::new(Text {
                is_colored: self.output.is_colored(),
            }),
            Format::Json => Box::new(Json::default()),
        };
        let mut tally = Tally::default();
        let written = self.output.write(inputs, |out| {
            produce(&mut Sink {
                out,
                printer: &mut *printer,
                tally: &mut tally,
            })?;
            Ok(printer.finish(out)?)
        });
        match written {
            Ok(()) => Ok(tally),
            // The verdict stands even if nobody reads to the end.
            Err(error) if output::is_closed_pipe(&error) => Ok(Tally {
                is_cut_short: true,
                ..tally
            }),
            Err(error) => Err(error),
        }
    }
}

pub(crate) struct Sink<'a> {
    out: &'a mut dyn Write,
    printer: &'a mut dyn Printer,
    tally: &'a mut Tally,
}

impl Sink<'_> {
    pub(crate) fn add(&mut self, finding: &Finding) -> Result<()> {
        self.tally.count(finding);
        Ok(self.printer.print(self.out, finding)?)
    }
}

#[derive(Default)]
pub(crate) struct Tally {
    errors: usize,
    warnings: usize,
    is_cut_short: bool,
}

impl Tally {
    fn of(findings: &[Finding]) -> Self {
        let mut tally = Self::default();
        findings.iter().for_each(|finding| tally.count(finding));
        tally
    }

    fn count(&mut self, finding: &Finding) {
        match finding.severity() {
            Severity::Error => self.errors += 1,
            _ => self.warnings += 1,
        }
    }

    pub(crate) fn outcome(&self) -> Outcome {
        if self.errors > 0 {
            Outcome::Errors
        } else {
            Outcome::Clean
        }
    }

    /// Sums a whole run up on standard error.
    pub(crate) fn summarize(&self, files: usize) {
        if self.is_cut_short {
            return;
        }
        let counted =
            |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        output::remark(format_args!(
            "checked {}: {}, {}",
            counted(files, "file"),
            counted(self.errors, "error"),
            counted(self.warnings, "warning"),
        ));
    }
}

/// Sums a run up on standard error.
pub(crate) fn summarize(findings: &[Finding], files: usize) {
    Tally::of(findings).summarize(files);
}

/// Prints findings that are not the command's results on standard error.
pub(crate) fn remark(findings: &[Finding]) {
    // The stream drops the colours where they are unwanted. If it is closed, nobody is left to tell.
    let (mut stderr, mut text) = (anstream::stderr(), Text { is_colored: true });
    let _ = findings
        .iter()
        .try_for_each(|finding| text.print(&mut stderr, finding));
}
