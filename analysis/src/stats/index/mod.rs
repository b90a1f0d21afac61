//! A history of checkpoints, kept beside the trace as a cache.
//!
//! The trace is cut into segments of consecutive slots, each with the range of times that it
//! covers. A checkpoint after each segment holds every leaf's sum up to there. Segments that no
//! edge of a bucket cuts are the difference of two checkpoints; only the others are read again.
//!
//! An interval is written at its end, and records may be out of order, so a few starts and ends
//! lie far from the rest of their segment. These strays would stretch its range over the whole
//! run. They are taken out, sorted by time, and kept as a second series of segments.

mod build;
mod fence;
mod file;
mod read;
mod stamp;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use pexgen_runtime::TraceSet;
use serde::{Deserialize, Serialize};

pub(super) use self::build::Plan;
use self::file::Part;
pub(super) use self::read::Index;
pub(super) use self::stamp::Stamp;
use super::keys::Grain;
use super::query::Overview;
use super::tree::{Path, Sum};

/// The part that every query reads, and that leads to the others.
#[derive(Serialize, Deserialize)]
struct Contents {
    stamp: Stamp,
    grain: Grain,
    overview: Overview,
    leaves: Vec<Path>,
    /// In file order. The body of each is its [`Clocks`](crate::timeline::Clocks).
    trace: Vec<Segment>,
    /// In time order. The body of each is its [`Mark`]s, each timed from the one before.
    strays: Vec<Segment>,
}

#[derive(Serialize, Deserialize)]
struct Segment {
    /// A start or end in the segment's slots belongs to it only if it lies in this range.
    times: RangeInclusive<i64>,
    body: Part,
    /// A [`Sum`] for each leaf so far, of this segment and all before it. The last may have none.
    checkpoint: Option<Part>,
}

/// The start or the end of a record.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Mark {
    time: i64,
    leaf: u32,
    is_end: bool,
}

impl Mark {
    fn sum(self) -> Sum {
        if self.is_end {
            Sum::end(self.time)
        } else {
            Sum::start(self.time)
        }
    }
}

fn path_of(set: &TraceSet) -> PathBuf {
    let mut name = set.prefix().as_os_str().to_owned();
    name.push(".pexgen-index");
    name.into()
}
