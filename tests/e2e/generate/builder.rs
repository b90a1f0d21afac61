//! `Builder`, apart from cargo.

use std::fs::{self, File};
use std::time::SystemTime;

use pexgen_codegen::{Builder, Error};

use super::{fixture, generated};
use crate::support::{Sandbox, group, padding, record_type};

fn builder(sandbox: &Sandbox) -> Builder {
    Builder::new().out_dir(sandbox.path("out"))
}

#[test]
fn it_writes_the_commands_code_and_only_once() {
    let sandbox = Sandbox::new();
    let builder = builder(&sandbox).file("tests/fixtures/generate/awkward.xml");
    let output = sandbox.path("out/awkward.rs");
    builder.try_run().unwrap();
    assert_eq!(
        fs::read_to_string(&output).unwrap(),
        generated("awkward.xml")
    );

    let long_ago = SystemTime::UNIX_EPOCH;
    File::options()
        .write(true)
        .open(&output)
        .unwrap()
        .set_modified(long_ago)
        .unwrap();
    builder.try_run().unwrap();
    assert_eq!(fs::metadata(&output).unwrap().modified().unwrap(), long_ago);
}

#[test]
fn text_generates_as_its_file_would() {
    let sandbox = Sandbox::new();
    let text = fs::read_to_string(fixture("awkward.xml")).unwrap();
    let both = builder(&sandbox)
        .source("awkward.xml", text)
        .source("a.b.xml", pexgen_schemas::GENERAL);
    both.try_run().unwrap();
    assert_eq!(
        fs::read_to_string(sandbox.path("out/awkward.rs")).unwrap(),
        generated("awkward.xml")
    );
    assert!(sandbox.path("out/a.b.rs").is_file());
}

#[test]
fn includes_are_found_in_a_folder_or_a_sysroot() {
    let sandbox = Sandbox::new();
    sandbox.write("sdk/awkward.xml", fs::read(fixture("awkward.xml")).unwrap());
    let configuration = fs::read_to_string(fixture("configuration.xml")).unwrap();
    let builder = builder(&sandbox).source("app.xml", configuration.replace("\"awk", "\"/sdk/awk"));
    assert!(matches!(builder.try_run(), Err(Error::Findings(_))));
    builder
        .clone()
        .include_dir(sandbox.path("sdk"))
        .try_run()
        .unwrap();
    builder.clone().sysroot(sandbox.path("")).try_run().unwrap();
    let misspelt = builder.include_dir("skd").try_run().unwrap_err();
    assert_eq!(misspelt.to_string(), "skd is not a folder");
}

#[test]
fn one_run_returns_the_errors_of_all_files_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let short = group(
        "TASKS",
        0x0C,
        &record_type("A", 0x0C, "ppe", &padding(1..20)),
    );
    let result = builder(&sandbox)
        .source("a.xml", &short)
        .source("fine.xml", pexgen_schemas::MFCIO)
        .source("b.xml", &short)
        .try_run();
    let Err(Error::Findings(findings)) = result else {
        panic!("{result:?}")
    };
    let found: Vec<_> = findings
        .iter()
        .map(|f| (f.rule(), f.file().to_str().unwrap()))
        .collect();
    assert_eq!(found, [("record-size", "a.xml"), ("record-size", "b.xml")]);
    assert!(!sandbox.path("out").exists());
}

#[test]
fn equal_stems_and_missing_files_are_named() {
    let sandbox = Sandbox::new();
    let clash = builder(&sandbox)
        .file("a/run.pex")
        .file("run.xml")
        .try_run()
        .unwrap_err();
    assert_eq!(
        clash.to_string(),
        "a/run.pex and run.xml would both be written to run.rs; rename one"
    );
    let missing = builder(&sandbox).file("nowhere.pex").try_run().unwrap_err();
    assert!(
        missing.to_string().starts_with("nowhere.pex: "),
        "{missing}"
    );
}
