//! Simple values: exact, or an error.

use pexgen_runtime::xml::{
    AnyAttribute, Base64Binary, Decimal, HexBinary, Markup, Name, Nillable, WriteOptions,
};

use super::garden::{Amount, Document, Length, Level, Readings, ReadingsChoice as Reading, Soil};
use super::{fault, read, survives, write, xml};

fn readings(document: Document) -> Vec<Reading> {
    let Document::Readings(readings, _) = document else {
        panic!("{document:?}")
    };
    readings.choice
}

fn document(reading: Reading) -> Document {
    Readings {
        choice: vec![reading],
    }
    .into()
}

#[test]
fn values_are_rusts_own_and_survive() {
    let long = "1234567890123456789012345678901234567890.0000000001";
    let unit = AnyAttribute::new(Name::new("", "unit"), "cm");
    for (content, expected) in [
        (
            "<whole> -9223372036854775809 </whole>",
            Reading::Whole(i128::from(i64::MIN) - 1),
        ),
        (
            "<count>+018446744073709551615</count>",
            Reading::Count(u64::MAX.into()),
        ),
        ("<count>-0</count>", Reading::Count(0)),
        (
            &format!("<exact>{long}00</exact>"),
            Reading::Exact(long.parse().unwrap()),
        ),
        ("<ratio>-INF</ratio>", Reading::Ratio(f32::NEG_INFINITY)),
        ("<ratio>1.5E30</ratio>", Reading::Ratio(1.5e30)),
        ("<flag>1</flag>", Reading::Flag(true)),
        ("<hex>0aFF</hex>", Reading::Hex(HexBinary(vec![10, 255]))),
        (
            "<blob>cGV4 Zw==</blob>",
            Reading::Blob(Base64Binary(b"pexg".into())),
        ),
        (
            "<kind xmlns:p='urn:p'>p:hoe</kind>",
            Reading::Kind(Name::new("urn:p", "hoe")),
        ),
        (
            "<g:kind xmlns:g='urn:garden' xmlns=''>hoe</g:kind>",
            Reading::Kind(Name::new("", "hoe")),
        ),
        (
            "<remark> a&#13;<!-- -->&lt;<![CDATA[]]]]>&gt; </remark>",
            Reading::Remark(" a\r<]]> ".into()),
        ),
        (
            "<word> two \n words</word>",
            Reading::Word("two words".into()),
        ),
        ("<word> </word>", Reading::Word(String::new())),
        ("<plot>007</plot>", Reading::Plot("007".parse().unwrap())),
        (
            "<tags> a\tb </tags>",
            Reading::Tags(vec!["a".into(), "b".into()]),
        ),
        ("<level>-01</level>", Reading::Level(Level::Minus1)),
        (
            "<amount>heavy  clay</amount>",
            Reading::Amount(Amount::Soil(Soil::HeavyClay)),
        ),
        ("<amount>1</amount>", Reading::Amount(Amount::Boolean(true))),
        (
            "<amount>01</amount>",
            Reading::Amount(Amount::Int("01".parse().unwrap())),
        ),
        (
            "<amount xsi:type='xs:int'>1</amount>",
            Reading::Amount(Amount::Int(1.into())),
        ),
        (
            "<depth unit='cm' xsi:nil='true'/>",
            Reading::Depth(Nillable::Nil(vec![unit])),
        ),
        (
            "<depth unit='cm' xsi:nil='0'>2</depth>",
            Reading::Depth(
                Length {
                    unit: "cm".into(),
                    value: 2.into(),
                }
                .into(),
            ),
        ),
    ] {
        assert_eq!(
            readings(survives(&xml("readings", "", content))),
            [expected]
        );
    }
}

#[test]
fn an_empty_element_has_its_default() {
    let document = read(&xml("readings", "", "<count/><kind xmlns:t='urn:other'/>"));
    assert_eq!(
        read(&write(&document, WriteOptions::new()).unwrap()),
        document
    );
    assert_eq!(
        readings(document),
        [
            Reading::Count(7),
            Reading::Kind(Name::new("urn:tools", "spade"))
        ]
    );
}

#[test]
fn xsi_type_on_a_simple_value_lasts_as_long_as_the_value() {
    let content = "<exact xsi:type='Plot'>042</exact><exact xsi:type='Length' unit='m'>1</exact>\
                   <anything xmlns:p='urn:p' xsi:type='xs:QName'>p:x</anything>";
    let Document::Readings(mut readings, markup) = survives(&xml("readings", "", content)) else {
        panic!()
    };
    assert_eq!(readings.choice[0], Reading::Exact(42.into()));
    readings.choice = vec![Reading::Exact(Decimal::new(5, 1))];
    let written = write(&Document::Readings(readings, markup), WriteOptions::new()).unwrap();
    assert!(written.contains("<exact>0.5</exact>"), "{written}");
}

#[test]
fn a_number_that_does_not_fit_is_an_error() {
    for (name, text, complaint) in [
        ("whole", "9".repeat(39), "`i128`"),
        ("ratio", "1e39".into(), "`f32`"),
    ] {
        let document = xml("readings", "", &format!("<{name}>{text}</{name}>"));
        let (rule, path, message) = fault(Document::read(document.as_bytes()));
        assert_eq!(
            (rule, path),
            ("limit-exceeded", format!("/readings/{name}"))
        );
        assert_eq!(message, format!("`{text}` does not fit in {complaint}"));
    }
    assert_eq!(
        fault(Document::read(
            xml("readings", "", "<whole>x</whole>").as_bytes()
        ))
        .0,
        "invalid-value"
    );
}

#[test]
fn a_value_that_would_not_read_back_is_not_written() {
    for (reading, name, cause) in [
        (Reading::Plot(7.into()), "plot", r"\d{3}"),
        (Reading::Remark("a\u{1}".into()), "remark", "U+0001"),
        (
            Reading::Remark(String::new()),
            "remark",
            "would be read as `none`",
        ),
        (
            Reading::Tags(vec!["a b".into()]),
            "tags",
            "`a b` cannot be an item",
        ),
        (
            Reading::Kind(Name::new("", "xml:a")),
            "kind",
            "not a local name",
        ),
    ] {
        let (rule, path, message) = fault(write(&document(reading), WriteOptions::new()));
        assert_eq!((rule, path), ("invalid-value", format!("/readings/{name}")));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_schema_location_can_be_given() {
    let markup = Markup::default()
        .with_schema_location("urn:garden", "g.xsd")
        .with_schema_location("urn:tools", "t.xsd");
    let document = Document::Readings(Readings::default(), markup);
    let written = write(&document, WriteOptions::new()).unwrap();
    assert!(
        written.contains(r#" xsi:schemaLocation="urn:garden g.xsd urn:tools t.xsd""#),
        "{written}"
    );
    assert_eq!(read(&written), document);
}
