//! XSDs: checking them, and generating Rust from them.

mod emit;
pub(crate) mod lint;
pub(crate) mod load;
mod plan;

use crate::generate::Generated;
use crate::{Error, Input, Settings};

/// Checks the schema that starts at `input` and, if it has no errors, generates its code.
pub(crate) fn generate(input: &Input, settings: &Settings) -> Result<Generated, Error> {
    let loaded = load::compile(input, settings)?;
    let Some(schema) = loaded.schema else {
        return Err(Error::Findings(loaded.findings));
    };
    let plan = plan::plan(&schema.components);
    let name = input.path().file_name().unwrap_or_default();
    Ok(Generated {
        code: emit::emit(&name.to_string_lossy(), &plan, &loaded.schema_files),
        warnings: loaded.findings,
        files: loaded.files,
    })
}
