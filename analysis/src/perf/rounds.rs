//! Puts records in order of time, by perf's rule: it empties each processor's buffer once in a
//! round, so what follows a round is no earlier than anything in the round before it.

use std::mem;

use super::stream::Frame;

/// A longer round is ended here, so that a recording that marks none is not held whole.
pub(super) const MAX_ROUND_MIB: usize = 128;

struct Held {
    time: u64,
    frame: Frame,
    start: usize,
}

#[derive(Default)]
pub(super) struct Rounds {
    /// In the order of the file, as are their bodies.
    held: Vec<Held>,
    bodies: Vec<u8>,
    due: Vec<Held>,
    round_bytes: usize,
    /// The latest time so far, at the end of the last round, and at the end of the one before.
    latest: u64,
    safe: u64,
    released: u64,
    has_overflowed: bool,
    /// The records that came after later ones had been let out for want of room.
    pub(super) stragglers: u64,
}

impl Rounds {
    /// Tells whether the round must end now.
    #[inline]
    pub(super) fn hold(&mut self, time: u64, frame: Frame, body: &[u8]) -> bool {
        let start = self.bodies.len();
        self.held.push(Held { time, frame, start });
        self.bodies.extend_from_slice(body);
        self.latest = self.latest.max(time);
        self.stragglers += u64::from(self.has_overflowed && time < self.released);
        self.round_bytes += size_of::<Held>() + body.len();
        let is_full = self.round_bytes >= MAX_ROUND_MIB << 20;
        self.has_overflowed |= is_full;
        is_full
    }

    pub(super) fn end_recording(&mut self, release: impl FnMut(Frame, &[u8])) {
        self.safe = self.latest;
        self.end_round(release);
    }

    /// Lets out the records that nothing can now come before.
    pub(super) fn end_round(&mut self, mut release: impl FnMut(Frame, &[u8])) {
        let safe = mem::replace(&mut self.safe, self.latest);
        (self.released, self.round_bytes) = (safe, 0);
        (self.due).extend(self.held.extract_if(.., |held| held.time <= safe));
        self.due.sort_by_key(|held| held.time);
        for Held { frame, start, .. } in self.due.drain(..) {
            release(frame, &self.bodies[start..][..frame.body_size]);
        }
        let mut end = 0;
        for held in &mut self.held {
            let start = mem::replace(&mut held.start, end);
            (self.bodies).copy_within(start..start + held.frame.body_size, end);
            end += held.frame.body_size;
        }
        self.bodies.truncate(end);
    }
}
