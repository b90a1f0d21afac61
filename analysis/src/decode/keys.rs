use std::collections::HashSet;

use pexgen_runtime::layout::{Field, Layout};

/// The visible fields, under names that differ from each other and from the `reserved` ones.
///
/// A repeated name gets `#2`, `#3` and so on, skipping any that a field has as its own.
pub(super) fn visible_fields<'a>(
    layout: &'a Layout,
    reserved: &[&str],
) -> Vec<(String, &'a Field)> {
    let visible = || layout.fields.iter().filter(|field| field.visible);
    let own: HashSet<&str> = visible().map(|field| field.name.as_str()).collect();
    let mut taken: HashSet<String> = reserved.iter().map(|&name| name.to_owned()).collect();
    visible()
        .map(|field| {
            let mut key = field.name.clone();
            let mut number = 1;
            while taken.contains(&key) || (number > 1 && own.contains(key.as_str())) {
                number += 1;
                key = format!("{}#{number}", field.name);
            }
            taken.insert(key.clone());
            (key, field)
        })
        .collect()
}
