//! `meowdoku feedback`: what players have sent. Any of it may be meant to drive the terminal.

use std::fmt::Write as _;
use std::io::{self, Write};

use anyhow::Result;
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use crate::status::tell;
use crate::store_args::StoreArgs;

const EXAMPLES: &str = "\
Examples:
  meowdoku feedback
  meowdoku feedback --json | jq .text";

const FORMAT: u32 = 1;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write one JSON object a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    store: StoreArgs,
}

#[derive(Deserialize)]
struct Entry {
    format: u32,
    /// Milliseconds since 1970.
    at: i64,
    text: String,
    board: Option<Board>,
}

#[derive(Deserialize)]
struct Board {
    rows: Vec<String>,
    /// Row by row: `.`, `x` or `c` for each square.
    marks: String,
}

pub async fn run(args: &Args) -> Result<()> {
    let store = args.store.open_to_read().await?;
    let mut entries = store.feedback().await?;
    // An import adds older entries after the store's own.
    entries.sort_by_cached_key(|entry| sent_at(&entry.bytes));
    if entries.is_empty() {
        tell(
            "meowdoku",
            &format!("there is no feedback in {}", store.describe()),
        );
    }
    let show = if args.json { as_json } else { as_text };
    let mut output = io::stdout().lock();
    for entry in entries {
        match show(&entry.bytes) {
            Some(shown) => writeln!(output, "{shown}")?,
            None => tell(
                "meowdoku",
                "skipped an entry that is damaged or from a newer release",
            ),
        }
    }
    Ok(())
}

fn sent_at(entry: &[u8]) -> Option<i64> {
    serde_json::from_slice::<Value>(entry).ok()?["at"].as_i64()
}

fn as_json(entry: &[u8]) -> Option<String> {
    let entry: Value = serde_json::from_slice(entry).ok()?;
    // In compact JSON such characters occur only within strings, where this escape means the same.
    Some(escape(&entry.to_string()))
}

fn as_text(entry: &[u8]) -> Option<String> {
    let entry: Entry = serde_json::from_slice(entry).ok()?;
    let at = Timestamp::from_millisecond(entry.at)
        .ok()
        .filter(|_| entry.format == FORMAT)?;
    let mut shown = at.strftime("%F %T UTC\n").to_string();
    // The margin keeps a player's text from passing for another entry.
    for line in entry.text.lines() {
        shown += &format!("  | {}\n", escape(line));
    }
    if let Some(board) = entry.board {
        let mut marks = board.marks.chars();
        for row in board.rows {
            let marks: String = marks.by_ref().take(row.chars().count()).collect();
            shown += &format!("    {}   {}\n", escape(&row), escape(&marks));
        }
    }
    Some(shown)
}

/// Spells out control characters, and those that break lines or reorder the text around them.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        let rearranges = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || rearranges {
            let _ = write!(escaped, "\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}
