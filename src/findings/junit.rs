//! JUnit's XML: one suite, with a failed case for each finding.

use std::io::{self, BufWriter, Seek, Write};

use pexgen_codegen::Finding;
use pexgen_codegen::internal::xml_escaped;
use tempfile::SpooledTempFile;

use super::Printer;
use super::parts::{full_text, place};

const MAX_BYTES_IN_MEMORY: usize = 1 << 20;

pub(super) struct Junit {
    /// The counts come before the cases, so those wait here.
    cases: BufWriter<SpooledTempFile>,
    failures: usize,
    /// The latest place, and how many findings it has had.
    latest: (String, usize),
}

impl Junit {
    pub(super) fn new() -> Self {
        Self {
            cases: BufWriter::new(SpooledTempFile::new(MAX_BYTES_IN_MEMORY)),
            failures: 0,
            latest: Default::default(),
        }
    }
}

impl Printer for Junit {
    fn print(&mut self, _out: &mut dyn Write, finding: &Finding) -> io::Result<()> {
        self.failures += 1;
        let place = place(finding);
        let mut name = format!("{} at {place}", finding.rule());
        // Viewers show only one of the cases that share a name.
        if self.latest.0 == place {
            self.latest.1 += 1;
            name += &format!(" ({})", self.latest.1);
        } else {
            self.latest = (place, 1);
        }
        let (name, file) = (
            xml_escaped(&name),
            xml_escaped(&finding.file().to_string_lossy()),
        );
        write!(
            self.cases,
            r#"    <testcase name="{name}" classname="{file}" file="{file}""#
        )?;
        if let Some((line, _)) = finding.position() {
            write!(self.cases, r#" line="{line}""#)?;
        }
        writeln!(
            self.cases,
            ">\n      <failure type=\"{}\" message=\"{}\">{}</failure>\n    </testcase>",
            finding.severity(),
            xml_escaped(finding.message()),
            xml_escaped(&full_text(finding)),
        )
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let (tests, failures) = (self.failures.max(1), self.failures);
        if failures == 0 {
            // Some services fail a report that has no cases.
            writeln!(
                self.cases,
                r#"    <testcase name="no findings" classname="pexgen"/>"#
            )?;
        }
        let counts = format!(r#"name="pexgen" tests="{tests}" failures="{failures}" errors="0""#);
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, "<testsuites {counts}>\n  <testsuite {counts}>")?;
        self.cases.rewind()?;
        io::copy(self.cases.get_mut(), out)?;
        writeln!(out, "  </testsuite>\n</testsuites>")
    }
}
