//! A group's table, as its members play, pair and leave.

use super::*;

on_both_stores!(
    the_table_fills_live_and_marks_wait_for_your_own_solve,
    pairing_carries_a_membership_and_deleting_the_save_ends_it,
);

async fn the_table_fills_live_and_marks_wait_for_your_own_solve(storage: Storage) {
    let node = storage.node("").await;
    let twin = node.twin("").await;
    let (mut ana, key, _) = node.group().await;
    let mut bo = twin.as_ref().unwrap_or(&node).member(&key, "Bo").await;
    let daily = bo.client.start_daily(&node).await;
    let marks = bo.client.act(cats(&daily, 0..2)).await["board"]["marks"].take();
    let rows =
        json!([{"member": bo.id, "state": "playing"}, {"member": ana.id, "state": "waiting"}]);
    ana.client
        .group_where(|it| fits(&it["table"]["rows"], &rows))
        .await;

    ana.client.start_daily(&node).await;
    ana.client.catch_up().await;
    assert!(ana.client.heard.iter().all(|it| it["daily"].is_null()));
    ana.client.subject["spans"] = json!([[50, 0]]);
    let ms = ana.client.act(cats(&daily, 0..)).await["board"]["clock"]["ms"].take();
    ana.client
        .live_where(|it| it["daily"]["boards"][0]["marks"] == marks)
        .await;
    bo.client.act_all([plain("hint"), cats(&daily, 2..)]).await;

    let rows = json!([
        {"member": ana.id, "state": "solved", "ms": ms, "rank": "ranked", "place": 1},
        {"member": bo.id, "state": "solved", "rank": "assisted"},
    ]);
    for member in [&mut ana, &mut bo] {
        member
            .client
            .group_where(|it| fits(&it["table"]["rows"], &rows))
            .await;
    }
    let replay = ana
        .ask(json!({"type": "replay", "date": today(), "member": bo.id}))
        .await;
    check(&replay, json!({"solved": true, "entries": [{}, {}]}));
}

async fn pairing_carries_a_membership_and_deleting_the_save_ends_it(storage: Storage) {
    let node = storage.node("").await;
    let (old_ana, key, _) = node.group().await;
    let mut bo = node.member(&key, "Bo").await;
    let join = |browser: &Client, key| {
        let reply = node.post(
            "api/join",
            &browser.cookie(),
            json!({"key": key, "confirm": true}),
        );
        check(&reply.json(), json!({"joined": true, "groups": 1}));
    };

    // Ana's laptop has solved the daily, and is in no group.
    let mut laptop = node.new_player().await;
    let daily = laptop.start_daily(&node).await;
    laptop.act(cats(&daily, 0..)).await;
    join(&old_ana.client, laptop.make_link("pair").await);
    let solved = json!({"member": old_ana.id, "state": "solved"});
    bo.client
        .group_where(|it| fits(&it["table"]["rows"][0], &solved))
        .await;
    let download = node.get("api/save", &laptop.cookie()).json();
    check(
        &download,
        json!({"name": "Ana", "groups": [{"member": old_ana.id}]}),
    );

    // Her tablet had joined by itself.
    let tablet = node.member(&key, "Ana too").await;
    join(&tablet.client, laptop.make_link("pair").await);
    let merged = json!({
        "maker": tablet.id,
        "members": [{"name": "Bo"}, {"id": tablet.id, "name": "Ana"}],
        "table": {"rows": [{"member": tablet.id, "state": "solved"}, {}]},
    });
    bo.client.group_where(|it| fits(it, &merged)).await;

    laptop
        .send(json!({"type": "request", "id": 1, "request": plain("delete")}))
        .await;
    let alone = json!({"maker": bo.id, "members": [{"name": "Bo"}], "table": {"rows": [{"member": bo.id}]}});
    bo.client.group_where(|it| fits(it, &alone)).await;
    let key = laptop.key();
    until_true("the deleted save has no notes", async || {
        storage.read(&key).await.unwrap().parts.len() == 2
    })
    .await;
}
