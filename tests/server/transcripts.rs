//! Replays the transcripts of protocol 1 in `tests/fixtures`, one step a line:
//!
//! ```text
//! {"on":"a","opens":"ws","cookie":"$phone"}     its cookie is kept as $a
//! {"on":"a","sends":{…}}
//! {"on":"a","gets":{…},"keeps":{"watch":"/answer/key"}}
//! {"on":"a","gets":{…},"solves":"/puzzle"}      the edit that wins it is kept as $win
//! {"on":"a","ends":"4401 link_ended"}
//! {"http":"POST api/join","cookie":"$a","sends":{…},"status":200,"gets":{…}}     a cookie set is $set
//! ```
//! `$today` is the date. What is kept under a name that begins with `_` may differ from run to run, and lasts one step.
//!
//! The server may add fields and messages. To record, write a step with `"awaits"` and just enough to tell its message
//! apart, and run with `MEOWDOKU_RECORD=1`. What `awaits` gives is not masked. Recorded steps are never rewritten.

use std::{collections::HashMap, fs, path::Path};

use super::*;
use crate::groups::{cats, today};

type Kept = HashMap<String, Value>;

/// Random values, times, wording, colours and the engine's reasoning: only their types are pinned.
const MASKED: [&str; 31] = [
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
    "phrase",
    "starts",
    "ends",
    "pairing",
    "best",
    "usual",
    "mean",
    "monday",
];

fn type_of(value: &Value) -> Value {
    match value {
        Value::Null | Value::Bool(_) => value.clone(),
        Value::Number(_) => "<number>".into(),
        Value::String(_) => "<string>".into(),
        Value::Array(_) => "<array>".into(),
        Value::Object(_) => "<object>".into(),
    }
}

/// Leaves only the type of what may vary, unless `pattern` has more to say of it.
fn mask(value: &Value, pattern: &Value) -> Value {
    let field = |(name, value): (&String, &Value)| {
        let is_random = |text: &str| match name.as_str() {
            "id" => text.len() != 16,
            "code" => !text
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte == b'_'),
            _ => false,
        };
        let varies = MASKED.contains(&name.as_str()) || value.as_str().is_some_and(is_random);
        let masked = if name == "understands" {
            // A set, to which a later release may add.
            Value::from_iter(
                value
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|word| (text(word), true)),
            )
        } else if varies && pattern.get(name).is_none_or(|it| *it == type_of(value)) {
            type_of(value)
        } else {
            mask(value, &pattern[name])
        };
        (name.clone(), masked)
    };
    match value {
        Value::Object(fields) => Value::Object(fields.iter().map(field).collect()),
        Value::Array(items) => (items.iter().enumerate())
            .map(|(index, item)| mask(item, &pattern[index]))
            .collect(),
        _ => value.clone(),
    }
}

fn fill(line: &str, kept: &Kept) -> Value {
    let line = line.replace("$today", today());
    let filled = kept.iter().fold(line, |line, (name, value)| {
        line.replace(&format!("\"${name}\""), &value.to_string())
    });
    serde_json::from_str(&filled).unwrap()
}

/// The names and pointers of what a step keeps.
fn keeps(step: &Value) -> impl Iterator<Item = (&String, String)> {
    let keeps = step["keeps"].as_object().into_iter().flatten();
    keeps.map(|(name, pointer)| (name, text(pointer)))
}

/// If `message` is the one that a line expects: its masked form, and all that is kept by then.
fn matched(line: &str, message: &Value, kept: &Kept) -> Option<(Value, Kept)> {
    let mut kept = kept.clone();
    for (name, pointer) in keeps(&fill(line, &kept)) {
        kept.insert(name.clone(), message.pointer(&pointer)?.clone());
    }
    let step = fill(line, &kept);
    let pattern = step.get("gets").unwrap_or(&step["awaits"]);
    let masked = mask(message, pattern);
    fits(&masked, pattern).then_some((masked, kept))
}

/// The line with its `awaits`, which comes last, replaced by the whole message.
fn record(line: &str, mut masked: Value, kept: &Kept) -> String {
    let Some((start, _)) = line.split_once("\"awaits\":") else {
        return format!("{line}\n");
    };
    for (name, pointer) in keeps(&fill(line, kept)) {
        if let Some(value) = masked.pointer_mut(&pointer).filter(|it| **it == kept[name]) {
            *value = format!("${name}").into();
        }
    }
    let lasting = kept.iter().filter(|(name, _)| !name.starts_with('_'));
    let named = lasting.fold(masked.to_string(), |line, (name, value)| {
        line.replace(&value.to_string(), &format!("\"${name}\""))
    });
    format!("{start}\"gets\":{}}}\n", named.replace(today(), "$today"))
}

async fn replay(name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(name);
    let records = std::env::var_os("MEOWDOKU_RECORD").is_some();
    let node = Node::start("--hints-per-second 1000").await;
    let (mut sockets, mut kept) = (HashMap::<String, Client>::new(), Kept::new());
    let mut recorded = String::new();
    for line in fs::read_to_string(&path).unwrap().lines() {
        println!("{line}");
        let step = fill(line, &kept);
        assert!(records || step["awaits"].is_null(), "it is not recorded");
        let headers = Vec::from_iter(step["cookie"].as_str().into_iter().flat_map(cookie));

        let mut got = Value::Null;
        if let Some(request) = step["http"].as_str() {
            let reply = http(
                &node.address,
                request,
                &headers,
                &step.get("sends").map_or(String::new(), Value::to_string),
            );
            assert_eq!(step["status"], reply.status, "{}", reply.body);
            let set = reply.header("set-cookie");
            kept.extend(set.map(|set| ("set".into(), cookie_in(&set).into())));
            got = reply.json();
        } else if let Some(path) = step["opens"].as_str() {
            let socket = node.socket(path, &headers).await.unwrap();
            let set = socket.set_cookie.as_ref();
            kept.extend(set.map(|set| (text(&step["on"]), cookie_in(set).into())));
            sockets.insert(text(&step["on"]), socket);
        } else {
            let socket = sockets.get_mut(&text(&step["on"])).unwrap();
            if let Some(message) = step.get("sends") {
                socket.send(message.clone()).await;
            } else if let Some(ends) = step.get("ends") {
                assert_eq!(socket.ends().await, *ends);
            } else {
                let is_it = |message: &Value| matched(line, message, &kept).is_some();
                got = socket.wait(is_it).await.unwrap();
            }
        }
        let masked;
        (masked, kept) = matched(line, &got, &kept).unwrap_or_else(|| panic!("got {got}"));
        recorded += &record(line, masked, &kept);
        if let Some(pointer) = step["solves"].as_str() {
            kept.insert("win".into(), cats(got.pointer(pointer).unwrap(), 0..));
        }
    }
    if records {
        fs::write(path, recorded).unwrap();
    }
}

macro_rules! transcripts {
    ($($test:ident: $file:literal,)*) => {$(
        #[tokio::test]
        async fn $test() {
            replay($file).await;
        }
    )*};
}

transcripts! {
    play_replays: "protocol-1/play.jsonl",
    sharing_replays: "protocol-1/sharing.jsonl",
    http_replays: "protocol-1/http.jsonl",
    release_2_play_replays: "protocol-1-release-2/play.jsonl",
    release_2_audience_replays: "protocol-1-release-2/audience.jsonl",
    release_2_groups_replays: "protocol-1-release-2/groups.jsonl",
    release_2_races_replays: "protocol-1-release-2/races.jsonl",
    release_2_http_replays: "protocol-1-release-2/http.jsonl",
}

#[test]
fn a_transcript_allows_a_new_field_but_no_other_change() {
    let pinned = mask(
        &json!({"now": 1, "board": {"marks": "x."}, "acks": [{"seq": 1}]}),
        &Value::Null,
    );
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
        assert_eq!(fits(&mask(&later, &pinned), &pinned), allowed, "{later}");
    }
}

#[test]
fn a_transcript_holds_a_message_to_what_it_has_kept_and_to_the_words_understood() {
    let line = r#"{"gets":{"member":"$ana","name":"Ana","understands":{"try":true}}}"#;
    let kept = Kept::from([("ana".into(), "01".into())]);
    for (member, name, understands, allowed) in [
        ("01", "Ana", ["try", "purr"], true),
        ("02", "Ana", ["try", "purr"], false),
        ("01", "Bo", ["try", "purr"], false),
        ("01", "Ana", ["keep", "purr"], false),
    ] {
        let message = json!({"member": member, "name": name, "understands": understands});
        assert_eq!(
            matched(line, &message, &kept).is_some(),
            allowed,
            "{message}"
        );
    }
}
