//! A fault in a user's file, as a value.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use pexgen_runtime::source::Span;

use crate::rules::Rule;

/// How bad a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Worth a look, but nothing is refused.
    Warning,
    /// Fails the command or the build.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// One fault and its place. It is displayed as rustc displays a diagnostic.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) rule: &'static Rule,
    pub(crate) severity: Severity,
    pub(crate) message: String,
    pub(crate) span: Span,
    /// What is written under `span`.
    pub(crate) label: Option<String>,
    pub(crate) related: Vec<(Span, String)>,
    pub(crate) notes: Vec<String>,
    pub(crate) help: Option<String>,
    /// Whether a trace cannot be decoded with confidence while this stands.
    pub(crate) doubts_layout: bool,
}

impl Finding {
    /// The rule's name, such as `record-size`.
    #[must_use]
    pub fn rule(&self) -> &str {
        self.rule.name
    }

    /// Whether this is an error or a warning.
    #[must_use]
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong, in one sentence.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How to mend it, where that is known.
    #[must_use]
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// Further facts about the fault.
    #[must_use]
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The file that holds the fault.
    #[must_use]
    pub fn file(&self) -> &Path {
        self.span.source.path()
    }

    /// The line and column, both from 1, of a fault that lies in text.
    #[must_use]
    pub fn position(&self) -> Option<(usize, usize)> {
        Some(self.span.position())
    }

    pub(crate) fn new(rule: &'static Rule, span: &Span, message: impl Into<String>) -> Self {
        Self {
            rule,
            severity: rule.severity,
            message: message.into(),
            span: span.clone(),
            label: None,
            related: Vec::new(),
            notes: Vec::new(),
            help: None,
            doubts_layout: false,
        }
    }

    pub(crate) fn with_label(mut self, label: impl Into<String>) -> Self {
        self.label = Some(label.into());
        self
    }

    pub(crate) fn with_related(mut self, span: &Span, label: impl Into<String>) -> Self {
        self.related.push((span.clone(), label.into()));
        self
    }

    pub(crate) fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub(crate) fn doubting_layout(mut self) -> Self {
        self.doubts_layout = true;
        self
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Drops repeats, which arise when a file is reached twice, and sorts by file and place.
pub(crate) fn tidy(mut findings: Vec<Finding>) -> Vec<Finding> {
    let mut seen = HashSet::new();
    let mut file_order = HashMap::new();
    findings.retain(|finding| {
        let file = Arc::as_ptr(&finding.span.source);
        let next = file_order.len();
        file_order.entry(file).or_insert(next);
        seen.insert((
            file,
            finding.span.range.start,
            finding.rule.name,
            finding.message.clone(),
        ))
    });
    findings.sort_by_cached_key(|finding| {
        (
            file_order[&Arc::as_ptr(&finding.span.source)],
            finding.span.range.start,
        )
    });
    findings
}
