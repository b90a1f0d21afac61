//! The events that a timeline is rebuilt from: one table for the lint and for the analysis.
//!
//! They are found by name, because their ids and the rest of their payload differ between SDKs.

use crate::HeaderKind;

/// A record type that a run must define.
#[derive(Debug, PartialEq, Eq)]
pub struct CoreEvent {
    pub name: &'static str,
    pub header: HeaderKind,
    /// Whether it is needed only once some type has the SPE header.
    pub only_with_spes: bool,
    /// The integer fields that the timeline reads, as names and sizes.
    pub fields: &'static [(&'static str, usize)],
}

impl CoreEvent {
    const fn always(name: &'static str, fields: &'static [(&'static str, usize)]) -> Self {
        Self {
            name,
            header: HeaderKind::Ppe,
            only_with_spes: false,
            fields,
        }
    }

    const fn with_spes(
        name: &'static str,
        header: HeaderKind,
        fields: &'static [(&'static str, usize)],
    ) -> Self {
        Self {
            name,
            header,
            only_with_spes: true,
            fields,
        }
    }
}

pub const TRACE_START: CoreEvent = CoreEvent::always("TRACE_START", &[("pid", 4)]);
pub const TRACE_END: CoreEvent = CoreEvent::always("TRACE_END", &[]);
pub const HEART_BEAT: CoreEvent = CoreEvent::always("HEART_BEAT", &[]);
pub const CONTEXT_SWITCH: CoreEvent = CoreEvent::with_spes(
    "CONTEXT_SWITCH",
    HeaderKind::Ppe,
    &[
        ("switch_time", 8),
        ("spe_physical_id", 4),
        ("type", 4),
        ("spe_context", 8),
    ],
);
pub const SPE_CONTEXT_RUN: CoreEvent = CoreEvent::with_spes(
    "SPE_CONTEXT_RUN",
    HeaderKind::Ppe,
    &[("spe", 8), ("tid", 8)],
);
pub const SPE_TRACE_START: CoreEvent =
    CoreEvent::with_spes("SPE_TRACE_START", HeaderKind::Spe, &[]);
pub const SPE_TRACE_END: CoreEvent = CoreEvent::with_spes("SPE_TRACE_END", HeaderKind::Spe, &[]);

static ALL: [CoreEvent; 7] = [
    TRACE_START,
    TRACE_END,
    HEART_BEAT,
    CONTEXT_SWITCH,
    SPE_CONTEXT_RUN,
    SPE_TRACE_START,
    SPE_TRACE_END,
];

/// The core events of a run with or without types that have the SPE header.
pub fn needed(has_spes: bool) -> impl Iterator<Item = &'static CoreEvent> {
    ALL.iter()
        .filter(move |event| has_spes || !event.only_with_spes)
}
