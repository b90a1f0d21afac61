//! Builds a report from generated types, writes it, reads it back and prints it.

mod opreport {
    include!(concat!(env!("OUT_DIR"), "/opreport.rs"));
}

use std::error::Error;
use std::io::{self, Write};

use opreport::{
    Binary, Count, Document, Eventsetup, Options, Profile, ProfileChoice, Setup, SetupChoice,
    Symbol, Symboldata, Symboltable,
};
use pexgen_runtime::xml::{Decimal, WriteOptions};

/// Each function's name and its samples.
const SAMPLES: [(&str, u32); 2] = [("Matrix<T>::operator*", 1200), ("main", 34)];

fn main() -> Result<(), Box<dyn Error>> {
    let document = Document::from(profile());
    let mut xml = Vec::new();
    document.write_with(&mut xml, WriteOptions::new().indent(2))?;
    assert_eq!(Document::read(xml.as_slice())?, document);
    Ok(io::stdout().write_all(&xml)?)
}

fn profile() -> Profile {
    let event = Eventsetup {
        id: 0,
        eventname: "CPU_CYCLES".into(),
        unitmask: None,
        setupcount: 100_000,
    };
    let binary = Binary {
        name: "/usr/bin/solver".into(),
        count: count(SAMPLES.iter().map(|(_, samples)| samples).sum()),
        symbol: (0..)
            .zip(SAMPLES)
            .map(|(id, (_, samples))| symbol(id, samples))
            .collect(),
        module: Vec::new(),
    };
    let symboldata = (0..)
        .zip(SAMPLES)
        .map(|(id, (name, _))| symbol_data(id, name))
        .collect();
    Profile {
        title: "solver".into(),
        schemaversion: "3.0".into(),
        cputype: "x86-64".into(),
        processor: "example".into(),
        mhz: Decimal::new(24_005, 1),
        separatedcpus: None,
        options: Options::default(),
        setup: Setup {
            choice: SetupChoice::Eventsetup(vec![event]),
        },
        classes: None,
        choice: ProfileChoice::Binary(vec![binary]),
        symboltable: Symboltable { symboldata },
        detailtable: Vec::new(),
        bytestable: None,
    }
}

fn count(samples: u32) -> Vec<Count> {
    vec![Count {
        class: None,
        value: samples.into(),
    }]
}

fn symbol(idref: u128, samples: u32) -> Symbol {
    Symbol {
        idref,
        self_: None,
        detaillo: None,
        detailhi: None,
        callers: None,
        callees: None,
        count: count(samples),
    }
}

fn symbol_data(id: i128, name: &str) -> Symboldata {
    Symboldata {
        name: name.into(),
        id,
        file: None,
        line: None,
        startingaddr: None,
        codelength: None,
    }
}

#[test]
fn the_report_is_valid_and_reads_back() {
    main().unwrap();
}
