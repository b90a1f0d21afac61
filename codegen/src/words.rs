//! Phrases that several messages share.

use std::fmt::{Display, Write};

use pexgen_runtime::layout::FieldType;

/// "`a`, `b` and `c`"
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| format!("`{item}`")).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} {conjunction} {last}", items.join(", "))
    }
}

/// "1 byte", "4 bytes"
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A field type as a definition spells it, a string's size aside.
pub(crate) fn type_name(ty: FieldType) -> &'static str {
    match ty {
        FieldType::Byte => "byte",
        FieldType::Short => "short",
        FieldType::Int => "int",
        FieldType::Long => "long",
        FieldType::Float => "float",
        FieldType::Double => "double",
        FieldType::String(_) | FieldType::Raw(_) => "FixedString",
    }
}

/// The name of the integer type of `size` bytes.
pub(crate) fn integer_name(size: usize) -> &'static str {
    type_name(match size {
        1 => FieldType::Byte,
        2 => FieldType::Short,
        4 => FieldType::Int,
        _ => FieldType::Long,
    })
}

/// For XML content, or an attribute in double quotes. The result is ASCII, so it suits any encoding.
/// What XML cannot hold becomes U+FFFD.
pub fn xml_escaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            ' '..='~' => out.push(c),
            '\0'..='\x08' | '\x0B' | '\x0C' | '\x0E'..='\x1F' | '\u{FFFE}' | '\u{FFFF}' => {
                out.push_str("&#xFFFD;")
            }
            _ => drop(write!(out, "&#x{:X};", u32::from(c))),
        }
    }
    out
}
