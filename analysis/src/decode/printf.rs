//! A field's `toString`: text around one printf conversion.

use fish_printf::{Arg, printf_c_locale};

/// Widths and precisions have at most this many digits, which keeps a line's length in reason.
const MAX_DIGITS: usize = 3;

pub(super) struct Printf {
    pub(super) before: String,
    /// The flags, width and precision. Length modifiers are dropped: the field has the say.
    pub(super) options: String,
    pub(super) conversion: char,
    pub(super) after: String,
}

impl Printf {
    /// `None` unless the format has exactly one conversion.
    pub(super) fn parse(format: &str) -> Option<Self> {
        let (before, Some(rest)) = literal(format) else {
            return None;
        };
        let (options, rest) = rest.split_at(rest.find(|c| !"-+ #.0123456789".contains(c))?);
        let mut rest = rest
            .trim_start_matches(['h', 'l', 'L', 'q', 'j', 'z', 't'])
            .chars();
        let conversion = rest.next()?;
        let (after, None) = literal(rest.as_str()) else {
            return None;
        };
        let mut numbers = options.split(|c: char| !c.is_ascii_digit());
        numbers
            .all(|digits| digits.trim_start_matches('0').len() <= MAX_DIGITS)
            .then(|| Self {
                before,
                options: options.to_owned(),
                conversion,
                after,
            })
    }

    /// The conversion alone, applied to a number. `None` if printf refuses it.
    pub(super) fn apply(&self, number: Arg<'_>) -> Option<String> {
        print(&self.options, self.conversion, number)
    }

    /// Text that is ready to show, in the conversion's width.
    pub(super) fn pad(&self, text: &str) -> Option<String> {
        print(&self.options, 's', Arg::Str(text))
    }
}

fn print(options: &str, conversion: char, value: Arg<'_>) -> Option<String> {
    let mut text = String::new();
    printf_c_locale(
        &mut text,
        format!("%{options}{conversion}").as_str(),
        &mut [value],
    )
    .ok()?;
    Some(text)
}

/// The text up to the first conversion, with `%%` undone, and what follows that one's `%`.
fn literal(mut format: &str) -> (String, Option<&str>) {
    let mut text = String::new();
    while let Some((plain, rest)) = format.split_once('%') {
        text.push_str(plain);
        let Some(rest) = rest.strip_prefix('%') else {
            return (text, Some(rest));
        };
        text.push('%');
        format = rest;
    }
    (text + format, None)
}
