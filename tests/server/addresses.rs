//! The limits that go by address. Forwarded addresses are only named in a header.

use super::*;

on_both_stores!(
    guesses_and_feedback_are_counted_across_nodes,
    an_address_adds_only_so_much_to_the_store
);

fn from(address: &str) -> [String; 1] {
    [format!("x-forwarded-for: {address}")]
}

#[tokio::test]
async fn sockets_are_limited_by_address_and_a_closed_one_frees_its_place() {
    let node = Node::start("--max-sockets-per-address 1").await;
    let first = node.player(&from("192.0.2.1")).await.unwrap();
    assert_eq!(
        turned_away(node.player(&from("192.0.2.2")).await),
        "4429 limit"
    );
    drop(first);
    until_true("the place is free", async || node.player(&[]).await.is_ok()).await;
}

#[tokio::test]
async fn forwarded_addresses_count_behind_a_named_proxy() {
    let node = Node::start("--max-sockets-per-address 1 --trusted-proxy 127.0.0.1").await;
    let _open = (
        node.player(&from("192.0.2.1")).await.unwrap(),
        node.player(&from("192.0.2.2")).await.unwrap(),
    );
    assert_eq!(
        turned_away(node.player(&from("192.0.2.3, 192.0.2.1")).await),
        "4429 limit"
    );
}

#[tokio::test]
async fn the_limits_by_address_can_be_lifted() {
    let low = "--max-sockets-per-address 1 --new-saves-per-hour 1 --guesses-per-address 1 --jobs-per-minute 1 --feedback-per-hour 1 --max-bytes-per-address 1";
    let node = Node::start(&format!("--no-address-limits {low}")).await;
    for player in [node.new_player().await, node.new_player().await] {
        check(player.last("state"), json!({"acks": [{"seq": 1}]}));
        assert_eq!(node.get("api/save", &player.cookie()).verdict(), "200");
        assert_eq!(
            node.post("api/join", &[], json!({"key": "AAAA-AAAA"}))
                .verdict(),
            "403 bad_key"
        );
        assert_eq!(
            node.post("api/feedback", &[], json!({"text": "Hello"}))
                .verdict(),
            "204"
        );
    }
}

#[tokio::test]
async fn new_saves_are_limited_and_each_counts_once() {
    let node = Node::start("--new-saves-per-hour 2 --hints-per-second 1000").await;
    let mut players = [
        node.player(&[]).await.unwrap(),
        node.player(&[]).await.unwrap(),
    ];
    for player in &mut players {
        // An offline queue arrives as many messages at once.
        for action in dithering(20) {
            let message = player.commands([action]);
            player.send(message).await;
        }
        check(&player.acked().await.unwrap(), plain("state"));
    }

    let mut third = node.player(&[]).await.unwrap();
    check(&third.ask(plain("share")).await, json!({"code": "limit"}));
    third.act(plain("select")).await;
    assert_eq!(third.ends().await, "4429 limit");
    assert_eq!(node.storage.read(&third.key()).await, None);
    check(&players[0].act(plain("hint")).await, plain("state"));
}

async fn an_address_adds_only_so_much_to_the_store(storage: Storage) {
    let options =
        "--max-bytes-per-address 100000 --edits-per-second 100000 --trusted-proxy 127.0.0.1";
    let node = storage.node(options).await;
    let twin = node.twin(options).await;
    let (nodes, filler) = ([&node, twin.as_ref().unwrap_or(&node)], from("192.0.2.1"));
    let mut players = Vec::new();
    loop {
        assert!(players.len() < 100, "no limit was reached");
        let mut player = nodes[players.len() % 2].player(&filler).await.unwrap();
        if player.act_all(dithering(64)).await["type"] == "error" {
            assert_eq!(player.ends().await, "4429 limit");
            assert_eq!(storage.read(&player.key()).await, None);
            break;
        }
        players.push(player);
    }
    let mut bytes = 0;
    for player in &players {
        let parts = storage.read(&player.key()).await.unwrap().parts;
        bytes += parts
            .iter()
            .map(|(name, part)| name.len() + part.len())
            .sum::<usize>();
    }
    assert!((75_000..120_000).contains(&bytes), "{bytes}");
    assert!(
        nodes
            .iter()
            .any(|node| node.log().contains("--max-bytes-per-address"))
    );

    for (node, player) in nodes.into_iter().zip(&mut players) {
        check(&player.ask(plain("pair")).await, json!({"code": "limit"}));
        check(&player.ask(plain("delete")).await, plain("done"));
        let mut neighbour = node.player(&from("192.0.2.2")).await.unwrap();
        check(&neighbour.act(edit(EMPTY, CORNER)).await, plain("state"));
    }
}

async fn guesses_and_feedback_are_counted_across_nodes(storage: Storage) {
    let options = "--guesses-per-address 2 --guesses-in-all 3 --feedback-per-hour 1 --trusted-proxy 127.0.0.1";
    let node = storage.node(options).await;
    let twin = node.twin(options).await;
    let other = twin.as_ref().unwrap_or(&node);
    let pairing = node.new_player().await.ask(plain("pair")).await;
    let wrong = json!("AAAA-AAAA");
    for (node, address, key, verdict) in [
        (&node, "192.0.2.1", &pairing["code"], "200"),
        (&node, "192.0.2.1", &pairing["code"], "200"),
        (&node, "192.0.2.1", &wrong, "403 bad_key"),
        (other, "192.0.2.1", &wrong, "403 bad_key"),
        (&node, "192.0.2.1", &pairing["code"], "429 limit"),
        (&node, "192.0.2.1", &json!("a wrong link"), "429 limit"),
        (&node, "192.0.2.1", &pairing["key"], "200"),
        (other, "192.0.2.2", &pairing["code"], "200"),
        (other, "192.0.2.2", &wrong, "403 bad_key"),
        (&node, "192.0.2.3", &pairing["code"], "429 limit"),
        (&node, "192.0.2.3", &pairing["key"], "200"),
    ] {
        assert_eq!(
            node.post("api/join", &from(address), json!({"key": key}))
                .verdict(),
            verdict,
            "{address}"
        );
    }
    let send = |node: &Node| {
        node.post("api/feedback", &[], json!({"text": "Hello"}))
            .verdict()
    };
    assert_eq!([&node, other].map(send), ["204", "429 limit"]);
}

#[tokio::test]
async fn generating_checking_and_downloading_share_an_allowance() {
    let node = Node::start("--jobs-per-minute 1").await;
    let player = node.new_player().await;
    let generate = || node.post("api/puzzles/new", &[], json!({"size": 5, "grade": "easy"}));
    assert_eq!(generate().verdict(), "200");
    for reply in [
        generate(),
        node.post("api/puzzles/check", &[], json!({"text": OWN})),
        node.get("api/save", &player.cookie()),
    ] {
        assert_eq!(reply.verdict(), "429 limit");
    }
}

#[tokio::test]
async fn a_school_of_300_behind_one_address_plays_and_pairs_within_the_defaults() {
    let node = Node::start("").await;
    let pupils = (0..300).map(|_| async {
        let mut pupil = node.new_player().await;
        check(pupil.last("state"), json!({"acks": [{"seq": 1}]}));
        let pairing = pupil.ask(plain("pair")).await;
        (pupil, pairing)
    });
    let pupils = futures_util::future::join_all(pupils).await;
    for (_, pairing) in &pupils {
        let preview = node.post("api/join", &[], json!({"key": pairing["code"]}));
        assert_eq!(preview.verdict(), "200");
    }

    // Two classes fit on one board, and the rest of the school watches it.
    let mut teacher = node.new_player().await;
    let (invitation, watch) = (
        teacher.make_link("invite").await,
        teacher.make_link("share").await,
    );
    let visitors = (0..300).map(|index| node.link(if index < 64 { &invitation } else { &watch }));
    let mut visitors = futures_util::future::try_join_all(visitors).await.unwrap();
    assert_eq!(turned_away(node.link(&invitation).await), "4429 limit");
    visitors[63].act(edit(EMPTY, CORNER)).await;
    for visitor in &mut visitors[64..] {
        visitor.sees(CORNER).await;
    }
}
