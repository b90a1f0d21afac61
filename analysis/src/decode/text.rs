//! `0 PPE_TASK EventID=0xc Processor=0x2 task_id=7`

use fish_printf::Arg;
use pexgen_runtime::layout::{Field, FieldType, Layout, Value};

use super::printf::Printf;
use super::template::{Builder, Notation, Style, Template, sign_extend};
use super::{float, keys};
use crate::escape::escape;

pub(super) fn template(layout: &Layout) -> Template<'_> {
    let mut line = Builder::new("");
    line.text(" ").text(&shown(layout.name.as_bytes()));
    for (key, field) in keys::visible_fields(layout, &[]) {
        let quote = if is_text(field.ty) { "\"" } else { "" };
        line.text(" ")
            .text(&shown(key.as_bytes()))
            .text("=")
            .text(quote);
        match field
            .format
            .as_deref()
            .and_then(Printf::parse)
            .filter(|format| suits(format, field.ty))
        {
            Some(format) => {
                let after = shown(format.after.as_bytes());
                line.text(&shown(format.before.as_bytes()))
                    .value(field, style(format, field))
                    .text(&after)
            }
            None => line.value(field, Style::exact(field, plain)),
        }
        .text(quote);
    }
    line.end_line()
}

fn is_text(ty: FieldType) -> bool {
    matches!(ty, FieldType::String(_) | FieldType::Raw(_))
}

/// Whether printf defines the conversion for this type. A float may also be shown as its bits.
fn suits(format: &Printf, ty: FieldType) -> bool {
    let conversions = match ty {
        FieldType::Byte | FieldType::Short | FieldType::Int | FieldType::Long => "diuoxXpc",
        FieldType::Float | FieldType::Double => "fFeEgGaAxX",
        FieldType::String(_) | FieldType::Raw(_) => "s",
    };
    conversions.contains(format.conversion)
}

fn style(format: Printf, field: &Field) -> Style {
    let ty = field.ty;
    match (
        ty.is_integer() && format.options.is_empty(),
        format.conversion,
    ) {
        (true, 'x') => Style::Integer(Notation::Hex),
        (true, 'u') => Style::Integer(Notation::Unsigned),
        (true, 'd' | 'i') => Style::Integer(Notation::Signed),
        _ => Style::Other(Box::new(move |value| {
            converted(&format, ty, value).unwrap_or_else(|| plain(value))
        })),
    }
}

fn converted(format: &Printf, ty: FieldType, value: Value<'_>) -> Option<String> {
    match (value, format.conversion) {
        (Value::Integer(value), 'c') => format.pad(&shown(&[value as u8])),
        (Value::Integer(value), 'd' | 'i') => {
            format.apply(Arg::SInt(sign_extend(value, ty.size()), 64))
        }
        (Value::Integer(value), _) => format.apply(Arg::UInt(value)),
        (Value::Float(value), 'x' | 'X') => format.apply(Arg::UInt(value.to_bits().into())),
        (Value::Double(value), 'x' | 'X') => format.apply(Arg::UInt(value.to_bits())),
        (Value::Float(value), _) => format.apply(Arg::Float(value.into())),
        (Value::Double(value), _) => format.apply(Arg::Float(value)),
        (Value::Text(bytes), _) => format.pad(&shown(bytes)),
    }
}

fn plain(value: Value<'_>) -> String {
    match value {
        Value::Integer(value) => value.to_string(),
        Value::Float(value) => float::single(value),
        Value::Double(value) => float::double(value),
        Value::Text(bytes) => shown(bytes),
    }
}

fn shown(bytes: &[u8]) -> String {
    escape(bytes, |character| match character {
        '"' => Some("\\\""),
        '\n' => Some("\\n"),
        '\t' => Some("\\t"),
        _ => None,
    })
}
