//! Bounds what a document's entities expand to, before they are expanded.

use std::collections::HashMap;
use std::vec::Vec;

/// roxmltree refuses references that nest deeper than this.
const MAX_NESTING: usize = 10;

/// An upper bound on the bytes that all entity references in `text` stand for.
///
/// Declarations and references in comments count too, which can only raise the bound.
pub(super) fn expansion(text: &str) -> usize {
    let mut declarations = Vec::new();
    for (at, keyword) in text.match_indices("<!ENTITY") {
        declarations.extend(declaration(&text[at + keyword.len()..]));
    }
    if declarations.is_empty() {
        return 0;
    }
    let mut sizes = HashMap::new();
    for _ in 0..=MAX_NESTING {
        let mut deeper = HashMap::new();
        for &(name, value) in &declarations {
            let size = value.len().saturating_add(referenced(value, &sizes));
            deeper
                .entry(name)
                .and_modify(|known| *known = size.max(*known))
                .or_insert(size);
        }
        sizes = deeper;
    }
    let body = super::first_tag(text).map_or(0, |(offset, _)| offset);
    referenced(&text[body..], &sizes)
}

/// The name and value of an internal entity, from the text after `<!ENTITY`.
fn declaration(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let (name, rest) = text.split_at(text.find(|c: char| c.is_whitespace() || c == '<')?);
    let rest = rest.trim_start();
    let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    Some((name, rest[1..].split_once(quote)?.0))
}

fn referenced(text: &str, sizes: &HashMap<&str, usize>) -> usize {
    text.split('&')
        .skip(1)
        .filter_map(|rest| sizes.get(rest.split_once(';')?.0))
        .fold(0, |total, &size| total.saturating_add(size))
}
