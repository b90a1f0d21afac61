//! Exit status, the two formats, and the ways in which a document arrives.

use std::fs::File;

use super::{OPREPORT, PROFILE, places};
use crate::support::{Ran, Sandbox};

fn validate(sandbox: &Sandbox, args: &[&str]) -> Ran {
    sandbox.pexgen(
        ["validate", "--schema", "builtin:opreport"]
            .iter()
            .chain(args),
    )
}

/// A misspelt attribute on line 11, a negative count on line 12, and a stray element on line 26.
fn faulty() -> String {
    OPREPORT
        .replace(
            "name=\"sort\">\n    <count class=\"c0\">9",
            "name=\"sort\" uid=\"0\">\n    <count class=\"c0\">-9",
        )
        .replace("<symboldata ", "<note/><symboldata ")
}

#[test]
fn several_schemas_serve_several_documents() {
    let sandbox = Sandbox::new();
    sandbox.write("a.xml", OPREPORT).write("b.xml", PROFILE);
    let ran = validate(
        &sandbox,
        &[
            "--schema",
            "builtin:profile",
            "--format",
            "json",
            "a.xml",
            "b.xml",
        ],
    );
    assert_eq!(
        (ran.status, &*ran.stdout, &*ran.stderr),
        (0, "[]\n", "checked 2 files: 0 errors, 0 warnings\n")
    );
}

#[test]
fn one_run_shows_every_fault_with_its_place() {
    let sandbox = Sandbox::new();
    sandbox.write("a.xml", faulty().replace("</bytestable>", "</bytes>"));
    let ran = validate(&sandbox, &["--format", "json", "a.xml"]);
    assert_eq!(ran.status, 1);
    assert_eq!(
        places(&ran.findings()),
        [
            "unexpected-attribute 11:33 /profile/process",
            "invalid-value 12:5 /profile/process/count",
            "unexpected-element 26:5 /profile/symboltable/note",
            "syntax 35:3 /profile/bytestable",
        ]
    );
    assert!(
        ran.findings()
            .iter()
            .all(|finding| finding["file"] == "a.xml" && finding["severity"] == "error")
    );
}

#[test]
fn text_shows_the_line_however_the_file_is_saved() {
    let sandbox = Sandbox::new();
    let plain = validate(sandbox.write("a.xml", faulty()), &["a.xml"]).stdout;
    let expected = "  --> a.xml:11:33\n   |\n11 |   <process pid=\"41\" name=\"sort\" uid=\"0\">\n   \
                    |                                 ^^^\n   |\n   = path: /profile/process\n";
    assert!(plain.contains(expected), "{plain}");
    let windows = format!("\u{FEFF}{}", faulty().replace('\n', "\r\n"));
    sandbox.write(
        "a.xml",
        windows
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    assert_eq!(validate(&sandbox, &["a.xml"]).stdout, plain);
}

#[test]
fn a_long_line_is_cut_around_the_fault() {
    let sandbox = Sandbox::new();
    let row = "<class name='é'/>".repeat(5000);
    let ran = validate(
        sandbox.write("a.xml", format!("<classes>{row}<klass/>{row}</classes>")),
        &["a.xml"],
    );
    assert!(
        ran.stdout.contains("a.xml:1:85010")
            && ran.stdout.contains("<klass/>")
            && ran.stdout.len() < 1000,
        "{ran:?}"
    );
}

#[test]
fn a_document_cannot_steer_the_terminal() {
    let sandbox = Sandbox::new();
    let ran = validate(
        sandbox.write("a.xml", "<count>\u{9B}2J&#13;x</count>"),
        &["a.xml"],
    );
    assert!(
        ran.status == 1 && !ran.stdout.contains(|c: char| c.is_control() && c != '\n'),
        "{ran:?}"
    );
}

#[test]
fn a_dash_is_standard_input() {
    let sandbox = Sandbox::new();
    let document = File::open(sandbox.write("a.xml", faulty()).path("a.xml")).unwrap();
    let output = sandbox
        .command()
        .args(["validate", "--schema", "builtin:opreport", "-"])
        .stdin(document)
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.code() == Some(1) && text.contains("<stdin>:11:33"),
        "{text}"
    );
}

#[test]
fn a_flood_of_findings_is_printed_whole() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.xml",
        format!("<classes>\n{}</classes>", "<class/>\n".repeat(20_000)),
    );
    let findings = validate(&sandbox, &["--format", "json", "a.xml"]).findings();
    assert!(
        findings
            .iter()
            .map(|finding| finding["line"].as_u64().unwrap())
            .eq(2..20_002)
    );
}

#[test]
fn a_missing_file_exits_with_2_before_any_result() {
    let sandbox = Sandbox::new();
    sandbox.write("a.xml", faulty()).write("folder/a.xml", "");
    for (args, cause) in [
        (&["a.xml", "absent.xml"][..], "absent.xml"),
        (&["a.xml", "folder"], "folder"),
        (&["--schema", "absent.xsd", "a.xml"], "absent.xsd"),
        (&["--schema", "builtin:report", "a.xml"], "builtin:opreport"),
        (&["-o", "a.xml", "a.xml"], "is an input"),
    ] {
        let ran = validate(&sandbox, args);
        assert!(
            ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause),
            "{ran:?}"
        );
    }
}

#[test]
fn only_an_invalid_schema_exits_with_2() {
    let sandbox = Sandbox::new();
    let schema =
        |body| format!("<schema xmlns='http://www.w3.org/2001/XMLSchema'>\n{body}</schema>");
    sandbox
        .write("bad.xsd", schema("<element name='a' type='strng'/>"))
        .write(
            "remote.xsd",
            schema("<import namespace='u' schemaLocation='absent.xsd'/><element name='a'/>"),
        )
        .write("a.xml", "<a/>");
    for document in [&[][..], &["a.xml"]] {
        let run = |schema| {
            sandbox.pexgen(
                ["validate", "--format", "json", "--schema", schema]
                    .iter()
                    .chain(document),
            )
        };
        let ran = run("bad.xsd");
        assert_eq!(
            (ran.status, places(&ran.findings())),
            (2, vec!["invalid-schema 2:19 -".into()])
        );
        let ran = run("remote.xsd");
        assert!(
            ran.status == 0 && ran.stdout == "[]\n" && ran.stderr.contains("absent.xsd"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_path_cuts_a_huge_name() {
    let sandbox = Sandbox::new();
    let name = "é".repeat(5000);
    sandbox.write("a.xml", format!("<{name}/>"));
    let findings = validate(&sandbox, &["--format", "json", "a.xml"]).findings();
    assert_eq!(findings[0]["path"], format!("/{}…", "é".repeat(200)));
}
