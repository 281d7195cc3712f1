//! Replays the transcripts of protocol 1 in `tests/fixtures/protocol-1`, one step a line:
//!
//! ```text
//! {"on":"a","opens":"ws","cookie":"$phone"}     its cookie is kept as $a
//! {"on":"a","sends":{…}}
//! {"on":"a","gets":{…},"keeps":{"watch":"/answer/key"}}
//! {"on":"a","ends":"4401 link_ended"}
//! {"http":"POST api/join","cookie":"$a","sends":{…},"status":200,"gets":{…}}     a cookie set is $set
//! ```
//! The server may add fields and messages. To record, write a step with `"awaits"` and just enough
//! to tell its message apart, and run with `MEOWDOKU_RECORD=1`. Recorded steps are never rewritten.

use std::{collections::HashMap, fs, path::Path};

use super::*;

/// Random values, times, wording, colours and the engine's reasoning: only their types are pinned.
const MASKED: [&str; 23] = [
    "save",
    "release",
    "key",
    "url",
    "qr",
    "now",
    "until",
    "ms",
    "at",
    "added",
    "seen",
    "expires",
    "message",
    "text",
    "colours",
    "colour",
    "name",
    "seat",
    "technique",
    "units",
    "squares",
    "grade",
    "rivals",
];

fn mask(value: &Value) -> Value {
    let field = |(name, value): (&String, &Value)| {
        let is_random = |text: &str| match name.as_str() {
            "id" => text.len() != 16,
            "code" => !text
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte == b'_'),
            _ => false,
        };
        let masked = match value {
            _ if !MASKED.contains(&name.as_str()) && !value.as_str().is_some_and(is_random) => {
                mask(value)
            }
            Value::Null | Value::Bool(_) => value.clone(),
            Value::Number(_) => "<number>".into(),
            Value::String(_) => "<string>".into(),
            Value::Array(_) => "<array>".into(),
            Value::Object(_) => "<object>".into(),
        };
        (name.clone(), masked)
    };
    match value {
        Value::Object(fields) => Value::Object(fields.iter().map(field).collect()),
        Value::Array(items) => items.iter().map(mask).collect(),
        _ => value.clone(),
    }
}

async fn replay(name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/protocol-1")
        .join(name);
    let records = std::env::var_os("MEOWDOKU_RECORD").is_some();
    let node = Node::start("--hints-per-second 1000").await;
    let (mut sockets, mut kept) = (
        HashMap::<String, Client>::new(),
        HashMap::<String, String>::new(),
    );
    let mut recorded = String::new();
    for line in fs::read_to_string(&path).unwrap().lines() {
        println!("{line}");
        let filled = kept.iter().fold(line.to_owned(), |line, (name, value)| {
            line.replace(&format!("\"${name}\""), &format!("\"{value}\""))
        });
        let step: Value = serde_json::from_str(&filled).unwrap();
        let headers = Vec::from_iter(step["cookie"].as_str().into_iter().flat_map(cookie));
        let pattern = step.get("gets").or(step
            .get("awaits")
            .inspect(|_| assert!(records, "this step is not recorded")));

        let mut got = Value::Null;
        if let Some(request) = step["http"].as_str() {
            let reply = http(
                &node.address,
                request,
                &headers,
                &step.get("sends").map_or(String::new(), Value::to_string),
            );
            assert_eq!(step["status"], reply.status, "{}", reply.body);
            kept.extend(
                reply
                    .header("set-cookie")
                    .map(|set| ("set".into(), cookie_in(&set))),
            );
            got = reply.json();
            check(&mask(&got), pattern.cloned().unwrap_or_default());
        } else if let Some(path) = step["opens"].as_str() {
            let socket = node.socket(path, &headers).await.unwrap();
            kept.extend(
                socket
                    .set_cookie
                    .as_ref()
                    .map(|set| (text(&step["on"]), cookie_in(set))),
            );
            sockets.insert(text(&step["on"]), socket);
        } else {
            let socket = sockets.get_mut(&text(&step["on"])).unwrap();
            match (step.get("sends"), pattern) {
                (Some(message), _) => socket.send(message.clone()).await,
                (None, Some(pattern)) => {
                    got = socket
                        .wait(|message| fits(&mask(message), pattern))
                        .await
                        .unwrap()
                }
                (None, None) => assert_eq!(socket.ends().await, step["ends"]),
            }
        }
        for (name, pointer) in step["keeps"].as_object().into_iter().flatten() {
            kept.insert(name.clone(), text(got.pointer(&text(pointer)).unwrap()));
        }
        // `awaits` comes last in its line.
        recorded += &match line.split_once("\"awaits\":") {
            Some((start, _)) => format!("{start}\"gets\":{}}}\n", mask(&got)),
            None => format!("{line}\n"),
        };
    }
    if records {
        fs::write(path, recorded).unwrap();
    }
}

#[tokio::test]
async fn play_replays() {
    replay("play.jsonl").await;
}

#[tokio::test]
async fn sharing_replays() {
    replay("sharing.jsonl").await;
}

#[tokio::test]
async fn http_replays() {
    replay("http.jsonl").await;
}

#[test]
fn a_transcript_allows_a_new_field_but_no_other_change() {
    let pinned = mask(&json!({"now": 1, "board": {"marks": "x."}, "acks": [{"seq": 1}]}));
    for (later, allowed) in [
        (
            json!({"now": 2, "board": {"marks": "x.", "new": 1}, "acks": [{"seq": 1}]}),
            true,
        ),
        (
            json!({"now": "2", "board": {"marks": "x."}, "acks": [{"seq": 1}]}),
            false,
        ),
        (
            json!({"now": 2, "board": {"marks": ".."}, "acks": [{"seq": 1}]}),
            false,
        ),
        (json!({"now": 2, "board": {}, "acks": [{"seq": 1}]}), false),
        (
            json!({"now": 2, "board": {"marks": "x."}, "acks": []}),
            false,
        ),
    ] {
        assert_eq!(fits(&mask(&later), &pinned), allowed, "{later}");
    }
}
