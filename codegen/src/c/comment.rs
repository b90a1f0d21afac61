//! Users' text in a C comment.

use crate::docs::changes_direction;

/// `text` on one line, where it cannot open or close a comment, form a trigraph or reorder what a
/// reader sees. A backslash is harmless unless it ends a line, so callers put something after it.
pub(super) fn text(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || changes_direction(c));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let mut safe = String::new();
    for c in words.join(" ").chars() {
        let pair = (safe.chars().next_back(), c);
        if matches!(pair, (Some('*'), '/') | (Some('/'), '*') | (Some('?'), '?')) {
            safe.push(' ');
        }
        safe.push(c);
    }
    safe
}

/// A whole comment of a name and its description.
pub(super) fn described(name: &str, description: &str) -> String {
    let colon = if description.trim().is_empty() {
        ""
    } else {
        ":"
    };
    format!("/* {} */", text(&format!("{name}{colon} {description}")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_stays_text() {
        assert_eq!(
            super::described("a*", "/*/ ???/\\\n b\u{202E}c å\\"),
            "/* a*: / * / ? ? ?/\\ b c å\\ */"
        );
    }
}
