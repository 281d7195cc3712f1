//! The web client's files, packed and compressed once, under a hash of them all.

mod pack;

use std::{collections::BTreeMap, io::Write, sync::OnceLock};

use bytes::Bytes;
use flate2::{Compression, write::GzEncoder};
use meowdoku_save::Digest;

/// The files whose addresses must outlast a release. Placeholders in them name the rest.
const AT_ROOT: [&str; 3] = ["index.html", "manifest.webmanifest", "sw.js"];

pub(crate) struct Assets {
    /// Changes whenever any file does.
    pub release: String,
    by_path: BTreeMap<String, Asset>,
}

pub(crate) struct Asset {
    pub content_type: String,
    /// Its path holds the release, so it never changes.
    pub immutable: bool,
    pub is_text: bool,
    pub plain: Bytes,
    gzip: OnceLock<Bytes>,
    brotli: OnceLock<Bytes>,
}

#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Gzip,
    Brotli,
}

impl Assets {
    pub fn new(files: Vec<(String, Vec<u8>)>) -> Self {
        let mut files = pack::Files::from_iter(files);
        files.retain(|name, _| !name.ends_with(".d.ts") && !name.contains("tsconfig"));
        pack::pack(&mut files);
        let listing: String = files
            .iter()
            .map(|(name, bytes)| format!("{name} {}\n", Digest::of("asset", bytes)))
            .collect();
        let release = Digest::of("release", listing.as_bytes()).to_string()[..10].to_owned();
        let folder = format!("a/{release}");
        let hashed = files
            .iter()
            .filter(|(name, _)| !AT_ROOT.contains(&name.as_str()));
        let list = serde_json::Value::from_iter(hashed.map(|(name, _)| format!("{folder}/{name}")))
            .to_string();

        let by_path = files.into_iter().map(|(name, mut bytes)| {
            let immutable = !AT_ROOT.contains(&name.as_str());

            if !immutable {
                let text = String::from_utf8_lossy(&bytes).replace("\"__FILES__\"", &list);
                bytes = text
                    .replace("__ASSETS__", &folder)
                    .replace("__RELEASE__", &release)
                    .into();
            }
            let asset = Asset::new(&name, bytes, immutable);
            (
                if immutable {
                    format!("{folder}/{name}")
                } else {
                    name
                },
                asset,
            )
        });
        Self {
            by_path: by_path.collect(),
            release,
        }
    }

    pub fn get(&self, path: &str) -> Option<&Asset> {
        self.by_path
            .get(if path.is_empty() { "index.html" } else { path })
    }
}

impl Asset {
    fn new(name: &str, bytes: Vec<u8>, immutable: bool) -> Self {
        let is_text = str::from_utf8(&bytes).is_ok();
        let kind = mime_guess::from_path(name).first_or_octet_stream();
        Self {
            content_type: if is_text {
                format!("{kind}; charset=utf-8")
            } else {
                kind.to_string()
            },
            immutable,
            is_text,
            plain: bytes.into(),
            gzip: OnceLock::new(),
            brotli: OnceLock::new(),
        }
    }

    /// The first call for each encoding takes milliseconds, so it must not run on an async thread.
    pub fn compressed(&self, encoding: Encoding) -> Bytes {
        let compress = || -> std::io::Result<Vec<u8>> {
            match encoding {
                Encoding::Gzip => {
                    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
                    encoder.write_all(&self.plain)?;
                    encoder.finish()
                }
                Encoding::Brotli => {
                    let mut encoder = brotli::CompressorWriter::new(Vec::new(), 4096, 9, 16);
                    encoder.write_all(&self.plain)?;
                    Ok(encoder.into_inner())
                }
            }
        };
        let slot = match encoding {
            Encoding::Gzip => &self.gzip,
            Encoding::Brotli => &self.brotli,
        };
        slot.get_or_init(|| compress().expect("writing to memory cannot fail").into())
            .clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_change_moves_every_file() {
        let with = |style: &str| {
            Assets::new(vec![
                ("index.html".into(), "__ASSETS__/a.css".into()),
                ("a.css".into(), style.into()),
            ])
        };
        let (before, after) = (with("a{}"), with("b{}"));
        let linked = str::from_utf8(&after.get("").unwrap().plain).unwrap();
        assert_eq!(after.get(linked).unwrap().plain, "b{}\n");
        assert!(before.get(linked).is_none());
    }
}
