//! What a run came to.

use pexgen_codegen::{Finding, Severity};

use crate::{Outcome, output};

#[derive(Default)]
pub(crate) struct Tally {
    pub(super) errors: usize,
    pub(super) warnings: usize,
    pub(super) is_cut_short: bool,
}

impl Tally {
    pub(super) fn of(findings: &[Finding]) -> Self {
        let mut tally = Self::default();
        findings.iter().for_each(|finding| tally.count(finding));
        tally
    }

    pub(super) fn count(&mut self, finding: &Finding) {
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
