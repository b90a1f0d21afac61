//! The leading fields of a sample, and the events that it counts for.

use std::io;

use foldhash::HashMap;
use linux_perf_data::linux_perf_event_reader::{AttrFlags, CpuMode, ReadFormat, SampleFormat};

use super::event::Event;
use super::fields::Fields;

/// `PERF_FORMAT_LOST`: each value that is read comes with a count of lost samples.
pub(super) const READS_LOST: u64 = 1 << 4;
/// The pid and tid of a sample that has none, as the kernel writes it for a task that is gone.
const NO_TASK: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    /// An index into the recording's events.
    pub(crate) event: usize,
    pub(crate) time: Option<u64>,
    pub(crate) cpu: Option<u32>,
    pub(super) tid: u32,
    pub(super) pid: u32,
    pub(super) mode: CpuMode,
    pub(super) ip: u64,
    pub(super) period: u64,
}

impl Sample {
    pub(super) fn process(&self) -> Option<u32> {
        Some(self.pid).filter(|&pid| pid != NO_TASK)
    }

    pub(crate) fn thread(&self) -> Option<u32> {
        Some(self.tid).filter(|&tid| tid != NO_TASK)
    }
}

pub(super) struct Sampler {
    events: Vec<Event>,
    by_id: HashMap<u64, usize>,
    /// Where every sample has its id, if there are events to tell apart.
    id_offset: Option<usize>,
    /// The last value read from each counter, by id and, where each thread has its own, by tid.
    values: HashMap<(u64, u32), u64>,
    /// The samples and values whose id is no event's.
    pub(super) strays: u64,
}

impl Sampler {
    pub(super) fn new(events: &[Event]) -> Self {
        let ids = events.iter().enumerate();
        let ids = ids.flat_map(|(index, event)| event.ids.iter().map(move |&id| (id, index)));
        let fields = events[0].fields;
        let before_id =
            SampleFormat::IP | SampleFormat::TID | SampleFormat::TIME | SampleFormat::ADDR;
        let id_offset = if fields.contains(SampleFormat::IDENTIFIER) {
            Some(0)
        } else {
            let words = (fields & before_id).bits().count_ones() as usize;
            fields.contains(SampleFormat::ID).then_some(8 * words)
        };
        Self {
            events: events.into(),
            by_id: ids.collect(),
            id_offset: id_offset.filter(|_| events.len() > 1),
            values: HashMap::default(),
            strays: 0,
        }
    }

    /// Visits the sample in `body`, or with leader sampling one for each counter that has moved.
    #[inline]
    pub(super) fn read(
        &mut self,
        mut body: Fields<'_>,
        misc: u16,
        mut visit: impl FnMut(&Sample),
    ) -> io::Result<()> {
        let Some(index) = self.event_of(body)? else {
            self.strays += 1;
            return Ok(());
        };
        let event = &self.events[index];
        let sample = parse(&mut body, event, index, CpuMode::from_misc(misc))?;
        if event.fields.contains(SampleFormat::READ)
            && event.read_format & ReadFormat::ID.bits() != 0
        {
            return self.read_counters(body, sample, visit);
        }
        visit(&sample);
        Ok(())
    }

    #[inline]
    fn event_of(&self, mut body: Fields<'_>) -> io::Result<Option<usize>> {
        let Some(offset) = self.id_offset else {
            return Ok(Some(0));
        };
        body.bytes(offset)?;
        let id = body.u64()?;
        Ok(self.by_id.get(&id).copied().or((id == 0).then_some(0)))
    }

    fn read_counters(
        &mut self,
        mut body: Fields<'_>,
        sample: Sample,
        mut visit: impl FnMut(&Sample),
    ) -> io::Result<()> {
        let leader = &self.events[sample.event];
        let size_of = |bits: u64| 8 * (leader.read_format & bits).count_ones() as usize;
        let times =
            size_of((ReadFormat::TOTAL_TIME_ENABLED | ReadFormat::TOTAL_TIME_RUNNING).bits());
        // A group has its times once, before the values; a lone counter has them after its value.
        let (count, times_of_each) = if leader.read_format & ReadFormat::GROUP.bits() == 0 {
            (1, times)
        } else {
            let count = body.u64()?;
            body.bytes(times)?;
            (count, 0)
        };
        let owner = if leader.flags.contains(AttrFlags::INHERIT) {
            sample.tid
        } else {
            NO_TASK
        };
        for _ in 0..count {
            let value = body.u64()?;
            body.bytes(times_of_each)?;
            let id = body.u64()?;
            body.bytes(size_of(READS_LOST))?;
            let Some(&event) = self.by_id.get(&id) else {
                self.strays += 1;
                continue;
            };
            let before = self.values.insert((id, owner), value).unwrap_or(0);
            // A value falls only where a new thread has an old one's id, and starts from zero.
            let period = value.checked_sub(before).unwrap_or(value);
            if period > 0 {
                visit(&Sample {
                    event,
                    period,
                    ..sample
                });
            }
        }
        Ok(())
    }
}

#[inline]
fn parse(body: &mut Fields<'_>, event: &Event, index: usize, mode: CpuMode) -> io::Result<Sample> {
    let has = |field| event.fields.contains(field);
    let size_of = |field| if has(field) { 8 } else { 0 };
    body.bytes(size_of(SampleFormat::IDENTIFIER))?;
    let ip = if has(SampleFormat::IP) {
        body.u64()?
    } else {
        0
    };
    let (pid, tid) = if has(SampleFormat::TID) {
        (body.u32()?, body.u32()?)
    } else {
        (NO_TASK, NO_TASK)
    };
    let time = if has(SampleFormat::TIME) {
        Some(body.u64()?)
    } else {
        None
    };
    body.bytes(
        size_of(SampleFormat::ADDR) + size_of(SampleFormat::ID) + size_of(SampleFormat::STREAM_ID),
    )?;
    let cpu = if has(SampleFormat::CPU) {
        Some(body.part(8)?.u32()?)
    } else {
        None
    };
    let period = if has(SampleFormat::PERIOD) {
        body.u64()?
    } else {
        event.rate
    };
    Ok(Sample {
        event: index,
        time,
        cpu,
        tid,
        pid,
        mode,
        ip,
        period,
    })
}
