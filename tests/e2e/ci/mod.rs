//! pexgen in a project's CI: settings, levels, formats and hooks.

mod comments;
mod config;
mod formats;
mod hooks;
mod levels;
mod rule_pages;

use crate::support::{Ran, group, padding, record_type};

/// A type of group `id` that is 4 bytes short.
fn short(name: &str, event: u8, id: u8) -> String {
    record_type(
        name,
        u16::from_be_bytes([event, id]),
        "ppe",
        &padding(1..20),
    )
}

/// A group with a `record-size` error.
fn faulty() -> String {
    group("TASKS", 0x0C, &short("RUN", 0, 0x0C))
}

/// A group with a `reserved-group` warning.
fn doubtful() -> String {
    group(
        "TASKS",
        0x0B,
        &record_type("RUN", 0x0B, "ppe", &padding(1..21)),
    )
}

/// These keys of each finding that `--format json` printed, with spaces between.
fn keys(ran: &Ran, keys: &[&str]) -> Vec<String> {
    let row = |finding: &serde_json::Value| {
        let values: Vec<_> = keys.iter().map(|&key| finding[key].to_string()).collect();
        values.join(" ").replace('"', "")
    };
    ran.findings().iter().map(row).collect()
}
