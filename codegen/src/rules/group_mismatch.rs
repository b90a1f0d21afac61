use std::collections::HashMap;

use crate::Finding;
use crate::pdt::model::{Definition, Group, RecordType};

rule! {
    /// An id that does not agree with its group's.
    ///
    /// A record type's id is `event << 8 | group`. PDT takes the low byte as the group when it
    /// decides whether an event is switched on, so with another low byte the type follows another
    /// group's switch. In group 0x0C the types are 0x000C, 0x010C, 0x020C and so on.
    ///
    /// The rule also finds a configuration whose `group` has another id than the file that it
    /// includes, and types in a `.pex` that come before any `group`.
    ///
    /// Correct the id, both in the definition and in the code that writes the event.
    "group-mismatch", Error
}

pub(super) fn check(definition: &Definition, findings: &mut Vec<Finding>) {
    let mut uses = HashMap::new();
    for id in definition.types().filter_map(RecordType::id) {
        *uses.entry(id).or_insert(0) += 1;
    }
    for group in &definition.groups {
        check_group(group, findings);
        for record in &group.types {
            let (Some(id), Some(group_id)) = (&record.tag.id, &record.owner.id) else {
                continue;
            };
            if !is_misplaced(record) {
                continue;
            }
            let [event, low] = id.value.to_be_bytes();
            let in_group = |event| u16::from_be_bytes([event, group_id.value]);
            let meant = (event..=u8::MAX)
                .chain(0..event)
                .map(in_group)
                .find(|id| !uses.contains_key(id));
            let mut message = format!(
                "{} has the id {:#06X}, which is in group {low:#04X}, not {:#04X}",
                record.described(),
                id.value,
                group_id.value,
            );
            message.extend(meant.map(|meant| format!(": {meant:#06X} was probably meant")));
            let mut finding = Finding::new(&RULE, &id.span, message)
                .with_label("the low byte must be the group's id")
                .with_related(&group_id.span, "the group's id");
            if let Some(meant) = meant {
                uses.insert(meant, 0);
                finding = finding.with_help(format!(
                    "write `id=\"{meant:#06X}\"`, here and in the code that traces it"
                ));
            }
            if uses[&id.value] > 1 {
                finding = finding
                    .with_note("another record type has this id too")
                    .doubting_layout();
            }
            findings.push(finding);
        }
    }
}

/// Whether the type's id lies in another group than the one that it is written in.
pub(super) fn is_misplaced(record: &RecordType) -> bool {
    record
        .id()
        .zip(record.owner.id.as_ref())
        .is_some_and(|(id, group)| id.to_be_bytes()[1] != group.value)
}

fn check_group(group: &Group, findings: &mut Vec<Finding>) {
    if group.tag.is_implied {
        let finding = Finding::new(
            &RULE,
            &group.tag.span,
            "this comes before any `group`, so it belongs to none",
        );
        findings.push(finding.with_help("put the `group` element before its record types"));
    }
    let Some(id) = &group.tag.id else { return };
    for own in group
        .included
        .iter()
        .filter_map(|included| included.id.as_ref())
    {
        if own.value != id.value {
            let message = format!(
                "the group has the id {:#04X} here, but {:#04X} in the file that it includes",
                id.value, own.value
            );
            let finding = Finding::new(&RULE, &id.span, message)
                .with_related(&own.span, "the included file's id");
            findings.push(finding.with_help(format!(
                "write `id=\"{:#04X}\"`, or include another file",
                own.value
            )));
        }
    }
}
