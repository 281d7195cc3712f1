//! Nothing waits behind something slower, and a socket ends cleanly however busy it is.

use tokio::io::AsyncReadExt;
use tokio_tungstenite::tungstenite::{
    Message,
    protocol::{CloseFrame, frame::coding::CloseCode},
};

use super::*;

fn request(id: u32, kind: &str) -> Value {
    json!({"type": "request", "id": id, "request": plain(kind)})
}

#[tokio::test]
async fn an_edit_overtakes_its_sockets_requests_which_keep_their_order() {
    // After the first four, these requests are answered a second apart.
    let node = Node::start("--hints-per-second 1").await;
    let mut player = node.new_player().await;
    for id in 0..30 {
        player
            .send(request(
                id,
                ["share", "stop-sharing", "history"][id as usize % 3],
            ))
            .await;
    }
    check(
        &player.act(edit(EMPTY, CORNER)).await["board"],
        json!({"marks": marks(CORNER)}),
    );
    player.gets(json!({"id": 3})).await;
    let ids = Vec::from_iter(
        player
            .heard
            .iter()
            .filter_map(|message| message["id"].as_u64()),
    );
    assert!(ids.len() < 30 && ids.starts_with(&[0, 1, 2, 3]), "{ids:?}");
}

#[tokio::test]
async fn a_busy_generator_refuses_more_puzzles_and_nothing_else() {
    let node = Node::start("--max-waiting-jobs 1 --no-address-limits").await;
    let mut player = node.new_player().await;
    let is_busy = || {
        node.post("api/puzzles/new", &[], json!({"size": 5, "grade": "easy"}))
            .verdict()
            == "429 limit"
    };
    for _ in 0..3 {
        until_true("the generator is busy before and after", async || {
            // The node makes large puzzles ahead, and replaces each that is taken.
            node.post("api/puzzles/new", &[], json!({"size": 15, "grade": "easy"}));
            let before = is_busy();
            assert_eq!(node.get("api/daily/2027-01-04", &[]).verdict(), "200");
            assert_eq!(node.get("api/save", &player.cookie()).verdict(), "200");
            before && is_busy()
        })
        .await;
    }
    check(
        &player.act(plain("hint")).await["board"]["hint"],
        json!({"kind": "step"}),
    );
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_cursor_moves_while_redis_holds_up_its_publishing() {
    let storage = Storage::redis().await;
    let Storage::Redis(redis) = &storage else {
        unreachable!()
    };
    let node = storage.node("").await;
    let mut player = node.new_player().await;
    let mut spectator = node.link(&player.make_link("share").await).await.unwrap();
    redis.signal("STOP");
    // Had a move waited for its publish to time out, so would this earlier call to the store.
    let address = node.address.clone();
    let witness = std::thread::spawn(move || http(&address, "GET healthz", &[], "").status);
    for square in (0..16).map(|index| [index / 4, index % 4]) {
        player
            .send(json!({"type": "focus", "square": square}))
            .await;
        spectator
            .gets(json!({"people": [{"square": square}]}))
            .await;
    }
    redis.signal("CONT");
    assert_eq!(witness.join().unwrap(), 200);
}

#[tokio::test]
async fn an_audience_shares_one_history_and_never_gets_a_stale_one() {
    let node = Node::start("--max-waiting-jobs 1").await;
    let mut player = node.new_player().await;
    let watch = player.make_link("share").await;
    let mut audience = Vec::new();
    for _ in 0..50 {
        audience.push(node.link(&watch).await.unwrap());
    }
    for (solves, rows) in [(1, OWN), (2, "AAAA BACC BBCC BBDC")] {
        player.on(rows, "custom").act(edit(EMPTY, WON)).await;
        for (id, spectator) in (0..).zip(&mut audience) {
            spectator.send(request(id, "history")).await;
        }
        for (id, spectator) in (0..).zip(&mut audience) {
            let reply = spectator.gets(json!({"id": id})).await;
            assert_eq!(
                reply["answer"]["solves"].as_array().map(Vec::len),
                Some(solves),
                "{reply}"
            );
        }
    }
}

#[tokio::test]
async fn an_audience_takes_turns_to_look_up_a_save_that_has_no_index() {
    let node = Node::start("--max-waiting-jobs 1").await;
    let watch = node.new_player().await.make_link("share").await;
    let mut audience = Vec::new();
    for _ in 0..50 {
        audience.push(node.link(&watch).await.unwrap());
    }
    for spectator in &mut audience {
        spectator.send(request(1, "solves")).await;
    }
    for spectator in &mut audience {
        let reply = spectator.gets(json!({"id": 1})).await;
        assert_eq!(reply["answer"]["solves"], json!([]), "{reply}");
    }
}

#[tokio::test]
async fn no_frame_follows_the_servers_close() {
    let node = Node::start("--edits-per-second 100000 --hints-per-second 100000").await;
    let mut player = node.new_player().await;
    let watch = player.make_link("share").await;
    for _ in 0..30 {
        let mut spectator = node.link(&watch).await.unwrap();
        for (index, action) in dithering(20).enumerate() {
            let message = player.commands([action]);
            player.send(message).await;
            if index == 1 {
                let close = CloseFrame {
                    code: CloseCode::Normal,
                    reason: "".into(),
                };
                spectator.send_raw(Message::Close(Some(close))).await;
            }
        }
        let mut rest = Vec::new();
        spectator
            .socket
            .get_mut()
            .read_to_end(&mut rest)
            .await
            .unwrap();
        assert!(
            rest.ends_with(&[0x88, 2, 0x03, 0xE8]),
            "{}",
            rest.escape_ascii()
        );
        player.acked().await.unwrap();
    }
}
