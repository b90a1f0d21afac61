//! Has linux-perf-data decompress and sort the records on a thread of its own, as that takes about
//! as long as all that is done with them afterwards.

use std::ops::Range;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::{io, mem, panic, thread};

use linux_perf_data::linux_perf_event_reader::{RawEventRecord, RecordParseInfo, RecordType};
use linux_perf_data::{PerfFileReader, PerfFileRecord, UserRecordType};

use super::error::damaged;
use super::stream::Stream;

const BATCH_BYTES: usize = 1 << 17;
const BATCH_RECORDS: usize = 1 << 12;
/// A round's records come all at once, and should fit here so that the next can be read meanwhile.
const WAITING_BATCHES: usize = 16;

pub(super) enum Record<'a> {
    Kernel(RawEventRecord<'a>),
    /// One that perf itself wrote.
    User {
        kind: UserRecordType,
        misc: u16,
    },
}

/// Visits each record and its body in time order, and tells where the stream was cut off, if it was.
pub(super) fn for_each(
    mut stream: Stream,
    mut visit: impl FnMut(Record<'_>, &[u8]) -> io::Result<()>,
) -> io::Result<Option<u64>> {
    let (send_full, full) = mpsc::sync_channel(WAITING_BATCHES);
    let (send_spare, spare) = mpsc::channel();
    // Not scoped: an error in `visit` must not wait for a pipe that has gone quiet.
    let reader = thread::Builder::new().spawn(move || {
        let mut batch = Batch::default();
        let result = read(&mut stream, &mut batch, &send_full, &spare);
        // The records before an error may hold an earlier one.
        send_full.send(batch).ok();
        result.map(|()| stream.cut)
    })?;
    for mut batch in full {
        for head in &batch.heads {
            let body = &batch.bodies[head.body.clone()];
            visit(head.record(body, &batch.layouts), body)?;
        }
        batch.clear();
        send_spare.send(batch).ok();
    }
    (reader.join()).unwrap_or_else(|cause| panic::resume_unwind(cause))
}

/// Sends each batch as it fills, for as long as they are wanted, and leaves the last in `batch`.
fn read(
    stream: &mut Stream,
    batch: &mut Batch,
    full: &SyncSender<Batch>,
    spare: &Receiver<Batch>,
) -> io::Result<()> {
    let PerfFileReader {
        mut perf_file,
        mut record_iter,
    } = PerfFileReader::parse_pipe(stream).map_err(from_library)?;
    while let Some(record) = (record_iter.next_record(&mut perf_file)).map_err(from_library)? {
        batch.push(&record);
        if batch.is_full() {
            let next = spare.try_recv().unwrap_or_default();
            if full.send(mem::replace(batch, next)).is_err() {
                break;
            }
        }
    }
    Ok(())
}

#[derive(Default)]
struct Batch {
    heads: Vec<Head>,
    bodies: Vec<u8>,
    /// Each with the library's index of its event. They are large, so neighbours share one.
    layouts: Vec<(usize, RecordParseInfo)>,
}

struct Head {
    kind: RecordType,
    misc: u16,
    /// How many layouts the batch had by this record. The last of them is its own.
    layouts: u16,
    body: Range<usize>,
}

impl Batch {
    #[inline]
    fn push(&mut self, record: &PerfFileRecord<'_>) {
        let (kind, misc, data) = match record {
            PerfFileRecord::EventRecord { attr_index, record } => {
                if (self.layouts.last()).is_none_or(|(last, _)| last != attr_index) {
                    self.layouts.push((*attr_index, record.parse_info));
                }
                (record.record_type, record.misc, &record.data)
            }
            PerfFileRecord::UserRecord(record) => {
                (record.record_type.record_type(), record.misc, &record.data)
            }
        };
        let start = self.bodies.len();
        self.bodies.extend_from_slice(&data.as_slice());
        self.heads.push(Head {
            kind,
            misc,
            layouts: self.layouts.len() as u16,
            body: start..self.bodies.len(),
        });
    }

    fn is_full(&self) -> bool {
        self.heads.len() == BATCH_RECORDS || self.bodies.len() >= BATCH_BYTES
    }

    fn clear(&mut self) {
        self.heads.clear();
        self.bodies.clear();
        self.layouts.clear();
    }
}

impl Head {
    #[inline]
    fn record<'a>(&self, body: &'a [u8], layouts: &[(usize, RecordParseInfo)]) -> Record<'a> {
        let misc = self.misc;
        match UserRecordType::try_from(self.kind) {
            Some(kind) => Record::User { kind, misc },
            None => Record::Kernel(RawEventRecord {
                record_type: self.kind,
                misc,
                data: body.into(),
                parse_info: layouts[usize::from(self.layouts) - 1].1,
            }),
        }
    }
}

fn from_library(error: linux_perf_data::Error) -> io::Error {
    match error {
        linux_perf_data::Error::IoError(error) => error,
        error => damaged("the recording", error),
    }
}
