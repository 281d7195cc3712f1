//! Keeps the files that Rust generates for the web client from going stale.

mod catalogue;
mod commands;
mod rules;
mod typescript;

use std::{
    env, fs,
    path::{Path, PathBuf},
};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Fails unless the file at `path`, from the project's root, holds `expected`.
fn assert_current(path: &str, expected: &str) {
    let file = root().join(path);
    if env::var_os("MEOWDOKU_REGENERATE").is_some() {
        fs::write(&file, expected).unwrap();
    }
    let found = fs::read_to_string(&file).unwrap_or_default();
    assert!(
        found == expected,
        "{path} is stale: run `MEOWDOKU_REGENERATE=1 cargo test`"
    );
}
