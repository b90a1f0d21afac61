use pexgen_runtime::{HEADER_SIZE, RECORD_SIZE};

use super::header_mismatch;
use crate::Finding;
use crate::pdt::model::{Definition, Field, RecordType, header_of};
use crate::pdt::padding::{self, Gap, WORD};
use crate::words::{counted, list};

rule! {
    /// A record type whose fields do not come to 128 bytes.
    ///
    /// PDT always writes 128 bytes, but Trace Analyzer takes each record's size from the definition.
    /// After one short or long record it reads every later one at the wrong offset, and fails with
    /// an exception that names no cause.
    ///
    /// The header takes 48 bytes. Fill what the payload leaves of the other 80 with invisible `int`
    /// fields, each named for its 4-byte word of the payload. When a `long` becomes an `int`, one
    /// more is needed:
    ///
    /// ```xml
    /// <physicalField name="empty3" description="unused" type="int" toString="0x%x" visible="false"/>
    /// ```
    "record-size", Error
}

pub(super) fn check(definition: &Definition, findings: &mut Vec<Finding>) {
    for record in definition.types() {
        let Some(fields) = &record.fields else {
            continue;
        };
        let size = fields.size();
        if size == RECORD_SIZE {
            continue;
        }
        // A broken header file is reported there, once, and not in each type that includes it.
        let broken_header = header_mismatch::broken_include(record);
        if broken_header.is_some_and(|header| size - header.size() == RECORD_SIZE - HEADER_SIZE) {
            continue;
        }
        findings.push(finding(record, &fields.physical, size).doubting_layout());
    }
}

fn finding(record: &RecordType, fields: &[Field], size: usize) -> Finding {
    let difference = size.abs_diff(RECORD_SIZE);
    let verdict = if size < RECORD_SIZE {
        "short of"
    } else {
        "over"
    };
    let message = format!(
        "{} is {}, {difference} {verdict} {RECORD_SIZE}",
        record.described(),
        counted(size, "byte")
    );
    let mut finding = Finding::new(&RULE, &record.tag.span, message);

    if let Some(unknown) = record
        .tag
        .unknown_children
        .first()
        .filter(|_| size < RECORD_SIZE)
    {
        return finding
            .with_related(unknown, "this element is unknown, so it takes no bytes")
            .with_help("correct the element's name");
    }
    if record.header().is_none() {
        let deviation = header_mismatch::deviation(fields);
        if let Some(field) = fields.get(deviation.index) {
            finding = finding.with_related(&field.tag.span, deviation.label());
        }
        return finding.with_help(header_mismatch::HELP);
    }
    if header_of(&fields[fields.partition_point(|field| field.offset < HEADER_SIZE)..]).is_some() {
        return finding
            .with_label("this has a second header after the first")
            .with_help("keep one header");
    }
    let payload = size - HEADER_SIZE;
    finding = finding.with_label(format!(
        "a header of {HEADER_SIZE} bytes and a payload of {payload}"
    ));
    if size < RECORD_SIZE {
        explain_shortfall(finding, fields, difference)
    } else {
        explain_surplus(finding, fields, difference)
    }
}

fn explain_shortfall(mut finding: Finding, fields: &[Field], missing: usize) -> Finding {
    let mut places = Vec::new();
    for gap in padding::gaps(fields, missing) {
        let what = described(&gap);
        let (field, side) = match fields.get(gap.before) {
            Some(field) => (field, "before"),
            None => (&fields[fields.len() - 1], "after"),
        };
        if finding
            .span()
            .is_some_and(|span| span.is_in(&field.tag.span.source))
        {
            finding =
                finding.with_related(&field.tag.span, format!("{what} missing {side} this field"));
        }
        places.push(format!("{what} missing {side} `{}`", field.tag.name()));
    }
    finding.message = format!("{}: {}", finding.message, places.join(", and "));
    let help = match (missing / WORD, missing % WORD) {
        (words, 0) => format!(
            "add {} there, or widen a field that was narrowed",
            counted(words, "invisible `int` field")
        ),
        _ => format!(
            "add {} of invisible fields named `empty<N>` or `Reserved<N>`",
            counted(missing, "byte")
        ),
    };
    finding.with_help(help)
}

/// "`empty3` is", "2 bytes are"
fn described(gap: &Gap) -> String {
    let verb = |count| if count == 1 { "is" } else { "are" };
    match gap.words() {
        Some(words) if words.len() > 2 => {
            format!("`empty{}` to `empty{}` are", words.start, words.end - 1)
        }
        Some(words) => format!(
            "{} {}",
            list(words.clone().map(|word| format!("empty{word}")), "and"),
            verb(words.len())
        ),
        None => format!("{} {}", counted(gap.bytes, "byte"), verb(gap.bytes)),
    }
}

fn explain_surplus(finding: Finding, fields: &[Field], surplus: usize) -> Finding {
    let payload = || fields.iter().filter(|field| field.offset >= HEADER_SIZE);
    let pushed = payload()
        .find(|field| padding::numbered_offset(field).is_some_and(|offset| offset < field.offset));
    let outside = payload().find(|field| field.offset + field.ty.size() > RECORD_SIZE);
    let mut finding = match (pushed, outside) {
        (Some(field), _) => {
            let word = padding::word_at(field.offset);
            finding.with_related(
                &field.tag.span,
                format!("what comes before has pushed this to word {word}"),
            )
        }
        (None, Some(field)) => finding.with_related(&field.tag.span, "this ends past the record"),
        (None, None) => finding,
    };
    if let Some(field) = pushed.or(outside) {
        finding.message = format!("{}, from `{}` on", finding.message, field.tag.name());
    }
    let padding: usize = payload()
        .filter(|field| field.tag.is_padding())
        .map(|field| field.ty.size())
        .sum();
    let surplus_bytes = counted(surplus, "byte");
    finding.with_help(if padding >= surplus {
        format!("remove {surplus_bytes} of padding")
    } else {
        format!(
            "a payload holds {} bytes: narrow or remove fields, or split the type in two",
            RECORD_SIZE - HEADER_SIZE
        )
    })
}
