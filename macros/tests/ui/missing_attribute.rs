pexgen_macros::include_xsd!("missing_attribute.xsd");

fn main() {
    let _ = Note { title: None };
    let _ = Note { title: None, ..Default::default() };
}
