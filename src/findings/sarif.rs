//! SARIF 2.1.0.

use std::io::{self, Write};
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use pexgen_codegen::Finding;
use pexgen_codegen::internal::{RULES, Rule};
use serde_json::{Value, json};

use super::Printer;
use super::parts::{Checkout, full_text, in_trace, with_slashes};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// All but `/` and RFC 3986's unreserved characters.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

pub(super) struct Sarif {
    checkout: Checkout,
    is_open: bool,
}

impl Sarif {
    pub(super) fn new() -> Self {
        Self {
            checkout: Checkout::named_by(&["GITHUB_WORKSPACE", "CI_PROJECT_DIR"]),
            is_open: false,
        }
    }

    fn open(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.is_open = true;
        let tool = json!({ "driver": {
            "name": "pexgen",
            "version": env!("CARGO_PKG_VERSION"),
            "rules": RULES.iter().map(|rule| descriptor(rule)).collect::<Value>(),
        }});
        write!(
            out,
            r#"{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"tool":{tool},"columnKind":"unicodeCodePoints","newlineSequences":["\r\n","\r","\n"],"results":["#
        )
    }
}

impl Printer for Sarif {
    fn print(&mut self, out: &mut dyn Write, finding: &Finding) -> io::Result<()> {
        if self.is_open {
            out.write_all(b",")?;
        } else {
            self.open(out)?;
        }
        let uri = uri(self.checkout.path_of(finding.file()));
        let mut location = json!({ "artifactLocation": { "uri": uri } });
        if let Some((line, column)) = finding.position() {
            location["region"] = json!({ "startLine": line, "startColumn": column });
        } else if let Some(offset) = finding.offset() {
            location["region"] = json!({ "byteOffset": offset });
        }
        let mut text = full_text(finding);
        if let Some(place) = in_trace(finding) {
            text = format!("{place}: {text}");
        }
        let mut result = json!({
            "ruleId": finding.rule(),
            "level": finding.severity().to_string(),
            "message": { "text": literal(&text) },
            "locations": [{ "physicalLocation": location }],
        });
        if let Some(index) = RULES.iter().position(|rule| rule.name == finding.rule()) {
            result["ruleIndex"] = index.into();
        }
        if let Some(record) = finding.record() {
            result["properties"] = json!({ "record": record });
        }
        Ok(serde_json::to_writer(out, &result)?)
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if !self.is_open {
            self.open(out)?;
        }
        out.write_all(b"]}]}\n")
    }
}

fn descriptor(rule: &Rule) -> Value {
    let (summary, explanation) = (literal(&rule.summary()), literal(&rule.explanation()));
    json!({
        "id": rule.name,
        "shortDescription": { "text": summary },
        "fullDescription": { "text": summary },
        "help": { "text": explanation, "markdown": explanation },
        "defaultConfiguration": { "level": rule.severity.to_string() },
    })
}

/// Even in plain text, SARIF reads `{0}` as a placeholder and `[text](target)` as a link.
fn literal(text: &str) -> String {
    let text = text.replace('{', "{{").replace('}', "}}");
    if !text.contains("](") {
        return text;
    }
    text.replace('\\', r"\\")
        .replace('[', r"\[")
        .replace(']', r"\]")
}

fn uri(path: &Path) -> String {
    // A name need not be UTF-8, and a URI can hold any byte.
    let bytes = match path.to_str() {
        Some(_) => with_slashes(path).into_bytes(),
        None => path.as_os_str().as_encoded_bytes().into(),
    };
    let encoded = percent_encode(&bytes, ENCODED).to_string();
    if path.is_absolute() {
        format!("file:///{}", encoded.trim_start_matches('/'))
    } else {
        encoded
    }
}
