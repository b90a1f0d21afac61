//! How a field's `toString` shows an integer, for languages that cannot take the format itself.

use pexgen_runtime::layout::Field;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Signed,
    Unsigned,
    Octal,
    Hexadecimal,
}

impl Notation {
    pub(crate) fn of(field: &Field) -> Self {
        let format = field
            .format
            .as_deref()
            .unwrap_or_default()
            .replace("%%", "");
        let conversion = format.split_once('%').and_then(|(_, rest)| {
            rest.chars()
                .find(|&c| !"-+ #.0123456789hlLqjzt".contains(c))
        });
        match conversion {
            Some('d' | 'i') => Self::Signed,
            Some('o') => Self::Octal,
            Some('x' | 'X' | 'p') => Self::Hexadecimal,
            _ => Self::Unsigned,
        }
    }
}
