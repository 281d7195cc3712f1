//! `meowdoku serve` as its clients meet it: the real binary, over real sockets on loopback.
#![cfg(unix)]

mod addresses;
mod audience;
mod client;
mod cookies;
mod every_feature;
mod groups;
mod joining;
mod limits;
mod messages;
mod missing;
mod node;
mod operate;
mod pictures;
mod pinned_saves;
mod proxies;
mod roles;
mod secrets;
mod start;
mod transcripts;
mod waiting;
mod web_client;

#[expect(dead_code, reason = "the store's tests use the rest")]
#[path = "../../crates/store/tests/store/redis_process.rs"]
mod redis_process;
#[expect(dead_code, reason = "the store's tests use the rest")]
#[path = "../../crates/store/tests/store/support.rs"]
mod support;

use std::time::Duration;

use serde_json::{Value, json};

use self::{client::*, node::*, support::until_true};

const PATIENCE: Duration = Duration::from_secs(60);

/// A player's own puzzle, so that no test depends on the built-in ones.
const OWN: &str = "ABCC AACC AADC DDDD";
const EMPTY: &str = ".... .... .... ....";
const CORNER: &str = "x... .... .... ....";
const WON: &str = ".c.. ...c c... ..c.";

/// Makes a test of each function for the embedded store, and another for Redis.
macro_rules! on_both_stores {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[tokio::test]
            async fn on_disk() {
                super::$test(crate::Storage::disk()).await;
            }

            #[tokio::test]
            #[ignore = "needs redis-server"]
            async fn on_redis() {
                super::$test(crate::Storage::redis().await).await;
            }
        }
    )*};
}
use on_both_stores;

fn marks(drawn: &str) -> String {
    drawn.replace(' ', "")
}

/// The edit from the board that its author sees to the one that they want.
fn edit(seen: &str, wanted: &str) -> Value {
    let name = |mark| match mark {
        'c' => "cat",
        'x' => "cross",
        _ => "empty",
    };
    let (seen, wanted) = (marks(seen), marks(wanted));
    let size = seen.len().isqrt();
    let squares = seen.chars().zip(wanted.chars()).enumerate();
    let changes = squares.filter(|(_, (from, to))| from != to).map(|(index, (from, to))| {
        json!({"square": [index / size, index % size], "from": name(from), "to": name(to)})
    });
    json!({"type": "edit", "changes": Value::from_iter(changes)})
}

fn plain(kind: &str) -> Value {
    json!({"type": kind})
}

fn text(value: &Value) -> String {
    value
        .as_str()
        .unwrap_or_else(|| panic!("{value} is not text"))
        .to_owned()
}

/// Whether `value` has all that `pattern` has. Objects may have further fields.
fn fits(value: &Value, pattern: &Value) -> bool {
    match (value, pattern) {
        (Value::Object(fields), Value::Object(wanted)) => wanted
            .iter()
            .all(|(name, pattern)| fields.get(name).is_some_and(|value| fits(value, pattern))),
        (Value::Array(items), Value::Array(wanted)) => {
            items.len() == wanted.len()
                && items
                    .iter()
                    .zip(wanted)
                    .all(|(item, pattern)| fits(item, pattern))
        }
        _ => value == pattern,
    }
}

#[track_caller]
fn check(value: &Value, pattern: Value) {
    assert!(fits(value, &pattern), "\n   got {value}\nwanted {pattern}");
}
