//! The options of every command that looks at a window of time.

use anyhow::Result;
use pexgen_analysis::time::{Frequency, Time, Window};

use crate::output::remark;

#[derive(clap::Args)]
pub(crate) struct WindowArgs {
    /// Start here: ticks since TRACE_START, or a time such as 1.5s, 20ms or 300us
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    from: Option<Time>,

    /// Stop just before this time
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    to: Option<Time>,

    /// Ticks per second, for a .pex without clockFrequency
    #[arg(long, value_name = "HZ", value_parser = clap::value_parser!(u64).range(1..))]
    clock_frequency: Option<u64>,
}

impl WindowArgs {
    /// The frequency and the window, for a run whose definition may have `stated` the frequency.
    pub(crate) fn resolve(&self, stated: Option<u64>) -> Result<(Frequency, Window)> {
        let frequency = self.frequency(stated);
        let ticks = |time: Option<Time>| time.map(|time| time.ticks(frequency));
        Ok((frequency, Window::new(ticks(self.from), ticks(self.to))?))
    }

    fn frequency(&self, stated: Option<u64>) -> Frequency {
        let [stated, given] = [stated, self.clock_frequency].map(|hz| hz.and_then(Frequency::new));
        let frequency = stated.or(given).unwrap_or(Frequency::QS20);
        let hertz = frequency.hertz();
        match (stated, given) {
            (None, None) => remark(format_args!(
                "note: the .pex has no clockFrequency; assuming {hertz} Hz (see --clock-frequency)"
            )),
            (Some(stated), Some(given)) if stated != given => remark(format_args!(
                "note: --clock-frequency is ignored, since the run states {hertz} Hz"
            )),
            _ => {}
        }
        frequency
    }
}
