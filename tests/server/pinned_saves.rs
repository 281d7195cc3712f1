//! Saves of every released format open for good, and a newer one is left alone. See `docs/save-format.md`.

use std::{
    fs,
    io::{Read, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use meowdoku_save::Note;
use meowdoku_store::Store;

use super::*;
use crate::{groups, redis_process::RedisProcess};

on_both_stores!(
    the_export_of_format_1_opens_whole,
    the_export_of_format_2_opens_whole,
    a_save_of_format_1_is_paired_and_joins_a_group,
    a_newer_save_is_refused_and_left_untouched
);

const FORMATS: [u32; 2] = [1, 2];

/// The most that a store allows, so that a recorded save outlasts its test.
const A_CENTURY: &str = "--keep-days 36500";

fn fixture(format: u32, name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(format!("tests/fixtures/save-{format}"))
        .join(name)
}

fn unpack(format: u32, name: &str, to: &Path) {
    let mut bytes = Vec::new();
    GzDecoder::new(fs::File::open(fixture(format, name)).unwrap())
        .read_to_end(&mut bytes)
        .unwrap();
    fs::write(to, bytes).unwrap();
}

fn pinned(format: u32) -> Value {
    serde_json::from_slice(&fs::read(fixture(format, "expected.json")).unwrap()).unwrap()
}

fn import(storage: &Storage, export: &Path) {
    let output = storage.command("import").arg(export).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// Leaves out what is worked out afresh, and so may change, rather than read from the save.
fn without_derived(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            if fields.contains_key("rows") {
                fields.remove("colours");
            }
            fields.retain(|name, _| !["seen", "pairing"].contains(&name.as_str()));
            fields.values_mut().for_each(without_derived);
        }
        Value::Array(items) => items.iter_mut().for_each(without_derived),
        _ => {}
    }
}

/// All that can be seen of a save with its `keys`, without changing it.
async fn look(node: &Node, keys: &Value) -> Value {
    let headers = cookie(&text(&keys["cookie"]));
    let download = node.get("api/save", &headers).json();
    let mut player = node.socket("ws", &headers).await.unwrap();
    player.tab = text(&keys["tab"]);
    let mut player = player.hello(&Value::Null).await.unwrap();
    let access = player.gets(plain("access")).await;
    let spectator = node.link(&keys["watch"]).await.unwrap();
    let guest = node.link(&keys["invite"]).await.unwrap();
    let mut seen = json!({
        "download": download,
        "access": access,
        "player": player.last("state"),
        "spectator": spectator.last("state")["board"],
        "guest": guest.last("state")["board"],
        "phone": node.get("api/save", &cookie(&text(&keys["phone"]))).verdict(),
        "recovery": node.post("api/join", &[], json!({"key": keys["recovery"]})).verdict(),
    });
    if let Some(today) = keys.get("today") {
        seen["board"] = node
            .link(&keys["board"])
            .await
            .unwrap()
            .last("state")
            .clone();
        seen["group"] = groups::every_feature::look(node, &mut player, &keys["group"], today).await;
        for request in [
            json!({"type": "summary", "today": today}),
            json!({"type": "progress", "month": today}),
            json!({"type": "boards", "solved": true}),
            plain("boards"),
            plain("solves"),
            plain("past"),
        ] {
            let name = request.to_string();
            seen["index"][name] = player.ask(request).await;
        }
    }
    without_derived(&mut seen);
    seen
}

/// The save shows what it did when it was recorded, each run replays, and play goes on.
async fn check_opens_whole(storage: &Storage, expected: &Value) {
    let node = storage.node("--hints-per-second 1000").await;
    let keys = &expected["keys"];
    check(&look(&node, keys).await, expected["seen"].clone());

    let mut player = node.player(&cookie(&text(&keys["cookie"]))).await.unwrap();
    player.tab = "a-later-tab".into();
    let download = &expected["seen"]["download"];
    for past in download["history"]["past"].as_array().unwrap() {
        let mut replay = player
            .ask(json!({"type": "replay", "past": past["past"]}))
            .await;
        assert_eq!(replay["review"].take().is_array(), past["solved"]);
        assert!(
            download["replays"]
                .as_array()
                .unwrap()
                .iter()
                .any(|pinned| fits(&replay, pinned)),
            "{replay}"
        );
    }
    assert_eq!(player.make_link("share").await, keys["watch"]);
    player.subject["run"] = "again".into();
    let message = player.commands([edit(EMPTY, WON)]);
    player.send(message).await;
    let solves = download["history"]["solves"].as_array().unwrap().len();
    player.gets(json!({"solves": solves + 1})).await;
    if let Some(group) = keys.get("group") {
        groups::every_feature::check_goes_on(&node, group).await;
    }
}

async fn the_export_of_format_1_opens_whole(storage: Storage) {
    import(&storage, &fixture(1, "export.jsonl"));
    check_opens_whole(&storage, &pinned(1)).await;
}

async fn the_export_of_format_2_opens_whole(storage: Storage) {
    import(&storage, &fixture(2, "export.jsonl"));
    check_opens_whole(&storage, &pinned(2)).await;
}

#[tokio::test]
async fn the_data_file_of_each_format_opens_whole() {
    for format in FORMATS {
        let storage = Storage::disk();
        unpack(format, "meowdoku.redb.gz", &storage.file());
        check_opens_whole(&storage, &pinned(format)).await;
    }
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn the_redis_dump_of_each_format_opens_whole() {
    for format in FORMATS {
        let folder = tempfile::tempdir().unwrap();
        unpack(format, "dump.rdb.gz", &folder.path().join("dump.rdb"));
        let redis = RedisProcess::start(&format!("dir {}", folder.path().display())).await;
        check_opens_whole(&Storage::Redis(redis.into()), &pinned(format)).await;
    }
}

async fn a_save_of_format_1_is_paired_and_joins_a_group(storage: Storage) {
    import(&storage, &fixture(1, "export.jsonl"));
    let (expected, node) = (pinned(1), storage.node("").await);
    let mut old = node
        .player(&cookie(&text(&expected["keys"]["cookie"])))
        .await
        .unwrap();
    let tablet = cookie(&node.join(&old.make_link("pair").await));

    let mut friend = node.new_player().await;
    let found = json!({"type": "new-group", "nonce": "n", "name": "Family", "yourName": "Bo"});
    let group = friend.ask(found).await["group"].take();
    let links = friend
        .ask(json!({"type": "group", "group": group, "ask": plain("links")}))
        .await;
    old.ask(json!({"type": "join-group", "key": links["join"]["key"], "yourName": "Ana"}))
        .await;
    friend
        .send(json!({"type": "follow", "today": groups::today()}))
        .await;
    friend
        .gets(json!({"group": {"members": [{"name": "Bo"}, {"name": "Ana"}]}}))
        .await;

    let (download, before) = (
        node.get("api/save", &tablet).json(),
        &expected["seen"]["download"],
    );
    check(
        &download,
        json!({
            "groups": [{"group": group}], "history": before["history"], "replays": before["replays"],
        }),
    );
}

/// A note waits in a save only while its group is out of reach, so no recorded save has one.
#[test]
fn the_notes_of_format_2_keep_their_written_form() {
    let written = fs::read_to_string(fixture(2, "notes.jsonl")).unwrap();
    assert_eq!(written.lines().count(), 10);
    for line in written.lines() {
        let note: Note = serde_json::from_str(line).unwrap();
        assert_eq!(serde_json::to_string(&note).unwrap(), line);
    }
}

async fn a_newer_save_is_refused_and_left_untouched(storage: Storage) {
    import(&storage, &fixture(1, "export.jsonl"));
    let keys = pinned(1)["keys"].take();
    let key = text(&keys["cookie"]);
    let store = match &storage {
        Storage::Disk(folder) => Store::open_embedded(folder.path()).await.unwrap(),
        Storage::Redis(_) => storage.reader().await,
    };
    let id = key[..32].parse().unwrap();
    let revision = store.revisions(&[id]).await.unwrap()[0];
    let newer = [
        ("head", r#"{"format":99,"unheard_of":true}"#),
        ("novelty/1", "?"),
    ];
    support::stored(&store, support::commit(id, revision, &newer)).await;
    drop(store);
    let before = storage.read(&key).await;

    let node = storage.node("").await;
    assert_eq!(
        turned_away(node.player(&cookie(&key)).await),
        "4409 newer_format"
    );
    assert_eq!(
        turned_away(node.link(&keys["watch"]).await),
        "4409 newer_format"
    );
    let mut other = node.new_player().await;
    for reply in [
        node.get("api/save", &cookie(&key)),
        node.post("api/leave", &cookie(&key), Value::Null),
        node.post(
            "api/join",
            &[],
            json!({"key": keys["recovery"], "confirm": true}),
        ),
        node.post(
            "api/join",
            &cookie(&key),
            json!({"key": other.make_link("pair").await, "confirm": true}),
        ),
    ] {
        assert_eq!(
            (reply.verdict(), reply.header("set-cookie")),
            ("409 newer_format".into(), None)
        );
        assert!(reply.body.contains("format 99, from a newer release"));
    }
    assert_eq!(storage.read(&key).await, before);
}

/// With `MEOWDOKU_RECORD_SAVE=FOLDER`, this also writes the fixtures of the current format.
#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_save_with_every_feature_moves_between_the_stores() {
    let (disk, redis, work) = (
        Storage::disk(),
        Storage::redis().await,
        tempfile::tempdir().unwrap(),
    );
    fs::write(
        work.path().join("ours.txt"),
        "Ours\nAAAA\nBBAC\nBBCC\nBDCC\n",
    )
    .unwrap();
    let options = format!(
        "{A_CENTURY} --max-run-log-bytes 1200 --hints-per-second 1000 --puzzles {}",
        work.path().display()
    );
    let mut node = disk.node(&options).await;
    let keys = every_feature::play(&node).await;
    let expected = json!({"seen": look(&node, &keys).await, "keys": keys});
    node.terminate();
    node.exit().await;
    let export = work.path().join("export.jsonl");
    assert!(
        disk.command("export")
            .arg(&export)
            .output()
            .unwrap()
            .status
            .success()
    );
    import(&redis, &export);

    if let Some(folder) = std::env::var_os("MEOWDOKU_RECORD_SAVE").map(PathBuf::from) {
        fs::create_dir(&folder).expect("a new folder: a recorded format is never recorded again");
        fs::copy(&export, folder.join("export.jsonl")).unwrap();
        fs::write(folder.join("expected.json"), format!("{expected}\n")).unwrap();
        for (name, storage) in [("meowdoku.redb.gz", &disk), ("dump.rdb.gz", &redis)] {
            let mut packed = GzEncoder::new(Vec::new(), Compression::best());
            packed
                .write_all(&fs::read(storage.file()).unwrap())
                .unwrap();
            fs::write(folder.join(name), packed.finish().unwrap()).unwrap();
        }
    }
    check_opens_whole(&redis, &expected).await;
}
