//! A save that a page has known, and that the store lacks.

use super::*;

async fn page(node: &Node, headers: &[String], stored: bool) -> Result<Client, Ended> {
    node.socket("ws", headers)
        .await?
        .hello_with(json!({"stored": stored}))
        .await
}

#[tokio::test]
async fn an_emptied_store_is_named_and_a_new_save_starts_only_when_asked() {
    let first = Node::start("").await;
    let mut player = first.new_player().await;
    let phone = cookie(&first.join(&player.make_link("pair").await));

    let node = Node::start("").await;
    for device in [player.cookie(), phone] {
        assert_eq!(
            turned_away(page(&node, &device, true).await),
            "4409 save_missing"
        );
        assert_eq!(turned_away(page(&first, &device, true).await), "let in");
        let left = node.post("api/leave", &device, Value::Null);
        assert_eq!(cookie_in(&left.header("set-cookie").unwrap()), "");
    }
    assert!(node.storage.is_empty().await);
    assert_eq!(turned_away(page(&node, &[], true).await), "let in");
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn a_save_lost_under_an_open_socket_is_not_made_anew() {
    let storage = Storage::redis().await;
    let Storage::Redis(redis) = &storage else {
        unreachable!()
    };
    let node = storage.node("").await;
    for doing in ["a move", "a request", "nothing"] {
        let mut player = page(&node, &[], false).await.unwrap();
        player.act(plain("select")).await;
        redis.run::<()>("FLUSHALL");
        let message = match doing {
            "a move" => player.commands([edit(EMPTY, CORNER)]),
            "a request" => json!({"type": "request", "id": 1, "request": plain("share")}),
            _ => plain("ping"),
        };
        player.send(message).await;
        assert_eq!(player.ends().await, "4409 save_missing", "{doing}");
        assert!(storage.is_empty().await, "{doing}");
    }
}
