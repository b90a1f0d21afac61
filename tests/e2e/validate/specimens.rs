//! OProfile's own schemas and documents, and schemas that other tools got wrong.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use crate::support::{Ran, Sandbox, specimen};

fn validate(schema: &Path, document: &Path) -> Ran {
    let args = ["validate", "--format", "json", "--schema"].map(OsStr::new);
    Sandbox::new().pexgen(
        args.into_iter()
            .chain([schema, document].map(Path::as_os_str)),
    )
}

#[test]
#[ignore = "needs the specimens"]
fn the_posted_example_gets_a_finding_for_each_fault() {
    let document = specimen("xsd/profile-2006/as-posted.xml");
    let text = fs::read_to_string(&document).unwrap();
    let lines: Vec<_> = text.lines().collect();
    for schema in [
        specimen("xsd/profile-2006/profile.xsd"),
        "builtin:profile".into(),
    ] {
        // By the word that each finding points at.
        let mut faults = BTreeMap::new();
        for finding in validate(&schema, &document).findings() {
            let [line, column] =
                ["line", "column"].map(|key| finding[key].as_u64().unwrap() as usize - 1);
            let word = lines[line][column..]
                .split([' ', '=', '>', '/'])
                .next()
                .unwrap();
            *faults.entry(word).or_insert(0) += 1;
        }
        assert_eq!(
            faults,
            [
                ("<Events", 14),
                ("codeLength", 2),
                ("<Line", 2),
                ("threadId", 2)
            ]
            .into()
        );
    }
}

#[test]
#[ignore = "needs the specimens"]
fn valid_reports_get_no_finding() {
    for (folder, name, document) in [
        ("profile-2006", "profile", "mended.xml"),
        ("opreport", "opreport", "gdb-run.xml"),
    ] {
        let folder = specimen("xsd").join(folder);
        for schema in [
            folder.join(format!("{name}.xsd")),
            format!("builtin:{name}").into(),
        ] {
            let ran = validate(&schema, &folder.join(document));
            assert_eq!((ran.status, &*ran.stdout), (0, "[]\n"), "{ran:?}");
        }
    }
}

#[test]
#[ignore = "needs the specimens"]
fn each_case_has_a_valid_and_an_invalid_document() {
    let cases: Vec<_> = fs::read_dir(specimen("xsd/cases"))
        .unwrap()
        .map(|case| case.unwrap().path())
        .collect();
    assert!(!cases.is_empty());
    for case in cases {
        let status = |document| validate(&case.join("schema.xsd"), &case.join(document)).status;
        assert_eq!(
            (status("valid.xml"), status("invalid.xml")),
            (0, 1),
            "{}",
            case.display()
        );
    }
}
