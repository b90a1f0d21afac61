//! A rule that floods a definition or an XSD is summed up, whoever reports it.

use pexgen_codegen::{Builder, Error};

use super::{bare_group, schema};
use crate::support::{Sandbox, field, group, record_type};

const SUM: &str = "(and 44 more of this rule in this file)";

/// Each file has 300 faults that mention `zzz`.
fn flooded() -> Sandbox {
    let fields: String = (0..300).map(|n| field(&format!("f{n}"), "zzz")).collect();
    let record = record_type("RUN", 0x000C, "ppe", &fields);
    let pex = format!(
        "<metadata endianess='bigEndian'><group name='G' id='0x0C'>{record}</group></metadata>"
    );
    let sandbox = Sandbox::new();
    sandbox
        .write("a.xml", group("TASKS", 0x0C, &record))
        .write("run.pex", pex)
        .write("s.xsd", schema("", &"<x:zzz/>\n".repeat(300)));
    sandbox
}

#[test]
fn in_each_format() {
    let sandbox = flooded();
    for (format, mark) in [
        ("text", "error[invalid-value]"),
        ("concise", "error[invalid-value]"),
        ("json", "\"rule\""),
        ("github", "::error"),
        ("gitlab", "\"fingerprint\""),
        ("sarif", "\"ruleId\""),
        ("junit", "<failure"),
    ] {
        let ran = sandbox.pexgen(["lint", "a.xml", "--format", format]);
        assert_eq!(ran.stdout.matches(mark).count(), 256, "{format}");
        assert!(ran.stdout.contains(SUM), "{format}");
        assert!(ran.stderr.contains("300 errors"), "{}", ran.stderr);
    }
}

#[test]
fn by_each_command() {
    let sandbox = flooded();
    for args in [
        "lint s.xsd",
        "lint a.xml --diff",
        "generate a.xml",
        "generate s.xsd",
        "layout a.xml",
        "validate --schema s.xsd",
        "validate run.pex",
        "decode run.pex",
    ] {
        let ran = sandbox.pexgen(args.split(' '));
        let shown = ran.stdout + &ran.stderr;
        assert_eq!(shown.matches("error[invalid-").count(), 256, "{args}");
        assert_eq!(shown.matches(SUM).count(), 1, "{args}");
    }
    let ran = sandbox.pexgen(["compat", "a.xml", "run.pex"]);
    assert_eq!(ran.stdout.matches(SUM).count(), 2);
}

#[test]
fn by_the_builder() {
    let sandbox = flooded();
    let builder = Builder::new().out_dir(sandbox.path("out"));
    for name in ["a.xml", "s.xsd"] {
        let Err(Error::Findings(errors)) = builder.clone().file(sandbox.path(name)).try_run()
        else {
            panic!("{name} has errors");
        };
        assert!(errors.len() == 256 && errors[255].message().ends_with(SUM));
    }
    let unknown = bare_group(&"<zzz/>".repeat(300));
    let warnings = builder.source("b.xml", unknown).try_run().unwrap();
    assert!(warnings.len() == 256 && warnings[255].message().ends_with(SUM));
}
