//! Reading, committing, listing and expiring saves.

use std::collections::HashSet;
use std::time::Duration;

use bytes::Bytes;
use futures_util::future::join_all;
use meowdoku_store::{Commit, Committed, Cursor, Revision, Store, StoreError};

use crate::support::{HOUR, MOMENT, commit, everything, new_id, parts, stored, until_true};

pub async fn a_missing_save_is_none_everywhere(a: &Store, _: &Store) {
    let id = new_id();
    assert_eq!(a.read(id, &["board".into()]).await.unwrap(), None);
    assert_eq!(a.read_prefixed(id, &[""]).await.unwrap(), None);
    assert_eq!(a.read_prefixed(id, &["b"]).await.unwrap(), None);
    assert_eq!(a.revisions(&[id]).await.unwrap(), [None]);
    assert_eq!(a.revisions(&[]).await.unwrap(), []);
    assert_eq!(a.time_left(id).await.unwrap(), None);
}

pub async fn parts_are_read_by_name_and_by_prefix(a: &Store, b: &Store) {
    let id = new_id();
    let mut first = commit(
        id,
        None,
        &[("", "nameless"), ("r*", ""), ("run/1", "x"), ("run/é", "c")],
    );
    first.put.push(("z".into(), (0..=255).collect()));
    let all = first.put.clone();
    let revision = stored(a, first).await.unwrap();

    let names = ["run/é", "missing", "r*"].map(String::from);
    let save = b.read(id, &names).await.unwrap().unwrap();
    assert_eq!(
        (save.revision, save.parts),
        (revision, parts(&[("run/é", "c"), ("r*", "")]))
    );
    assert_eq!(b.read(id, &[]).await.unwrap().unwrap().parts, []);
    for (prefixes, expected) in [
        (&["run/"][..], &all[2..4]),
        (&["r*"], &all[1..2]),
        (&["z", "run/1", "ru"], &all[2..]),
        (&["z", ""], &all[..]),
        (&["@"], &[]),
        (&[], &[]),
    ] {
        let save = b.read_prefixed(id, prefixes).await.unwrap().unwrap();
        assert_eq!(
            (save.revision, &save.parts[..]),
            (revision, expected),
            "{prefixes:?}"
        );
    }
}

pub async fn a_commit_at_the_wrong_revision_changes_nothing(a: &Store, b: &Store) {
    let id = new_id();
    let never = Some(Revision::after(None));
    assert_eq!(
        a.commit(commit(id, never, &[])).await.unwrap(),
        Committed::Conflict
    );
    let first = stored(a, commit(id, None, &[("board", "1")])).await;
    let second = stored(b, commit(id, first, &[("board", "2")])).await;

    for stale in [None, first, Some(Revision::after(first))] {
        let late = Commit {
            clear: true,
            ..commit(id, stale, &[("hint", "late")])
        };
        assert_eq!(a.commit(late).await.unwrap(), Committed::Conflict);
    }
    assert_eq!(a.revisions(&[id]).await.unwrap(), [second]);
    assert_eq!(everything(a, id).await, parts(&[("board", "2")]));
}

pub async fn a_commit_clears_then_removes_then_puts(a: &Store, b: &Store) {
    let id = new_id();
    let at = stored(a, commit(id, None, &[("a", "1"), ("b", "1"), ("c", "1")])).await;
    let remove = ["a", "b", "missing"].map(String::from).into();
    let at = stored(
        a,
        Commit {
            remove,
            ..commit(id, at, &[("b", "2")])
        },
    )
    .await;
    assert_eq!(everything(b, id).await, parts(&[("b", "2"), ("c", "1")]));

    let at = stored(
        a,
        Commit {
            clear: true,
            ..commit(id, at, &[("d", "3")])
        },
    )
    .await;
    assert_eq!(everything(b, id).await, parts(&[("d", "3")]));
    stored(
        a,
        Commit {
            clear: true,
            ..commit(id, at, &[])
        },
    )
    .await;
    assert_eq!(everything(b, id).await, []);
}

pub async fn a_commit_may_put_and_remove_thousands_of_parts(a: &Store, b: &Store) {
    let id = new_id();
    let put: Vec<_> = (0..9_001)
        .map(|n| (format!("{n:04}"), Bytes::from(n.to_string())))
        .collect();
    let at = stored(
        a,
        Commit {
            put: put.clone(),
            ..commit(id, None, &[])
        },
    )
    .await;
    assert!(everything(b, id).await == put);

    let remove = put[1..].iter().map(|(name, _)| name.clone()).collect();
    stored(
        a,
        Commit {
            remove,
            ..commit(id, at, &[])
        },
    )
    .await;
    assert_eq!(everything(b, id).await, put[..1]);
}

pub async fn racing_writers_lose_no_update_and_readers_see_whole_commits(a: &Store, b: &Store) {
    let id = new_id();
    stored(a, commit(id, None, &[("left", ""), ("right", "")])).await;
    let add_five = async |store: &Store| {
        let mut added = 0;
        while added < 5 {
            let save = store
                .read(id, &["left".into(), "right".into()])
                .await
                .unwrap()
                .unwrap();
            assert_eq!(save.parts[0].1, save.parts[1].1);
            let tally = "|".repeat(save.parts[0].1.len() + 1);
            let next = commit(
                id,
                Some(save.revision),
                &[("left", &tally), ("right", &tally)],
            );
            added += usize::from(store.commit(next).await.unwrap() == Committed::Yes);
        }
    };
    join_all([a, b, a, b].map(add_five)).await;
    assert_eq!(everything(a, id).await[0].1.len(), 20);
}

pub async fn commits_made_together_each_get_their_own_outcome(a: &Store, b: &Store) {
    // Every third is bound to conflict. There are enough for several batches and several pages.
    let commits: Vec<_> = (0..1200)
        .map(|n| Commit {
            remove: vec!["old".into(); n % 2],
            ..commit(
                new_id(),
                (n % 3 == 0).then(|| Revision::after(None)),
                &[("n", &n.to_string())],
            )
        })
        .collect();
    let outcomes = join_all(commits.iter().map(|commit| a.commit(commit.clone()))).await;
    let ids: Vec<_> = commits.iter().map(|commit| commit.id).collect();
    let revisions = b.revisions(&ids).await.unwrap();

    let mut listed = HashSet::new();
    let mut cursor = Some(Cursor::default());
    while let Some(from) = cursor {
        let page = b.scan(from).await.unwrap();
        listed.extend(page.ids);
        cursor = page.next;
    }
    assert_eq!(revisions.len(), commits.len());
    for ((commit, outcome), revision) in commits.iter().zip(outcomes).zip(revisions) {
        let succeeds = commit.expected.is_none();
        assert_eq!(outcome.unwrap() == Committed::Yes, succeeds);
        assert_eq!(revision, succeeds.then_some(commit.next));
        assert_eq!(listed.contains(&commit.id), succeeds);
    }
    assert_eq!(everything(b, ids[1199]).await, parts(&[("n", "1199")]));
}

pub async fn a_save_expires_unless_a_commit_renews_it(a: &Store, b: &Store) {
    let id = new_id();
    let at = stored(a, commit(id, None, &[("old", "1")])).await;
    let at = stored(
        a,
        Commit {
            keep_for: 3 * HOUR,
            ..commit(id, at, &[])
        },
    )
    .await;
    let left = b.time_left(id).await.unwrap().unwrap();
    assert!(2 * HOUR < left && left <= 3 * HOUR, "{left:?}");

    let at = stored(
        a,
        Commit {
            keep_for: MOMENT,
            ..commit(id, at, &[])
        },
    )
    .await;
    until_true("it expires", async || {
        b.read(id, &[]).await.unwrap().is_none()
    })
    .await;
    assert_eq!(b.revisions(&[id]).await.unwrap(), [None]);
    assert_eq!(
        b.commit(commit(id, at, &[])).await.unwrap(),
        Committed::Conflict
    );
    stored(b, commit(id, None, &[("new", "2")])).await;
    assert_eq!(everything(a, id).await, parts(&[("new", "2")]));
}

pub async fn any_lifetime_is_accepted(a: &Store, _: &Store) {
    for keep_for in [Duration::ZERO, Duration::MAX] {
        stored(
            a,
            Commit {
                keep_for,
                ..commit(new_id(), None, &[])
            },
        )
        .await;
    }
}

pub async fn the_reserved_name_is_refused(a: &Store, _: &Store) {
    let refused = a.commit(commit(new_id(), None, &[("@", "mine")])).await;
    assert!(
        matches!(refused, Err(StoreError::Invalid(_))),
        "{refused:?}"
    );
}
