//! What is mapped where in one address space.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub(super) struct Map {
    pub(super) start: u64,
    pub(super) end: u64,
    /// Of the first byte, in the binary.
    pub(super) offset: u64,
    /// An index into the [`Binaries`](super::binaries::Binaries).
    pub(super) binary: usize,
}

impl Map {
    pub(super) fn offset_of(&self, address: u64) -> u64 {
        (address - self.start).wrapping_add(self.offset)
    }
}

/// By start. They do not overlap.
#[derive(Clone, Debug, Default)]
pub(super) struct Maps(BTreeMap<u64, Map>);

impl Maps {
    /// The kernel records no unmapping, so a new map replaces whatever it covers.
    pub(super) fn insert(&mut self, new: Map) {
        if new.start >= new.end {
            return;
        }
        while let Some(old) = self.last_before(new.end).filter(|old| old.end > new.start) {
            self.0.remove(&old.start);
            if old.start < new.start {
                self.0.insert(
                    old.start,
                    Map {
                        end: new.start,
                        ..old
                    },
                );
            }
            if old.end > new.end {
                let (start, offset) = (new.end, old.offset_of(new.end));
                self.0.insert(
                    start,
                    Map {
                        start,
                        offset,
                        ..old
                    },
                );
            }
        }
        self.0.insert(new.start, new);
    }

    #[inline]
    pub(super) fn find(&self, address: u64) -> Option<Map> {
        (self.last_before(address.saturating_add(1))).filter(|map| address < map.end)
    }

    #[inline]
    fn last_before(&self, address: u64) -> Option<Map> {
        self.0.range(..address).next_back().map(|(_, &map)| map)
    }
}
