//! XSDs: checking them, and generating Rust from them.

pub(crate) mod lint;
pub(crate) mod load;
