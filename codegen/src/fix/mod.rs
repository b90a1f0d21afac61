//! Applies the edits that findings carry. Nothing here writes a file.

mod encoding;
pub(crate) mod padding;
pub(crate) mod spelling;
mod style;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pexgen_runtime::source::Source;

use crate::lint::Linter;
use crate::pdt::identity;
use crate::{Error, Finding, Input, Settings};

/// Text to put in place of a stretch of the file that a finding is in.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub(crate) range: Range<usize>,
    pub(crate) text: String,
}

/// A file as it is and as it should be.
pub struct Change {
    old: Arc<Source>,
    /// The mended text.
    pub new: String,
    /// How many findings that mends.
    pub fixes: usize,
}

impl Change {
    /// The file.
    pub fn path(&self) -> &Path {
        self.old.path()
    }

    /// The text that was read.
    pub fn old(&self) -> &str {
        self.old.text()
    }

    /// The mended file, in the encoding and with the byte order mark that it has now.
    pub fn bytes(&self) -> Result<Vec<u8>, Error> {
        encoding::with_text(&self.old, &self.new)
    }
}

/// What mending some files would do.
pub struct Mended {
    /// One for each file that changes.
    pub changes: Vec<Change>,
    /// The findings in the mended texts.
    pub findings: Vec<Finding>,
    /// The files that were read, includes too.
    pub files_read: Vec<PathBuf>,
}

/// Mends `files`, but not what they include, until no finding in them has a fix that `is_wanted`.
///
/// One fix can uncover the next, as when a misspelt field comes to count. The rounds end, since
/// each fix either leaves an element known or a type at 128 bytes.
pub fn mend(
    files: &[PathBuf],
    settings: &Settings,
    mut is_wanted: impl FnMut(&Finding) -> bool,
) -> Result<Mended, Error> {
    if let Some(pipe) = files.iter().find(|path| path.exists() && !path.is_file()) {
        let pipe = pipe.display();
        return Err(Error::Usage(format!(
            "{pipe} is not a regular file, so it cannot be fixed"
        )));
    }
    let named: HashSet<_> = files.iter().map(|path| identity(path)).collect();
    let mut changes: HashMap<PathBuf, Change> = HashMap::new();
    loop {
        let mut linter = Linter::new(settings);
        for (file, change) in &changes {
            linter.substitute(file.clone(), change.new.clone());
        }
        for file in files {
            linter.lint(&Input::File(file.clone()))?;
        }
        let files_read = linter.files_read();
        let findings = linter.finish();

        let fixable: Vec<_> = (findings
            .iter()
            .filter(|finding| finding.is_fixable() && is_wanted(finding)))
        .filter_map(|finding| Some((&finding.span()?.source, &finding.edits)))
        .collect();
        let mut is_done = true;
        for fixes in fixable.chunk_by(|a, b| Arc::ptr_eq(a.0, b.0)) {
            let source = fixes[0].0;
            let file = identity(source.path());
            if !named.contains(&file) {
                continue;
            }
            let change = changes.entry(file).or_insert_with(|| Change {
                old: Arc::clone(source),
                new: String::new(),
                fixes: 0,
            });
            change.new = apply(source.text(), fixes.iter().flat_map(|fix| fix.1).collect());
            change.fixes += fixes.len();
            is_done = false;
        }
        if is_done {
            let changes = (files.iter()).filter_map(|path| changes.remove(&identity(path)));
            return Ok(Mended {
                changes: changes.collect(),
                findings,
                files_read,
            });
        }
    }
}

fn apply(text: &str, mut edits: Vec<&Edit>) -> String {
    edits.sort_by_key(|edit| edit.range.start);
    let (mut mended, mut copied) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        // Two removals may both claim the spaces between them.
        mended.push_str(&text[copied..edit.range.start.max(copied)]);
        mended.push_str(&edit.text);
        copied = copied.max(edit.range.end);
    }
    mended + &text[copied..]
}
