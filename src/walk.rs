//! From the paths that a user names to the files to lint.

use std::path::PathBuf;

use anyhow::Result;
use ignore::WalkBuilder;
use pexgen_codegen::internal::is_lintable;

/// A file is taken as it is. A folder gives those of its files that pexgen lints, in name order,
/// less those that are hidden or that a `.gitignore` names.
pub(crate) fn lintable_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        for entry in WalkBuilder::new(path)
            .require_git(false)
            .sort_by_file_name(Ord::cmp)
            .build()
        {
            let entry = entry?;
            if entry.path().is_file() && is_lintable(entry.path())? {
                files.push(
                    entry
                        .path()
                        .strip_prefix("./")
                        .unwrap_or(entry.path())
                        .into(),
                );
            }
        }
    }
    Ok(files)
}
