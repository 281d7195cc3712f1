//! The puzzles and the web client: embedded in the binary, or read from the host's folders.

use std::{fs, path::Path};

use anyhow::{Context, ensure};
use meowdoku_save::{Catalog, Dailies, Levels};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "web-client"]
struct WebClient;

#[derive(Embed)]
#[folder = "puzzles"]
struct Puzzles;

type Files = Vec<(String, Vec<u8>)>;

pub fn catalog(hosts: Option<&Path>) -> anyhow::Result<Catalog> {
    let mut built_in = embedded::<Puzzles>();
    let table = |wanted: &str| {
        let found = built_in.iter().find(|(name, _)| name == wanted);
        anyhow::Ok(str::from_utf8(
            &found.with_context(|| format!("{wanted} is missing"))?.1,
        )?)
    };
    let dailies = Dailies::parse(table("daily.tsv")?)?;
    let levels = Levels::parse(
        table("chapters.tsv")?,
        table("lessons.tsv")?,
        table("levels.tsv")?,
    )?;
    built_in.retain(|(name, _)| name.ends_with(".txt"));

    let mut own = Files::new();
    if let Some(folder) = hosts {
        let named = |(name, bytes)| (folder.join(name).display().to_string(), bytes);
        own.extend(read_folder(folder)?.into_iter().map(named));
    }
    Ok(Catalog::new(&built_in, &own, dailies)?.with_levels(levels))
}

pub fn web_client(folder: Option<&Path>) -> anyhow::Result<Files> {
    let Some(folder) = folder else {
        return Ok(embedded::<WebClient>());
    };
    let files = read_folder(folder)?;
    ensure!(
        files.iter().any(|(name, _)| name == "index.html"),
        "{} has no index.html",
        folder.display()
    );
    Ok(files)
}

fn embedded<E: Embed>() -> Files {
    let mut files: Files = E::iter()
        .filter_map(|name| Some((name.to_string(), E::get(&name)?.data.into_owned())))
        .collect();
    files.sort();
    files
}

/// Every file below `folder` that is not hidden, by its path from there.
fn read_folder(folder: &Path) -> anyhow::Result<Files> {
    let unreadable = |path: &Path| format!("cannot read {}", path.display());
    let mut files = Files::new();
    for entry in fs::read_dir(folder).with_context(|| unreadable(folder))? {
        let entry = entry.with_context(|| unreadable(folder))?;
        let (name, path) = (
            entry.file_name().to_string_lossy().into_owned(),
            entry.path(),
        );
        if name.starts_with('.') {
            continue;
        }
        if path.is_dir() {
            files.extend(
                read_folder(&path)?
                    .into_iter()
                    .map(|(within, bytes)| (format!("{name}/{within}"), bytes)),
            );
        } else {
            files.push((name, fs::read(&path).with_context(|| unreadable(&path))?));
        }
    }
    files.sort();
    Ok(files)
}
