//! Findings as rustc would print them.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use pexgen_runtime::source::Span;

use crate::{Finding, Severity};

/// Places further apart than this get an excerpt each, so that rendering stays cheap.
const MAX_EXCERPT_BYTES: usize = 16 * 1024;
/// A line longer than this on either side of a place is cut.
const MAX_CONTEXT_BYTES: usize = 4 * 1024;

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render(self, &Renderer::plain()))
    }
}

/// The finding with a terminal's colours.
pub fn render_styled(finding: &Finding) -> String {
    render(finding, &Renderer::styled())
}

fn render(finding: &Finding, renderer: &Renderer) -> String {
    let level = match finding.severity {
        Severity::Warning => Level::WARNING,
        Severity::Error => Level::ERROR,
    };
    let primary = (
        AnnotationKind::Primary,
        &finding.span,
        finding.label.as_deref(),
    );
    let (mut near, far): (Vec<_>, Vec<_>) = (finding.related.iter())
        .map(|(span, label)| (AnnotationKind::Context, span, Some(label.as_str())))
        .partition(|(_, span, _)| {
            span.is_in(&finding.span.source)
                && span.range.start.abs_diff(finding.span.range.start) < MAX_EXCERPT_BYTES
        });
    near.insert(0, primary);
    let mut group = Group::with_title(level.primary_title(&finding.message).id(finding.rule()));
    for marks in [near]
        .into_iter()
        .chain(far.into_iter().map(|mark| vec![mark]))
    {
        group = add_excerpt(group, &marks);
    }
    let notes = finding
        .notes
        .iter()
        .map(|note| Level::NOTE.message(printable(note)));
    let help = finding
        .help
        .iter()
        .map(|help| Level::HELP.message(printable(help)));
    renderer.render(&[group.elements(notes).elements(help)])
}

type Mark<'a> = (AnnotationKind, &'a Span, Option<&'a str>);

fn add_excerpt<'a>(group: Group<'a>, marks: &[Mark<'a>]) -> Group<'a> {
    let first = marks[0].1;
    let source = &first.source;
    let path = printable(&source.path().to_string_lossy());
    let lines = (marks.iter().map(|(_, span, _)| lines_of(span)))
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        .unwrap_or_default();
    let (line, column) = source.position(lines.start);
    let text = &source.text()[lines.clone()];
    let annotations = marks.iter().map(|&(kind, span, label)| {
        let [start, end] = [span.range.start, span.range.end]
            .map(|offset| offset.clamp(lines.start, lines.end) - lines.start);
        kind.span(start..end).label(label)
    });
    // The renderer knows no lone CR as a line end.
    let text = text.replace("\r\n", " \n").replace('\r', "\n");
    let snippet: Snippet<'_, Annotation<'_>> = Snippet::source(text)
        .line_start(line)
        .annotations(annotations);
    if column == 1 {
        return group.element(snippet.path(path));
    }
    // The renderer would count columns from the cut.
    let (line, column) = first.position();
    group
        .element(
            annotate_snippets::Origin::path(path)
                .line(line)
                .char_column(column),
        )
        .element(snippet)
}

/// The lines that `span` touches, cut where they are very long.
fn lines_of(span: &Span) -> Range<usize> {
    let (source, text) = (&span.source, span.source.text());
    let earliest = text.floor_char_boundary(span.range.start.saturating_sub(MAX_CONTEXT_BYTES));
    let latest = text.floor_char_boundary(span.range.start + MAX_CONTEXT_BYTES);
    let start = source.line_at(span.range.start).start.max(earliest);
    start..source.line_at(span.range.end).end.min(latest).max(start)
}

/// Users' text must not steer a terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{FFFD}")
}
