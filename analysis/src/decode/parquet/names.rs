//! Tables' names, which are also the names of files.

use std::collections::HashMap;

use pexgen_runtime::layout::Layout;

const LONGEST: usize = 100;

/// A name for each type. Those that would be equal, on a file system that ignores case too, all
/// get their id, so that a query for the bare name fails instead of missing rows.
pub(super) fn of_tables(types: &[Layout]) -> Vec<String> {
    let mut uses = HashMap::<_, usize>::new();
    for layout in types {
        *uses.entry(plain(&layout.name).to_lowercase()).or_default() += 1;
    }
    let name_of = |layout: &Layout| match plain(&layout.name) {
        name if name.is_empty() => format!("type-{:#06X}", layout.id),
        name if uses[&name.to_lowercase()] > 1 => format!("{name}-{:#06X}", layout.id),
        name => name,
    };
    types.iter().map(name_of).collect()
}

/// Spark passes over a file whose name starts with `_`.
fn plain(name: &str) -> String {
    let kept = |c: char| if c.is_ascii_alphanumeric() { c } else { '_' };
    let characters = name.chars().map(kept).skip_while(|&c| c == '_');
    characters.take(LONGEST).collect()
}
