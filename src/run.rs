//! A trace set with its layouts, as the commands that read records open it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use pexgen_analysis::check::Summary;
use pexgen_analysis::profile::Kind;
use pexgen_analysis::timeline::Alignment;
use pexgen_codegen::internal::expect_pex;
use pexgen_runtime::TraceSet;
use pexgen_runtime::layout::Layouts;

use crate::Outcome;
use crate::definitions::Definitions;
use crate::remarks::{report_faults, report_warnings};

pub(crate) struct Run {
    pub(crate) set: TraceSet,
    pub(crate) layouts: Layouts,
}

impl Run {
    pub(crate) fn open(path: &Path, definitions: &Definitions) -> Result<Self> {
        ensure!(
            !(path.is_file() && Kind::of(path) == Kind::Perf),
            "{} is a recording of perf, not a PDT run: `report`, `diff` and `stats` read it",
            path.display()
        );
        let set = match TraceSet::open(path) {
            Err(error) if error.kind() == ErrorKind::IsADirectory && path.is_dir() => {
                bail!("{} is a folder: name a run's .pex", path.display())
            }
            opened => opened?,
        };
        expect_pex(set.pex())?;
        let layouts = definitions.layouts(set.pex())?;
        Ok(Self { set, layouts })
    }

    /// The files that no output may replace.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        let pex = self.set.pex().into();
        self.set.trace_files().chain([pex]).collect()
    }

    /// Aligns the clocks, and prints the faults that reading met and the alignment's remarks.
    pub(crate) fn align(&self) -> Result<(Alignment, Outcome)> {
        let mut faults = Summary::new(&self.set, &self.layouts);
        let on_fault = |error| faults.add_error(&error);
        let alignment = Alignment::of(&self.set, &self.layouts, drop, on_fault)?;
        let outcome = report_faults(&faults.finish());
        report_warnings(alignment.remarks());
        Ok((alignment, outcome))
    }
}
