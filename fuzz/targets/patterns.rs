//! A `pattern` facet on the first line, and a value to match on each of the others.

#![no_main]

use pexgen_fuzz::sow;
use pexgen_runtime::xml::Schema;
use quick_xml::escape::escape;

const SEEDS: [&str; 6] = [
    "(a|)b{2,3}c{2,}d{0}e?f*g+\nabbccg\nb",
    "[a-z-[aeiou-[u]]][^a-c-[x]][-a][\\--\\[]\nbd-A",
    "\\s\\S\\d\\D\\w\\W\\i\\I\\c\\C.\\n\\.\n a٣xé _ 1 x",
    "\\p{Lu}\\P{L}[\\p{Nd}\\p{Zl}]\nÉ1\u{2028}",
    "\\p{IsGreek}\\P{IsBasicLatin}\\p{IsHighSurrogates}?\nα𝄞",
    "((a{1,9}|b){0,9}.){3}\naaabab",
];

libfuzzer_sys::fuzz_target!(init: sow("patterns", SEEDS), |input: &str| {
    let mut lines = input.lines().map(escape);
    let pattern = lines.next().unwrap_or_default();
    let text = format!(
        "<schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='v'><simpleType>\
         <restriction base='string'><pattern value='{pattern}'/></restriction>\
         </simpleType></element></schema>"
    );
    if let Ok(schema) = Schema::embedded(&[("pattern.xsd", &text, &[])]) {
        for value in lines {
            for violation in schema.validate(format!("<v>{value}</v>").as_bytes()) {
                violation.unwrap();
            }
        }
    }
});
