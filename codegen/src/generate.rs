//! From a definition or an XSD to Rust: the one path that the builder, the macro and the command share.

use std::path::PathBuf;

use pexgen_runtime::ByteOrder;

use crate::{Error, Finding, Input, Settings, pdt, rust};

/// The code for one definition.
#[derive(Debug)]
pub struct Generated {
    /// The text of a Rust file.
    pub code: String,
    /// What the lint found.
    pub warnings: Vec<Finding>,
    /// The files that were read from disk.
    pub files: Vec<PathBuf>,
}

/// Lints `input` and, if it has no errors, generates its code. An XSD has no byte order.
pub fn generate_rust(
    input: &Input,
    settings: &Settings,
    byte_order: Option<ByteOrder>,
) -> Result<Generated, Error> {
    if input.is_schema() {
        #[cfg(feature = "xsd")]
        return crate::xsd::generate(input, settings);
        #[cfg(not(feature = "xsd"))]
        return Err(Error::Usage(format!(
            "{} is an XSD, which needs the feature `xsd`",
            input.path().display()
        )));
    }
    let pdt::Compiled {
        findings,
        files,
        run,
    } = pdt::compile(input, settings)?;
    let Some(mut run) = run else {
        return Err(Error::Findings(findings));
    };
    if let Some(wanted) = byte_order {
        let stated = std::mem::replace(&mut run.layouts.byte_order, wanted);
        if run.states_byte_order && stated != wanted {
            return Err(Error::Usage(format!(
                "{} describes a {stated} trace, but {wanted} code was asked for; leave the byte \
                 order unset, and call `decode_as` or `encode_as` for the other one",
                input.path().display()
            )));
        }
    }
    let name = input.path().file_name().unwrap_or_default();
    let code = rust::emit(&name.to_string_lossy(), &run.layouts, &run.pex_body);
    Ok(Generated {
        code,
        warnings: findings,
        files,
    })
}
