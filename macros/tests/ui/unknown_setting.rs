pexgen_macros::include_pex!("trace.pex", order = "big");
pexgen_macros::include_pex!("trace.pex", byte_order = "middle");

fn main() {}
