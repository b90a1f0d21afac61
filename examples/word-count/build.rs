//! Lints `words.xml` and generates its record types.

fn main() {
    pexgen_codegen::Builder::new().file("words.xml").run();
}
