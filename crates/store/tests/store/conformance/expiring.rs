//! Tickets, counters and feedback.

use std::time::Duration;

use futures_util::future::try_join_all;
use meowdoku_store::Store;

use crate::support::{HOUR, MOMENT, until_true};

pub async fn a_ticket_is_put_once(a: &Store, b: &Store) {
    for key in ["pair", "odd {key} é", "{}"] {
        assert!(a.put_ticket(key, "first".into(), HOUR).await.unwrap());
        assert!(!b.put_ticket(key, "second".into(), HOUR).await.unwrap());
        assert_eq!(b.ticket(key).await.unwrap().unwrap(), "first");
    }
}

pub async fn a_ticket_expires(a: &Store, b: &Store) {
    assert!(a.put_ticket("reused", "old".into(), MOMENT).await.unwrap());
    assert!(a.put_ticket("brief", "old".into(), MOMENT).await.unwrap());
    until_true("it expires", async || {
        b.ticket("brief").await.unwrap().is_none()
    })
    .await;
    until_true("its key is free", async || {
        b.put_ticket("reused", "new".into(), HOUR).await.unwrap()
    })
    .await;
}

pub async fn a_counter_is_shared_and_its_window_starts_at_the_first_count(a: &Store, b: &Store) {
    let mut counts = try_join_all([a, b, a, b].map(|store| store.count("guesses", HOUR)))
        .await
        .unwrap();
    counts.sort_unstable();
    assert_eq!(counts, [1, 2, 3, 4]);
    assert_eq!(a.ticket("guesses").await.unwrap(), None);

    assert_eq!(
        a.count("brief", Duration::from_millis(200)).await.unwrap(),
        1
    );
    until_true("it starts again", async || {
        b.count("brief", HOUR).await.unwrap() == 1
    })
    .await;
}

pub async fn feedback_is_ordered_capped_and_expires(a: &Store, b: &Store) {
    let entries =
        async || Vec::from_iter(b.feedback().await.unwrap().into_iter().map(|it| it.bytes));
    assert!(entries().await.is_empty());
    a.push_feedback("brief".into(), 9, MOMENT).await.unwrap();
    until_true("it expires", async || {
        b.feedback().await.unwrap().is_empty()
    })
    .await;

    for entry in ["one", "two", "three", "four"] {
        a.push_feedback(entry.into(), 3, HOUR).await.unwrap();
    }
    assert_eq!(entries().await, ["two", "three", "four"]);
    let left = b.feedback().await.unwrap()[0].time_left;
    assert!(left.abs_diff(HOUR) < HOUR / 10, "{left:?}");
    a.push_feedback("brief".into(), 9, MOMENT).await.unwrap();
    until_true("only the brief one expires", async || {
        entries().await == ["two", "three", "four"]
    })
    .await;
}
