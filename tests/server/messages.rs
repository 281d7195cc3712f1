//! Conversations: what is saved and shown, and the bad messages that change nothing.

use tokio_tungstenite::tungstenite::Message;

use super::*;

on_both_stores!(
    every_viewer_sees_each_move_and_an_acked_one_outlives_a_kill,
    tabs_that_edit_at_once_lose_nothing,
    a_deleted_save_turns_everyone_away_by_name,
);

async fn every_viewer_sees_each_move_and_an_acked_one_outlives_a_kill(storage: Storage) {
    let node = storage.node("").await;
    let twin = node.twin("").await;
    let other = twin.as_ref().unwrap_or(&node);
    let mut player = node.new_player().await;
    let mut phone = other
        .player(&cookie(
            &other.join(&player.ask(plain("pair")).await["code"]),
        ))
        .await
        .unwrap();
    let mut spectator = other.link(&player.make_link("share").await).await.unwrap();
    player
        .gets(json!({"type": "presence", "watchers": 1}))
        .await;

    let first = player.commands([edit(EMPTY, CORNER)]);
    player.send(first.clone()).await;
    phone.sees(CORNER).await;
    check(
        &spectator.sees(CORNER).await["edits"],
        json!([{"seat": player.last("welcome")["seat"]}]),
    );
    phone.act(edit(CORNER, ".c.. .... .... ....")).await;
    drop((node, twin));

    let node = storage.node("").await;
    let mut again = node.socket("ws", &player.cookie()).await.unwrap();
    again.tab = player.tab;
    let mut again = again.hello(&Value::Null).await.unwrap();
    again.send(first).await;
    let state = again.gets(plain("state")).await;
    check(
        &state,
        json!({"board": {"marks": marks(".c.. .... .... ....")}, "acks": [{"seq": 2}]}),
    );
}

async fn tabs_that_edit_at_once_lose_nothing(storage: Storage) {
    let node = storage.node("").await;
    let twin = node.twin("").await;
    let mut one = node.new_player().await;
    let mut two = twin
        .as_ref()
        .unwrap_or(&node)
        .player(&one.cookie())
        .await
        .unwrap();
    for round in 0..41 {
        for (tab, crossed) in [(&mut one, CORNER), (&mut two, ".... .... .... ...x")] {
            let message = tab.commands([if round % 2 == 0 {
                edit(EMPTY, crossed)
            } else {
                edit(crossed, EMPTY)
            }]);
            tab.send(message).await;
        }
    }
    one.acked().await.unwrap();
    two.acked().await.unwrap();
    let replay = one
        .ask(json!({"type": "replay", "puzzle": one.subject["puzzle"]}))
        .await;
    assert_eq!(replay["entries"].as_array().unwrap().len(), 82);
    check(
        &two.act(plain("time")).await["board"],
        json!({"marks": marks("x... .... .... ...x")}),
    );
}

async fn a_deleted_save_turns_everyone_away_by_name(storage: Storage) {
    let node = storage.node("").await;
    let mut player = node.new_player().await;
    let watch = player.make_link("share").await;
    let mut spectator = node.link(&watch).await.unwrap();
    check(&player.ask(plain("delete")).await, plain("done"));
    assert_eq!(player.ends().await, "4401 save_deleted");
    assert_eq!(spectator.ends().await, "4401 link_ended");

    assert_eq!(
        turned_away(node.player(&player.cookie()).await),
        "4401 save_deleted"
    );
    assert_eq!(turned_away(node.link(&watch).await), "4401 link_ended");
    assert_eq!(storage.read(&player.key()).await.unwrap().parts.len(), 2);
    let left = node.post("api/leave", &player.cookie(), Value::Null);
    assert!(left.header("set-cookie").unwrap().contains("Max-Age=0"));
}

#[tokio::test]
async fn a_bad_message_gets_a_named_error_and_changes_nothing() {
    let node = Node::start("").await;
    let mut player = node.new_player().await;
    let before = node.storage.read(&player.key()).await;
    let half_good = player.commands([edit(EMPTY, CORNER), plain("dance")]);
    let too_many = player.commands(dithering(65));
    let sent = |value: Value| Message::from(value.to_string());
    for (message, code) in [
        (Message::from("{"), "malformed"),
        (Message::from(b"{\"type\":\"ping\"}".to_vec()), "malformed"),
        (sent(plain("dance")), "unknown_type"),
        (sent(half_good), "malformed"),
        (sent(too_many), "malformed"),
        (
            sent(json!({"type": "hello", "protocol": 1, "tab": "again"})),
            "malformed",
        ),
        (
            sent(json!({"type": "focus", "square": [-1, 0]})),
            "malformed",
        ),
    ] {
        player.send_raw(message).await;
        check(&player.gets(plain("error")).await, json!({"code": code}));
    }
    for (request, code) in [
        (plain("dance"), "malformed"),
        (plain("replay"), "not_found"),
        (json!({"type": "replay", "past": 7}), "not_found"),
        (
            json!({"type": "remove-device", "device": "none"}),
            "not_found",
        ),
    ] {
        check(
            &player.ask(request).await,
            json!({"type": "error", "code": code}),
        );
    }
    assert_eq!(node.storage.read(&player.key()).await, before);

    player.seq = 1;
    check(
        &player.act(edit(EMPTY, CORNER)).await["board"],
        json!({"marks": marks(CORNER)}),
    );
}

#[tokio::test]
async fn a_bad_first_message_closes_the_socket() {
    let node = Node::start("").await;
    let hello = |key| json!({"type": "hello", "protocol": 1, "tab": "a", "key": key});
    for (path, message, end) in [
        ("ws", plain("ping"), "4400 malformed"),
        ("ws", plain("dance"), "4400 unknown_type"),
        (
            "ws",
            json!({"type": "hello", "protocol": 2}),
            "4426 unsupported_protocol",
        ),
        ("ws/link", hello(Value::Null), "4401 link_ended"),
        ("ws/link", hello("cut.short".into()), "4401 link_ended"),
    ] {
        let mut client = node.socket(path, &[]).await.unwrap();
        client.send(message).await;
        assert_eq!(client.ends().await, end);
    }
}

#[tokio::test]
async fn a_bad_request_gets_a_named_error() {
    let node = Node::start("").await;
    for (request, body, verdict) in [
        ("GET nothing", "", "404 not_found"),
        ("GET a/../../Cargo.toml", "", "404 not_found"),
        ("GET ws", "", "400 malformed"),
        ("POST ws", "", "405 malformed"),
        ("GET api/join", "", "405 malformed"),
        ("DELETE ", "", "405 malformed"),
        ("GET api/daily/soon", "", "400 malformed"),
        ("GET api/daily/1999-12-31", "", "404 not_found"),
        ("GET api/daily/9999-12-31", "", "200"),
        ("GET api/save", "", "401 unknown_save"),
        ("POST api/join", "{", "400 malformed"),
        ("POST api/join", r#"{"key":"é"}"#, "403 bad_key"),
        (
            "POST api/puzzles/new",
            r#"{"size":0,"grade":"easy"}"#,
            "422 bad_puzzle",
        ),
        (
            "POST api/puzzles/new",
            r#"{"size":999999999999,"grade":"easy"}"#,
            "422 bad_puzzle",
        ),
        ("POST api/puzzles/check", r#"{"text":""}"#, "422 bad_puzzle"),
        ("POST api/feedback", r#"{"text":" "}"#, "400 malformed"),
        (
            "POST api/feedback",
            r#"{"text":"Hi","board":{"rows":["A"],"marks":"."}}"#,
            "400 malformed",
        ),
    ] {
        assert_eq!(
            http(&node.address, request, &[], body).verdict(),
            verdict,
            "{request} {body}"
        );
    }
}

#[tokio::test]
async fn a_puzzle_is_checked_from_a_files_bytes_or_from_json_of_any_type() {
    let node = Node::start("").await;
    let send = |kind: &str, body: &str| {
        let headers = [format!("content-type: {kind}")];
        http(&node.address, "POST api/puzzles/check", &headers, body).json()
    };
    let utf_16: String = format!("Nap\n{OWN}\n\n{OWN}")
        .chars()
        .flat_map(|c| [c, '\0'])
        .collect();
    check(
        &send("application/octet-stream", &utf_16),
        json!({"solutions": 1, "title": "Nap", "more": true}),
    );
    let alone = send(
        "text/plain",
        &json!({"text": format!("Nap\n{OWN}")}).to_string(),
    );
    assert_eq!((&alone["title"], alone.get("more")), (&json!("Nap"), None));
}

#[tokio::test]
async fn a_device_sends_what_a_closed_tab_left_waiting() {
    let node = Node::start("").await;
    let mut closed = node.new_player().await;
    let mut later = node.player(&closed.cookie()).await.unwrap();
    later.send(closed.commands([edit(EMPTY, CORNER)])).await;
    check(
        &later.sees(CORNER).await["acks"],
        json!([{"seq": 0}, {"tab": closed.tab, "seq": 2}]),
    );
}

#[tokio::test]
async fn a_guest_stays_on_the_invited_puzzle_and_learns_nothing_of_the_rest() {
    let node = Node::start("").await;
    let mut host = node.new_player().await;
    let mut guest = node.link(&host.make_link("invite").await).await.unwrap();
    let elsewhere = host.on("AABC AACC ADCC DDDD", "custom").subject.clone();
    host.act_all([plain("select"), edit(EMPTY, "..c. c... ...c .c..")])
        .await;
    host.send(json!({"type": "focus", "puzzle": elsewhere["puzzle"], "square": [1, 1]}))
        .await;
    guest
        .gets(json!({"people": [{"guest": false, "away": true, "square": null}, {"guest": true}]}))
        .await;

    check(
        &guest.act(edit(EMPTY, CORNER)).await,
        json!({"board": {"marks": marks(CORNER), "shared": true}, "solves": 0}),
    );
    guest.subject = elsewhere.clone();
    guest.act(plain("time")).await;
    let heard = json!(guest.heard).to_string();
    assert!(
        !heard.contains(&text(&elsewhere["puzzle"])) && !heard.contains("devices"),
        "{heard}"
    );
}

#[tokio::test]
async fn an_unknown_action_is_acknowledged_to_a_page_that_asks_for_that() {
    let node = Node::start("").await;
    let hello = json!({"understands": ["unknown-action"]});
    let mut page = node
        .socket("ws", &[])
        .await
        .unwrap()
        .hello_with(hello)
        .await
        .unwrap();
    let actions = [plain("select"), plain("juggle"), edit(EMPTY, CORNER)];
    check(
        &page.act_all(actions.clone()).await,
        json!({"board": {"marks": marks(CORNER)}, "acks": [{"seq": 3, "outcomes": [{"seq": 2, "refusal": {"code": "unknown_action"}}]}]}),
    );
    let mut older = node.player(&[]).await.unwrap();
    check(&older.act_all(actions).await, json!({"code": "malformed"}));
}
