//! Generates the types of the opreport schema that ships with pexgen.

fn main() {
    pexgen_codegen::Builder::new()
        .file("builtin:opreport")
        .run();
}
