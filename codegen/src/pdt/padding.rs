//! What the `empty<N>` numbers say about where a record's bytes went missing.

use pexgen_runtime::HEADER_SIZE;

use super::model::Field;

/// Padding comes in words of this many bytes.
pub(crate) const WORD: usize = 4;

/// A place where bytes seem to be missing.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Gap {
    /// The index of the field that follows the gap; past the last field for a gap at the end.
    pub(crate) before: usize,
    /// Where the gap starts once earlier gaps are filled.
    pub(crate) offset: usize,
    pub(crate) bytes: usize,
}

impl Gap {
    /// The numbers of the padding fields that would fill the gap, if whole words do.
    pub(crate) fn words(&self) -> Option<std::ops::Range<usize>> {
        let first = word_at(self.offset);
        self.bytes
            .is_multiple_of(WORD)
            .then_some(first..first + self.bytes / WORD)
    }
}

/// The number, from 1, of the payload word that holds `offset`.
pub(crate) fn word_at(offset: usize) -> usize {
    offset.saturating_sub(HEADER_SIZE) / WORD + 1
}

/// The offset that a padding field's number stands for.
pub(crate) fn numbered_offset(field: &Field) -> Option<usize> {
    let word = field.tag.padding_number()?.checked_sub(1)?;
    Some(word.saturating_mul(WORD).saturating_add(HEADER_SIZE))
}

/// The likeliest places of `missing` bytes, in order. Together they hold all of them.
pub(crate) fn gaps(fields: &[Field], missing: usize) -> Vec<Gap> {
    let mut gaps = Vec::new();
    let mut filled = 0;
    // A gap can lie anywhere after the last numbered field. `drift` is how far that one's number
    // is ahead of its place, since numbers are only a hint.
    let mut since = fields.partition_point(|field| field.offset < HEADER_SIZE);
    let mut drift = 0;
    for (index, field) in fields.iter().enumerate().skip(since) {
        let Some(numbered) = numbered_offset(field) else {
            continue;
        };
        let ahead = numbered.saturating_sub(field.offset + filled);
        let jump = ahead.saturating_sub(drift);
        if (1..=missing - filled).contains(&jump) {
            gaps.push(place(fields, since..index, filled, jump));
            filled += jump;
        } else {
            drift = ahead;
        }
        since = index + 1;
    }
    if filled < missing {
        gaps.push(place(fields, since..fields.len(), filled, missing - filled));
    }
    gaps
}

/// Before the first 8-byte field in `between` that the gap aligns, else after them all.
fn place(fields: &[Field], between: std::ops::Range<usize>, filled: usize, bytes: usize) -> Gap {
    let aligns = |field: &Field| {
        let offset = field.offset + filled;
        field.ty.size() == 8 && !offset.is_multiple_of(8) && (offset + bytes).is_multiple_of(8)
    };
    let before = between
        .clone()
        .find(|&index| aligns(&fields[index]))
        .unwrap_or(between.end);
    let previous_end = before
        .checked_sub(1)
        .map_or(0, |index| fields[index].offset + fields[index].ty.size());
    Gap {
        before,
        offset: previous_end + filled,
        bytes,
    }
}
