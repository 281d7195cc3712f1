//! The web client's files, packed and compressed once, under a hash of them all.

mod bundle;
mod files;
mod languages;
mod module;
mod script;
mod styles;

use std::{collections::BTreeMap, io::Write, sync::OnceLock};

use bytes::Bytes;
use headers::{ContentType, ETag};
use libdeflater::{CompressionLvl, Compressor};
use meowdoku_save::Digest;

pub use self::files::BadFile;
use self::{files::Files, languages::Language};
use crate::site::PublicUrl;

/// The files whose addresses must outlast a release. Placeholders in them name the rest.
const AT_ROOT: [&str; 4] = ["index.html", "stage.html", "manifest.webmanifest", "sw.js"];

/// The web client, ready to be served.
pub struct Assets {
    /// Changes whenever any file does.
    pub(crate) release: String,
    /// English is first.
    languages: Vec<String>,
    /// A file at the root has a version for each language, and any other has one.
    by_path: BTreeMap<String, Vec<Asset>>,
}

pub(crate) struct Asset {
    pub content_type: ContentType,
    /// Only for a file at the root. The others never change, since their paths hold the release.
    pub tag: Option<ETag>,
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
    /// Packs the files, which are named by their paths within the client.
    pub fn new(files: Vec<(String, Vec<u8>)>, public: Option<&PublicUrl>) -> Result<Self, BadFile> {
        let mut files = Files::from_iter(files);
        files.retain(|name, _| !name.ends_with(".d.ts") && !name.contains("tsconfig"));
        let languages = languages::read(&files)?;
        files.extend(languages.iter().flat_map(Language::files));
        let files = pack(files)?;
        let listing: String = files
            .iter()
            .map(|(name, bytes)| format!("{name} {}\n", Digest::of("asset", bytes)))
            .collect();
        let release = Digest::of("release", listing.as_bytes()).to_string()[..10].to_owned();
        let folder = format!("a/{release}");
        let (root, hashed): (Files, Files) = files
            .into_iter()
            .partition(|(name, _)| AT_ROOT.contains(&name.as_str()));

        let mut by_path = BTreeMap::new();
        for (name, bytes) in &root {
            let text = String::from_utf8_lossy(bytes)
                .replace("__ASSETS__", &folder)
                .replace("__RELEASE__", &release)
                .replace("__SITE__", public.map_or("", PublicUrl::as_str));
            let version = |language: &Language| {
                let needed = hashed.keys().filter(|file| language.needs(file));
                let list = serde_json::Value::from_iter(needed.map(|it| format!("{folder}/{it}")));
                let text = text.replace("\"__FILES__\"", &list.to_string());
                Ok(Asset::new(name, language.fill(name, &text)?.into(), false))
            };
            let versions: Result<_, BadFile> = languages.iter().map(version).collect();
            by_path.insert(name.clone(), versions?);
        }
        for (name, bytes) in hashed {
            let asset = Asset::new(&name, bytes, true);
            by_path.insert(format!("{folder}/{name}"), vec![asset]);
        }
        Ok(Self {
            release,
            languages: languages.into_iter().map(|it| it.tag).collect(),
            by_path,
        })
    }

    /// The first of these lists that names a language of the client's decides. Otherwise, English.
    pub(crate) fn language<'a>(&self, lists: impl IntoIterator<Item = &'a str>) -> usize {
        let choose = |list| languages::choose(&self.languages, list);
        lists.into_iter().find_map(choose).unwrap_or(0)
    }

    pub(crate) fn get(&self, path: &str, language: usize) -> Option<&Asset> {
        let versions = self.by_path.get(match path {
            "" => "index.html",
            "stage" => "stage.html",
            file => file,
        })?;
        versions.get(language).or(versions.first())
    }
}

fn pack(mut files: Files) -> Result<Files, BadFile> {
    let of_kind = |ending: &str| {
        let names = files
            .keys()
            .filter(|name| !AT_ROOT.contains(&name.as_str()));
        Vec::from_iter(names.filter(|name| name.ends_with(ending)).cloned())
    };
    let scripts = of_kind(".js");
    let mut packed = bundle::pack(&files, &scripts)?;
    for name in of_kind(".css") {
        packed.insert(name.clone(), styles::pack(&files, &name)?.into());
    }
    files.retain(|name, _| !scripts.contains(name));
    files.extend(packed);
    Ok(files)
}

impl Asset {
    fn new(name: &str, bytes: Vec<u8>, immutable: bool) -> Self {
        let is_text = str::from_utf8(&bytes).is_ok();
        let kind = mime_guess::from_path(name).first_or_octet_stream();
        Self {
            content_type: if is_text {
                format!("{kind}; charset=utf-8")
                    .parse()
                    .expect("a type with a charset is a type")
            } else {
                kind.into()
            },
            tag: (!immutable).then(|| {
                let tag = format!("W/\"{}\"", Digest::of("asset", &bytes));
                tag.parse().expect("hex digits make a tag")
            }),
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
                    // Its best is 4% smaller than zlib's, and takes a fraction of Zopfli's time.
                    let mut encoder = Compressor::new(CompressionLvl::best());
                    let mut bytes = vec![0; encoder.gzip_compress_bound(self.plain.len())];
                    let length = encoder.gzip_compress(&self.plain, &mut bytes);
                    bytes.truncate(length.map_err(std::io::Error::other)?);
                    Ok(bytes)
                }
                Encoding::Brotli => {
                    let mut encoder = brotli::CompressorWriter::new(Vec::new(), 4096, 9, 18);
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
            Assets::new(
                vec![
                    ("index.html".into(), "__ASSETS__/a.css".into()),
                    ("a.css".into(), style.into()),
                ],
                None,
            )
            .unwrap()
        };
        let (before, after) = (with("a{}"), with("b{}"));
        let linked = str::from_utf8(&after.get("", 0).unwrap().plain).unwrap();
        assert_eq!(after.get(linked, 0).unwrap().plain, "b{}");
        assert!(before.get(linked, 0).is_none());
    }
}
