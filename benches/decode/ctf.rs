//! CTF metadata with which babeltrace2 reads a big-endian trace file as it is.

use std::fmt::Write;

use pexgen_runtime::layout::{Layout, Layouts};

const PREAMBLE: &str = "/* CTF 1.8 */
trace { major = 1; minor = 8; byte_order = be; };
stream { event.header := struct { integer { size = 16; align = 8; } id; }; };
";

pub(crate) fn metadata(layouts: &Layouts) -> String {
    layouts
        .types()
        .iter()
        .fold(PREAMBLE.to_owned(), |text, layout| text + &event(layout))
}

/// babeltrace2 prints every field that it is told of. To spare it the padding at the end, the
/// fields are the event's context, and an empty payload is aligned to the next record.
fn event(layout: &Layout) -> String {
    let last = layout
        .fields
        .iter()
        .rposition(|field| field.visible)
        .unwrap();
    let mut fields = String::new();
    for field in &layout.fields[1..=last] {
        let name = field.name.replace(['[', ']'], "_");
        let base = if field.format.as_deref() == Some("%d") {
            10
        } else {
            16
        };
        let bits = 8 * field.ty.size();
        writeln!(
            fields,
            "integer {{ size = {bits}; align = 8; base = {base}; }} _{name};"
        )
        .unwrap();
    }
    format!(
        "event {{ name = \"{}\"; id = {};\ncontext := struct {{\n{fields}}};\n\
         fields := struct {{ }} align(1024); }};\n",
        layout.name, layout.id
    )
}
