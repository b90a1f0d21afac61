use std::collections::HashSet;

use pexgen_runtime::layout::{Field, Layout};

/// The visible fields, under names that differ from each other and from the `reserved` ones.
///
/// A repeated name gets `#2`, `#3` and so on, skipping any that a field has as its own.
pub(super) fn visible_fields<'a>(
    layout: &'a Layout,
    reserved: &[&str],
) -> Vec<(String, &'a Field)> {
    visible_fields_folded(layout, reserved, str::to_owned)
}

/// The same for a reader that takes names for equal if `fold` makes them so.
pub(crate) fn visible_fields_folded<'a>(
    layout: &'a Layout,
    reserved: &[&str],
    fold: fn(&str) -> String,
) -> Vec<(String, &'a Field)> {
    let visible = || layout.fields.iter().filter(|field| field.visible);
    let own: HashSet<String> = visible().map(|field| fold(&field.name)).collect();
    let mut taken: HashSet<String> = reserved.iter().map(|name| fold(name)).collect();
    visible()
        .map(|field| {
            let mut key = field.name.clone();
            let mut number = 1;
            while taken.contains(&fold(&key)) || (number > 1 && own.contains(&fold(&key))) {
                number += 1;
                key = format!("{}#{number}", field.name);
            }
            taken.insert(fold(&key));
            (key, field)
        })
        .collect()
}
