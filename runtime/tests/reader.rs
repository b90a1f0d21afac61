//! Finding a set's files and reading their slots, whole or damaged.
#![cfg(feature = "std")]

use std::fs;
use std::io::{self, Read};

use pexgen_runtime::{Reader, TraceSet};
use tempfile::TempDir;

/// Slots that are each filled with one byte.
fn slots(fills: &[u8]) -> Vec<u8> {
    fills.iter().flat_map(|&fill| [fill; 128]).collect()
}

/// A folder with `run.v2.pex` and these trace files.
fn run(attributes: &str, files: &[(u32, Vec<u8>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(
        folder.path().join("run.v2.pex"),
        format!("<metadata {attributes}/>"),
    )
    .unwrap();
    for (number, bytes) in files {
        fs::write(folder.path().join(format!("run.v2.{number}.trace")), bytes).unwrap();
    }
    folder
}

/// Each slot as `number@offset=fill`, and each error as its message.
fn story(mut reader: Reader<impl Read>) -> Vec<String> {
    let mut story = Vec::new();
    while let Some(slot) = reader.next_slot() {
        story.push(match slot {
            Ok(slot) => {
                assert_eq!(*slot.bytes(), [slot.bytes()[0]; 128]);
                format!("{}@{}={}", slot.number(), slot.offset(), slot.bytes()[0])
            }
            Err(error) => error.to_string(),
        });
    }
    assert!(reader.next_slot().is_none());
    story
}

fn story_of(folder: &TempDir, name: &str) -> Vec<String> {
    let reader = TraceSet::open(folder.path().join(name)).unwrap().reader();
    let inside = folder.path().join("").display().to_string();
    story(reader)
        .iter()
        .map(|line| line.replace(&inside, ""))
        .collect()
}

#[test]
fn files_come_in_numeric_order_under_any_name_of_the_set() {
    let files: Vec<_> = (1..=11)
        .map(|number| (number.into(), slots(&[0, number])))
        .collect();
    let folder = run("numberOfTraceFiles='11'", &files);
    for other in [
        "run.12.trace",
        "run.v2.1.12.trace",
        "run.v2.012.trace",
        "run.v2",
    ] {
        fs::write(folder.path().join(other), slots(&[99])).unwrap();
    }
    let expected: Vec<_> = (1..=11)
        .map(|number| format!("{}@128={number}", 2 * number - 1))
        .collect();
    for name in ["run.v2.pex", "run.v2", "run.v2.10.trace"] {
        assert_eq!(story_of(&folder, name), expected, "{name}");
    }
}

#[test]
fn reading_goes_on_after_each_fault() {
    let cut = slots(&[1, 2])[..200].to_vec();
    let folder = run(
        "numberOfTraceFiles='5'",
        &[(1, cut), (3, Vec::new()), (4, slots(&[4]))],
    );
    assert_eq!(
        story_of(&folder, "run.v2"),
        [
            "0@0=1",
            "run.v2.1.trace: offset 128 (record 1): the record is cut off after 72 of its 128 bytes",
            "run.v2.2.trace: offset 0: missing trace file",
            "2@0=4",
            "run.v2.5.trace: offset 0: missing trace file",
        ]
    );
}

#[test]
fn an_absurd_count_is_one_error() {
    let folder = run("numberOfTraceFiles='4294967295'", &[(1, slots(&[1]))]);
    let missing = "run.v2.2.trace: offset 0: missing trace file, the first of 4294967294 in a row";
    assert_eq!(story_of(&folder, "run.v2"), ["0@0=1", missing]);
}

#[test]
fn a_count_that_is_absent_or_low_hides_nothing() {
    assert_eq!(
        story_of(&run("", &[]), "run.v2"),
        ["run.v2.1.trace: offset 0: missing trace file"]
    );
    let folder = run(
        "numberOfTraceFiles='1'",
        &[(1, slots(&[1])), (2, slots(&[2]))],
    );
    assert_eq!(story_of(&folder, "run.v2"), ["0@0=1", "1@0=2"]);
}

#[test]
fn a_set_without_its_pex_names_the_file() {
    let folder = run("", &[]);
    let trace = folder.path().join("other.3.trace");
    std::fs::write(&trace, []).unwrap();
    let error = TraceSet::open(trace).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::NotFound);
    assert!(error.to_string().contains("other.pex"), "{error}");
}

/// Gives a few bytes at a time, is often interrupted, and fails for ever once it is dry.
struct Trickle<'a> {
    bytes: &'a [u8],
    calls: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.calls += 1;
        if self.calls.is_multiple_of(3) {
            Err(io::ErrorKind::Interrupted.into())
        } else if self.bytes.is_empty() {
            Err(io::Error::other("unplugged"))
        } else {
            (&mut self.bytes).take(self.calls as u64 % 300).read(buffer)
        }
    }
}

#[test]
fn a_stream_may_trickle_and_fail() {
    let fills: Vec<u8> = (1..=255).cycle().take(1500).collect();
    let mut expected: Vec<_> = fills
        .iter()
        .enumerate()
        .map(|(slot, fill)| format!("{slot}@{}={fill}", slot * 128))
        .collect();
    let bytes = slots(&fills);
    assert_eq!(story(Reader::new(&bytes[..])), expected);

    expected.push("offset 192000: cannot read: unplugged".into());
    assert_eq!(
        story(Reader::new(Trickle {
            bytes: &bytes,
            calls: 0
        })),
        expected
    );
}
