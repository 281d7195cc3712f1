//! The file that `export` writes and `import` reads: JSON Lines, one save or group at a time.
//!
//! ```text
//! {"meowdoku_export":1}
//! {"save":{"id":"…","revision":"…","expires_at":MILLISECONDS,"parts":{"NAME":"BASE64"},"crc32":N}}
//! {"end":{"saves":1,"feedback":[{"entry":"BASE64","expires_at":MILLISECONDS,"crc32":N}]}}
//! ```
//! Each line has a checksum of its own, so what comes before any damage can be trusted. The first
//! release passes over a field that it does not know, but would take a new kind of line for damage.
//! So feedback is a field of the last line, and a group has a `save` line and counts among `saves`.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use meowdoku_store::{DocumentId, Snapshot};
use serde::{Deserialize, Serialize};

use crate::count::Kind;

const FORMAT: u32 = 1;
const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";
const MAX_HEADER_BYTES: u64 = 1 << 10;
const MAX_LINE_BYTES: u64 = 1 << 30;

/// A save or a group.
pub struct Document {
    pub id: DocumentId,
    /// Parts are sorted by name.
    pub snapshot: Snapshot,
    /// Milliseconds since 1970.
    pub expires_at: i64,
}

impl Document {
    pub fn kind(&self) -> Kind {
        let has = |wanted| self.snapshot.parts.iter().any(|(name, _)| name == wanted);
        if has("group") && !has("head") {
            Kind::Group
        } else {
            Kind::Save
        }
    }
}

pub struct Feedback {
    pub bytes: Vec<u8>,
    /// Milliseconds since 1970.
    pub expires_at: i64,
}

/// What follows the header: any number of documents, and then the end.
pub enum Item {
    Document(Document),
    End(Vec<Feedback>),
}

#[derive(Serialize, Deserialize)]
struct Header {
    meowdoku_export: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Save(Record),
    End {
        saves: u64,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        feedback: Vec<FeedbackRecord>,
    },
}

#[derive(Serialize, Deserialize)]
struct Record {
    id: String,
    revision: String,
    expires_at: i64,
    parts: BTreeMap<String, String>,
    crc32: u32,
}

#[derive(Serialize, Deserialize)]
struct FeedbackRecord {
    entry: String,
    expires_at: i64,
    crc32: u32,
}

pub struct Writer<W> {
    output: W,
    saves: u64,
}

impl<W: Write> Writer<W> {
    pub fn new(output: W) -> io::Result<Self> {
        let mut writer = Self { output, saves: 0 };
        writer.line(&Header {
            meowdoku_export: FORMAT,
        })?;
        Ok(writer)
    }

    pub fn write(&mut self, document: &Document) -> io::Result<()> {
        self.saves += 1;
        self.line(&Line::Save(Record::new(document)))
    }

    /// Marks the file as whole.
    pub fn finish(mut self, feedback: &[Feedback]) -> io::Result<()> {
        self.line(&Line::End {
            saves: self.saves,
            feedback: feedback.iter().map(FeedbackRecord::new).collect(),
        })?;
        self.output.flush()
    }

    fn line(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.output, value)?;
        self.output.write_all(b"\n")
    }
}

pub struct Reader<R> {
    input: R,
    saves: u64,
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> Result<Self> {
        let mut reader = Self { input, saves: 0 };
        let line = reader.line(MAX_HEADER_BYTES)?;
        ensure!(
            !line.starts_with(GZIP_SIGNATURE),
            "it is compressed; use `zcat FILE | meowdoku import -`"
        );
        let header = serde_json::from_slice(&line).ok();
        let Header { meowdoku_export } = header.context("this is not a Meowdoku export")?;
        ensure!(
            meowdoku_export == FORMAT,
            "this export has format {meowdoku_export}, from a newer release; this one reads format {FORMAT}"
        );
        Ok(reader)
    }

    /// Gives the end only if the file is whole.
    pub fn read(&mut self) -> Result<Item> {
        let number = self.saves + 2;
        let damaged = || format!("line {number} is damaged");
        let line = self.line(MAX_LINE_BYTES)?;
        match serde_json::from_slice(&line) {
            Ok(Line::Save(record)) => {
                self.saves += 1;
                record.open().map(Item::Document).with_context(damaged)
            }
            Ok(Line::End { saves, feedback }) => {
                let found = self.saves;
                ensure!(
                    saves == found,
                    "the export should have {saves} saves, but has {found}"
                );
                let rest = self.line(MAX_HEADER_BYTES)?;
                ensure!(rest.is_empty(), "there is more after the end of the export");
                let feedback = feedback.into_iter().map(FeedbackRecord::open);
                feedback
                    .collect::<Result<_>>()
                    .map(Item::End)
                    .with_context(damaged)
            }
            Err(_) if !line.ends_with(b"\n") => bail!("the export is cut short at line {number}"),
            Err(_) => bail!(damaged()),
        }
    }

    fn line(&mut self, max_bytes: u64) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        (&mut self.input)
            .take(max_bytes)
            .read_until(b'\n', &mut line)?;
        Ok(line)
    }
}

impl Record {
    fn new(document: &Document) -> Self {
        let parts = document.snapshot.parts.iter();
        let mut record = Self {
            id: document.id.to_string(),
            revision: document.snapshot.revision.to_string(),
            expires_at: document.expires_at,
            parts: parts
                .map(|(name, part)| (name.clone(), BASE64_STANDARD.encode(part)))
                .collect(),
            crc32: 0,
        };
        record.crc32 = record.checksum();
        record
    }

    fn open(self) -> Result<Document> {
        ensure!(self.crc32 == self.checksum(), "its checksum is wrong");
        let decode = |(name, part)| anyhow::Ok((name, BASE64_STANDARD.decode(part)?.into()));
        Ok(Document {
            id: self.id.parse()?,
            snapshot: Snapshot {
                revision: self.revision.parse()?,
                parts: self.parts.into_iter().map(decode).collect::<Result<_>>()?,
            },
            expires_at: self.expires_at,
        })
    }

    fn checksum(&self) -> u32 {
        let expires_at = self.expires_at.to_string();
        let parts = self.parts.iter().flat_map(|(name, part)| [name, part]);
        checksum(
            [&self.id, &self.revision, &expires_at]
                .into_iter()
                .chain(parts),
        )
    }
}

impl FeedbackRecord {
    fn new(
        &Feedback {
            ref bytes,
            expires_at,
        }: &Feedback,
    ) -> Self {
        let entry = BASE64_STANDARD.encode(bytes);
        let crc32 = checksum([&entry, &expires_at.to_string()]);
        Self {
            entry,
            expires_at,
            crc32,
        }
    }

    fn open(self) -> Result<Feedback> {
        let expected = checksum([&self.entry, &self.expires_at.to_string()]);
        ensure!(
            self.crc32 == expected,
            "the checksum of some feedback is wrong"
        );
        Ok(Feedback {
            bytes: BASE64_STANDARD.decode(self.entry)?,
            expires_at: self.expires_at,
        })
    }
}

/// Over the text of each field, name and part in order, with a line feed after each.
fn checksum<'a>(texts: impl IntoIterator<Item = &'a String>) -> u32 {
    let mut crc = crc32fast::Hasher::new();
    for text in texts {
        crc.update(text.as_bytes());
        crc.update(b"\n");
    }
    crc.finalize()
}
