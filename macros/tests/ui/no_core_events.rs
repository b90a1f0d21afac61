pexgen_macros::include_pex!("no_core_events.xml");

fn main() {}
