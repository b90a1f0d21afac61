use pexgen_runtime::RECORD_SIZE;
use pexgen_runtime::layout::FieldType;

use crate::Finding;
use crate::pdt::model::{Definition, STRING_OVERHEAD};

rule! {
    /// A record type that is 128 bytes only if each string takes 4 bytes more than it declares.
    ///
    /// The size of `FixedString<N>` and `PaddedString<N>` is not documented. pexgen reads it as N
    /// bytes. IBM's one use comes to 124 bytes that way, so either a string carries 4 more bytes or
    /// that definition is short. Where a type has no padding and is short by exactly 4 bytes for
    /// each string, pexgen takes each string as N + 4 raw bytes.
    ///
    /// If you mean N bytes, add the missing padding. To avoid the doubt, use integer fields.
    "string-size", Warning
}

pub(super) fn check(definition: &Definition, findings: &mut Vec<Finding>) {
    for record in definition.types() {
        let fields = record.fields.iter().flat_map(|fields| &fields.physical);
        let strings: Vec<_> = fields
            .filter(|field| matches!(field.ty, FieldType::Raw(_)))
            .collect();
        if strings.is_empty() {
            continue;
        }
        let message = format!(
            "{} is {} bytes if a string takes the N bytes that it declares, and {RECORD_SIZE} if it takes N + {STRING_OVERHEAD}",
            record.described(),
            RECORD_SIZE - strings.len() * STRING_OVERHEAD,
        );
        let mut finding = Finding::new(&RULE, &record.tag.span, message)
            .with_help("if N bytes are meant, add padding to say so");
        for string in strings {
            finding = finding.with_related(
                &string.tag.span,
                format!("read as {} raw bytes", string.ty.size()),
            );
        }
        findings.push(finding);
    }
}
