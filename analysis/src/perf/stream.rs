//! Any recording, as a pipe that linux-perf-data can safely be given.
//!
//! The library decompresses records and puts them in order. But it allocates whatever a size
//! asks for, misreads big-endian flags and the tracing data of a pipe, and on meeting a cut drops
//! the records that it holds. So it gets a header that is written here, and only whole records.

use std::io::{self, BufRead, BufReader, Read};

use linux_perf_data::linux_perf_event_reader::{AttrFlags, RecordType, SampleFormat};
use linux_perf_data::{Endianness, UserRecordType};

use super::error::{damaged, invalid};
use super::event::{ATTR_SIZE, Event, RAW};
use super::fields::{Fields, reordered};
use super::header::Header;

pub(super) const MAGIC: [u8; 8] = *b"PERFILE2";
pub(super) const PIPE_HEADER_SIZE: u64 = 16;
const FRAME_SIZE: usize = 8;
const BLOCK_SIZE: usize = 1 << 16;
/// About as many as a record has room for.
const IDS_PER_RECORD: usize = 8000;
/// The library inflates a compressed record whole, and zstd can make 32,768 bytes of one. In pieces,
/// nonsense is refused before there is much of it.
const COMPRESSED_PIECE: usize = 512;
/// The fields that decide where a record has its time and its id.
const PLACING: SampleFormat = SampleFormat::IDENTIFIER
    .union(SampleFormat::IP)
    .union(SampleFormat::TID)
    .union(SampleFormat::TIME)
    .union(SampleFormat::ADDR)
    .union(SampleFormat::ID)
    .union(SampleFormat::STREAM_ID)
    .union(SampleFormat::CPU);

/// What every record starts with.
pub(super) struct Frame {
    kind: RecordType,
    pub(super) misc: u16,
    pub(super) body_size: usize,
}

impl Frame {
    #[inline]
    pub(super) fn parse(fields: &mut Fields<'_>) -> io::Result<Self> {
        let (kind, misc, size) = (RecordType(fields.u32()?), fields.u16()?, fields.u16()?);
        let body_size = (usize::from(size).checked_sub(FRAME_SIZE))
            .ok_or_else(|| invalid(format_args!("a size of {size} bytes is too small")))?;
        Ok(Self {
            kind,
            misc,
            body_size,
        })
    }
}

/// The library orders records by time and then by offset, and compressed ones have no offset. If
/// they have no time either, it shuffles them at the end of a round, and leaves them alone otherwise.
#[derive(Clone, Copy, PartialEq)]
enum Rounds {
    Kept,
    KeptUntilCompressed,
    Dropped,
}

pub(super) struct Stream {
    rounds: Rounds,
    input: BufReader<Box<dyn Read + Send>>,
    order: Endianness,
    /// Of the next record, in the input.
    offset: u64,
    end: Option<u64>,
    /// The start of the record that the input ended in.
    pub(super) cut: Option<u64>,
    block: Vec<u8>,
    served: usize,
}

impl Stream {
    /// `input` stands at `offset`, and has records up to `end`, or for as long as it lasts.
    pub(super) fn new(
        input: Box<dyn Read + Send>,
        order: Endianness,
        offset: u64,
        end: Option<u64>,
    ) -> Self {
        Self {
            rounds: Rounds::Kept,
            input: BufReader::with_capacity(BLOCK_SIZE, input),
            order,
            offset,
            end,
            cut: None,
            block: Vec::new(),
            served: 0,
        }
    }

    /// Completes `header` from the leading records, and readies the stream for the library.
    pub(super) fn begin(&mut self, header: &mut Header) -> io::Result<()> {
        loop {
            let at = self.offset;
            self.block.clear();
            match self.append_record()? {
                Some(frame) if !holds_events(frame.kind) => {
                    let body = self.block.get(FRAME_SIZE..).unwrap_or_default();
                    (header.absorb(frame.kind, frame.misc, body))
                        .map_err(|cause| damaged_record(at, cause))?;
                }
                _ => break,
            }
        }
        if let Some(cut) = self.cut.filter(|_| header.events.is_empty()) {
            return Err(invalid(format_args!(
                "the recording is cut off in its header, after byte {cut}"
            )));
        }
        header.complete()?;
        let first = std::mem::take(&mut self.block);
        self.write_header(&header.events);
        self.block.extend(first);
        if !(header.events.iter()).any(|event| event.fields.contains(SampleFormat::TIME)) {
            self.rounds = Rounds::KeptUntilCompressed;
        }
        Ok(())
    }

    /// The library only has to find each record's time, so events that agree in that are one.
    fn write_header(&mut self, events: &[Event]) {
        self.put(MAGIC);
        self.put(PIPE_HEADER_SIZE.to_le_bytes());
        let placing = |event: &Event| {
            (
                event.fields & PLACING,
                event.flags & AttrFlags::SAMPLE_ID_ALL,
            )
        };
        let mut describe = |event, ids: &[u64]| {
            let (fields, flags) = placing(event);
            self.put_frame(
                UserRecordType::PERF_HEADER_ATTR,
                ATTR_SIZE as usize + 8 * ids.len(),
            );
            self.put(RAW.to_le_bytes());
            self.put(ATTR_SIZE.to_le_bytes());
            for word in [0, 0, fields.bits(), 0, flags.bits(), 0, 0]
                .iter()
                .chain(ids)
            {
                self.put(word.to_le_bytes());
            }
        };
        describe(&events[0], &[]);
        for event in events
            .iter()
            .filter(|event| placing(event) != placing(&events[0]))
        {
            event
                .ids
                .chunks(IDS_PER_RECORD)
                .for_each(|ids| describe(event, ids));
        }
        // The library does not decompress the record that ends the header.
        self.put_frame(UserRecordType::PERF_FINISHED_ROUND, 0);
    }

    fn put_frame(&mut self, kind: UserRecordType, body_size: usize) {
        self.put(kind.record_type().0.to_le_bytes());
        self.put([0; 2]);
        self.put(((FRAME_SIZE + body_size) as u16).to_le_bytes());
    }

    fn put<const N: usize>(&mut self, little_endian: [u8; N]) {
        self.block.extend(reordered(little_endian, self.order));
    }

    /// Adds the next record to the block, unless the library should not see it.
    fn append_record(&mut self) -> io::Result<Option<Frame>> {
        let has_ended = match self.end {
            Some(end) => self.offset == end,
            None => self.input.fill_buf()?.is_empty(),
        };
        if has_ended || self.cut.is_some() {
            return Ok(None);
        }
        let (at, start) = (self.offset, self.block.len());
        match self.append_whole(start) {
            Ok(frame) => Ok(Some(frame)),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                self.block.truncate(start);
                self.cut = Some(at);
                Ok(None)
            }
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                Err(damaged_record(at, error))
            }
            Err(error) => Err(error),
        }
    }

    fn append_whole(&mut self, start: usize) -> io::Result<Frame> {
        self.append(FRAME_SIZE)?;
        let frame = Frame::parse(&mut Fields::new(&self.block[start..], self.order))?;
        self.append(frame.body_size)?;
        let mut body = Fields::new(&self.block[start + FRAME_SIZE..], self.order);
        let payload = match UserRecordType::try_from(frame.kind) {
            Some(UserRecordType::PERF_AUXTRACE) => body.u64()?,
            Some(UserRecordType::PERF_HEADER_TRACING_DATA) => body.u32()?.into(),
            Some(UserRecordType::PERF_FINISHED_ROUND) if frame.body_size > 0 => {
                return Err(invalid("the end of a round should be empty"));
            }
            Some(UserRecordType::PERF_FINISHED_ROUND) if self.rounds == Rounds::Dropped => 0,
            Some(UserRecordType::PERF_COMPRESSED) => {
                self.split_compressed(start, frame.body_size, 0);
                return Ok(frame);
            }
            Some(UserRecordType::PERF_COMPRESSED2) => {
                let size = usize::try_from(body.u64()?).unwrap_or(usize::MAX);
                let size = body.bytes(size)?.len();
                self.split_compressed(start, size, 8);
                return Ok(frame);
            }
            _ => return Ok(frame),
        };
        self.block.truncate(start);
        self.advance(payload)?;
        if io::copy(&mut (&mut self.input).take(payload), &mut io::sink())? < payload {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(frame)
    }

    /// Replaces the record at `start`, whose body has `size` bytes of zstd at `offset`.
    fn split_compressed(&mut self, start: usize, size: usize, offset: usize) {
        let record = self.block.split_off(start);
        if self.rounds == Rounds::KeptUntilCompressed {
            // Two rounds let out all that came before.
            self.put_frame(UserRecordType::PERF_FINISHED_ROUND, 0);
            self.put_frame(UserRecordType::PERF_FINISHED_ROUND, 0);
            self.rounds = Rounds::Dropped;
        }
        for piece in record[FRAME_SIZE + offset..][..size].chunks(COMPRESSED_PIECE) {
            self.put_frame(UserRecordType::PERF_COMPRESSED, piece.len());
            self.block.extend(piece);
        }
    }

    #[inline]
    fn append(&mut self, size: usize) -> io::Result<()> {
        self.advance(size as u64)?;
        let start = self.block.len();
        self.block.resize(start + size, 0);
        self.input.read_exact(&mut self.block[start..])
    }

    #[inline]
    fn advance(&mut self, size: u64) -> io::Result<()> {
        self.offset = (self.offset.checked_add(size))
            .filter(|&offset| self.end.is_none_or(|end| offset <= end))
            .ok_or_else(|| invalid("it reaches past the end of the data"))?;
        Ok(())
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.block.clear();
        self.served = 0;
        while self.block.len() < BLOCK_SIZE && self.append_record()?.is_some() {
            self.append_buffered()?;
        }
        Ok(())
    }

    /// Adds at one go the kernel's records that lie whole in the input's buffer. They need no change.
    fn append_buffered(&mut self) -> io::Result<()> {
        let room = self.end.map_or(u64::MAX, |end| end - self.offset);
        let buffer = self.input.buffer();
        let buffer = &buffer[..room.min(buffer.len() as u64) as usize];
        let (mut rest, mut size) = (Fields::new(buffer, self.order), 0);
        while let Ok(frame) = Frame::parse(&mut rest)
            && frame.kind.is_builtin_type()
            && rest.bytes(frame.body_size).is_ok()
        {
            size += FRAME_SIZE + frame.body_size;
        }
        self.block.extend_from_slice(&buffer[..size]);
        self.input.consume(size);
        self.advance(size as u64)
    }
}

impl Read for Stream {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.served == self.block.len() {
            self.refill()?;
        }
        let count = (&self.block[self.served..]).read(buffer)?;
        self.served += count;
        Ok(count)
    }

    /// The library reads field by field, and no field spans two blocks.
    #[inline]
    fn read_exact(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        if self.served == self.block.len() && !buffer.is_empty() {
            self.refill()?;
        }
        (&self.block[self.served..]).read_exact(buffer)?;
        self.served += buffer.len();
        Ok(())
    }
}

fn holds_events(kind: RecordType) -> bool {
    matches!(
        UserRecordType::try_from(kind),
        None | Some(UserRecordType::PERF_COMPRESSED | UserRecordType::PERF_COMPRESSED2)
    )
}

fn damaged_record(at: u64, cause: io::Error) -> io::Error {
    damaged(format_args!("the record at byte {at}"), cause)
}
