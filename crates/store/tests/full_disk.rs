//! A disk that fills up and then has room again. The limit on file size that stands in for it binds
//! the whole process, so this test has a process of its own.
#![cfg(target_os = "linux")]

#[allow(dead_code)]
#[path = "store/support.rs"]
mod support;

use meowdoku_store::{Store, StoreError};
use rlimit::Resource;
use support::{commit, everything, new_id, stored, until_true};
use tokio::signal::unix::{SignalKind, signal};

const SIGXFSZ: i32 = 25;

#[tokio::test]
async fn a_full_disk_loses_nothing_and_writing_resumes_by_itself() {
    // With the signal handled, a write past the limit fails instead of ending the process.
    let _handled = signal(SignalKind::from_raw(SIGXFSZ)).unwrap();
    let (dir, id) = (tempfile::tempdir().unwrap(), new_id());
    let store = Store::open_embedded(dir.path()).await.unwrap();
    let (soft, hard) = Resource::FSIZE.get().unwrap();
    Resource::FSIZE.set(4 << 20, hard).unwrap();

    let (mut at, mut commits, part) = (None, 0, "x".repeat(100_000));
    let error = loop {
        let next = commit(
            id,
            at,
            &[
                (&format!("a{commits}"), &part),
                (&format!("b{commits}"), &part),
            ],
        );
        let revision = next.next;
        match store.commit(next).await {
            Ok(_) => (at, commits) = (Some(revision), commits + 1),
            Err(error) => break error,
        }
        assert!(commits < 100, "the disk never filled");
    };
    assert!(matches!(error, StoreError::Full(_)), "{error}");
    assert!(store.ping().await.is_err());
    assert_eq!(store.revisions(&[id]).await.unwrap(), [at]);
    assert_eq!(everything(&store, id).await.len(), 2 * commits);

    Resource::FSIZE.set(soft, hard).unwrap();
    until_true("it is healthy", async || store.ping().await.is_ok()).await;
    stored(&store, commit(id, at, &[("big", &part.repeat(50))])).await;
    assert_eq!(everything(&store, id).await.len(), 2 * commits + 1);
}
