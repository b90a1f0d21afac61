//! Rust and C++ names as perf prints them: without hash, parameters or return type.

use addr2line::gimli::{DW_LANG_C_plus_plus, DW_LANG_Rust};

pub(super) fn demangle(name: &str) -> String {
    // The demanglers also accept names that only look mangled, such as `i` and `RNG`.
    if !name.starts_with("_Z") && !name.starts_with("_R") {
        return name.into();
    }
    // What follows marks a version, or a part or a copy of the function.
    let function = name.split(['.', '@']).next().unwrap_or(name);
    // Only its hash tells an older Rust name from that of a C++ variable.
    (name.starts_with("_R") || name.contains("17h"))
        .then(|| addr2line::demangle(name, DW_LANG_Rust))
        .flatten()
        .or_else(|| {
            let signature = with_suffixes(addr2line::demangle(function, DW_LANG_C_plus_plus)?);
            Some(
                without_parameters(&signature)
                    .map_or(&*signature, without_return_type)
                    .into(),
            )
        })
        .unwrap_or_else(|| name.into())
}

/// Spells the template argument `(unsigned long)3` as `3ul`.
fn with_suffixes(signature: String) -> String {
    let casts = [
        ("(unsigned int)", "u"),
        ("(long)", "l"),
        ("(unsigned long)", "ul"),
        ("(long long)", "ll"),
        ("(unsigned long long)", "ull"),
    ];
    casts.iter().fold(signature, |text, (cast, suffix)| {
        let mut parts = text.split(cast);
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |done, part| {
            let rest = part.trim_start_matches(|each: char| each == '-' || each.is_ascii_digit());
            match &part[..part.len() - rest.len()] {
                "" => done + cast + rest,
                number => done + number + suffix + rest,
            }
        })
    })
}

fn without_parameters(signature: &str) -> Option<&str> {
    let (open, qualifiers) = signature.rsplit_once(')')?;
    if qualifiers.contains([':', '>', '}']) {
        return None;
    }
    let mut depth = 1;
    let start = open.rfind(|character| {
        depth += i32::from(character == ')') - i32::from(character == '(');
        depth == 0
    })?;
    Some(&open[..start])
}

/// Only a template has one. It ends at the last space outside brackets, but for those in an
/// operator's name and before the `const` of an enclosing method.
fn without_return_type(function: &str) -> &str {
    if !function.ends_with('>') {
        return function;
    }
    let (mut depth, mut start) = (0, 0);
    for (at, character) in function.char_indices() {
        let (before, rest) = function.split_at(at);
        match character {
            _ if depth == 0 && ends_with_operator(before) && !is_in_word(character) => break,
            '<' | '(' | '[' | '{' => depth += 1,
            '>' | ')' | ']' | '}' => depth -= 1,
            ' ' if depth == 0 && !rest.starts_with(" const::") => start = at + 1,
            _ => {}
        }
    }
    &function[start..]
}

fn ends_with_operator(text: &str) -> bool {
    text.strip_suffix("operator")
        .is_some_and(|before| !before.ends_with(is_in_word))
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The C++ names are those of `c++filt --no-params`.
    #[test]
    fn names_lose_their_signatures() {
        for (mangled, name) in [
            ("i", "i"),
            ("_Zebra", "_Zebra"),
            ("_Z4spini.cold", "spin"),
            (
                "_ZN12_GLOBAL__N_14spinEPFviE",
                "(anonymous namespace)::spin",
            ),
            ("_ZN12_GLOBAL__N_15countE", "(anonymous namespace)::count"),
            ("_ZNK6MatrixIdLi3EEclEii", "Matrix<double, 3>::operator()"),
            ("_Z3maxIjERKT_S2_S2_", "max<unsigned int>"),
            ("_ZN1AltIiEEbT_", "A::operator< <int>"),
            ("_Z3getILm0ELln12EEvj", "get<0ul, -12l>"),
            ("_Znwm", "operator new"),
            ("_ZN4core3fmt5write17h0123456789abcdefE", "core::fmt::write"),
            ("_RNvCs1234_5crate4main", "crate::main"),
        ] {
            assert_eq!(demangle(mangled), name);
        }
    }
}
