//! `lint` on XSDs. The W3C suite covers which schemas are valid; this covers what a user is told.

use crate::support::Sandbox;

/// The body starts on line 2.
fn schema(attributes: &str, body: &str) -> String {
    format!(
        "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' {attributes}>\n{body}\n</xs:schema>"
    )
}

/// Each finding as `file:line:column rule: message`.
fn lint(sandbox: &Sandbox, args: &[&str]) -> Vec<String> {
    let findings = sandbox
        .pexgen(["lint", "--format", "json"].iter().chain(args))
        .findings();
    let shown = findings.iter().map(|f| {
        let [file, rule, message] = ["file", "rule", "message"].map(|key| f[key].as_str().unwrap());
        format!("{file}:{}:{} {rule}: {message}", f["line"], f["column"])
    });
    shown.collect()
}

#[test]
fn one_run_shows_each_fault_once_in_its_place() {
    let body = "\
<xs:element name='a' type='xs:strng'/>
<xs:element name='b' type='Broken' minOccurs='1'/>
<xs:complexType name='Broken'><xs:sequence>
<xs:element ref='a' minOccurs='3' maxOccurs='2'/>
<xs:elment name='c'/>
</xs:sequence></xs:complexType>
<xs:simpleType name='Loop'><xs:restriction base='Loop'/></xs:simpleType>
<xs:attribute name='n' type='xs:int' default='1' fixed='1'/>";
    let expected = [
        "s.xsd:2:22 invalid-schema: no type `{http://www.w3.org/2001/XMLSchema}strng` is defined: did you mean `string`?",
        "s.xsd:3:36 invalid-schema: this `element` cannot have an attribute `minOccurs`",
        "s.xsd:5:21 invalid-schema: `minOccurs` is 3, which is more than `maxOccurs`, 2",
        "s.xsd:6:1 invalid-schema: `sequence` cannot hold `elment`: did you mean `element`?",
        "s.xsd:8:44 invalid-schema: the type `Loop` is defined in terms of itself",
        "s.xsd:9:50 invalid-schema: a value cannot be both `default` and `fixed`",
    ];
    assert_eq!(
        lint(Sandbox::new().write("s.xsd", schema("", body)), &[]),
        expected
    );
}

#[test]
fn a_part_is_judged_within_its_whole() {
    let sandbox = Sandbox::new();
    let part = "<xs:element name='a' type='Shared'/>\n<xs:element name='b' type='Absent'/>";
    let whole = "<xs:include schemaLocation='a%20part.xsd'/><xs:complexType name='Shared'/>";
    sandbox
        .write("a part.xsd", schema("", part))
        .write("whole.xsd", schema("", whole));
    assert_eq!(
        lint(&sandbox, &[]),
        ["a part.xsd:3:22 invalid-schema: no type `Absent` is defined"]
    );
}

#[test]
fn a_url_is_not_fetched_but_may_be_found_in_an_include_folder() {
    let sandbox = Sandbox::new();
    let import = "<xs:import namespace='urn:o' schemaLocation='https://example.invalid/o.xsd'/>";
    sandbox
        .write("s.xsd", schema("", import))
        .write("copies/o.xsd", schema("targetNamespace='urn:o'", ""));
    let found = lint(&sandbox, &["s.xsd"]);
    assert!(
        found.len() == 1 && found[0].starts_with("s.xsd:2:30 unresolved-location"),
        "{found:?}"
    );
    assert_eq!(sandbox.pexgen(["lint", "s.xsd"]).status, 0);
    assert!(lint(&sandbox, &["s.xsd", "-I", "copies"]).is_empty());
}

#[test]
fn what_multiplies_or_nests_without_end_names_the_limit() {
    let chain =
        |length: usize, link: &dyn Fn(usize) -> String| (0..length).map(link).collect::<String>();
    let doubling = chain(60, &|n| {
        let next = format!("<xs:group ref='g{}'/>", n + 1);
        format!("<xs:group name='g{n}'><xs:sequence>{next}{next}</xs:sequence></xs:group>")
    }) + "<xs:group name='g60'><xs:sequence/></xs:group><xs:complexType name='T'><xs:group ref='g0'/></xs:complexType>";
    let derived = |from: usize, to: usize| {
        format!("<xs:simpleType name='t{from}'><xs:restriction base='t{to}'/></xs:simpleType>")
    };
    let root = |name: usize| {
        format!("<xs:simpleType name='t{name}'><xs:restriction base='xs:int'/></xs:simpleType>")
    };
    let base_last = chain(1500, &|n| derived(n, n + 1)) + &root(1500);
    let base_first = root(0) + &chain(1500, &|n| derived(n + 1, n));
    for (body, limit) in [
        (doubling, "1000000"),
        (base_last, "1024"),
        (base_first, "1024"),
    ] {
        let found = lint(Sandbox::new().write("s.xsd", schema("", &body)), &[]);
        assert!(
            found.len() == 1 && found[0].contains("limit-exceeded") && found[0].contains(limit),
            "{found:?}"
        );
    }
}

#[test]
fn the_schemas_that_ship_are_clean() {
    assert!(lint(&Sandbox::new(), &["builtin:profile", "builtin:opreport"]).is_empty());
}

#[test]
fn a_later_version_of_xsd_is_named() {
    let body = "<xs:complexType name='T'><xs:assert test='a'/></xs:complexType>";
    assert_eq!(
        lint(Sandbox::new().write("s.xsd", schema("", body)), &[]),
        [
            "s.xsd:2:26 invalid-schema: `complexType` cannot hold `assert`: it belongs to XSD 1.1, which is not supported"
        ]
    );
}
