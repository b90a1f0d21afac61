//! Lines of text whose cells stand under each other.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy)]
pub(super) enum Side {
    Left,
    Right,
}

/// Writes what `lines` gives. It is called twice, so that no line has to be kept.
pub(super) fn write<const N: usize, Lines: Iterator<Item = [String; N]>>(
    sides: [Side; N],
    lines: impl Fn() -> Lines,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut widths = [0; N];
    for line in lines() {
        for (width, cell) in widths.iter_mut().zip(line) {
            *width = cell.width().max(*width);
        }
    }
    for line in lines() {
        let cells = line.into_iter().enumerate().map(|(column, cell)| {
            let filler = " ".repeat(widths[column] - cell.width());
            match sides[column] {
                Side::Left => cell + &filler,
                Side::Right => filler + &cell,
            }
        });
        let cells = cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>();
        writeln!(output, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}
