//! `--follow-hints`.

use std::fs::File;

use super::places;
use crate::support::{Ran, Sandbox};

fn schema(namespace: &str, body: &str) -> String {
    let target = if namespace.is_empty() {
        String::new()
    } else {
        format!(" targetNamespace='{namespace}'")
    };
    format!("<schema xmlns='http://www.w3.org/2001/XMLSchema'{target}>{body}</schema>")
}

/// `box` holds one declared element of any namespace. Each `n` is a number, but for `loose.xsd`'s.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("box.xsd", schema("box", "<element name='box'><complexType><sequence><any/></sequence></complexType></element>"))
        .write("docs/my n.xsd", schema("n", "<element name='n' type='int'/>"))
        .write("docs/loose.xsd", schema("n", "<element name='n'/>"))
        .write("docs/bare.xsd", schema("", "<element name='n' type='int'/>"))
        .write("docs/bad.xsd", schema("n", "<element/>"));
    sandbox
}

fn validate(sandbox: &Sandbox, attributes: &str, text: &str, args: &[&str]) -> Ran {
    let xsi = "xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'";
    sandbox.write(
        "docs/a.xml",
        format!("<b:box xmlns:b='box' {xsi}>\n<n {attributes}>{text}</n></b:box>"),
    );
    sandbox.pexgen(
        ["validate", "--format", "json", "docs/a.xml"]
            .iter()
            .chain(args),
    )
}

const FOLLOW: &[&str] = &["--schema", "box.xsd", "--follow-hints"];
const NOT_A_NUMBER: [&str; 1] = ["invalid-value 2:1 /box/n"];

#[test]
fn hints_below_the_root_count_only_when_asked_for() {
    let sandbox = sandbox();
    for hint in [
        "xmlns='n' xsi:schemaLocation=' n\n my%20n.xsd '",
        "xsi:noNamespaceSchemaLocation='bare.xsd'",
    ] {
        assert_eq!(validate(&sandbox, hint, "1", FOLLOW).status, 0);
        assert_eq!(
            places(&validate(&sandbox, hint, "x", FOLLOW).findings()),
            NOT_A_NUMBER
        );
        assert_eq!(validate(&sandbox, hint, "1", &FOLLOW[..2]).status, 1);
    }
}

#[test]
fn a_given_schema_wins_over_a_hint() {
    let args = [FOLLOW, &["--schema", "docs/my n.xsd"]].concat();
    let ran = validate(
        &sandbox(),
        "xmlns='n' xsi:schemaLocation='n loose.xsd'",
        "x",
        &args,
    );
    assert_eq!(places(&ran.findings()), NOT_A_NUMBER);
}

#[test]
fn the_first_hint_that_leads_to_the_namespace_wins() {
    let hint = "xmlns='n' xsi:schemaLocation='n absent.xsd n bare.xsd n my%20n.xsd n loose.xsd'";
    let ran = validate(&sandbox(), hint, "x", FOLLOW);
    assert_eq!(places(&ran.findings()), NOT_A_NUMBER);
    assert!(
        ran.stderr.contains("absent.xsd") && ran.stderr.contains("another namespace"),
        "{ran:?}"
    );
}

#[test]
fn hints_alone_can_make_the_schema() {
    let sandbox = sandbox();
    let ran = validate(
        &sandbox,
        "xmlns='n' xsi:schemaLocation='box ../box.xsd n loose.xsd'",
        "x",
        &FOLLOW[2..],
    );
    assert_eq!(ran.status, 0, "{ran:?}");
    let ran = validate(&sandbox, "", "x", &FOLLOW[2..]);
    assert!(
        ran.status == 2 && ran.stderr.contains("--schema"),
        "{ran:?}"
    );
}

#[test]
fn an_invalid_hinted_schema_exits_with_2() {
    let ran = validate(
        &sandbox(),
        "xmlns='n' xsi:schemaLocation='n bad.xsd'",
        "1",
        FOLLOW,
    );
    assert!(
        ran.status == 2 && ran.findings()[0]["file"] == "docs/bad.xsd",
        "{ran:?}"
    );
}

#[test]
fn hints_on_standard_input_start_from_the_working_folder() {
    let sandbox = sandbox();
    validate(
        &sandbox,
        "xsi:noNamespaceSchemaLocation='docs/bare.xsd'",
        "1",
        FOLLOW,
    );
    let document = File::open(sandbox.path("docs/a.xml")).unwrap();
    let output = sandbox
        .command()
        .args(["validate", "-"])
        .args(FOLLOW)
        .stdin(document)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
}
