use std::path::PathBuf;

use anyhow::Result;
use pexgen_analysis::profile::{Grain, Key};
use pexgen_analysis::report::{self, Method, Report};

use crate::Outcome;
use crate::output::{Output, is_closed_pipe, remark};
use crate::profiles::Sources;
use crate::remarks::report_warnings;
use crate::view::{ViewArgs, percent, text_format};

const DEFAULT_KEYS: &[Key] = &[Key::Dso, Key::Sym];
/// How many periods that grew too much are named.
const NAMED: usize = 20;

/// Compare runs with a baseline
#[derive(clap::Args)]
#[command(after_help = "Example:
  pexgen diff old.data new.data --percent-limit 5 --fail-above 10")]
pub(crate) struct Args {
    /// The baseline: a run's .pex or a perf.data
    base: PathBuf,

    /// The runs to compare with it
    #[arg(required = true, value_name = "OTHER")]
    others: Vec<PathBuf>,

    /// How to compare: delta, ratio or wdiff:W1,W2
    #[arg(short, long, value_name = "METHOD", default_value = "delta")]
    compute: Method,

    /// Exit with 1 if the period of an event, or of a row that is shown, grows by more than this.
    /// A new row always does, so hide small rows with --percent-limit
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    fail_above: Option<f64>,

    #[command(flatten)]
    view: ViewArgs,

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
    /// A line for each row, with columns for each event in each run
    Csv,
    /// One object with all groups
    Json,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let view = self.view.resolve(DEFAULT_KEYS, &self.sources.definitions)?;
        let paths = [vec![self.base], self.others].concat();
        let read = self.sources.read(&paths, Grain::of(&view.keys))?;
        let diff = Report::diff(&read.runs, &view, self.compute)?;
        report_warnings(diff.warnings());
        let format = match self.format {
            Format::Text => text_format(&self.output),
            Format::Csv => report::Format::Csv,
            Format::Json => report::Format::Json,
        };
        let written = (self.output).write(&read.inputs, |out| Ok(diff.write(format, out)?));
        // Piping the table into `head` must not open the gate.
        written.or_else(|error| is_closed_pipe(&error).then_some(()).ok_or(error))?;

        let growths = (self.fail_above).map_or_else(Vec::new, |limit| diff.growth_above(limit));
        for growth in growths.iter().take(NAMED) {
            remark(format_args!("error: {growth}"));
        }
        if growths.len() > NAMED {
            remark(format_args!("error: and {} more", growths.len() - NAMED));
        }
        Ok(match growths.is_empty() {
            true => read.outcome,
            false => Outcome::Errors,
        })
    }
}
