use std::path::PathBuf;
use std::slice;

use anyhow::Result;
use pexgen_analysis::profile::{Grain, Key};
use pexgen_analysis::report::{self, Report};

use crate::Outcome;
use crate::output::Output;
use crate::profiles::Sources;
use crate::view::{ViewArgs, text_format};

const DEFAULT_KEYS: &[Key] = &[Key::Comm, Key::Dso, Key::Sym];

/// Show where a run's events fell, with a column for each event of a group
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A recording of perf, `-` for one on standard input, or a run's .pex
    input: PathBuf,

    #[command(flatten)]
    view: ViewArgs,

    /// Add a column of one event's period over another's; may be repeated
    #[arg(long, value_name = "A/B")]
    ratio: Vec<String>,

    /// How to write the result
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    sources: Sources,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A table for each group
    Text,
    /// A line for each row, with columns for each event
    Csv,
    /// One object with all groups
    Json,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        match self.format {
            Format::Text => self.tables(text_format(&self.output)),
            Format::Csv => self.tables(report::Format::Csv),
            Format::Json => self.tables(report::Format::Json),
        }
    }

    fn tables(&self, format: report::Format) -> Result<Outcome> {
        let mut view = self.view.resolve(DEFAULT_KEYS, &self.sources.definitions)?;
        view.ratios = self.ratio.clone();
        let read = (self.sources).read(slice::from_ref(&self.input), Grain::of(&view.keys))?;
        let report = Report::of(&read.runs[0], &view)?;
        (self.output).write(&read.inputs, |out| Ok(report.write(format, out)?))?;
        Ok(read.outcome)
    }
}
