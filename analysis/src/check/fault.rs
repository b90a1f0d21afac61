use std::fmt;
use std::path::{Path, PathBuf};

use pexgen_runtime::Slot;

/// What can be wrong with a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// A file could not be read.
    Unreadable,
    /// A file is missing, or there are more than the `.pex` says.
    FileCount,
    /// A file ends inside a record.
    PartialRecord,
    /// No type has a record's id.
    UnknownId,
    /// A record's `Processor` contradicts its type's header.
    ProcessorMismatch,
    /// Values of `EventCount` are missing.
    EventCountGap,
    /// An interval ends before it starts.
    NegativeInterval,
    /// The records make more sense in the other byte order.
    WrongByteOrder,
    /// A core event is defined but never recorded.
    UnrecordedCoreEvent,
}

impl FaultKind {
    /// The name of the rule that explains it.
    #[must_use]
    pub const fn rule(self) -> &'static str {
        match self {
            Self::Unreadable | Self::FileCount => "trace-file-count",
            Self::PartialRecord => "partial-record",
            Self::UnknownId => "unknown-id",
            Self::ProcessorMismatch => "processor-mismatch",
            Self::EventCountGap => "event-count-gap",
            Self::NegativeInterval => "negative-interval",
            Self::WrongByteOrder => "wrong-byte-order",
            Self::UnrecordedCoreEvent => "unrecorded-core-event",
        }
    }

    /// Whether a wrong byte order would explain it.
    pub(super) const fn depends_on_byte_order(self) -> bool {
        !matches!(
            self,
            Self::Unreadable | Self::FileCount | Self::PartialRecord
        )
    }
}

/// A fault at its first place, with its repeats summed up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// What is wrong.
    pub kind: FaultKind,
    /// The same in a sentence, which counts the repeats and says where they are.
    pub message: String,
    /// The trace file.
    pub file: PathBuf,
    /// The slot's number in the set and its offset in the file, unless the whole file is meant.
    pub record: Option<(u64, u64)>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, message) = (self.file.display(), &self.message);
        match self.record {
            Some((record, offset)) => {
                write!(f, "{file}: offset {offset} (record {record}): {message}")
            }
            None => write!(f, "{file}: offset 0: {message}"),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Place {
    pub(super) file: PathBuf,
    pub(super) record: Option<(u64, u64)>,
}

impl Place {
    pub(super) fn of(slot: &Slot<'_>) -> Self {
        Self {
            file: slot.file().map(Path::to_owned).unwrap_or_default(),
            record: Some((slot.number(), slot.offset())),
        }
    }

    pub(super) fn whole(file: PathBuf) -> Self {
        Self { file, record: None }
    }

    pub(super) fn fault(self, kind: FaultKind, message: String) -> Fault {
        Fault {
            kind,
            message,
            file: self.file,
            record: self.record,
        }
    }
}
