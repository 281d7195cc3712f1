//! Plays a group until it uses every feature that leaves a trace in the store, and looks at what is left.

use meowdoku_group::{Group, Onlooker, Present, document_of};
use meowdoku_save::Key;
use meowdoku_store::DocumentId;

use super::*;

/// Gives the player back, with the keys to their group.
pub async fn play(node: &Node, player: Client) -> (Client, Value) {
    let found =
        |nonce, name| json!({"type": "new-group", "nonce": nonce, "name": name, "yourName": "Ana"});
    let mut ana = player.enter(found("kept", "Famille <b>")).await;
    let first_link = ana.ask(plain("links")).await["join"]["key"].take();
    let mut bo = node.member(&first_link, "Bo").await;
    let mut yui = node.member(&first_link, "結衣").await;
    let removed = node.member(&first_link, "Di").await;
    ana.does(json!({"type": "remove", "member": removed.id}))
        .await;
    bo.client
        .ask(json!({"type": "name", "name": "Bo B."}))
        .await;

    // The daily: solved, solved with help, and begun.
    let daily = ana.client.start_daily(node).await;
    ana.client.subject["spans"] = json!([[50, 0]]);
    ana.client.act(cats(&daily, 0..)).await;
    bo.client.start_daily(node).await;
    bo.client.act_all([plain("hint"), cats(&daily, 0..)]).await;
    yui.client.start_daily(node).await;
    yui.client
        .act(json!({"type": "pause", "paused": true}))
        .await;
    let rows = json!([{"place": 1}, {"rank": "assisted"}, {"state": "begun"}]);
    ana.client
        .group_where(|it| fits(&it["table"]["rows"], &rows))
        .await;

    // A round with two finishers and one who gave up, and the lobby of the next.
    ana.does(call_race(600_000)).await;
    for racer in [&mut bo, &mut yui] {
        racer.does(first_race("join-race")).await;
    }
    ana.does(first_race("go")).await;
    for racer in [&mut bo, &mut ana] {
        let puzzle = racer.open_race().await;
        racer.client.act(cats(&puzzle, 0..)).await;
    }
    yui.open_race().await;
    yui.client.ask(yui.about_race("give-up")).await;
    ana.client
        .group_where(|it| it["race"]["state"] == "over")
        .await;
    ana.does(json!({"type": "next-round", "race": 1, "size": 8}))
        .await;

    let deleted = ana.client.ask(found("deleted", "Gone")).await["group"].take();
    let about = |ask| json!({"type": "group", "group": deleted, "ask": plain(ask)});
    let deleted_link = ana.client.ask(about("links")).await["join"]["key"].take();
    ana.client.ask(about("delete")).await;
    ana.client.follow(&ana.group).await;
    ana.client.gets(json!({"type": "group-ended"})).await;
    ana.client
        .gets(json!({"groups": [{"group": ana.group}]}))
        .await;

    let links = ana.ask(plain("links")).await;
    let keys = json!({
        "id": ana.group, "at": now(), "friend": bo.client.key(), "friendId": bo.id,
        "join": links["join"]["key"], "watch": links["watch"]["key"], "ended": [first_link, deleted_link],
    });
    (ana.client, keys)
}

/// A race is on show for only half an hour, so this asks the stored group what it showed at the time.
async fn race_as_recorded(node: &Node, keys: &Value) -> Value {
    let id = serde_json::from_value(keys["id"].clone()).unwrap();
    let store = node.storage.reader().await;
    let stored = store
        .read_prefixed(DocumentId(document_of(id)), &[""])
        .await;
    let mut group = Group::absent(id);
    group.absorb(&stored.unwrap().unwrap().parts, &[]).unwrap();
    let now = keys["at"].as_u64().unwrap();
    let watcher = Onlooker::Watcher(text(&keys["watch"]).parse::<Key>().unwrap().digest());
    let present = Present {
        now,
        ..Present::default()
    };
    let view = group.view(group.sight(watcher, now).unwrap(), &present);
    json!(view.unwrap().race.unwrap())
}

/// All that the player can see of the group, without changing it.
pub async fn look(node: &Node, player: &mut Client, keys: &Value, date: &Value) -> Value {
    let about = |ask| json!({"type": "group", "group": keys["id"], "ask": ask});
    player.send(json!({"type": "follow", "today": date})).await;
    let mut view = player.group_where(|_| true).await;
    view.as_object_mut()
        .unwrap()
        .retain(|name, _| !["race", "here"].contains(&name.as_str()));
    let links = player.ask(about(plain("links"))).await;
    let replay = player
        .ask(about(
            json!({"type": "replay", "date": date, "member": keys["friendId"]}),
        ))
        .await;
    let mut ended = Vec::new();
    for key in keys["ended"].as_array().unwrap() {
        ended.push(verdict(
            &player
                .ask(json!({"type": "preview-group", "key": key}))
                .await,
        ));
    }
    json!({
        "view": view,
        "race": race_as_recorded(node, keys).await,
        "links": [links["join"]["key"], links["watch"]["key"]],
        "replay": replay["entries"],
        "friend": node.get("api/save", &cookie(&text(&keys["friend"]))).json(),
        "ended": ended,
    })
}

/// A newcomer joins by the group's link, and solves today's daily at its table.
pub async fn check_goes_on(node: &Node, keys: &Value) {
    let mut newcomer = node.member(&keys["join"], "Newcomer").await;
    let daily = newcomer.client.start_daily(node).await;
    newcomer.client.act(cats(&daily, 0..)).await;
    let row = json!({"member": newcomer.id, "state": "solved"});
    let is_seated = |it: &Value| {
        it["table"]["rows"]
            .as_array()
            .unwrap()
            .iter()
            .any(|seat| fits(seat, &row))
    };
    let view = newcomer.client.group_where(is_seated).await;
    assert_eq!(view["members"].as_array().unwrap().len(), 4);
}
