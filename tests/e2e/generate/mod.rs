//! Generation, by all three routes.

mod agreement;
mod builder;
mod command;
mod crates;
mod records;
pub(crate) mod user_crate;

use std::path::{Path, PathBuf};

use crate::support::Sandbox;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/generate")
        .join(name)
}

/// What `pexgen generate` prints for a fixture.
fn generated(name: &str) -> String {
    let ran = Sandbox::new().pexgen(["generate".as_ref(), fixture(name).as_os_str()]);
    assert_eq!(ran.status, 0, "{ran:?}");
    ran.stdout
}
