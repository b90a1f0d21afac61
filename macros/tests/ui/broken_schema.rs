pexgen_macros::include_xsd!("broken_schema.xsd");

fn main() {}
