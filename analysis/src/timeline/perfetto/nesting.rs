//! Which slices can share a track.
//!
//! Perfetto sorts beginnings and ends by time, keeps the file's order among equals, and gives each
//! end to the latest open slice. So the slices of a track must nest. They come as they end, inner
//! ones first, and one that starts together with an inner one would be taken for it.

use std::collections::VecDeque;
use std::ops::Range;

/// These bound the time and memory for a thread. Past them a slice may get a further track that it
/// could have done without.
const OPEN_TRACKS: usize = 32;
const REMEMBERED_SLICES: usize = 256;

/// The tracks of one thread or SPE, which Perfetto shows as one.
#[derive(Default)]
pub(super) struct Tracks(Vec<Track>);

struct Track {
    id: u64,
    /// The slices that lie in no other, in order. The first may stand for many.
    outermost: VecDeque<Range<u64>>,
}

impl Tracks {
    /// The id of the first track on which `slice` nests, or else of one from `new_track`.
    pub(super) fn place(&mut self, slice: Range<u64>, new_track: impl FnOnce() -> u64) -> u64 {
        for track in &mut self.0 {
            if track.take(&slice) {
                return track.id;
            }
        }
        self.0.truncate(OPEN_TRACKS - 1);
        let (id, outermost) = (new_track(), [slice].into());
        self.0.push(Track { id, outermost });
        id
    }
}

impl Track {
    fn take(&mut self, slice: &Range<u64>) -> bool {
        let outermost = &mut self.outermost;
        let before = outermost.partition_point(|other| other.end <= slice.start);
        if let (Some(first), Some(last)) = (outermost.get(before), outermost.back())
            && (first.start <= slice.start || last.end > slice.end)
        {
            return false;
        }
        outermost.truncate(before);
        if outermost.len() == REMEMBERED_SLICES
            && let Some(oldest) = outermost.pop_front()
        {
            outermost[0].start = oldest.start;
        }
        outermost.push_back(slice.clone());
        true
    }
}

#[cfg(test)]
mod tests {
    use super::{Range, Tracks};

    fn place(slices: &[Range<u64>]) -> Vec<u64> {
        let (mut tracks, mut ids) = (Tracks::default(), 0..);
        let place = |slice: &Range<u64>| tracks.place(slice.clone(), || ids.next().unwrap());
        slices.iter().map(place).collect()
    }

    #[test]
    fn only_slices_that_do_not_nest_get_another_track() {
        assert_eq!(
            place(&[1..2, 2..3, 3..3, 0..3, 4..6, 5..7]),
            [0, 0, 0, 0, 0, 1]
        );
    }

    #[test]
    fn sorting_by_time_gives_each_slice_its_own_end() {
        let mut random = fastrand::Rng::with_seed(1);
        for (longest, disorder) in [(2, 1), (6, 1), (6, 9), (3000, 1), (3000, 3000)] {
            let slice = |n: u64| {
                let end = 3000 + n + random.u64(..disorder);
                let longest = if random.u8(..) < 40 { longest } else { 2 };
                end - random.u64(..longest)..end
            };
            let slices: Vec<_> = (0..2000).map(slice).collect();
            let mut edges = Vec::new();
            for (slice, track) in slices.iter().zip(place(&slices)) {
                edges.extend([(track, slice.start, Some(slice)), (track, slice.end, None)]);
            }
            edges.sort_by_key(|&(track, time, _)| (track, time));
            let mut open = Vec::new();
            for (_, time, begun) in edges {
                match begun {
                    Some(slice) => open.push(slice),
                    None => assert_eq!(open.pop().unwrap().end, time),
                }
            }
        }
    }
}
