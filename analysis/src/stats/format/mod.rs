//! The ways to write a [`Table`].

mod bars;
mod csv;
mod json;
mod svg;
mod tree;

use std::io::{self, Write};

use super::Table;
use crate::escape::for_terminal;
use crate::time::Frequency;

/// How to write a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A tree with subtotals, or bars if the window is divided.
    Text,
    /// An array with an object for each row.
    Json,
    /// RFC 4180, with a heading.
    Csv,
    /// A histogram.
    Svg,
}

impl Table {
    /// Writes the table. `frequency` is for the formats that show seconds beside ticks.
    ///
    /// # Errors
    ///
    /// If `output` fails.
    pub fn write(
        &self,
        format: Format,
        frequency: Frequency,
        mut output: impl Write,
    ) -> io::Result<()> {
        let output = &mut output;
        match format {
            Format::Text if self.is_divided() => bars::write(self, frequency, output),
            Format::Text => tree::write(self, frequency, output),
            Format::Json => json::write(self, output),
            Format::Csv => csv::write(self, output),
            Format::Svg => svg::write(self, frequency, output),
        }
    }
}

/// Which window the table is of.
fn title(table: &Table, frequency: Frequency) -> String {
    let window = table.window();
    let length = frequency.show(window.end.abs_diff(window.start));
    format!("ticks {} to {} ({length})", window.start, window.end)
}
