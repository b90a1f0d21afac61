//! Traces in; checks, exports and summaries out.
//!
//! Record types arrive as [`Layouts`](pexgen_runtime::layout::Layouts), so nothing here parses a
//! definition.

pub mod check;
mod columns;
pub mod decode;
mod escape;
pub mod perf;
pub mod profile;
pub mod report;
mod selection;
pub mod stats;
mod svg;
mod symbols;
pub mod time;
pub mod timeline;

pub use selection::{Selection, UnknownName};
