//! `generate --lang pex`, and what all languages share.

use std::fs;

use super::{fixture, generate_into};
use crate::support::Sandbox;

#[test]
fn a_generated_pex_lints_clean_and_decodes_a_trace() {
    for (order, id) in [("big", [0x0F, 0x0C]), ("little", [0x0C, 0x0F])] {
        for definition in ["awkward.xml", "configuration.xml"] {
            let sandbox = Sandbox::new();
            let flags = ["--lang", "pex", "--byte-order", order];
            generate_into(&sandbox, &fixture(definition), &flags, "run.pex");
            let lint = sandbox.pexgen(["lint", "run.pex", "--format", "json"]);
            // The fixture's two empty names are kept.
            let findings = lint.findings();
            let rules: Vec<_> = findings.iter().map(|finding| &finding["rule"]).collect();
            assert_eq!(rules, ["doubtful-value"; 2], "{lint:?}");

            let pex = fs::read_to_string(sandbox.path("run.pex")).unwrap();
            assert!(pex.lines().all(|line| line.matches('<').count() == 1));
            assert!(!pex.contains("<include") && !pex.contains("clockFrequency"));

            sandbox.write("run.1.trace", [&id[..], &[2; 126]].concat());
            let decoded = sandbox.pexgen(["decode", "run.pex", "--format", "jsonl"]);
            assert!(decoded.stdout.contains("\"id\":3852,"), "{decoded:?}");
        }
    }
}

#[test]
fn a_pex_keeps_what_it_says_of_its_trace() {
    let sandbox = Sandbox::new();
    let flags = ["--lang", "pex", "--byte-order", "little"];
    generate_into(&sandbox, &fixture("hooks.xml"), &flags, "run.pex");
    let pex = fs::read_to_string(sandbox.path("run.pex"))
        .unwrap()
        .replace(
            "numberOfTraceFiles=\"1\"",
            "clockFrequency=\"79800000\" numberOfTraceFiles=\"3\"",
        );
    sandbox.write("run.pex", &pex);
    assert_eq!(
        sandbox
            .pexgen(["generate", "run.pex", "--lang", "pex"])
            .stdout,
        pex
    );
}

#[test]
fn a_band_with_one_edge_gets_the_other_on_its_far_side() {
    let sandbox = Sandbox::new();
    let general = "<group name='GENERAL' id='0'><view yStart='0.9'/>\
        <include href='pdt_general.xml'/></group>";
    let mfcio = "<group name='MFCIO' id='2'><view yEnd='0.1'/>\
        <include href='pdt_mfcio.xml'/></group>";
    sandbox.write(
        "app.xml",
        format!(
            "<pdt_configuration><groups>{general}{mfcio}</groups>\
             <configuration name='CBE'/></pdt_configuration>"
        ),
    );
    let ran = sandbox.pexgen(["generate", "app.xml", "--lang", "pex"]);
    for band in [r#"yStart="0.9" yEnd="1.0""#, r#"yStart="0.0" yEnd="0.1""#] {
        assert!(ran.stdout.contains(band), "{band}: {}", ran.stderr);
    }
}

#[test]
fn switches_leave_every_type_defined() {
    let sandbox = Sandbox::new();
    let on = fs::read_to_string(fixture("configuration.xml")).unwrap();
    let switch = "<groupsControl><group name=\"AWKWARD\" active=\"false\"/></groupsControl>";
    sandbox.write("awkward.xml", fs::read(fixture("awkward.xml")).unwrap());
    sandbox.write("off.xml", on.replace("<groupsControl/>", switch));
    let off = sandbox.pexgen(["generate", "off.xml", "--lang", "pex"]);
    assert!(off.stdout.contains("name=\"EVERY_TYPE\""), "{off:?}");
}

#[test]
fn check_knows_each_language() {
    let languages = ["rust", "c", "pex", "ctf"];
    let sandbox = Sandbox::new();
    sandbox.write("hooks.xml", fs::read(fixture("hooks.xml")).unwrap());
    for written in languages {
        generate_into(&sandbox, "hooks.xml".as_ref(), &["--lang", written], "out");
        for checked in languages {
            let ran = sandbox.pexgen([
                "generate",
                "hooks.xml",
                "-o",
                "out",
                "--check",
                "--lang",
                checked,
            ]);
            assert_eq!(ran.status, i32::from(written != checked), "{ran:?}");
        }
    }
}

#[test]
fn an_xsd_gives_only_rust() {
    for language in ["c", "pex", "ctf"] {
        let ran = Sandbox::new().pexgen(["generate", "builtin:profile", "--lang", language]);
        assert!(
            ran.status == 2 && ran.stderr.contains("gives only Rust"),
            "{ran:?}"
        );
    }
}
