//! The web client's files as they were written, and the paths by which they name each other.

use std::{collections::BTreeMap, fmt};

/// Each file's bytes, by its path within the client.
pub(super) type Files = BTreeMap<String, Vec<u8>>;

/// A file of the web client that cannot be packed, and why.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct BadFile {
    file: String,
    cause: String,
}

impl BadFile {
    pub(super) fn new(file: &str, cause: impl fmt::Display) -> Self {
        let (file, cause) = (file.to_owned(), cause.to_string());
        Self { file, cause }
    }
}

/// The folder that holds a file, with its final slash.
pub(super) fn folder(file: &str) -> &str {
    file.trim_end_matches(|letter| letter != '/')
}

/// The file that the relative `path` names in the file `from`.
pub(super) fn resolve(files: &Files, from: &str, path: &str) -> Result<String, BadFile> {
    let missing = || BadFile::new(from, format!("\"{path}\" is no file of the web client"));
    let mut segments: Vec<_> = folder(from).split_terminator('/').collect();
    for segment in path.split('/') {
        match segment {
            "." => {}
            ".." => segments.pop().map(drop).ok_or_else(missing)?,
            other => segments.push(other),
        }
    }
    let file = Some(segments.join("/"));
    file.filter(|file| files.contains_key(file))
        .ok_or_else(missing)
}
