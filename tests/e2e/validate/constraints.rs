//! The constraints on schemas, clause by clause. Unlike the W3C suite, these need no specimens.

use std::fs;
use std::path::Path;

use pexgen_runtime::xml::Schema;

use crate::support::Sandbox;

fn schema(body: &str) -> String {
    format!(
        "<schema xmlns='http://www.w3.org/2001/XMLSchema' xmlns:t='urn:t' targetNamespace='urn:t'>{body}</schema>"
    )
}

#[test]
fn each_clause_accepts_and_refuses_what_it_should() {
    let table =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/validate/constraints.txt");
    let table = fs::read_to_string(table).unwrap();
    let sandbox = Sandbox::new();
    sandbox
        .write("empty.xsd", schema(""))
        .write(
            "group.xsd",
            schema(
                "<group name='G'><sequence><element name='a' minOccurs='0'/></sequence></group>",
            ),
        )
        .write("outer.xsd", schema("<include schemaLocation='group.xsd'/>"));
    let rows = table
        .lines()
        .filter(|row| !row.is_empty() && !row.starts_with('#'));
    let mut surprises = Vec::new();
    for row in rows {
        let (expected, body) = row.split_once(" | ").unwrap();
        sandbox.write("s.xsd", schema(body));
        match Schema::open([sandbox.path("s.xsd")]).map_err(|error| error.to_string()) {
            Ok(_) if expected == "valid" => {}
            Err(refusal) if expected != "valid" && refusal.contains(expected) => {}
            outcome => surprises.push(format!("{row}\n    {:?}", outcome.map(drop))),
        }
    }
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
}
