//! Who may ask what of a group, and what is left to those who are out of it.

use super::*;

/// What each request gives a member who has not solved the daily, one who has, and the maker.
fn table(maker: &Value, other: &Value) -> Vec<(Value, [&'static str; 3])> {
    const FOR_MAKER: [&str; 3] = ["forbidden", "forbidden", "done"];
    let replay = json!({"type": "replay", "date": today(), "member": maker});
    vec![
        (plain("links"), ["group-links"; 3]),
        (json!({"type": "table", "date": today()}), ["table"; 3]),
        (replay, ["forbidden", "replay", "replay"]),
        (call_race(60_000), ["done"; 3]),
        (first_race("leave-race"), ["done"; 3]),
        (first_race("join-race"), ["done"; 3]),
        // The maker has called the race, and is here.
        (first_race("take-over"), FOR_MAKER),
        (first_race("go"), FOR_MAKER),
        (first_race("end-race"), FOR_MAKER),
        (first_race("next-round"), FOR_MAKER),
        (json!({"type": "rename", "name": "Club"}), FOR_MAKER),
        (
            json!({"type": "remove", "member": "000000000000"}),
            FOR_MAKER,
        ),
        (plain("replace-links"), FOR_MAKER),
        (json!({"type": "hand-over", "member": other}), FOR_MAKER),
        (plain("delete"), ["forbidden", "done", "not_found"]),
    ]
}

#[tokio::test]
async fn each_role_may_ask_what_it_should_and_outsiders_hear_nothing() {
    let node = Node::start("--hints-per-second 100").await;
    let (mut maker, key, old_watch) = node.group().await;
    let mut member = node.member(&key, "Bo").await;
    let mut finisher = node.member(&key, "Cy").await;
    let mut removed = node.member(&key, "Di").await;
    let mut old_watcher = node.watcher(&old_watch).await.unwrap();
    for solver in [&mut maker, &mut finisher, &mut removed] {
        let daily = solver.client.start_daily(&node).await;
        solver.client.act(cats(&daily, 0..)).await;
        solver.client.live_where(|it| it["daily"].is_object()).await;
    }

    maker
        .does(json!({"type": "remove", "member": removed.id}))
        .await;
    removed
        .client
        .gets(json!({"type": "group-ended", "cause": "removed"}))
        .await;
    let removed_at = removed.client.heard.len();
    assert_eq!(old_watcher.ends().await, "4401 link_ended");
    assert_eq!(
        turned_away(node.watcher(&old_watch).await),
        "4401 link_ended"
    );
    for kind in ["preview-group", "join-group"] {
        let again = json!({"type": kind, "key": key, "yourName": "Di"});
        assert_eq!(verdict(&removed.client.ask(again).await), "bad_key");
    }

    let links = maker.ask(plain("links")).await;
    let (key, watch) = (&links["join"]["key"], &links["watch"]["key"]);
    assert_eq!(turned_away(node.watcher(key).await), "4401 link_ended");
    assert_eq!(turned_away(node.link(watch).await), "4401 link_ended");
    let mut stranger = node.new_player().await;
    let by_watch_link = json!({"type": "join-group", "key": watch, "yourName": "Ed"});
    assert_eq!(verdict(&stranger.ask(by_watch_link).await), "bad_key");
    let spectator = node
        .link(&maker.client.make_link("share").await)
        .await
        .unwrap();
    let guest = node
        .link(&maker.client.make_link("invite").await)
        .await
        .unwrap();
    let mut watcher = node.watcher(watch).await.unwrap();
    removed.client.heard.drain(..removed_at);
    let mut outsiders = [
        (stranger, "not_found"),
        (removed.client, "not_found"),
        (spectator, "forbidden"),
        (guest, "forbidden"),
    ];
    for (outsider, _) in &mut outsiders {
        outsider.follow(&maker.group).await;
    }
    maker.does(call_race(60_000)).await;
    let is_here = |it: &Value| it["here"].as_array().unwrap().contains(&maker.id);
    member.client.group_where(is_here).await;
    let seen = watcher.group_where(|it| it["race"].is_object()).await;
    check(
        &seen,
        json!({"members": [{"name": "Ana"}], "table": {"rows": [], "week": []}}),
    );

    for (ask, expected) in table(&maker.id, &finisher.id) {
        let request = json!({"type": "group", "group": maker.group, "ask": ask});
        for (outsider, refusal) in &mut outsiders {
            assert_eq!(
                verdict(&outsider.ask(request.clone()).await),
                *refusal,
                "{ask}"
            );
        }
        assert_eq!(verdict(&watcher.ask(request).await), "forbidden", "{ask}");
        for (asker, expected) in [&mut member, &mut finisher, &mut maker]
            .into_iter()
            .zip(expected)
        {
            let got = verdict(&asker.ask(ask.clone()).await);
            // Its former maker may not have forgotten the deleted group yet.
            assert!(
                got == expected || expected == "not_found" && got == "done",
                "{ask}: {got}"
            );
        }
        if ask["type"] == "replace-links" {
            assert_eq!(watcher.ends().await, "4401 link_ended");
            assert!(watcher.heard.iter().all(|it| it["daily"].is_null()));
            let links = maker.ask(plain("links")).await;
            watcher = node.watcher(&links["watch"]["key"]).await.unwrap();
        }
    }
    member
        .client
        .gets(json!({"type": "group-ended", "cause": "gone"}))
        .await;
    assert_eq!(watcher.ends().await, "4401 link_ended");
    assert!(watcher.heard.iter().all(|it| it["daily"].is_null()));
    for (outsider, _) in &mut outsiders {
        outsider.catch_up().await;
        let told = outsider
            .heard
            .iter()
            .find(|it| it["type"] == "group" || it["type"] == "live");
        assert_eq!(told, None);
    }
}

#[tokio::test]
async fn a_removed_device_loses_the_saves_groups() {
    let node = Node::start("").await;
    let (mut maker, ..) = node.group().await;
    let paired = cookie(&node.join(&maker.client.make_link("pair").await));
    let mut phone = node.player(&paired).await.unwrap();
    phone.follow(&maker.group).await;
    phone.group_where(|it| it["name"] == "Family").await;
    let device = &phone.last("access")["devices"][1]["id"];
    maker
        .client
        .ask(json!({"type": "remove-device", "device": device}))
        .await;
    assert_eq!(phone.ends().await, "4401 device_removed");
}

on_both_stores!(an_idle_group_expires_and_its_members_saves_forget_it);
async fn an_idle_group_expires_and_its_members_saves_forget_it(storage: Storage) {
    let (maker, key, _) = storage.node("").await.group().await;
    // Only the group is written under the short expiry, so the save outlives it.
    let node = storage.node("--keep-days 0.00002").await;
    let client = node.player(&maker.client.cookie()).await.unwrap();
    let mut maker = Member { client, ..maker };
    maker.does(json!({"type": "rename", "name": "Club"})).await;
    maker.client.follow(&maker.group).await;
    maker
        .client
        .gets(json!({"type": "group-ended", "cause": "gone"}))
        .await;
    let has_none = |it: &Value| it["type"] == "access" && it["groups"].is_null();
    maker.client.wait(has_none).await.unwrap();
    let preview = json!({"type": "preview-group", "key": key});
    assert_eq!(
        verdict(&node.player(&[]).await.unwrap().ask(preview).await),
        "bad_key"
    );
}
