//! Generates both readers from the same schema.

use std::path::Path;
use std::{env, fs};

use xsd_parser::Config;
use xsd_parser::config::{GeneratorFlags, OptimizerFlags, Schema};

const SCHEMA: &str = "../../schemas/xsd/opreport.xsd";

fn main() {
    pexgen_codegen::Builder::new().file(SCHEMA).run();

    let config = Config::default()
        .with_schema(Schema::File(fs::canonicalize(SCHEMA).unwrap()))
        .with_optimizer_flags(OptimizerFlags::all())
        .with_generator_flags(GeneratorFlags::FLATTEN_CONTENT)
        .with_quick_xml_deserialize();
    let peer = xsd_parser::generate(config).unwrap().to_string();
    fs::write(
        Path::new(&env::var("OUT_DIR").unwrap()).join("peer.rs"),
        peer,
    )
    .unwrap();
}
