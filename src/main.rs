//! The `pexgen` command.

fn main() {}
