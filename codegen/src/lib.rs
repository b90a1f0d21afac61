//! Lints PDT definitions and generates Rust from them.
