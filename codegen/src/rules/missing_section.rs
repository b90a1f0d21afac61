use crate::Finding;
use crate::pdt::model::Definition;
use crate::pdt::syntax::Kind;

rule! {
    /// A configuration with no processor section.
    ///
    /// PDT reads the `configuration` element of the processor that it runs on (`CBE`, `SPE` or
    /// `x86-64`), and refuses to start without one. Add one after `groups`:
    ///
    /// ```xml
    /// <configuration name="CBE">
    ///   <host name="none"/>
    ///   <groupsControl>
    ///     <group name="GENERAL" active="true"/>
    ///   </groupsControl>
    /// </configuration>
    /// ```
    "missing-section", Error
}

pub(super) fn check(definition: &Definition, findings: &mut Vec<Finding>) {
    if definition.kind == Kind::Configuration && definition.sections.is_empty() {
        let finding = Finding::new(
            &RULE,
            &definition.span,
            "the configuration has no processor section",
        );
        findings.push(
            finding.with_help("add a `configuration` element named `CBE`, `SPE` or `x86-64`"),
        );
    }
}
