//! The embedded store: its folder, its readers and its size cap.

use meowdoku_store::{Commit, Store, StoreError};
use tempfile::tempdir;

use crate::conformance;
use crate::support::{HOUR, MOMENT, commit, everything, new_id, parts, stored, until_true};

#[tokio::test]
async fn conforms() {
    let dir = tempdir().unwrap();
    let store = Store::open_embedded(dir.path()).await.unwrap();
    conformance::check(&store, &store).await;
}

#[tokio::test]
async fn everything_outlives_the_process() {
    let (dir, id) = (tempdir().unwrap(), new_id());
    let folder = dir.path().join("made/on/demand");
    let store = Store::open_embedded(&folder).await.unwrap();
    let revision = stored(&store, commit(id, None, &[("board", "c")])).await;
    store.put_ticket("code", "save".into(), HOUR).await.unwrap();
    store.count("guesses", HOUR).await.unwrap();
    drop(store);

    let store = Store::open_embedded(&folder).await.unwrap();
    assert_eq!(store.revisions(&[id]).await.unwrap(), [revision]);
    assert_eq!(everything(&store, id).await, parts(&[("board", "c")]));
    assert_eq!(store.ticket("code").await.unwrap().unwrap(), "save");
    assert_eq!(store.count("guesses", HOUR).await.unwrap(), 2);
}

#[tokio::test]
async fn a_second_writer_is_refused_but_a_reader_follows_the_first() {
    let (dir, id) = (tempdir().unwrap(), new_id());
    let writer = Store::open_embedded(dir.path()).await.unwrap();
    let error = Store::open_embedded(dir.path())
        .await
        .unwrap_err()
        .to_string();
    assert!(error.contains("another process is using it"), "{error}");

    let reader = Store::open_embedded_read_only(dir.path()).await.unwrap();
    stored(&writer, commit(id, None, &[("board", "c")])).await;
    assert_eq!(everything(&reader, id).await, parts(&[("board", "c")]));
    assert!(matches!(
        reader.commit(commit(new_id(), None, &[])).await,
        Err(StoreError::Invalid(_))
    ));
}

#[tokio::test]
async fn a_reader_gets_the_last_commit_from_a_file_that_was_never_closed() {
    let (live, crashed, id) = (tempdir().unwrap(), tempdir().unwrap(), new_id());
    let store = Store::open_embedded(live.path()).await.unwrap();
    stored(&store, commit(id, None, &[("board", "c")])).await;
    std::fs::copy(
        live.path().join("meowdoku.redb"),
        crashed.path().join("meowdoku.redb"),
    )
    .unwrap();

    let reader = Store::open_embedded_read_only(crashed.path())
        .await
        .unwrap();
    assert_eq!(everything(&reader, id).await, parts(&[("board", "c")]));
}

#[tokio::test]
async fn a_missing_or_damaged_file_is_named_and_left_alone() {
    let dir = tempdir().unwrap();
    let error = Store::open_embedded_read_only(dir.path())
        .await
        .unwrap_err()
        .to_string();
    assert!(error.contains("there is no meowdoku.redb"), "{error}");

    let (file, junk) = (
        dir.path().join("meowdoku.redb"),
        "not a database\n".repeat(999),
    );
    std::fs::write(&file, &junk).unwrap();
    let error = Store::open_embedded(dir.path())
        .await
        .unwrap_err()
        .to_string();
    assert!(error.contains("cannot open the data folder"), "{error}");
    assert_eq!(std::fs::read_to_string(file).unwrap(), junk);
}

#[tokio::test]
async fn at_its_cap_it_refuses_commits_and_still_reads() {
    let (dir, big, small) = (tempdir().unwrap(), new_id(), new_id());
    let store = Store::open_embedded_capped(dir.path(), 1000).await.unwrap();
    // Writing over a part takes no more room.
    let mut at = None;
    for _ in 0..5 {
        at = stored(&store, commit(small, at, &[("board", &"c".repeat(400))])).await;
    }
    stored(&store, commit(big, None, &[("log", &"x".repeat(600))])).await;
    drop(store);

    let store = Store::open_embedded_capped(dir.path(), 1000).await.unwrap();
    let refused = store.commit(commit(small, at, &[("hint", "h")])).await;
    assert!(matches!(refused, Err(StoreError::Full(_))), "{refused:?}");
    assert!(matches!(store.ping().await, Err(StoreError::Full(_))));
    assert_eq!(everything(&store, small).await.len(), 1);
}

#[tokio::test]
async fn the_sweep_frees_the_room_of_expired_saves_and_no_other() {
    let (dir, kept) = (tempdir().unwrap(), new_id());
    let store = Store::open_embedded_capped(dir.path(), 1000).await.unwrap();
    stored(&store, commit(kept, None, &[("board", "c")])).await;
    let big = commit(new_id(), None, &[("log", &"x".repeat(1000))]);
    stored(
        &store,
        Commit {
            keep_for: MOMENT,
            ..big
        },
    )
    .await;

    until_true("there is room", async || store.ping().await.is_ok()).await;
    assert_eq!(everything(&store, kept).await, parts(&[("board", "c")]));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_rush_of_reads_starts_no_thread() {
    let (dir, id) = (tempdir().unwrap(), new_id());
    let store = Store::open_embedded(dir.path()).await.unwrap();
    stored(&store, commit(id, None, &[("log", &"x".repeat(100_000))])).await;
    futures_util::future::join_all((0..600).map(|_| everything(&store, id))).await;
    // Other tests' threads come and go, but only Tokio's pool has this name.
    let pooled = std::fs::read_dir("/proc/self/task")
        .unwrap()
        .filter(|task| {
            let name = std::fs::read_to_string(task.as_ref().unwrap().path().join("comm"));
            name.is_ok_and(|name| name.starts_with("tokio-r"))
        });
    assert_eq!(pooled.count(), 0);
}
