//! Saves of format 1 open for good, and a newer one is left alone. See `docs/save-format.md`.

use std::{
    fs,
    io::{Read, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use meowdoku_store::Store;

use super::*;
use crate::redis_process::RedisProcess;

on_both_stores!(
    the_export_of_format_1_opens_whole,
    a_newer_save_is_refused_and_left_untouched
);

/// The most that a store allows, so that a recorded save outlasts its test.
const A_CENTURY: &str = "--keep-days 36500";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/save-1")
        .join(name)
}

fn unpack(name: &str, to: &Path) {
    let mut bytes = Vec::new();
    GzDecoder::new(fs::File::open(fixture(name)).unwrap())
        .read_to_end(&mut bytes)
        .unwrap();
    fs::write(to, bytes).unwrap();
}

fn pinned() -> Value {
    serde_json::from_slice(&fs::read(fixture("expected.json")).unwrap()).unwrap()
}

fn import(storage: &Storage, export: &Path) {
    let output = storage.command("import").arg(export).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// Leaves out what is worked out afresh, and so may change, rather than read from the save.
fn without_derived(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|name, _| !["colours", "seen"].contains(&name.as_str()));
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
}

async fn the_export_of_format_1_opens_whole(storage: Storage) {
    import(&storage, &fixture("export.jsonl"));
    check_opens_whole(&storage, &pinned()).await;
}

#[tokio::test]
async fn the_data_file_of_format_1_opens_whole() {
    let storage = Storage::disk();
    unpack("meowdoku.redb.gz", &storage.file());
    check_opens_whole(&storage, &pinned()).await;
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn the_redis_dump_of_format_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    unpack("dump.rdb.gz", &folder.path().join("dump.rdb"));
    let redis = RedisProcess::start(&format!("dir {}", folder.path().display())).await;
    check_opens_whole(&Storage::Redis(redis.into()), &pinned()).await;
}

async fn a_newer_save_is_refused_and_left_untouched(storage: Storage) {
    import(&storage, &fixture("export.jsonl"));
    let keys = pinned()["keys"].take();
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
