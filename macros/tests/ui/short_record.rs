pexgen_macros::include_pex!("short_record.xml");

fn main() {}
