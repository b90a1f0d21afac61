//! Generated decoding and the reader, against the same work written by hand.

mod by_hand;
#[path = "../standard/mod.rs"]
mod standard;
#[path = "../support/mod.rs"]
mod support;

use std::fs::File;
use std::hint::black_box;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use pexgen_runtime::TraceSet;

use crate::standard::Record;
use crate::support::{Target, judge, race, show_each, time};

const RECORDS: usize = 500_000;
const ROUNDS: usize = 30;

fn main() {
    let records = standard::mixed_records(RECORDS);
    for bytes in &records {
        assert_eq!(by_hand::encode(&by_hand::decode(bytes).unwrap()), *bytes);
    }

    println!("Decoding in memory, 77 types mixed");
    let ours = &mut || timed(|| decode_generated(&records));
    let peer = &mut || timed(|| decode_by_hand(&records));
    report(race(ROUNDS, [ours, peer]));

    println!("Reading a cached file");
    let folder = tempfile::tempdir().unwrap();
    let trace = standard::write_run(folder.path(), &records);
    let ours = &mut || timed(|| read_generated(&trace));
    let peer = &mut || timed(|| read_by_hand(&trace));
    report(race(ROUNDS, [ours, peer]));
}

fn timed(decode_all: impl FnOnce() -> usize) -> Duration {
    time(|| assert_eq!(decode_all(), RECORDS))
}

fn report([ours, peer]: [Duration; 2]) {
    show_each("pexgen", ours, RECORDS, "record");
    show_each("by hand", peer, RECORDS, "record");
    judge(
        "speed, as a share of the peer's",
        peer.div_duration_f64(ours),
        Target::AtLeast(0.9),
    );
}

#[inline(never)]
fn decode_generated(records: &[[u8; 128]]) -> usize {
    records
        .iter()
        .filter(|bytes| black_box(&Record::decode(bytes)).is_ok())
        .count()
}

#[inline(never)]
fn decode_by_hand(records: &[[u8; 128]]) -> usize {
    records
        .iter()
        .filter(|bytes| black_box(&by_hand::decode(bytes)).is_some())
        .count()
}

#[inline(never)]
fn read_generated(trace: &Path) -> usize {
    let mut count = 0;
    for record in TraceSet::open(trace).unwrap().reader().records::<Record>() {
        count += usize::from(black_box(&record).is_ok());
    }
    count
}

/// Decodes in place from a buffer as large as the reader's.
#[inline(never)]
fn read_by_hand(trace: &Path) -> usize {
    let mut file = File::open(trace).unwrap();
    let mut buffer = vec![0; 64 << 10];
    let mut count = 0;
    loop {
        match file.read(&mut buffer).unwrap() {
            0 => return count,
            length => count += decode_by_hand(buffer[..length].as_chunks().0),
        }
    }
}
