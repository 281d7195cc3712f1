//! Who hears what. That someone was not told a thing is shown by what they are told next.

use meowdoku_store::{Change, Commit, Committed, Delta, Signal, Store};

use crate::support::{Listener, commit, new_id, parts, stored};

pub async fn a_commit_reaches_every_subscriber_but_its_origin(a: &Store, b: &Store) {
    let id = new_id();
    let mut author = Listener::new(a, id).await;
    let mut neighbour = Listener::new(a, id).await;
    let mut far = Listener::new(b, id).await;
    let (put, remove) = (
        parts(&[("board", "..c"), ("empty", "")]),
        vec!["hint".into()],
    );
    let first = Commit {
        put: put.clone(),
        remove: remove.clone(),
        origin: Some(author.subscription.id()),
        ..commit(id, None, &[])
    };
    let to = stored(a, first).await.unwrap();
    let told = Signal::Changed(Change {
        from: None,
        to,
        parts: Some(Delta { put, remove }),
    });
    assert_eq!(neighbour.next().await, told);
    assert_eq!(far.next().await, told);

    assert_eq!(
        a.commit(commit(id, None, &[])).await.unwrap(),
        Committed::Conflict
    );
    let after = stored(b, commit(id, Some(to), &[])).await.unwrap();
    let parts = Some(Delta {
        put: vec![],
        remove: vec![],
    });
    for listener in [&mut author, &mut neighbour, &mut far] {
        let told = Change {
            from: Some(to),
            to: after,
            parts: parts.clone(),
        };
        assert_eq!(listener.next().await, Signal::Changed(told));
    }
}

pub async fn large_and_clearing_commits_come_without_their_parts(a: &Store, b: &Store) {
    let id = new_id();
    // The writer's node is not subscribed, so this is the channel's only listener.
    let mut far = Listener::new(b, id).await;
    let first = stored(a, commit(id, None, &[("log", &"x".repeat(100_000))])).await;
    let second = stored(
        a,
        Commit {
            clear: true,
            ..commit(id, first, &[])
        },
    )
    .await;
    for (from, to) in [(None, first), (first, second)] {
        let told = Change {
            from,
            to: to.unwrap(),
            parts: None,
        };
        assert_eq!(far.next().await, Signal::Changed(told));
    }
}

pub async fn a_message_reaches_every_subscriber_but_its_origin(a: &Store, b: &Store) {
    let id = new_id();
    let mut author = Listener::new(a, id).await;
    let mut neighbour = Listener::new(a, id).await;
    let mut far = Listener::new(b, id).await;
    a.publish(id, author.subscription.id(), "here".into())
        .await
        .unwrap();
    assert_eq!(far.next().await, Signal::Message("here".into()));
    b.publish(id, far.subscription.id(), "".into())
        .await
        .unwrap();

    assert_eq!(author.next().await, Signal::Message("".into()));
    assert_eq!(neighbour.next().await, Signal::Message("here".into()));
    assert_eq!(neighbour.next().await, Signal::Message("".into()));
    assert_eq!(a.read(id, &[]).await.unwrap(), None);
}

pub async fn a_dropped_subscription_hears_no_more_and_the_others_go_on(a: &Store, b: &Store) {
    let id = new_id();
    let (heard, signals) = std::sync::mpsc::channel();
    let dropped = b
        .subscribe(id, move |signal| drop(heard.send(signal)))
        .await
        .unwrap();
    let mut kept = Listener::new(b, id).await;
    drop(dropped);
    stored(a, commit(id, None, &[])).await;
    assert!(matches!(kept.next().await, Signal::Changed(_)));
    assert_eq!(
        signals.try_recv(),
        Err(std::sync::mpsc::TryRecvError::Disconnected)
    );
}
