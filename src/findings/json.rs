use std::borrow::Cow;
use std::io::{self, Write};

use pexgen_codegen::Finding;
use serde::Serialize;

#[derive(Serialize)]
struct Entry<'a> {
    rule: &'a str,
    severity: String,
    message: &'a str,
    file: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
}

pub(super) fn write(out: &mut dyn Write, findings: &[Finding]) -> io::Result<()> {
    let entries: Vec<_> = findings.iter().map(entry).collect();
    serde_json::to_writer(&mut *out, &entries)?;
    writeln!(out)
}

fn entry(finding: &Finding) -> Entry<'_> {
    let (line, column) = finding.position().unzip();
    Entry {
        rule: finding.rule(),
        severity: finding.severity().to_string(),
        message: finding.message(),
        file: finding.file().to_string_lossy(),
        line,
        column,
        notes: finding.notes(),
        help: finding.help(),
    }
}
