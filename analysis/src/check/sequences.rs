//! Gaps in `EventCount`: one sequence for all PPE threads, and one for each run of an SPE context.
//!
//! A jump opens a hole, which records that come late may fill. What stays open is a gap.

use std::ops::Range;

use foldhash::HashMap;
use pexgen_runtime::layout::Layout;
use pexgen_runtime::{ByteOrder, Header, HeaderKind, Slot, core_events};

use super::Summary;
use super::fault::{FaultKind, Place};

/// Past this many, all sequences are closed and start afresh. Only junk gets there quickly.
const MAX_SEQUENCES: usize = 4096;
/// Past this many in a sequence, its oldest hole is taken to be a gap.
const MAX_HOLES: usize = 64;
/// How far ahead of a sequence a doubtful record may be, to count as one of it.
const MAX_DOUBTFUL_LEAD: i64 = 16;

/// An SPE context's address may be reused, so the `SPE_CONTEXT_RUN` that started it counts too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Writer {
    is_spe: bool,
    context: u64,
    run: u32,
}

impl Writer {
    /// With the record's `EventCount`. PPE and SPE records alternate at random, so this masks
    /// where it could branch.
    #[inline]
    fn of(slot: &Slot<'_>, kind: HeaderKind, order: ByteOrder) -> (Self, u32) {
        let Header::Spe(header) = Header::decode(slot.bytes(), HeaderKind::Spe, order) else {
            unreachable!("an SPE header was asked for");
        };
        let is_spe = kind == HeaderKind::Spe;
        let writer = Self {
            is_spe,
            context: header.spe_context * u64::from(is_spe),
            run: header.ppe_context_run_event_count * u32::from(is_spe),
        };
        (writer, header.event_count)
    }
}

#[derive(Default)]
pub(super) struct Sequences(HashMap<Writer, Sequence>);

impl Sequences {
    #[inline]
    pub(super) fn add(
        &mut self,
        slot: &Slot<'_>,
        layout: &Layout,
        order: ByteOrder,
        summary: &mut Summary,
    ) {
        let (writer, count) = Writer::of(slot, layout.header, order);
        match self.0.get_mut(&writer) {
            Some(sequence) if sequence.seen.end as u32 == count => sequence.seen.end += 1,
            _ => self.add_unexpected(slot, layout, writer, count, summary),
        }
    }

    #[cold]
    fn add_unexpected(
        &mut self,
        slot: &Slot<'_>,
        layout: &Layout,
        writer: Writer,
        count: u32,
        summary: &mut Summary,
    ) {
        if let Some(sequence) = self.0.get_mut(&writer) {
            let count = sequence.unwrapped(count);
            let starts_again =
                layout.name == core_events::SPE_TRACE_START.name && sequence.has(count);
            if !starts_again {
                return sequence.add(count, slot, writer, summary);
            }
            sequence.close(writer, summary);
        } else if self.0.len() == MAX_SEQUENCES {
            self.close(summary);
        }
        let (seen, holes) = (i64::from(count)..i64::from(count) + 1, Vec::new());
        self.0.insert(writer, Sequence { seen, holes });
    }

    /// A record whose header is in doubt has its own fault. Where it fits, it leaves no gap.
    #[cold]
    pub(super) fn add_doubtful(
        &mut self,
        slot: &Slot<'_>,
        order: ByteOrder,
        summary: &mut Summary,
    ) {
        for kind in [HeaderKind::Spe, HeaderKind::Ppe] {
            let (writer, count) = Writer::of(slot, kind, order);
            if let Some(sequence) = self.0.get_mut(&writer) {
                let count = sequence.unwrapped(count);
                if (sequence.seen.start..sequence.seen.end + MAX_DOUBTFUL_LEAD).contains(&count) {
                    sequence.add(count, slot, writer, summary);
                }
                return;
            }
        }
    }

    /// Reports the holes that are open, and forgets all sequences.
    pub(super) fn close(&mut self, summary: &mut Summary) {
        let mut sequences: Vec<_> = self.0.drain().collect();
        sequences.sort_unstable_by_key(|&(writer, _)| writer);
        for (writer, mut sequence) in sequences {
            sequence.close(writer, summary);
        }
    }
}

/// Counts are held as if they never wrapped around.
struct Sequence {
    seen: Range<i64>,
    /// The oldest first.
    holes: Vec<Hole>,
}

#[derive(Clone)]
struct Hole {
    counts: Range<i64>,
    /// The record that jumped.
    place: Place,
}

impl Sequence {
    fn unwrapped(&self, count: u32) -> i64 {
        self.seen.end + i64::from(count.wrapping_sub(self.seen.end as u32).cast_signed())
    }

    fn hole_with(&self, count: i64) -> Option<usize> {
        self.holes
            .iter()
            .rposition(|hole| hole.counts.contains(&count))
    }

    fn has(&self, count: i64) -> bool {
        self.seen.contains(&count) && self.hole_with(count).is_none()
    }

    fn add(&mut self, count: i64, slot: &Slot<'_>, writer: Writer, summary: &mut Summary) {
        if let Some(index) = self.hole_with(count) {
            let Hole { counts, place } = self.holes[index].clone();
            let parts = [counts.start..count, count + 1..counts.end];
            let left = parts.into_iter().filter(|part| !part.is_empty());
            let place = || place.clone();
            self.holes.splice(
                index..=index,
                left.map(|counts| Hole {
                    counts,
                    place: place(),
                }),
            );
        } else {
            let counts = if count < self.seen.start {
                count + 1..self.seen.start
            } else {
                self.seen.end..count
            };
            self.seen = self.seen.start.min(count)..self.seen.end.max(count + 1);
            if !counts.is_empty() {
                let place = Place::of(slot);
                self.holes.push(Hole { counts, place });
            }
        }
        if self.holes.len() > MAX_HOLES {
            self.holes.remove(0).report(writer, summary);
        }
    }

    fn close(&mut self, writer: Writer, summary: &mut Summary) {
        for hole in self.holes.drain(..) {
            hole.report(writer, summary);
        }
    }
}

impl Hole {
    fn report(self, writer: Writer, summary: &mut Summary) {
        let Self { counts, place } = self;
        let slot = place.record.map_or(0, |(number, _)| number);
        summary.add(FaultKind::EventCountGap, writer.context, slot, || {
            let owner = if writer.is_spe {
                format!("the SPE context {}", writer.context)
            } else {
                "the PPE".into()
            };
            let (first, last) = (counts.start as u32, (counts.end - 1) as u32);
            let message = match counts.end - counts.start {
                1 => format!("1 record of {owner} is missing: `EventCount` skips {first}"),
                lost => format!(
                    "{lost} records of {owner} are missing: `EventCount` skips {first} to {last}"
                ),
            };
            (place, message)
        });
    }
}
