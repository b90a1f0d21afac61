//! The W3C XML Schema test suite. `w3c-failures.tsv` lists the tests that are known to fail.
//!
//! `W3C_FILTER` keeps only the tests whose set or name contains it, and prints why each fails.

#![cfg(feature = "xml")]

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::{env, panic};

use pexgen_runtime::xml::Schema;

const KNOWN_FAILURES: &str = include_str!("w3c-failures.tsv");

struct Case<'a> {
    set: &'a str,
    name: &'a str,
    schemas: &'a str,
    /// Empty where the schema itself is tested.
    instance: &'a str,
    is_valid: bool,
}

#[test]
#[ignore = "needs the specimens"]
fn the_suite_passes_but_for_the_known_failures() {
    let suite = unpack();
    let manifest = fs::read_to_string(suite.join("manifest.tsv")).unwrap();
    let filter = env::var("W3C_FILTER").ok();
    let mut cases: Vec<_> = manifest.lines().skip(1).map(case).collect();
    cases.retain(|case| {
        filter
            .as_ref()
            .is_none_or(|text| case.set.contains(text) || case.name.contains(text))
    });
    assert!(!cases.is_empty());

    let known: BTreeSet<_> = KNOWN_FAILURES
        .lines()
        .filter_map(|line| Some(line.rsplit_once('\t')?.0))
        .collect();
    let mut tally: BTreeMap<&str, [usize; 2]> = BTreeMap::new();
    let mut surprises = Vec::new();
    for cases in cases.chunk_by(|a, b| a.schemas == b.schemas) {
        let paths = cases[0].schemas.split(';').map(|path| suite.join(path));
        let schema = unwound(|| Schema::open(paths).map_err(|error| error.to_string()));
        for case in cases {
            let failure = failure(case, &schema, &suite);
            let id = format!("{}\t{}", case.set, case.name);
            if failure.is_some() != known.contains(id.as_str()) {
                surprises.push(format!(
                    "{id} {}",
                    if failure.is_some() {
                        "fails"
                    } else {
                        "passes, but is listed"
                    }
                ));
            }
            if let (Some(reason), Some(_)) = (&failure, &filter) {
                println!("{id}\t{} {}\n    {reason}", case.schemas, case.instance);
            }
            for set in [case.set, "total", "total without nist"] {
                if case.set != "nist" || set != "total without nist" {
                    let [passed, all] = tally.entry(set).or_default();
                    (*passed, *all) = (*passed + usize::from(failure.is_none()), *all + 1);
                }
            }
        }
    }
    for (set, [passed, all]) in tally {
        println!(
            "{set:26}{passed:6} of {all:5} {:7.2}%",
            100.0 * passed as f64 / all as f64
        );
    }
    assert!(
        surprises.is_empty(),
        "{} surprises, such as:\n{}",
        surprises.len(),
        surprises[..surprises.len().min(20)].join("\n")
    );
}

fn case(line: &str) -> Case<'_> {
    let [set, name, schemas, instance, expected] = line.split('\t').collect::<Vec<_>>()[..] else {
        panic!("a row has five columns: {line}");
    };
    Case {
        set,
        name,
        schemas,
        instance,
        is_valid: expected == "valid",
    }
}

/// The outer error is a panic, and the inner one why the input is invalid.
type Verdict<T> = Result<Result<T, String>, String>;

fn unwound<T>(work: impl FnOnce() -> Result<T, String>) -> Verdict<T> {
    panic::catch_unwind(panic::AssertUnwindSafe(work)).map_err(|_| "panicked".into())
}

fn failure(case: &Case<'_>, schema: &Verdict<Schema>, suite: &Path) -> Option<String> {
    let verdict = match schema {
        Err(panicked) => Err(panicked.clone()),
        Ok(schema) if case.instance.is_empty() => {
            Ok(schema.as_ref().map(drop).map_err(String::clone))
        }
        Ok(Err(_)) => Err("its schema was refused".into()),
        Ok(Ok(schema)) => unwound(|| validate(schema, &suite.join(case.instance))),
    };
    match verdict {
        Ok(Ok(())) => (!case.is_valid).then(|| "accepted".into()),
        Ok(Err(reason)) => case.is_valid.then_some(reason),
        Err(reason) => Some(reason),
    }
}

fn validate(schema: &Schema, instance: &Path) -> Result<(), String> {
    use pexgen_runtime::xml::{
        reader::{Event, Reader},
        validator::Validator,
    };
    let mut r = Reader::new(BufReader::new(File::open(instance).unwrap()));
    let mut v = Validator::new(&schema.components, &schema.tables, false);
    let mut first = true;
    loop {
        match r.advance().map_err(|e| format!("{e:?}"))? {
            Event::Start => {
                if std::mem::take(&mut first) {
                    r.unparsed_entities()
                        .for_each(|name| v.declare_unparsed_entity(name));
                }
                v.start(r.tag());
            }
            Event::Text => v.text(r.text()),
            Event::End => v.end(r.tag()),
            Event::Eof => break,
        }
    }
    v.finish();
    v.drain()
        .next()
        .map_or(Ok(()), |violation| Err(violation.to_string()))
}

fn unpack() -> PathBuf {
    let specimens =
        env::var_os("PEXGEN_SPECIMENS").expect("PEXGEN_SPECIMENS names the specimens' folder");
    let archive = File::open(Path::new(&specimens).join("xsd/w3c.tar.gz")).unwrap();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("w3c-suite");
    let stamp = folder.join(format!("unpacked-{}", archive.metadata().unwrap().len()));
    if !stamp.exists() {
        tar::Archive::new(flate2::read::GzDecoder::new(archive))
            .unpack(&folder)
            .unwrap();
        File::create(stamp).unwrap();
    }
    folder.join("w3c")
}
