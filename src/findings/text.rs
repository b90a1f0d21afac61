use std::io::{self, Write};

use pexgen_codegen::Finding;
use pexgen_codegen::internal::render_styled;

pub(crate) fn write(out: &mut dyn Write, findings: &[Finding], colored: bool) -> io::Result<()> {
    for finding in findings {
        let text = if colored {
            render_styled(finding)
        } else {
            finding.to_string()
        };
        writeln!(out, "{text}\n")?;
    }
    Ok(())
}
