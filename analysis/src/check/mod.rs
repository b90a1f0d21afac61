//! A trace against its definition, in one pass and in bounded memory.

mod byte_order;
mod fault;
mod sequences;
mod summary;

use pexgen_runtime::layout::{Layout, Layouts};
use pexgen_runtime::{
    Header, HeaderKind, ReadError, ReadErrorKind, RecordKind, Slot, TraceSet, core_events,
};

use self::fault::Place;
pub use self::fault::{Fault, FaultKind};
use self::sequences::Sequences;
pub use self::summary::Summary;

/// The faults of a trace in the order of their places, with the repeats of each summed up.
///
/// # Errors
///
/// If a trace file exists but cannot be read.
pub fn check(set: &TraceSet, layouts: &Layouts) -> Result<Vec<Fault>, ReadError> {
    let mut checker = Checker {
        layouts,
        summary: Summary::new(set, layouts),
        sequences: Sequences::default(),
        is_recorded: vec![false; layouts.types().len()],
        is_damaged: false,
    };
    let mut reader = set.reader();
    while let Some(slot) = reader.next_slot() {
        match slot {
            Ok(slot) => checker.record(&slot),
            Err(error) if matches!(error.kind(), ReadErrorKind::Io(_)) => return Err(error),
            Err(error) => checker.damage(&error),
        }
    }
    checker.sequences.close(&mut checker.summary);
    checker.file_count(set);
    checker.core_events(set);
    Ok(checker.summary.finish())
}

struct Checker<'a> {
    layouts: &'a Layouts,
    summary: Summary,
    sequences: Sequences,
    /// Parallel to the layouts' types.
    is_recorded: Vec<bool>,
    /// Whether a file is missing or cut off, which explains any record's absence.
    is_damaged: bool,
}

impl Checker<'_> {
    #[inline]
    fn record(&mut self, slot: &Slot<'_>) {
        let (bytes, order) = (slot.bytes(), self.layouts.byte_order);
        let index = match slot.type_index(self.layouts) {
            Ok(index) => index,
            Err(error) => {
                self.summary.add_error(&error);
                return self.sequences.add_doubtful(slot, order, &mut self.summary);
            }
        };
        let layout = &self.layouts.types()[index];
        self.is_recorded[index] = true;
        if bytes[2] != layout.header.processor() {
            return self.wrong_processor(slot, layout);
        }
        let header = Header::decode(bytes, layout.header, order);
        // Without a branch on the kind, which varies from record to record.
        if (layout.kind == RecordKind::Interval) & (header.end_time() < header.start_time()) {
            self.negative_interval(slot, layout, &header);
        }
        self.sequences.add(slot, layout, order, &mut self.summary);
    }

    #[cold]
    fn wrong_processor(&mut self, slot: &Slot<'_>, layout: &Layout) {
        let (kind, header) = (FaultKind::ProcessorMismatch, layout.header);
        self.summary.add(kind, layout.id.into(), slot.number(), || {
            let message = format!(
                "`Processor` is {}, but `{}` has the {header} header, in which it is {}",
                slot.bytes()[2],
                layout.name,
                header.processor(),
            );
            (Place::of(slot), message)
        });
        (self.sequences).add_doubtful(slot, self.layouts.byte_order, &mut self.summary);
    }

    #[cold]
    fn negative_interval(&mut self, slot: &Slot<'_>, layout: &Layout, header: &Header) {
        let kind = FaultKind::NegativeInterval;
        self.summary.add(kind, layout.id.into(), slot.number(), || {
            let message = format!(
                "the interval `{}` ends at {}, before it starts at {}",
                layout.name,
                header.end_time(),
                header.start_time()
            );
            (Place::of(slot), message)
        });
    }

    fn damage(&mut self, error: &ReadError) {
        self.summary.add_error(error);
        self.is_damaged = true;
        // What was lost here must not show again as a gap in every sequence.
        self.sequences.close(&mut self.summary);
    }

    fn file_count(&mut self, set: &TraceSet) {
        let Some((stated, file)) = set.first_uncounted_file() else {
            return;
        };
        self.summary
            .add(FaultKind::FileCount, u64::MAX, u64::MAX, || {
                let message =
                    format!("`numberOfTraceFiles` is {stated}, but the set has this file too");
                (Place::whole(file), message)
            });
    }

    fn core_events(&mut self, set: &TraceSet) {
        let recorded = || {
            let types = self.layouts.types().iter().zip(&self.is_recorded);
            types.filter_map(|(layout, &is_recorded)| is_recorded.then_some(layout))
        };
        let has_spes = recorded().any(|layout| layout.header == HeaderKind::Spe);
        let missing: Vec<_> = core_events::needed(has_spes)
            .filter(|event| self.layouts.by_name(event.name).is_some())
            .filter(|event| recorded().all(|layout| layout.name != event.name))
            .map(|event| format!("`{}`", event.name))
            .collect();
        let Some(file) = set.trace_files().next() else {
            return;
        };
        if !missing.is_empty() && !self.is_damaged {
            self.summary
                .add(FaultKind::UnrecordedCoreEvent, 0, u64::MAX, || {
                    let message = format!("the trace has no record of {}", missing.join(" or "));
                    (Place::whole(file), message)
                });
        }
    }
}
