//! What reading a trace or a recording has to say beside its result.

use std::fmt::Display;

use crate::Outcome;
use crate::output::remark;

pub(crate) fn report_faults(faults: &[impl Display]) -> Outcome {
    for fault in faults {
        remark(format_args!("error: {fault}"));
    }
    if faults.is_empty() {
        Outcome::Clean
    } else {
        Outcome::Errors
    }
}

pub(crate) fn report_warnings(warnings: impl IntoIterator<Item = impl Display>) {
    for warning in warnings {
        remark(format_args!("warning: {warning}"));
    }
}
