//! How a field's `toString` shows an integer, for languages that cannot take the format itself.

use pexgen_runtime::layout::Field;
use pexgen_runtime::printf::Printf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Signed,
    Unsigned,
    Octal,
    Hexadecimal,
}

impl Notation {
    pub(crate) fn of(field: &Field) -> Self {
        match Printf::of(field).map(|format| format.conversion) {
            Some('d' | 'i') => Self::Signed,
            Some('o') => Self::Octal,
            Some('x' | 'X' | 'p') => Self::Hexadecimal,
            _ => Self::Unsigned,
        }
    }
}
