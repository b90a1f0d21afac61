//! Macros that generate Rust from PDT definitions.
