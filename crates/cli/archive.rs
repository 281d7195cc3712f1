//! The file that `export` writes and `import` reads: JSON Lines, one save at a time.
//!
//! ```text
//! {"meowdoku_export":1}
//! {"save":{"id":"…","revision":"…","expires_at":MILLISECONDS,"parts":{"NAME":"BASE64"},"crc32":N}}
//! {"end":{"saves":1}}
//! ```
//! Each save has a checksum of its own, so what comes before any damage can be trusted.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use meowdoku_store::{SaveId, Snapshot};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
const MAX_HEADER_BYTES: u64 = 1 << 10;
const MAX_LINE_BYTES: u64 = 1 << 30;

pub struct Save {
    pub id: SaveId,
    /// Parts are sorted by name.
    pub snapshot: Snapshot,
    /// Milliseconds since 1970.
    pub expires_at: i64,
}

#[derive(Serialize, Deserialize)]
struct Header {
    meowdoku_export: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Save(Record),
    End { saves: u64 },
}

#[derive(Serialize, Deserialize)]
struct Record {
    id: String,
    revision: String,
    expires_at: i64,
    parts: BTreeMap<String, String>,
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

    pub fn write(&mut self, save: &Save) -> io::Result<()> {
        self.saves += 1;
        self.line(&Line::Save(Record::new(save)))
    }

    /// Marks the file as whole, and returns how many saves it has.
    pub fn finish(mut self) -> io::Result<u64> {
        self.line(&Line::End { saves: self.saves })?;
        self.output.flush()?;
        Ok(self.saves)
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
        let header = serde_json::from_slice(&reader.line(MAX_HEADER_BYTES)?).ok();
        let Header { meowdoku_export } = header.context("this is not a Meowdoku export")?;
        ensure!(
            meowdoku_export == FORMAT,
            "this export has format {meowdoku_export}, from a newer release; this one reads format {FORMAT}"
        );
        Ok(reader)
    }

    /// `None` only at the end of a whole file.
    pub fn read(&mut self) -> Result<Option<Save>> {
        let number = self.saves + 2;
        let damaged = || format!("line {number} is damaged");
        let line = self.line(MAX_LINE_BYTES)?;
        match serde_json::from_slice(&line) {
            Ok(Line::Save(record)) => {
                self.saves += 1;
                record.open().map(Some).with_context(damaged)
            }
            Ok(Line::End { saves }) => {
                let found = self.saves;
                ensure!(
                    saves == found,
                    "the export should have {saves} saves, but has {found}"
                );
                let rest = self.line(MAX_HEADER_BYTES)?;
                ensure!(rest.is_empty(), "there is more after the end of the export");
                Ok(None)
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
    fn new(save: &Save) -> Self {
        let parts = save.snapshot.parts.iter();
        let mut record = Self {
            id: save.id.to_string(),
            revision: save.snapshot.revision.to_string(),
            expires_at: save.expires_at,
            parts: parts
                .map(|(name, part)| (name.clone(), BASE64_STANDARD.encode(part)))
                .collect(),
            crc32: 0,
        };
        record.crc32 = record.checksum();
        record
    }

    fn open(self) -> Result<Save> {
        ensure!(self.crc32 == self.checksum(), "its checksum is wrong");
        let decode = |(name, part)| anyhow::Ok((name, BASE64_STANDARD.decode(part)?.into()));
        Ok(Save {
            id: self.id.parse()?,
            snapshot: Snapshot {
                revision: self.revision.parse()?,
                parts: self.parts.into_iter().map(decode).collect::<Result<_>>()?,
            },
            expires_at: self.expires_at,
        })
    }

    /// Over the text of each field, name and part in order, with a line feed after each.
    fn checksum(&self) -> u32 {
        let mut crc = crc32fast::Hasher::new();
        let expires_at = self.expires_at.to_string();
        let parts = self.parts.iter().flat_map(|(name, part)| [name, part]);
        for text in [&self.id, &self.revision, &expires_at]
            .into_iter()
            .chain(parts)
        {
            crc.update(text.as_bytes());
            crc.update(b"\n");
        }
        crc.finalize()
    }
}

pub fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// "1 save", "2 saves".
pub fn saves(count: u64) -> String {
    format!("{count} save{}", if count == 1 { "" } else { "s" })
}
