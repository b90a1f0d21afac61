use std::path::PathBuf;

use anyhow::{Context, Result};
use pexgen_codegen::internal::{Input, generate_rust};
use pexgen_runtime::ByteOrder;

use crate::definitions::Definitions;
use crate::output::{self, Output};
use crate::{Outcome, existing, findings};

/// Write Rust that reads and writes a definition's records, or an XSD's documents
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .pex, a group definition, a configuration or an XSD
    file: PathBuf,

    #[command(flatten)]
    output: Output,

    /// The byte order, for a definition that does not state its own [default: big]
    #[arg(long, value_name = "ORDER")]
    byte_order: Option<Order>,

    /// Write nothing, and exit with 1 if the output file is stale
    #[arg(long)]
    check: bool,

    #[command(flatten)]
    definitions: Definitions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    Big,
    Little,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        let byte_order = self.byte_order.map(|order| match order {
            Order::Big => ByteOrder::Big,
            Order::Little => ByteOrder::Little,
        });
        let settings = self.definitions.settings()?;
        let generated = generate_rust(&Input::File(self.file), &settings, byte_order)?;
        // Warnings that cannot be shown are no reason to withhold the code.
        findings::remark(&generated.warnings);
        if !self.check {
            self.output.write(&generated.files, |out| {
                Ok(out.write_all(generated.code.as_bytes())?)
            })?;
            return Ok(Outcome::Clean);
        }
        let path = self
            .output
            .path()
            .context("--check needs the file to check, as -o FILE")?;
        if existing::holds(path, &generated.code)? {
            return Ok(Outcome::Clean);
        }
        output::remark(format_args!(
            "error: {} is stale; run this without --check",
            path.display()
        ));
        Ok(Outcome::Errors)
    }
}
